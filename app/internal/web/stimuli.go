package web

import (
	"fmt"
	"image"
	"sync"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/render"
	"tangram-workbench/core/tangram"
)

// stimuli draws silhouettes as pixels, since their polygons would give the answer away. Each is drawn once.
type stimuli struct {
	mutex    sync.Mutex
	pictures map[string]func() []byte
	// drawing lets one be drawn at a time, so that the other core is free for acknowledgements.
	// It guards the two images, which are used again.
	drawing sync.Mutex
	cover   *image.RGBA
	grey    *image.Gray
}

func newStimuli() *stimuli { return &stimuli{pictures: map[string]func() []byte{}} }

// picture returns the window's drawing of a target, in grey. It is sharp on a dense display, and finer for zooming.
func (s *stimuli) picture(target geom.Region, mayZoom bool) []byte {
	side := 1024
	if mayZoom {
		side = 2048
	}
	key := digest(fmt.Sprint(side, target))

	s.mutex.Lock()
	draw, known := s.pictures[key]
	if !known {
		draw = sync.OnceValue(func() []byte { return s.draw(target, side) })
		s.pictures[key] = draw
	}
	s.mutex.Unlock()
	return draw()
}

func (s *stimuli) draw(target geom.Region, side int) []byte {
	const usualSide = 560 // on a laptop, where the hairline that hides the seams is one pixel
	s.drawing.Lock()
	defer s.drawing.Unlock()

	if bounds := image.Rect(0, 0, side, side); s.cover == nil || s.cover.Rect != bounds {
		s.cover = image.NewRGBA(bounds)
		s.grey = image.NewGray(bounds)
	}
	cover, grey := s.cover.Pix, s.grey.Pix
	clear(cover)

	ink := render.Light().Silhouette
	scene := render.Scene{{Polygons: target, Style: render.Style{Fill: ink, Stroke: ink, Width: 1}}}
	scene.Draw(s.cover, geom.Scaling(float64(side)/tangram.Side), float64(side)/usualSide)
	for i := range grey {
		grey[i] = 255 - cover[4*i+3]
	}
	return render.PNG(s.grey)
}
