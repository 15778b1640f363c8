// Package peers holds the tests in which other people's software judges what we write. Each has a script in testdata,
// whose packages are in requirements.txt there. They skip unless TANGRAM_TEST_PYTHON names an interpreter that has
// those, as "go run ./app/cmd/dev test peers" does.
package peers
