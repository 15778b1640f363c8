package report

import (
	"fmt"
	"image/color"
	"io"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"tangram-workbench/core/render"
)

// Plot is a chart, which is drawn only when it is written.
type Plot struct {
	Title string
	// Width and Height are in points.
	Width, Height vg.Length
	draw          func(draw.Canvas)
}

// Write saves the plot as "svg", "pdf" or "png". A PNG has two pixels to the point.
func (p Plot) Write(w io.Writer, format string) error {
	var c vg.CanvasWriterTo
	switch format {
	case "svg":
		c = vgsvg.New(p.Width, p.Height)
	case "pdf":
		c = vgpdf.New(p.Width, p.Height)
	default:
		c = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(p.Width, p.Height), vgimg.UseDPI(144))}
	}

	p.draw(draw.New(c))
	_, err := c.WriteTo(w)
	return err
}

// Sizes, in points.
const (
	plotWidth  = 600
	plotHeight = 250
	legendRow  = 13
)

var face = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}

func newAxes(x, y string) *plot.Plot {
	p := plot.New()
	p.X.Label.Text = x
	p.Y.Label.Text = y
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font = face
		axis.Tick.Label.Font = face
	}

	grid := plotter.NewGrid()
	grid.Vertical.Color = color.Gray{Y: 228}
	grid.Horizontal.Color = grid.Vertical.Color
	p.Add(grid)
	return p
}

// series is a respondent's values.
type series struct {
	name   string
	values []float64
}

// linesPlot draws each series as respondents' ghosts are drawn, with the legend below, where it covers nothing.
func linesPlot(title string, axes *plot.Plot, all []series, pointsOf func(series) plotter.XYs) Plot {
	legend := plot.NewLegend()
	legend.Left = true
	legend.Top = true
	legend.TextStyle.Font = face
	legend.ThumbnailWidth = 36
	legend.Padding = 3
	legend.XOffs = 36

	axes.Y.Min = 0
	axes.Y.Max = 1
	for i, s := range all {
		line := &plotter.Line{XYs: pointsOf(s), LineStyle: lineStyle(i)}
		axes.Add(line)
		legend.Add(fmt.Sprintf("%.110s", s.name), line)
	}

	below := vg.Length(legendRow*len(all) + 10)
	paint := func(c draw.Canvas) {
		axes.Draw(draw.Crop(c, 4, -14, below, -8))
		legend.Draw(draw.Crop(c, 0, 0, 0, -plotHeight-6))
	}
	return Plot{Title: title, Width: plotWidth, Height: plotHeight + below, draw: paint}
}

func lineStyle(i int) draw.LineStyle {
	ghost := render.Light().Ghost(i, false)
	style := draw.LineStyle{Color: ghost.Stroke, Width: 1.4}
	if i == 0 {
		return style
	}
	for _, dash := range ghost.Dash {
		style.Dashes = append(style.Dashes, vg.Length(dash/2))
	}
	return style
}

// roundsPlot takes curves whose last value is the final one.
func roundsPlot(title, metric string, curves []series) Plot {
	var rounds int
	for _, c := range curves {
		rounds = max(rounds, len(c.values)-1)
	}

	ticks := plot.ConstantTicks{{Value: float64(rounds + 1), Label: "final"}}
	for round := 1; round <= rounds; round += 1 + rounds/20 {
		ticks = append(ticks, plot.Tick{Value: float64(round), Label: strconv.Itoa(round)})
	}
	axes := newAxes("round", "mean "+metric+" of the answer kept so far")
	axes.X.Tick.Marker = ticks

	return linesPlot(title, axes, curves, func(c series) plotter.XYs {
		final := len(c.values) - 1
		var points plotter.XYs
		for round := range rounds {
			points = append(points, plotter.XY{X: float64(round + 1), Y: c.values[min(round, final-1)]})
		}
		return append(points, plotter.XY{X: float64(rounds + 1), Y: c.values[final]})
	})
}

// distributionPlot shows the share of answers up to each value.
// The axis ends where 95% of all are in, so that one wild answer does not flatten it.
func distributionPlot(title, quantity string, all []series) Plot {
	const steps = 200

	var pooled []float64
	for _, s := range all {
		slices.Sort(s.values)
		pooled = append(pooled, s.values...)
	}
	slices.Sort(pooled)
	end := max(pooled[len(pooled)*95/100], 1)

	return linesPlot(title, newAxes(quantity, "share of answers at or below"), all, func(s series) plotter.XYs {
		var points plotter.XYs
		for step := range steps + 1 {
			x := end * float64(step) / steps
			below, _ := slices.BinarySearch(s.values, x+1e-9)
			points = append(points, plotter.XY{X: x, Y: float64(below) / float64(len(s.values))})
		}
		return points
	})
}

type plottedMean struct {
	name      string
	ours      Cell
	published *float64
}

// meansPlot gives each mean a dot with its interval, and a cross for the published value.
func meansPlot(title, metric string, means []plottedMean) Plot {
	axes := newAxes("mean "+metric+" with its 95% interval", "")
	dots := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: color.Black, Radius: 2.5, Shape: draw.CircleGlyph{}}}
	cross := draw.GlyphStyle{Color: lineStyle(0).Color, Radius: 4, Shape: draw.CrossGlyph{}}
	crosses := &plotter.Scatter{GlyphStyle: cross}

	var names []string
	for _, m := range slices.Backward(means) { // the first is at the top
		y := float64(len(names))
		names = append(names, fmt.Sprintf("%.70s", m.name))
		dots.XYs = append(dots.XYs, plotter.XY{X: *m.ours.Value, Y: y})
		if interval := m.ours.Interval; interval != nil {
			ends := plotter.XYs{{X: interval[0], Y: y}, {X: interval[1], Y: y}}
			axes.Add(&plotter.Line{XYs: ends, LineStyle: draw.LineStyle{Color: color.Black, Width: 1}})
		}
		if m.published != nil {
			crosses.XYs = append(crosses.XYs, plotter.XY{X: *m.published, Y: y})
		}
	}

	axes.Add(dots)
	if len(crosses.XYs) > 0 {
		axes.Add(crosses)
		axes.X.Label.Text += "; × is published by " + tangramPapers
	}
	axes.NominalY(names...)
	axes.X.Min, axes.X.Max = 0, 1
	axes.Y.Min, axes.Y.Max = -0.5, float64(len(means))-0.5

	paint := func(c draw.Canvas) { axes.Draw(draw.Crop(c, 4, -14, 4, -8)) }
	return Plot{Title: title, Width: plotWidth, Height: vg.Length(50 + 18*len(means)), draw: paint}
}
