package questions

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
)

// imagePath returns the path that a row gives for its image, with slashes, or "".
func imagePath(row files.Row) string {
	written := row.Text("file_name", "image_id", "image", "image_path", "image_file", "picture", "file")

	var object struct{ Path string } // as Hugging Face writes an image column
	if err := json.Unmarshal([]byte(written), &object); err == nil && object.Path != "" {
		written = object.Path
	}
	return norm.NFC.String(strings.ReplaceAll(written, `\`, "/"))
}

// imageName is what stands for the figure in an item's id. Questions without an image each stand alone.
func imageName(row files.Row) string {
	file := path.Clean(imagePath(row))
	switch {
	case file != ".":
		return strings.ReplaceAll(strings.TrimPrefix(file, "images/"), "/", "_")
	case row.Image != nil:
		return store.PictureID(row.Image)[:12]
	}
	return "text-" + digest(questionText(row))
}

// loadImage returns the image that a row of a table in dir holds or names, or nil if it has none.
func loadImage(row files.Row, dir string) ([]byte, error) {
	name := imagePath(row)
	if row.Image != nil {
		return sendable(name, row.Image)
	}
	if name == "" {
		return nil, nil
	}

	fault := fmt.Errorf(`the image %s is missing: it is neither in %s nor in its folder "images"`, name, dir)
	for _, place := range placesOfImage(name, dir) {
		if _, err := os.Stat(place); err != nil {
			continue
		}
		data, err := formats.ReadFile(place)
		if err != nil {
			fault = fmt.Errorf("the image %s: %w", name, err)
			continue
		}
		return sendable(name, data)
	}
	return nil, fault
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

func sendable(name string, data []byte) ([]byte, error) {
	image, err := formats.Sendable(data)
	if err != nil {
		return nil, fmt.Errorf("the image %s: %w", name, err)
	}
	return image, nil
}
