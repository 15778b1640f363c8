package cli

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/core/fit"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/render"
	"tangram-workbench/core/score"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

type renderCommand struct {
	*app
	task        task.Task
	answerPaths []string
	out         string
}

func newRenderCommand(a *app) *cobra.Command {
	cmd := &renderCommand{app: a}
	c := &cobra.Command{
		Use:   "render TRUTH --out FILE",
		Short: "Draw a figure's silhouette, with answers over it",
		Long: "Draws the silhouette of a figure's file, with the outlines of any answers over it.\n" +
			"Without answers, a PNG is exactly the image that respondents are given.",
		Example: "  tangram render cat.json --out cat.png\n" +
			"  tangram render cat.json --answer a.txt --answer b.json --out cat.pdf",
		Args:    cobra.ExactArgs(1),
		PreRunE: usageCheck(cmd.check),
		RunE:    work(cmd.run),
	}

	addTaskFlag(c, &cmd.task)
	c.Flags().StringArrayVar(&cmd.answerPaths, "answer", nil,
		"an answer file or raw reply to draw as an outline; may be repeated")
	c.Flags().StringVar(&cmd.out, "out", "", "the .png, .svg or .pdf file to write")
	a.addForceFlag(c)
	return c
}

func (cmd *renderCommand) check() error {
	if !slices.Contains(render.Formats(), strings.ToLower(filepath.Ext(cmd.out))) {
		return errors.New("--out must name a .png, .svg or .pdf file")
	}
	return checkTaskFlag(cmd.task)
}

func (cmd *renderCommand) run(_ context.Context, args []string) error {
	truth, err := readTruthFile(cmd.task, args[0])
	if err != nil {
		return err
	}

	if fit.OffCanvas(truth) {
		cmd.notef("tangram: warning: the figure in %s reaches beyond the canvas, and is cut off in the picture", args[0])
	}

	extension := filepath.Ext(cmd.out)
	return cmd.output(cmd.out).WriteFile(files.IsOurPicture, func(w io.Writer) error {
		if len(cmd.answerPaths) == 0 && strings.EqualFold(extension, ".png") {
			_, err := w.Write(render.SilhouettePNG(tangram.Region(truth)))
			return err
		}
		return cmd.drawSheet(truth).Write(w, extension, 1)
	})
}

func (cmd *renderCommand) drawSheet(truth []tangram.Piece) render.Page {
	palette := render.Light()
	if len(cmd.answerPaths) == 0 {
		palette.Silhouette = color.NRGBA{A: 255}
	}
	scene := palette.Target(tangram.Region(truth))

	var legend []render.Key
	for i, path := range cmd.answerPaths {
		answer, fault := readAnswerFile(cmd.task, task.Terms{}, path, truth)
		if fault != nil {
			cmd.inputFailed(fault)
			continue
		}

		verdict := fmt.Sprintf("IoU %.3f", score.IoU(truth, answer.Pieces))
		if answer.Outcome != score.Answered {
			verdict = string(answer.Outcome)
			cmd.notef("tangram: %s is %s: %s", path, verdict, strings.Join(answer.Notes, "; "))
		}

		style := palette.Ghost(i, len(cmd.answerPaths) == 1)
		scene = append(scene, palette.GhostLayers(answer.Pieces, style)...)
		legend = append(legend, render.Key{Label: fmt.Sprintf("%.40s: %s", formats.Stem(path), verdict), Style: style})
	}
	return render.Sheet(scene, legend...)
}
