package questions

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/store"
)

const maxPictures = 16

// pictureColumns may each name or hold a question's pictures, the likeliest first.
var pictureColumns = []string{
	"file_name", "image_id", "image", "image_path", "image_file", "picture", "file",
	"images", "pictures", "file_names", "image_paths", "image_files", "img", "decoded_image", "question_image",
}

var (
	numberedPicture = regexp.MustCompile(`(?i)^(image|picture|img)[ _-]?\d+$`)
	// aboutTheAnswer matches the columns whose pictures would give the answer away.
	aboutTheAnswer = regexp.MustCompile(`(?i)solution|answer|expla|rationale|reason|label|mask|target|truth`)
	// base64Picture matches the start of a PNG, JPEG, GIF, WebP or BMP file.
	base64Picture = regexp.MustCompile(`^(data:[\w/+.-]*;base64,|iVBORw0KGg|/9j/[\w+/]{40}|R0lGOD|UklGR|Qk[\w+/]{64})`)
)

// picture is one that a row names, or holds, or both.
type picture struct {
	// path has slashes.
	path string
	file []byte
}

func (p picture) isHeld() bool  { return p.file != nil }
func (p picture) isEmpty() bool { return p.path == "" && !p.isHeld() }

// picturesOf returns a row's pictures in order.
func picturesOf(row files.Row) ([]picture, error) {
	pictures, err := numberedPictures(row)
	if err != nil {
		return nil, err
	}
	if len(pictures) == 0 {
		pictures, err = namedPictures(row)
		if err != nil {
			return nil, err
		}
	}

	switch {
	case len(pictures) > maxPictures:
		return nil, fmt.Errorf("it has %d pictures, and the limit is %d", len(pictures), maxPictures)
	case slices.ContainsFunc(pictures, picture.isEmpty):
		return nil, errors.New("one of its pictures is missing, so those after it would get the wrong numbers")
	}
	return pictures, nil
}

// numberedPictures reads image_1, image_2 and so on. A column "image" beside them comes first.
func numberedPictures(row files.Row) ([]picture, error) {
	var columns []string
	for _, column := range row.Columns() {
		if numberedPicture.MatchString(column.Name) {
			columns = append(columns, column.Name)
		}
	}
	if columns == nil {
		return nil, nil
	}
	slices.SortStableFunc(columns, func(a, b string) int { return cmp.Compare(numberIn(a), numberIn(b)) })

	pictures, err := picturesInColumn(row, "image")
	if err != nil {
		return nil, err
	}
	for _, column := range columns {
		more, err := picturesInColumn(row, column)
		if err != nil {
			return nil, err
		}
		if len(more) == 0 {
			more = []picture{{}}
		}
		pictures = append(pictures, more...)
	}
	return withoutEmptyEnd(pictures), nil
}

func numberIn(column string) int {
	number, _ := wholeNumber(column[strings.IndexAny(column, "0123456789"):])
	return number
}

func withoutEmptyEnd(pictures []picture) []picture {
	for len(pictures) > 0 && pictures[len(pictures)-1].isEmpty() {
		pictures = pictures[:len(pictures)-1]
	}
	return pictures
}

// namedPictures takes the paths from the first column that has any, and the files from the first that holds any.
func namedPictures(row files.Row) ([]picture, error) {
	var named []picture
	for _, column := range slices.Concat(pictureColumns, otherPictureColumns(row)) {
		if len(named) > 0 && !holdsPictures(row, column) {
			continue
		}
		pictures, err := picturesInColumn(row, column)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(pictures, picture.isHeld) {
			named = pictures
			continue
		}

		if len(named) == len(pictures) {
			for i := range pictures {
				pictures[i].path = named[i].path
			}
		}
		return pictures, nil
	}
	return named, nil
}

func holdsPictures(row files.Row, column string) bool {
	if row.HasFiles(column) {
		return true
	}
	mayBeBase64 := column == "image" || column == "images"
	return mayBeBase64 && base64Picture.MatchString(strings.TrimLeft(row.Text(column), `['" `))
}

// otherPictureColumns returns the one column of a Parquet row that holds pictures under a name of its own.
func otherPictureColumns(row files.Row) []string {
	var columns []string
	for _, column := range row.Columns() {
		if row.HasFiles(column.Name) && !aboutTheAnswer.MatchString(column.Name) {
			columns = append(columns, column.Name)
		}
	}
	if len(columns) != 1 {
		return nil
	}
	return columns
}

func picturesInColumn(row files.Row, column string) ([]picture, error) {
	var pictures []picture
	for _, text := range pictureTexts(row.Text(column)) {
		p, err := pictureOfText(text)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, p)
	}

	for i, file := range row.Files(column) {
		if i == len(pictures) {
			pictures = append(pictures, picture{})
		}
		pictures[i].file = file
	}
	return withoutEmptyEnd(pictures), nil
}

// pictureTexts parts a cell that is a list in JSON or Python, or has bars. It stops just past the limit.
func pictureTexts(cell string) []string {
	if !strings.HasPrefix(cell, "[") || !strings.HasSuffix(cell, "]") {
		return strings.SplitN(cell, "|", maxPictures+1)
	}

	var list []json.RawMessage
	isShort := strings.Count(cell, ",") < 1000
	if !isShort || json.Unmarshal([]byte(cell), &list) != nil {
		var texts []string
		for _, match := range pythonString.FindAllStringSubmatch(cell, maxPictures+1) {
			texts = append(texts, pythonEscapes.Replace(match[1]+match[2]))
		}
		if texts == nil {
			return []string{cell}
		}
		return texts
	}

	texts := make([]string, len(list))
	for i, value := range list {
		if err := json.Unmarshal(value, &texts[i]); err != nil {
			texts[i] = string(value)
		}
	}
	return texts
}

func pictureOfText(text string) (picture, error) {
	text = strings.TrimSpace(text)
	var object struct{ Path, Bytes string } // as Hugging Face writes an image column
	if strings.HasPrefix(text, "{") && json.Unmarshal([]byte(text), &object) == nil {
		if object.Bytes != "" && base64Picture.MatchString(object.Bytes) {
			held, err := pictureOfText(object.Bytes)
			held.path = object.Path
			return held, err
		}
		if object.Path != "" {
			text = object.Path
		}
	}

	hasExtension := !strings.HasPrefix(text, "data:") && strings.Contains(text, ".")
	if hasExtension || !base64Picture.MatchString(text) {
		return picture{path: norm.NFC.String(strings.ReplaceAll(text, `\`, "/"))}, nil
	}
	encoded := text[strings.IndexByte(text, ',')+1:]
	file, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if err != nil {
		return picture{}, fmt.Errorf("its picture is not valid base64: %w", err)
	}
	return picture{file: file}, nil
}

// imageName is what stands for the figure in an item's id. Questions without an image each stand alone.
func imageName(row files.Row, pictures []picture) string {
	var names []string
	for _, p := range pictures {
		names = append(names, p.name())
	}

	switch len(names) {
	case 0:
		return "text-" + digest(questionText(row))
	case 1:
		return names[0]
	}
	return names[0] + "+" + digest(names...)
}

func (p picture) name() string {
	file := path.Clean(p.path)
	if file == "." {
		return store.PictureID(p.file)[:12]
	}
	return strings.ReplaceAll(strings.TrimPrefix(file, "images/"), "/", "_")
}
