// Package formats reads figures from the files that people have: SVG drawings,
// pose files, labelme and COCO polygons, gTans collections, pictures with
// one colour a piece, and bare silhouettes, which it solves.
package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
)

const (
	maxFileSize = 32 << 20
	maxNesting  = 200

	pngSignature  = "\x89PNG"
	jpegSignature = "\xff\xd8"
)

// Figure is a figure as read from a file, on the canvas.
type Figure struct {
	// Name is the file's stem, with "#1", "#2" and so on if the file holds several figures.
	// In a COCO file it is the stem of the picture.
	Name string
	// Exported is the figure's name in its workspace, if the file is from a data set that we wrote.
	Exported string
	// Tags are words to find the figure by.
	Tags []string
	// Notes says what the reader skipped or assumed. What needs review is in Source.Doubts instead,
	// and Source.Solved says that the pieces were solved and not read.
	Notes []string
	// Original is the file of the picture or drawing that shows the figure, if there is one.
	// Source.Placing says where it lies.
	Original []byte
	fit.Figure

	// onPicture is set for polygons that were drawn on a picture, in its pixels.
	onPicture bool
}

// Extensions returns the endings of the files that Read takes.
func Extensions() []string {
	return append([]string{".svg", ".json", ".figures"}, pictureExtensions...)
}

// Reader has the options for silhouettes.
type Reader struct {
	Pieces Pieces
	// Patience is the longest that Solve spends on one figure; zero is a minute.
	Patience time.Duration
}

// Read reads a file with the default options.
func Read(path string) ([]Figure, error) { return Reader{}.Read(path) }

// Decode is Read for a file that is already in memory.
func Decode(path string, data []byte) ([]Figure, error) { return Reader{}.Decode(path, data) }

// Read returns the figures in a file, scaled and moved onto the canvas unless
// they are poses that are already on it. An error names the file.
func (r Reader) Read(path string) ([]Figure, error) {
	data, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	figures, err := r.Decode(path, data)
	if err != nil {
		return nil, err
	}

	if len(figures) > 0 && figures[0].onPicture && figures[0].Original == nil {
		setOriginal(figures, labelledPicture(path))
	}
	if len(figures) == 1 && len(figures[0].Source.Region()) == 0 {
		if err := pairWithImage(&figures[0], path); err != nil {
			return nil, err
		}
	}
	return figures, nil
}

// Decode is Read for a file that is already in memory.
func (r Reader) Decode(path string, data []byte) ([]Figure, error) {
	figures, err := decode(path, data, func(d drawing) ([]Figure, error) {
		figures, err := r.figuresOf(d)
		setOriginal(figures, data)
		return figures, err
	})
	if err != nil {
		return nil, errorInFile(path, err)
	}

	nameAll(figures, path)
	return figures, nil
}

// nameAll keeps the names that the file gave, and numbers those that repeat: the workspace
// would take the second figure of a name for a new version of the first.
func nameAll(figures []Figure, path string) {
	uses := map[string]int{}
	for _, f := range figures {
		uses[f.Name]++
	}

	taken := map[string]bool{}
	for i, f := range figures {
		name := cmp.Or(f.Name, nameOf(path, i, len(figures)))
		if f.Name != "" && uses[f.Name] > 1 {
			name = fmt.Sprintf("%s#%d", name, i+1)
		}
		for taken[name] {
			name = fmt.Sprintf("%s#%d", name, i+1)
		}
		taken[name] = true
		figures[i].Name = name
	}
}

func nameOf(path string, i, figures int) string {
	if figures == 1 {
		return Stem(path)
	}
	return fmt.Sprintf("%s#%d", Stem(path), i+1)
}

// drawing is an SVG file or a picture, which can be read as pieces or as a silhouette.
type drawing struct {
	// fitted is what fitting pieces to its shapes gave, and fitErr why that failed.
	fitted []Figure
	fitErr error
	// outline reads it as a silhouette.
	outline func() (outline, error)
	// sheet has a drawing for each part of a picture that may show several figures.
	sheet []drawing
	// fromFile maps the file's units to those in which it was read, which may be of a shrunk and cropped copy.
	fromFile geom.Affine
}

// decode tells a file's format by its content, since names mislead. For a picture or an SVG file, choose decides
// between pieces and a silhouette.
func decode(path string, data []byte, choose func(drawing) ([]Figure, error)) ([]Figure, error) {
	if isPicture(data) {
		d, err := pictureDrawing(data)
		if err != nil {
			return nil, err
		}
		return choose(d)
	}

	text := Text(data)
	switch start := strings.TrimSpace(text); {
	case start == "":
		return nil, errors.New("the file is empty")
	case start[0] == '<':
		d, err := svgDrawing(text)
		if err != nil {
			return nil, err
		}
		return choose(d)
	case strings.HasPrefix(start, "gTans"):
		return gTansFigures(text)
	case start[0] == '{' || start[0] == '[' || strings.EqualFold(filepath.Ext(path), ".json"):
		return jsonFigures(text)
	}
	return nil, errors.New("this is not an SVG, JSON, gTans, PNG, JPEG, WebP or BMP file")
}

// ReadTruth returns the one figure of a file. Poses are never rescaled; a drawing is fitted as by Read,
// and refused if the reader has doubts, since the pieces alone cannot carry a flag.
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
	if doubts := figures[0].Source.Doubts; len(doubts) > 0 {
		return nil, fmt.Errorf("%s: the drawing needs review before it can be a truth: %s", path, doubts[0])
	}
	return figures[0].Pieces, nil
}

// ReadFile reads a file of at most 32 MiB. An error names the file.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, errorInFile(path, err)
	}
	defer f.Close()

	data, err := io.ReadAll(io.LimitReader(f, maxFileSize+1))
	if err != nil {
		return nil, errorInFile(path, err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", path, maxFileSize>>20)
	}
	return data, nil
}

// errorInFile puts the path before an error, once.
func errorInFile(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// Stem returns a file's name without its folder and extension.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
