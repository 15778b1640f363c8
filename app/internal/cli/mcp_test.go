package cli_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// mcpClient is the protocol's official client, with the command as its server.
type mcpClient struct {
	t       *testing.T
	process *exec.Cmd
	session *mcp.ClientSession
}

func startMCP(t *testing.T, flags string) mcpClient {
	t.Helper()
	process := childProcess(t, strings.Fields("mcp "+flags)...)
	client := mcp.NewClient(&mcp.Implementation{Name: "scripted", Version: "1"}, nil)
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: process}, nil)
	check(t, err)
	t.Cleanup(func() { _ = session.Close() }) // it may have been killed
	return mcpClient{t: t, process: process, session: session}
}

// call returns what the agent is shown, as a model's last message.
func (c mcpClient) call(tool, arguments string) (shown chatTurn, refused bool) {
	c.t.Helper()
	result, err := c.session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: rawJSON(arguments)})
	check(c.t, err)

	for _, content := range result.Content {
		switch part := content.(type) {
		case *mcp.TextContent:
			shown.text += part.Text + "\n"
		case *mcp.ImageContent:
			shown.images = append(shown.images, part.Data)
		}
	}
	return shown, result.IsError
}

func TestTheOfficialClientPlaysEpisodesAndGoesOnAfterAKill(t *testing.T) {
	inNewFolder(t)
	const flags = "--task single-pos --limit 2 --moves 4"
	first := startMCP(t, flags)

	if told, refused := first.call("submit", "{}"); !refused || !strings.Contains(told.text, "next_item") {
		t.Errorf("a move before any item is told %q", told.text)
	}

	item, _ := first.call("next_item", "{}")
	target := middleOfInk(t, item.images[0], isBlack)
	if told, refused := first.call("turn", `{"piece":1,"degrees":5}`); !refused {
		t.Errorf("turning a piece whose angle is given is told %q", told.text)
	}
	told, _ := first.call("place", fmt.Sprintf(`{"piece":1,"pos":[%g,%g]}`, target.X, target.Y))
	if len(told.images) != 1 || strings.Contains(told.text, "IoU") {
		t.Errorf("a move is answered with %q and %d pictures", told.text, len(told.images))
	}
	check(t, first.process.Process.Kill())
	_ = first.session.Wait() // it ends in the kill

	second := startMCP(t, flags)
	resumed, _ := second.call("next_item", "{}")
	wantText(t, resumed.text, "Item 1 of 2", "You have 2 moves", "Piece 1 is on the board")
	second.call("submit", "{}")
	second.call("next_item", "{}")
	second.call("submit", "{}")
	done, _ := second.call("next_item", "{}")
	wantText(t, done.text, "Every item is done")
	check(t, second.session.Close())

	wantText(t, mustRun(t, "runs --json"), `"name":"agent:scripted"`, `"done":2`)
	played := exportedAnswers(t)
	if len(played) != 2 || played[0].IoU < 0.99 || len(played[0].Steps) != 3 || played[1].Outcome != "unparseable" {
		t.Fatalf("got %+v", played)
	}
	if who := played[0].Condition.Respondent; who != "agent:scripted" {
		t.Errorf("the respondent is %s", who)
	}
	if n := reportOf(t, "").find(t, "", "", "").N; n == 0 {
		t.Error("the episodes are in no report")
	}
}

func TestMCPRefusesWhatHasNoBoard(t *testing.T) {
	inNewFolder(t)
	wantText(t, mustExit(t, 2, "mcp --task choice"), "place pieces")
	wantText(t, mustExit(t, 2, "mcp --moves 0"), "--moves must be")
	wantText(t, mustExit(t, 2, "mcp --frame inches"), "frame must be")
	wantText(t, mustExit(t, 1, "mcp --set none"), "no figures")
}
