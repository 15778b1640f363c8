package outside

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/guard"
	"tangram-workbench/assets"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

// nextItem is the one tool that is not the board's.
const nextItem = "next_item"

const instructions = "This is a tangram board. Call " + nextItem + " to be shown a silhouette and its pieces, place " +
	"them with the other tools, and submit. Go on until " + nextItem + " says that all are done. You are shown the " +
	"board after each move, and never a score."

// Options say what an outside agent is offered.
type Options struct {
	// Name is the respondent's. Without one it is the name that the client gives itself.
	Name string
	// Items are offered in this order. They place pieces.
	Items []task.Item
	// Board has the number of moves and the terms.
	Board refine.Options
	Now   func() time.Time
}

// server answers one client, a call at a time.
type server struct {
	workspace *store.Store
	options   Options

	mu sync.Mutex
	// session is nil until the first call, before which the client's name is not known.
	session *session
}

// Serve speaks the protocol on a pair of streams until the client leaves or the context ends.
func Serve(ctx context.Context, workspace *store.Store, o Options, in io.Reader, out io.Writer) error {
	if len(o.Items) == 0 {
		return errors.New("there are no items to offer")
	}
	s := &server{workspace: workspace, options: o}
	defer s.close()

	about := &mcp.Implementation{Name: "tangram", Title: "Tangram Workbench", Version: assets.Version}
	protocol := mcp.NewServer(about, &mcp.ServerOptions{Instructions: instructions})
	for _, tool := range s.tools() {
		protocol.AddTool(&mcp.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Parameters}, s.handle)
	}

	err := protocol.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: leftOpen{out}})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// leftOpen is a stream that its owner closes.
type leftOpen struct{ io.Writer }

func (leftOpen) Close() error { return nil }

// tools has every tool of the board, so that a call of one that an item locks is told why, and counts.
func (s *server) tools() []model.Tool {
	next := model.Tool{
		Name:        nextItem,
		Description: "Take the next item, or see the one that is under way again. This uses no move.",
		Parameters:  json.RawMessage(`{"type":"object","properties":{}}`),
	}
	return append(agent.Tools(agent.EveryField, s.options.Board.Terms), next)
}

func (s *server) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.session != nil {
		s.session.release()
	}
}

// handle tells the agent of any error in a result, which it can read, and not in the protocol.
func (s *server) handle(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	s.mu.Lock()
	defer s.mu.Unlock()

	result := &mcp.CallToolResult{}
	failure := guard.Do(func() error { return s.answer(request, result) })
	if failure != nil {
		result.SetError(failure)
	}
	return result, nil
}

func (s *server) answer(request *mcp.CallToolRequest, into *mcp.CallToolResult) error {
	if s.session == nil {
		opened, err := openSession(s.workspace, cmp.Or(s.options.Name, clientName(request)), s.options)
		if err != nil {
			return err
		}
		s.session = opened
	}

	if request.Params.Name == nextItem {
		prompt, err := s.session.next()
		into.Content = contentOf(prompt)
		return err
	}

	call := model.ToolCall{Name: request.Params.Name, Arguments: string(request.Params.Arguments)}
	result, picture, err := s.session.move(call)
	if err != nil {
		return err
	}
	into.Content = contentOf(append(task.Prompt{{Text: result.Text}}, picture...))
	into.IsError = result.Refused
	return nil
}

func clientName(request *mcp.CallToolRequest) string {
	const longest = 60

	var name string
	if client := request.ClientInfo(); client != nil {
		name = strings.Join(strings.Fields(client.Name), " ")
	}
	return fmt.Sprintf("%.*s", longest, cmp.Or(name, "unnamed"))
}

func contentOf(message task.Prompt) []mcp.Content {
	var content []mcp.Content
	for _, part := range message {
		if part.Image == nil {
			content = append(content, &mcp.TextContent{Text: part.Text})
		} else {
			content = append(content, &mcp.ImageContent{Data: part.Image, MIMEType: "image/png"})
		}
	}
	return content
}
