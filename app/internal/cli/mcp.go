package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/answers/experiment"
	"tangram-workbench/app/internal/answers/outside"
	"tangram-workbench/app/internal/items"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

type mcpCommand struct {
	*app
	name, set string
	tasks     []string
	limit     int
	seed      uint64
	board     refine.Options
}

func newMCPCommand(a *app) *cobra.Command {
	cmd := &mcpCommand{app: a, board: refine.Options{Loops: 1}}
	c := &cobra.Command{
		Use:   "mcp",
		Short: "Offer the board to an outside agent, as an MCP server on standard input and output",
		Long: "Your agent's program starts this command. The agent takes items with the tool next_item and works the " +
			"board with the others.\nIts episodes are stored as the respondent agent:NAME, and the same command goes on " +
			"where it stopped.",
		Example: "  tangram mcp --as my-agent --task two-all --limit 20 --moves 30",
		Args:    cobra.NoArgs,
		PreRunE: usageCheck(cmd.check),
		RunE:    a.workInWorkspace(cmd.run),
	}

	o, flags := &cmd.board, c.Flags()
	flags.StringVar(&cmd.name, "as", "", "the respondent's name (default: the one that the client gives itself)")
	flags.StringVar(&cmd.set, "set", items.Builtin, "a set of figures, or study:NAME for a study's items")
	flags.StringSliceVar(&cmd.tasks, "task", []string{string(task.Full)}, "the tasks, such as single-all or full")
	flags.IntVar(&cmd.limit, "limit", 0, "offer this many items of each task, as a run samples them (default: all)")
	flags.Uint64Var(&cmd.seed, "seed", 0, "the seed of that sample")

	flags.IntVar(&o.Moves, "moves", agent.UsualMoves, "the most tool calls on an item")
	flags.StringVar((*string)(&o.View), "view", string(task.OverlayView),
		"overlay shows the pieces over the silhouette, and apart without it")
	flags.StringVar((*string)(&o.Frame), "frame", string(task.CanvasFrame),
		"the coordinates: canvas, unit, pixels, permille or permille-yx")
	flags.IntVar(&o.ImageSize, "image-size", 0, "the side of each image in pixels (default 512)")
	flags.StringVar((*string)(&o.Guides), "guides", string(task.NoGuides), "marks on the images: none, axes or grid")
	return c
}

func (cmd *mcpCommand) check() error {
	if cmd.board.Moves < 1 || cmd.board.Moves > refine.MostMoves {
		return fmt.Errorf("--moves must be from 1 to %d", refine.MostMoves)
	}
	for _, name := range cmd.tasks {
		if task.Task(name).IsQuiz() {
			return errors.New("the board takes only the tasks that place pieces")
		}
	}
	return errors.Join(cmd.board.Validate(), cmd.draw().Validate())
}

// draw returns an experiment that has only the items.
func (cmd *mcpCommand) draw() *experiment.Experiment {
	e := &experiment.Experiment{}
	e.Seed = experiment.TerseAxis[uint64]{cmd.seed}
	e.Limit = experiment.TerseAxis[int]{cmd.limit}
	e.Set = experiment.Axis[string]{cmd.set}
	for _, name := range cmd.tasks {
		e.Task = append(e.Task, task.Task(name))
	}
	return e
}

func (cmd *mcpCommand) run(ctx context.Context, s *store.Store, _ []string) error {
	offered, err := cmd.draw().Items(s)
	if err != nil {
		return err
	}

	cmd.notef("Items on offer over MCP, on standard input and output: %d. Ctrl+C stops.", len(offered))
	options := outside.Options{Name: cmd.name, Items: offered, Board: cmd.board, Now: time.Now}
	return outside.Serve(ctx, s, options, cmd.stdin, cmd.stdout.raw)
}
