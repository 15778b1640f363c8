package formats_test

import (
	"fmt"
	"strings"
	"testing"

	"tangram-workbench/core/formats"
)

// sevenPolygons is the constant seven, as JSON.
var sevenPolygons = []string{
	`[[0,0],[20,20],[0,40]]`, `[[40,40],[20,40],[40,20]]`, `[[40,0],[40,20],[30,10]]`, `[[20,20],[30,30],[10,30]]`,
	`[[0,40],[10,30],[30,30],[20,40]]`, `[[0,0],[40,0],[20,20]]`, `[[20,20],[30,10],[40,20],[30,30]]`,
}

// listed puts each polygon into the format, with a comma after it.
func listed(format string, polygons []string) string {
	var list strings.Builder
	for _, p := range polygons {
		fmt.Fprintf(&list, format+",", p)
	}
	return list.String()
}

func TestAnOddAnnotationCostsOnlyItself(t *testing.T) {
	coco := `{"annotations":[` + listed(`{"image_id":1,"segmentation":%s}`, sevenPolygons)
	labelme := `{"shapes":[` + listed(`{"points":%s}`, sevenPolygons)
	for _, start := range []string{
		coco + `{"image_id":1,"segmentation":{"counts":"x"}}`,
		coco + `{"image_id":1,"segmentation":[[0,0,1e300,0,0,9]]}`,
		coco + `{"image_id":2,"segmentation":[[1,2,3]]}`,
		coco + `7`,
		labelme + `{"points":[[1,null]]}`,
		labelme + `{"points":"none"}`,
		labelme + `{"shape_type":"circle","points":[[1,1],[2,2]]}`,
	} {
		f := decodeOne(t, start, start+"]}")
		checkPieces(t, start, f, reference(t), 0.999)
		if len(f.Notes) != 1 {
			t.Errorf("%s has the notes %q", start, f.Notes)
		}
	}

	short := `{"shapes":[` + listed(`{"points":%s}`, sevenPolygons[5:]) + `{"shape_type":"mask"}]}`
	if f := decodeOne(t, "short", short); !hasDrawingFlag(f) {
		t.Errorf("a figure that lost a piece has the flags %v", f.Check().Flags)
	}
}

func TestCOCOFiguresHaveNamesOfTheirOwn(t *testing.T) {
	const images = `{"id":1,"file_name":"a/x.png"},{"id":2,"file_name":"b\\x.png"},{"id":3,"file_name":"cat.jpg"}`
	annotations := listed(`{"image_id":%s,"segmentation":[[0,0,9,0,9,9,0,9]]}`, []string{"1", "2", "3", "4"})
	content := `{"images":[` + images + `],"annotations":[` + strings.TrimSuffix(annotations, ",") + `]}`
	figures, err := formats.Decode("set.json", []byte(content))

	var names []string
	for _, f := range figures {
		names = append(names, f.Name)
	}
	if got := strings.Join(names, " "); got != "x#1 x#2 cat set#4" {
		t.Errorf("got %q, %v", got, err)
	}
}
