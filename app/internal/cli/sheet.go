package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/results"
	"tangram-workbench/app/internal/results/compare"
	"tangram-workbench/core/render"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

type sheetCommand struct {
	*app
	from, out, sizeName, orderName string
	with                           []string
	limit                          int
	query                          compare.Query
	size                           compare.Size
}

var sheetOrders = map[string]compare.Order{
	"worst": compare.WorstFirst,
	"best":  compare.BestFirst,
	"name":  compare.ByName,
}

func newSheetCommand(a *app) *cobra.Command {
	cmd := &sheetCommand{app: a}
	c := &cobra.Command{
		Use:   "sheet [ITEM...] --out FILE",
		Short: "Draw a contact sheet, with a row for each item and a column for each respondent",
		Example: "  tangram sheet --task full --order worst --limit 4 --out sheet.pdf\n" +
			"  tangram sheet builtin/cat/full builtin/swan/full --with gpt --with solver --size one-column --out sheet.svg",
		PreRunE: cmd.check,
		RunE:    a.workInWorkspace(cmd.run),
	}

	addRequiredFlag(c, &cmd.out, "out", "the .png, .svg or .pdf file to write")
	addFromFlag(c, &cmd.from)
	flags := c.Flags()
	flags.StringArrayVar(&cmd.with, "with", nil,
		"show only the respondents whose names contain this text; may be repeated")
	flags.StringVar((*string)(&cmd.query.Task), "task", "", "show only the items of this task")
	flags.StringVar(&cmd.query.Words, "search", "", "show only the items whose ids or titles contain these words")
	flags.StringVar(&cmd.orderName, "order", "name", "the order of the items: worst (first), best or name")
	flags.IntVar(&cmd.limit, "limit", compare.UsualSheetItems, "the most items to show")
	flags.StringVar(&cmd.sizeName, "size", compare.TwoColumns.Name, "one-column, two-columns or slide")
	a.addForceFlag(c)
	return c
}

func (cmd *sheetCommand) check(c *cobra.Command, args []string) error {
	size, sizeErr := compare.ParseSize(cmd.sizeName)
	order, isOrder := sheetOrders[cmd.orderName]
	choosesItems := slices.ContainsFunc([]string{"task", "search", "order", "limit"}, c.Flags().Changed)

	switch {
	case !slices.Contains(render.Formats(), strings.ToLower(filepath.Ext(cmd.out))):
		return errors.New("--out must name a .png, .svg or .pdf file")
	case sizeErr != nil:
		return fmt.Errorf("--size: %w", sizeErr)
	case !isOrder:
		return errors.New("--order takes worst, best or name")
	case cmd.limit < 1 || max(cmd.limit, len(args)) > compare.MostSheetItems:
		return fmt.Errorf("a contact sheet takes 1 to %d items", compare.MostSheetItems)
	case len(args) > 0 && choosesItems:
		return errors.New("give items' ids, or --task, --search, --order and --limit, but not both")
	}

	cmd.size = size
	cmd.query.Order = order
	if cmd.query.Task == "" {
		return nil
	}
	_, err := task.Parse(string(cmd.query.Task))
	return err
}

func (cmd *sheetCommand) run(ctx context.Context, s *store.Store, ids []string) error {
	set, err := loadToDraw(ctx, s, cmd.from)
	if err != nil {
		return err
	}
	rows, err := cmd.chooseRows(set)
	if err != nil {
		return err
	}

	names, err := items.LoadNames(s)
	if err != nil {
		return err
	}
	for i, name := range ids {
		ids[i] = names.ItemID(name)
	}

	page, err := cmd.draw(set, rows, ids)
	if err != nil {
		return err
	}

	return cmd.output(cmd.out).WriteFile(files.IsOurPicture, func(w io.Writer) error {
		return page.Write(w, filepath.Ext(cmd.out), compare.SheetScale)
	})
}

// chooseRows follows the order of the --with flags.
func (cmd *sheetCommand) chooseRows(set *results.Set) ([]*results.Row, error) {
	if len(cmd.with) == 0 {
		return cmd.query.Columns(set), nil
	}

	var chosen []*results.Row
	for _, text := range cmd.with {
		found := false
		for _, row := range set.Rows {
			if !row.Matches(text) {
				continue
			}
			found = true
			if !slices.Contains(chosen, row) {
				chosen = append(chosen, row)
			}
		}
		if !found {
			return nil, fmt.Errorf("no respondent has %q in its name", text)
		}
	}
	return chosen, nil
}

func (cmd *sheetCommand) draw(set *results.Set, rows []*results.Row, ids []string) (render.Page, error) {
	if len(ids) == 0 {
		return cmd.query.ContactSheet(set, rows).Figure(cmd.size, cmd.limit, cmd.query.Selection())
	}

	var entries []compare.Entry
	for _, id := range ids {
		item := newestAnswered(set, rows, id)
		if item == nil {
			return render.Page{}, fmt.Errorf("none of these respondents has answered %s", id)
		}
		entries = append(entries, compare.Entry{Item: item})
	}
	return compare.NewContactSheet(entries, rows).Figure(cmd.size, len(entries), "")
}

// newestAnswered returns the newest edition of an item that one of some rows has answered, or nil.
func newestAnswered(set *results.Set, rows []*results.Row, id string) *results.Item {
	isTheirs := func(a *results.Answer) bool { return slices.Contains(rows, a.By) }
	for _, item := range slices.Backward(set.Items) {
		if item.ID == id && slices.ContainsFunc(item.Answers, isTheirs) {
			return item
		}
	}
	return nil
}
