package questions

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"tangram-workbench/core/formats"
)

// locate returns the file that a table in dir means by the picture's path.
func (p picture) locate(dir string) (string, error) {
	for _, place := range placesOfImage(p.path, dir) {
		if info, err := os.Stat(place); err == nil && info.Mode().IsRegular() {
			return place, nil
		}
	}
	return "", fmt.Errorf(`the image %.200s is missing: it is neither in %s nor in its folder "images"`, p.path, dir)
}

// placesOfImage returns the paths where an image may be, the likeliest first.
func placesOfImage(name, dir string) []string {
	spellings := []string{name, norm.NFD.String(name)} // macOS may have taken the accents apart
	if filepath.IsAbs(name) {
		return spellings
	}

	var places []string
	for _, spelling := range spellings {
		for _, folder := range []string{".", "images", "../images"} {
			places = append(places, filepath.Join(dir, folder, spelling))
		}
	}
	return places
}

// load returns the picture as it is sent, and the file that it came from, if the row does not hold it.
func (p picture) load(dir string) (image []byte, place string, err error) {
	if !p.isHeld() {
		place, err = p.locate(dir)
		if err != nil {
			return nil, "", err
		}
		p.file, err = formats.ReadFile(place)
		if err != nil {
			return nil, "", fmt.Errorf("the image %.200s: %w", p.path, err)
		}
	}

	image, err = formats.Sendable(p.file)
	if err != nil {
		return nil, "", fmt.Errorf("the image %.200s: %w", p.name(), err)
	}
	return image, place, nil
}
