// Package formats reads figures from the files that people have: SVG drawings,
// pose files, labelme and COCO polygons, gTans collections, and pictures with
// one colour a piece.
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/tangram"
)

const (
	maxFileSize = 32 << 20
	maxNesting  = 200
)

// Figure is a figure as read from a file, on the canvas.
type Figure struct {
	// Name is the file's stem, with "#1", "#2" and so on if the file holds several figures.
	Name string
	// Exported is the figure's name in its workspace, if the file is from a data set that we wrote.
	Exported string
	// Tags are words to find the figure by.
	Tags []string
	fit.Figure
}

// Extensions returns the endings of the files that Read takes.
func Extensions() []string { return []string{".svg", ".json", ".figures", ".png", ".jpg", ".jpeg"} }

// Read returns the figures in a file, scaled and moved onto the canvas unless
// they are poses that are already on it. An error names the file.
func Read(path string) ([]Figure, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	figures, err := Decode(path, data)
	if len(figures) == 1 && len(figures[0].Source.Shapes) == 0 {
		if err := pairWithImage(&figures[0], path); err != nil {
			return nil, err
		}
	}
	return figures, err
}

// Decode is Read for a file that is already in memory.
func Decode(path string, data []byte) ([]Figure, error) {
	figures, err := decode(path, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for i := range figures {
		if figures[i].Name = Stem(path); len(figures) > 1 {
			figures[i].Name += fmt.Sprintf("#%d", i+1)
		}
	}
	return figures, nil
}

// decode goes by the content, since names mislead.
func decode(path string, data []byte) ([]Figure, error) {
	if bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8")) {
		return drawing(colourShapes(data))
	}
	text := Text(data)
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("the file is empty")
	case start[0] == '<':
		return drawing(svgShapes(text))
	case strings.HasPrefix(start, "gTans"):
		return gTansFigures(text)
	case start[0] == '{' || start[0] == '[' || strings.EqualFold(filepath.Ext(path), ".json"):
		return jsonFigures(text)
	}
	return nil, errors.New("this is not an SVG, JSON, gTans, PNG or JPEG file")
}

func drawing(shapes []fit.Shape, err error) ([]Figure, error) {
	if err != nil {
		return nil, err
	}
	fitted, err := fit.Figures(shapes)
	figures := make([]Figure, len(fitted))
	for i, f := range fitted {
		figures[i].Figure = f
	}
	return figures, err
}

// ReadTruth returns the one figure of a file. Poses are never rescaled; a drawing is fitted as by Read.
func ReadTruth(path string) ([]tangram.Piece, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	if pieces, err := Poses(Text(data)); err == nil {
		return pieces, nil
	}
	figures, err := Decode(path, data)
	if err != nil {
		return nil, err
	}
	if len(figures) != 1 {
		return nil, fmt.Errorf("%s: the file holds %d figures, and one is needed", path, len(figures))
	}
	return figures[0].Pieces, nil
}

// ReadFile reads a file of at most 32 MiB. An error names the file.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, named(path, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return nil, named(path, err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, maxFileSize>>20)
	}
	return data, nil
}

func named(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Text decodes a text file as editors save it: UTF-8 or UTF-16, with or
// without a byte-order mark, or else Windows-1252. Every line then ends in "\n".
func Text(data []byte) string {
	var decoded []byte
	var err error
	switch {
	case len(data) >= 2 && (data[0] == 0xff && data[1] == 0xfe || data[0] != 0 && data[1] == 0):
		decoded, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case len(data) >= 2 && (data[0] == 0xfe && data[1] == 0xff || data[0] == 0 && data[1] != 0):
		decoded, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Bytes(data)
	case !utf8.Valid(data):
		decoded, err = charmap.Windows1252.NewDecoder().Bytes(data)
	}
	if decoded == nil || err != nil {
		decoded = data
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(string(decoded), "\ufeff"), "\r\n", "\n"), "\r", "\n")
}
