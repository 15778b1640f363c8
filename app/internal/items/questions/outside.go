package questions

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"tangram-workbench/app/internal/files"
)

// PicturesOutside lists the pictures that the tables name outside their own folders, and imports nothing.
// A table from someone else could name any picture on this computer, which would then be sent to a provider.
func PicturesOutside(ctx context.Context, from Sources) ([]string, error) {
	m := &importer{ctx: ctx}
	outside := map[string]bool{}
	err := m.eachFile(from.Tables, func(path string) error {
		dir := filepath.Dir(path)
		return m.eachRow(path, func(row files.Row) error {
			pictures, err := picturesToAsk(row, from.Numbers)
			if err != nil {
				return err
			}

			for _, p := range slices.DeleteFunc(pictures, picture.isHeld) {
				place, err := p.locate(dir)
				if err != nil {
					return err
				}
				if isOutside(place, dir) {
					outside[realPath(place)] = true
				}
			}
			return nil
		})
	})

	return slices.Sorted(maps.Keys(outside)), err
}

// picturesToAsk returns the pictures of a row that is a question.
func picturesToAsk(row files.Row, numbers Numbers) ([]picture, error) {
	if _, _, err := quizOf(row, numbers); err != nil {
		return nil, err
	}
	return picturesOf(row)
}

func isOutside(path, dir string) bool {
	relative, err := filepath.Rel(realPath(dir), realPath(path))
	return err != nil || !filepath.IsLocal(relative)
}

// realPath is absolute and follows links, as far as that can be done.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path
}
