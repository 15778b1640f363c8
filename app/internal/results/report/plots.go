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

type series struct {
	name   string
	values []float64
}

const (
	plotWidth, plotHeight = 600, 250
	legendRow             = 13
)

var face = font.Font{Typeface: "Liberation", Variant: "Sans", Size: 9}

func newPlot(x, y string) *plot.Plot {
	p := plot.New()
	p.X.Label.Text, p.Y.Label.Text = x, y
	for _, f := range []*font.Font{&p.X.Label.TextStyle.Font, &p.Y.Label.TextStyle.Font, &p.X.Tick.Label.Font, &p.Y.Tick.Label.Font, &p.Legend.TextStyle.Font} {
		*f = face
	}
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	p.Add(grid)
	return p
}

// lines draws each as respondents' ghosts are drawn, with the legend below, where it covers nothing.
func lines(title string, p *plot.Plot, names []string, points []plotter.XYs) Plot {
	legend := plot.NewLegend()
	legend.Left, legend.Top, legend.TextStyle.Font, legend.ThumbnailWidth, legend.Padding, legend.XOffs = true, true, face, 36, 3, 36
	for i, name := range names {
		style, line := render.Light().Ghost(i, false), &plotter.Line{XYs: points[i]}
		line.Color, line.Width = style.Stroke, 1.4
		for _, d := range style.Dash {
			if i > 0 {
				line.Dashes = append(line.Dashes, vg.Length(d/2))
			}
		}
		p.Add(line)
		legend.Add(fmt.Sprintf("%.110s", name), line)
	}
	below := vg.Length(legendRow*len(names) + 10)
	return Plot{title, plotWidth, plotHeight + below, func(c draw.Canvas) {
		p.Draw(draw.Crop(c, 4, -14, below, -8))
		legend.Draw(draw.Crop(c, 0, 0, 0, -plotHeight-6))
	}}
}

// byRound takes curves whose last value is the final one.
func byRound(title, metric string, curves []series) Plot {
	p, rounds := newPlot("round", "mean "+metric+" of the answer kept so far"), 0
	for _, c := range curves {
		rounds = max(rounds, len(c.values)-1)
	}
	ticks := plot.ConstantTicks{{Value: float64(rounds + 1), Label: "final"}}
	for round := 1; round <= rounds; round += 1 + rounds/20 {
		ticks = append(ticks, plot.Tick{Value: float64(round), Label: strconv.Itoa(round)})
	}
	names, points := make([]string, len(curves)), make([]plotter.XYs, len(curves))
	for i, c := range curves {
		for round := range rounds {
			points[i] = append(points[i], plotter.XY{X: float64(round + 1), Y: c.values[min(round, len(c.values)-2)]})
		}
		names[i], points[i] = c.name, append(points[i], plotter.XY{X: float64(rounds + 1), Y: c.values[len(c.values)-1]})
	}
	p.X.Tick.Marker, p.Y.Min, p.Y.Max = ticks, 0, 1
	return lines(title, p, names, points)
}

// distribution plots the share of answers up to each value. The axis ends where 95% of all are in, so that one wild answer does not flatten it.
func distribution(title, quantity string, all []series) Plot {
	const steps = 200
	var pooled []float64
	for _, s := range all {
		slices.Sort(s.values)
		pooled = append(pooled, s.values...)
	}
	slices.Sort(pooled)
	end := max(pooled[len(pooled)*95/100], 1)
	names, points := make([]string, len(all)), make([]plotter.XYs, len(all))
	for i, s := range all {
		names[i] = s.name
		for step := range steps + 1 {
			x := end * float64(step) / steps
			below, _ := slices.BinarySearch(s.values, x+1e-9)
			points[i] = append(points[i], plotter.XY{X: x, Y: float64(below) / float64(len(s.values))})
		}
	}
	p := newPlot(quantity, "share of answers at or below")
	p.Y.Min, p.Y.Max = 0, 1
	return lines(title, p, names, points)
}

type bar struct {
	name      string
	ours      Cell
	published *float64
}

// forest gives each setting a dot with its interval, and a cross for the published value.
func forest(title, metric string, bars []bar) Plot {
	p, names := newPlot("mean "+metric+" with its 95% interval", ""), make([]string, len(bars))
	dots := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: color.Black, Radius: 2.5, Shape: draw.CircleGlyph{}}}
	crosses := &plotter.Scatter{GlyphStyle: draw.GlyphStyle{Color: render.Light().Ghost(0, false).Stroke, Radius: 4, Shape: draw.CrossGlyph{}}}
	for i, b := range bars {
		y := float64(len(bars) - 1 - i)
		names[int(y)], dots.XYs = fmt.Sprintf("%.70s", b.name), append(dots.XYs, plotter.XY{X: *b.ours.Value, Y: y})
		if in := b.ours.Interval; in != nil {
			p.Add(&plotter.Line{XYs: plotter.XYs{{X: in[0], Y: y}, {X: in[1], Y: y}}, LineStyle: draw.LineStyle{Color: color.Black, Width: 1}})
		}
		if b.published != nil {
			crosses.XYs = append(crosses.XYs, plotter.XY{X: *b.published, Y: y})
		}
	}
	if p.Add(dots); len(crosses.XYs) > 0 {
		p.Add(crosses)
		p.X.Label.Text += "; × is published by " + tangramPapers
	}
	p.NominalY(names...)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, -0.5, float64(len(bars))-0.5
	return Plot{title, plotWidth, vg.Length(50 + 18*len(bars)), func(c draw.Canvas) { p.Draw(draw.Crop(c, 4, -14, 4, -8)) }}
}
