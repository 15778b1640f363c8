package panels

import "tangram-workbench/app/internal/window/panels/form"

// The terms in which a model is asked, in people's words. The default comes first.
var (
	FrameOptions = []form.Option{
		form.Offer("canvas", "0 to 10"), form.Offer("unit", "0 to 1"), form.Offer("pixels", "Pixels"),
		form.Offer("permille", "0 to 1000"), form.Offer("permille-yx", "0 to 1000, y first"),
	}
	PieceFormOptions = []form.Option{form.Offer("pose", "Position and angle"), form.Offer("corners", "Corners")}
	GuidesOptions    = []form.Option{form.Offer("none", "None"), form.Offer("axes", "Axes"), form.Offer("grid", "Grid")}
)
