package main

import "slices"

// bench compares the scorer with Shapely, and then runs every benchmark unless told "shapely".
func bench(args []string) error {
	if err := compareWithShapely(); err != nil {
		say("the comparison with Shapely is left out: %v", err)
	}
	if slices.Contains(args, "shapely") {
		return nil
	}

	if err := provide(slices.Concat(toBuild, toTest)); err != nil {
		return err
	}
	return execute(nil, "go", "test", "-p", "1", "-run", "^$", "-bench", ".", "-benchmem", "-timeout", "30m", "./...")
}
