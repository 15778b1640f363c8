// Package release holds tests only. They check that what an earlier release stored still opens whole and gives the
// same numbers, and that models are sent the same bytes under the same keys.
//
// The tests see the program as a user's script does: through the command line, the core packages and SQL. What they
// expect is in testdata. The version that stored it also wrote it, so nothing here can update it.
package release
