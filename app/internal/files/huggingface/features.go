package huggingface

import (
	"encoding/json"
	"reflect"
	"strings"
)

// Image is a picture's file. The library decodes a column only if all its parts are optional, so a column is an
// *Image, or a []*Image with the tags `parquet:",list,optional" parquet-element:",optional"`.
type Image struct {
	Bytes []byte `parquet:"bytes,optional"`
	Path  string `parquet:"path,optional"`
}

// Text makes a name fit for a column. One from a file's name may not be UTF-8, and a reader would refuse the table.
// Each such byte becomes U+FFFD, as it does in JSON.
func Text(name string) string { return string([]rune(name)) }

// feature tells the datasets library how to decode a column.
type feature struct {
	Type    string   `json:"_type"`
	Element *feature `json:"feature,omitempty"`
}

// metadataOf names a row's columns of pictures. The library works out the others from their Parquet types.
func metadataOf(row reflect.Type) (string, error) {
	features := map[string]feature{}
	image := feature{Type: "Image"}
	for field := range row.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
		switch field.Type {
		case reflect.TypeFor[*Image]():
			features[name] = image
		case reflect.TypeFor[[]*Image]():
			features[name] = feature{Type: "List", Element: &image}
		}
	}

	data, err := json.Marshal(features)
	return `{"info":{"features":` + string(data) + "}}", err
}
