package figures

import (
	"fmt"
	"image"
	"strings"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

// Original is what there is to show of the file that a figure came from.
type Original struct {
	// Image is nil if there is nothing to show.
	Image image.Image
	// Bounds is where the image lies on the figure's canvas.
	Bounds geom.Rect
	// Note tells a person why there is no image, or what the image lacks. It may be "".
	Note string
}

// DrawOriginal draws a figure's kept file, which may take seconds. An error is the workspace's.
func DrawOriginal(s *store.Store, f fit.Figure) (Original, error) {
	data, err := s.Original(f.Source)
	if err != nil {
		return Original{}, err
	}
	if data == nil {
		return Original{Note: whyNoOriginal(f.Source)}, nil
	}

	drawn, err := formats.DrawOriginal(data, f)
	if err != nil {
		return Original{Note: fmt.Sprintf("The shapes are shown as they were read. The file itself is not, as %v.", err)}, nil
	}

	original := Original{Image: drawn.Image, Bounds: drawn.Bounds}
	if len(drawn.LeftOut) > 0 {
		original.Note = "Not drawn from this file: " + strings.Join(drawn.LeftOut, ", ") + "."
	}
	return original, nil
}

func whyNoOriginal(source fit.Source) string {
	switch {
	case source.File != "":
		return "This figure's file is missing from the workspace."
	case len(source.Region()) == 0:
		return ""
	case source.Placing == geom.Affine{}:
		return "This figure's file was not kept, so its shapes are shown as they were read. " +
			"Import the same file into the same set to attach it; your corrections stay."
	}
	return "The file came without a picture, so its shapes are shown as they were read."
}
