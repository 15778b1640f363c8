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
		return tangram.Piece{Pos: centroid, Size: math.Sqrt(max(area, 0.01) / p.Kind.Area()), Angle: shares[i].turnFrom(templateInk(p), p.Kind)}
	}), nil
}

// templateInk samples a piece at angle 0 on a grid.
func templateInk(p tangram.Piece) ink {
	if k, ok := templateInks.Load(tangram.Piece{Kind: p.Kind, Flip: p.Flip}); ok {
		return k.(ink)
	}
	img, _ := silhouetteOf(task.Item{Truth: []tangram.Piece{{Kind: p.Kind, Pos: central.Pos, Size: 2, Flip: p.Flip}}}.Question()) // it was drawn a moment ago
	k := inkOf(img)
	templateInks.Store(tangram.Piece{Kind: p.Kind, Flip: p.Flip}, k)
	return k
}

var templateInks sync.Map

func silhouetteOf(q task.Question) (*image.Gray, error) {
	img, err := png.Decode(bytes.NewReader(q.Image))
	grey, ok := img.(*image.Gray)
	if err != nil || !ok || len(q.Given) == 0 {
		return nil, errors.New("this baseline needs the image of a silhouette")
	}
	return grey, nil
}

func inkOf(img *image.Gray) (k ink) {
	pixel := tangram.Side / float64(img.Rect.Dx())
	for i, grey := range img.Pix {
		if grey < 255 {
			k.add(geom.Pt(float64(i%img.Stride)+0.5, float64(i/img.Stride)+0.5).Mul(pixel), pixel*pixel*float64(255-grey)/255)
		}
	}
	return k
}

func (k *ink) add(at geom.Point, area float64) { k.at, k.area = append(k.at, at), append(k.area, area) }

func (k *ink) mass() (area float64, centroid geom.Point) {
	for i, p := range k.at {
		area, centroid = area+k.area[i], centroid.Add(p.Mul(k.area[i]))
	}
	if area == 0 {
		return 0, tangram.Canvas().Centre()
	}
	return area, centroid.Mul(1 / area)
}

// moment returns the sum of z^n over the ink, about its centroid. Turning the ink by a turns this by n·a.
func (k *ink) moment(n int) (sum complex128) {
	_, centroid := k.mass()
	for i, p := range k.at {
		term, z := complex(k.area[i], 0), complex(p.X-centroid.X, p.Y-centroid.Y)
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
	centres, rounds := make([]geom.Point, len(q.Given)), 1
	for i, p := range q.Given {
		if centres[i] = p.Pos; q.Task.Asked().Has(tangram.Pos) && len(k.at) > 0 {
			centres[i], rounds = k.at[(2*i+1)*len(k.at)/(2*len(centres))], 8
		}
	}
	var shares []ink
	for range rounds {
		shares = make([]ink, len(centres))
		for i, p := range k.at {
			nearest := 0
			for j, c := range centres {
				if p.Dist(c) < p.Dist(centres[nearest]) {
					nearest = j
				}
			}
			shares[nearest].add(p, k.area[i])
		}
		for j := range centres {
			_, centres[j] = shares[j].mass()
		}
	}
	return shares
}
