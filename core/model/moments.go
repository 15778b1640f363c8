package model

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"math"
	"math/cmplx"
	"sync"

	"tangram-workbench/core/geom"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

// ink is the dark part of an image: pixel centres on the canvas, and the area that each stands for.
type ink struct {
	at   []geom.Point
	area []float64
}

// moments reads poses off the image's pixels: position from their centroid,
// size from their area, and angle from a moment about the centroid. That is
// exact for one piece. For several it shares the pixels out by nearest
// centroid, which is crude, and it knows nothing of how pieces fit together.
func moments(_ context.Context, r Request) (string, error) {
	img, err := silhouetteOf(r.Question)
	if err != nil {
		return "", err
	}

	all := inkOf(img)
	shares := all.shares(r.Question)
	return propose(r.Question, func(i int) tangram.Piece {
		p := r.Question.Given[i]
		area, centroid := shares[i].mass()
		return tangram.Piece{
			Pos:   centroid,
			Size:  math.Sqrt(max(area, 0.01) / p.Kind.Area()),
			Angle: shares[i].turnFrom(templateInk(p), p.Kind),
		}
	}), nil
}

// templateInks holds the ink of each template that has been drawn, by its piece.
var templateInks sync.Map

// templateInk returns the ink of a piece of the same kind and hand at angle 0.
func templateInk(p tangram.Piece) ink {
	template := tangram.Piece{Kind: p.Kind, Pos: central.Pos, Size: 2, Flip: p.Flip}
	if k, ok := templateInks.Load(template); ok {
		return k.(ink)
	}

	drawn := task.Item{Truth: []tangram.Piece{template}}.Question()
	img, _ := silhouetteOf(drawn) // our own drawing always reads
	k := inkOf(img)
	templateInks.Store(template, k)
	return k
}

var errNoSilhouette = errors.New("this baseline needs the image of a silhouette")

func silhouetteOf(q task.Question) (*image.Gray, error) {
	if len(q.Given) == 0 {
		return nil, errNoSilhouette
	}

	img, err := png.Decode(bytes.NewReader(q.Image))
	if err != nil {
		return nil, errNoSilhouette
	}
	grey, ok := img.(*image.Gray)
	if !ok {
		return nil, errNoSilhouette
	}
	return grey, nil
}

func inkOf(img *image.Gray) ink {
	const white = 255
	pixel := tangram.Side / float64(img.Rect.Dx())

	var k ink
	for i, grey := range img.Pix {
		if grey == white {
			continue
		}
		column, row := i%img.Stride, i/img.Stride
		centre := geom.Pt(float64(column)+0.5, float64(row)+0.5).Mul(pixel)
		k.add(centre, pixel*pixel*float64(white-grey)/white)
	}
	return k
}

func (k *ink) add(at geom.Point, area float64) {
	k.at = append(k.at, at)
	k.area = append(k.area, area)
}

func (k *ink) mass() (area float64, centroid geom.Point) {
	var weighted geom.Point
	for i, p := range k.at {
		area += k.area[i]
		weighted = weighted.Add(p.Mul(k.area[i]))
	}

	if area == 0 {
		return 0, tangram.Canvas().Centre()
	}
	return area, weighted.Mul(1 / area)
}

// moment returns the sum of z^n over the ink, about its centroid. Turning the ink by a turns this by n·a.
func (k *ink) moment(n int) complex128 {
	_, centroid := k.mass()

	var sum complex128
	for i, p := range k.at {
		z := complex(p.X-centroid.X, p.Y-centroid.Y)
		term := complex(k.area[i], 0)
		for range n {
			term *= z
		}
		sum += term
	}
	return sum
}

// turnFrom returns the angle that takes the template to this ink.
func (k *ink) turnFrom(template ink, kind tangram.Kind) float64 {
	turn := func(n int) float64 {
		return (cmplx.Phase(k.moment(n)) - cmplx.Phase(template.moment(n))) * 180 / math.Pi
	}
	if !kind.IsTriangle() {
		n := int(360 / kind.Period())
		return turn(n) / float64(n)
	}

	angle := turn(2) / 2 // the long axis leaves two choices, and the third moment tells them apart
	if math.Abs(geom.Wrap(turn(3)-3*angle, 360)) > 90 {
		angle += 180
	}
	return angle
}

// shares gives each pixel to the piece with the nearest centroid: the given
// one, or else one found by a few rounds of k-means.
func (k *ink) shares(q task.Question) []ink {
	if len(q.Given) == 1 {
		return []ink{*k}
	}

	centres := make([]geom.Point, len(q.Given))
	if !q.Task.Asked().Has(tangram.Pos) || len(k.at) == 0 {
		for i, p := range q.Given {
			centres[i] = p.Pos
		}
		return k.nearestTo(centres)
	}

	for i := range centres { // from the middles of equal runs of the pixels
		centres[i] = k.at[(2*i+1)*len(k.at)/(2*len(centres))]
	}

	const rounds = 8
	var shares []ink
	for range rounds {
		shares = k.nearestTo(centres)
		for i := range centres {
			_, centres[i] = shares[i].mass()
		}
	}
	return shares
}

// nearestTo returns, for each centre, the ink that is nearer to it than to any other.
func (k *ink) nearestTo(centres []geom.Point) []ink {
	shares := make([]ink, len(centres))
	for i, p := range k.at {
		nearest := 0
		for j, c := range centres {
			if p.Dist(c) < p.Dist(centres[nearest]) {
				nearest = j
			}
		}
		shares[nearest].add(p, k.area[i])
	}
	return shares
}
