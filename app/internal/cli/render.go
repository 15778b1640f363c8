package cli

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
)

func (a *app) renderCommand() *cobra.Command {
	var j judge
	var answers []string
	var out string
	c := &cobra.Command{
		Use: "render TRUTH --out FILE", Short: "Draw a figure's silhouette, with answers over it",
		Long:    "Without answers, a PNG is exactly the image that respondents are given.",
		Example: "  tangram render cat.json --out cat.png\n  tangram render cat.json --answer a.txt --answer b.json --out cat.pdf",
		Args:    cobra.ExactArgs(1),
		PreRunE: func(*cobra.Command, []string) error {
			if !slices.Contains(render.Formats(), strings.ToLower(filepath.Ext(out))) {
				return errors.New("--out must name a .png, .svg or .pdf file")
			}
			return j.check()
		},
		RunE: working(func(c *cobra.Command, args []string) error {
			truth, err := j.readTruth(args[0])
			if err != nil {
				return err
			}
			return files.Write(out, func(w io.Writer) error {
				if len(answers) == 0 && strings.EqualFold(filepath.Ext(out), ".png") {
					_, err := w.Write(render.SilhouettePNG(tangram.Region(truth)))
					return err
				}
				return a.sheet(c, j, truth, answers).Write(w, filepath.Ext(out), 1)
			})
		}),
	}
	taskFlag(c, &j.task)
	c.Flags().StringArrayVar(&answers, "answer", nil, "an answer file or raw reply to draw as an outline; may be repeated")
	c.Flags().StringVar(&out, "out", "", "the .png, .svg or .pdf file to write")
	return c
}

func (a *app) sheet(c *cobra.Command, j judge, truth []tangram.Piece, paths []string) render.Page {
	palette := render.Light()
	if len(paths) == 0 {
		palette.Silhouette = color.NRGBA{A: 255}
	}
	scene, legend := palette.Target(tangram.Region(truth)), []render.Key(nil)
	for i, path := range paths {
		answer, err := j.readAnswer(path, truth)
		if err != nil {
			a.report(c, err)
			continue
		}
		style, verdict := palette.Ghost(i, len(paths) == 1), fmt.Sprintf("IoU %.3f", score.IoU(truth, answer.Pieces))
		if answer.Outcome != score.Answered {
			verdict = string(answer.Outcome)
			c.PrintErrf("tangram: %s is %s: %s\n", path, verdict, strings.Join(answer.Notes, "; "))
		}
		scene = append(scene, palette.GhostLayers(answer.Pieces, style)...)
		legend = append(legend, render.Key{Label: fmt.Sprintf("%.40s: %s", formats.Stem(path), verdict), Style: style})
	}
	return render.Sheet(scene, legend...)
}
