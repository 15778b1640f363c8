package runs

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/report"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/task"
	"tangram-workbench/widgets"
)

func newNotes(host *ui.Host, r *report.Report) *fyne.Container {
	method := r.Method()
	copyMethod := host.Button("Copy the method", theme.ContentCopyIcon(), func() {
		host.Copy(method, "Copied the paragraph of method.")
	})

	column := container.NewVBox()
	if len(r.Warnings) > 0 {
		column.Add(ui.Heading("Warnings"))
		column.Add(ui.Note(strings.Join(r.Warnings, "\n\n")))
	}
	column.Add(ui.Heading("Method"))
	column.Add(ui.Note(method))
	column.Add(container.NewPadded(container.NewHBox(copyMethod)))

	notes := slices.Concat(r.Notes, []string{"Made with " + report.Program + "."})
	column.Add(ui.Heading("Notes"))
	column.Add(ui.Note(strings.Join(notes, "\n\n")))
	return column
}

func tableColumn(host *ui.Host, set *results.Set, tables []report.Table) *fyne.Container {
	var column []fyne.CanvasObject
	for _, table := range tables {
		note := ui.Small(ui.Note(table.Explanation("★")))
		note.Hidden = note.Text == ""
		column = append(column, ui.Heading(table.Title), note, newGrid(host, set, table))
	}
	return container.NewVBox(column...)
}

// newGrid shows a table. A click on a number opens the answers behind it on the Compare screen.
func newGrid(host *ui.Host, set *results.Set, table report.Table) fyne.CanvasObject {
	var titles []widgets.GridCell
	for _, title := range table.Head {
		titles = append(titles, titleCell(title))
	}

	rows := [][]widgets.GridCell{titles}
	for _, row := range table.Rows {
		var cells []widgets.GridCell
		for column, c := range row {
			cell := gridCell(c, column < table.Keys)
			if len(c.Answers) > 0 {
				cell.OnTapped = func() { host.Compare(set, row[0].Text+", "+table.Head[column], c.Answers) }
			}
			cells = append(cells, cell)
		}
		rows = append(rows, cells)
	}
	return widgets.NewGrid(rows)
}

// titleCell breaks a title into two lines, to keep its column narrow: before a comma or bracket, or else, if it is
// long, after its first word. A leading "+" is no word. A task is given in people's words.
func titleCell(title string) widgets.GridCell {
	const longestOnOneLine = 11
	head, count, _ := strings.Cut(title, " (")
	if name, where, _ := strings.Cut(head, ", "); task.Task(name).Label() != "" {
		remark := strings.Trim(where+", "+strings.Replace(count, ")", "", 1), ", ")
		return widgets.GridCell{Text: task.Task(name).Label(), Remark: remark}
	}
	if at := strings.IndexAny(title, ",("); at > 0 {
		return widgets.GridCell{Text: title[:at], Remark: strings.Trim(title[at:], ", ")}
	}
	if len(title) <= longestOnOneLine || strings.HasPrefix(title, "+") {
		return widgets.GridCell{Text: title}
	}

	firstWord, rest, _ := strings.Cut(title, " ")
	return widgets.GridCell{Text: firstWord, Remark: rest}
}

// gridCell moves the settings in a row's name to the second line, if that is free.
func gridCell(c report.Cell, namesTheRow bool) widgets.GridCell {
	cell := widgets.GridCell{Text: c.Text, Detail: c.Bounds(), Remark: c.Remark, Italic: c.Published}
	if c.Best {
		cell.Text += " ★"
	}

	name, settings, hasSettings := strings.Cut(c.Text, " (")
	if namesTheRow && hasSettings && c.Remark == "" {
		cell.Text = name
		cell.Remark = strings.Replace(settings, ")", "", 1)
	}
	return cell
}

// newPlots shows one plot at a time. It starts with the one that has the chosen title, and notes each choice there.
func newPlots(host *ui.Host, plots []report.Plot, chosen *string) fyne.CanvasObject {
	picture := &canvas.Image{FillMode: canvas.ImageFillContain}
	choice := &widget.Select{}
	for i, plot := range plots {
		choice.Options = append(choice.Options, fmt.Sprintf("%d. %s", i+1, plot.Title))
	}

	choice.OnChanged = func(string) {
		*chosen = plots[choice.SelectedIndex()].Title
		drawn, err := plotImage(plots[choice.SelectedIndex()])
		if host.Failed(err) {
			return
		}
		picture.Image = drawn
		picture.Refresh()
		host.Refocus()
	}
	choice.SetSelectedIndex(max(0, slices.IndexFunc(plots, func(p report.Plot) bool { return p.Title == *chosen })))
	return container.NewBorder(ui.Outlined(choice), nil, nil, nil, picture)
}

func plotImage(plot report.Plot) (image.Image, error) {
	var file bytes.Buffer
	if err := plot.Write(&file, "png"); err != nil {
		return nil, err
	}
	return png.Decode(&file)
}
