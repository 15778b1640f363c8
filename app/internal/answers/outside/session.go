// Package outside offers the board to an agent that this program does not run, through the Model Context Protocol.
// Its episodes are a respondent of their own kind, since it may have had any other tools.
package outside

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/answers/agent"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

var (
	errUnfinished = errors.New("the agent has not finished this episode")
	errNoItem     = errors.New("there is no item on the board; call " + nextItem)
)

// session is one agent's way through the items. Each move is stored before the agent is told of it, so a later
// session with the same name and options goes on from the same board.
type session struct {
	workspace *store.Store
	items     []task.Item
	setting   answers.Setting
	now       func() time.Time
	release   func()

	finished map[string]bool
	// board is nil between episodes.
	board  *agent.Board
	answer store.Answer
	// shownAt is when the agent last saw the board.
	shownAt time.Time
}

func openSession(s *store.Store, name string, o Options) (*session, error) {
	who := workspace.Model{Name: answers.Outside(name).String()}
	setting := answers.SettingFor(who, o.Board, o.Items[0].Task)
	release, free := s.Claim("outside-" + setting.ID())
	if !free {
		return nil, fmt.Errorf("%s is playing already in another program; give this one another name with --as", who.Name)
	}

	ss := &session{workspace: s, items: o.Items, setting: setting, now: o.Now, release: release}
	if err := ss.load(); err != nil {
		release()
		return nil, err
	}
	return ss, nil
}

func (s *session) load() error {
	s.finished = map[string]bool{}
	for id, err := range s.workspace.Finished(s.setting.ID()) {
		if err != nil {
			return err
		}
		s.finished[id] = true
	}
	return s.workspace.SaveConditions(map[string]json.RawMessage{s.setting.ID(): s.setting.JSON()})
}

// next shows the first item without a result, with the board as it was left. So no item can be skipped or begun again.
func (s *session) next() (task.Prompt, error) {
	for i, item := range s.items {
		id := answers.ID(s.setting.ID(), item, 0)
		if s.finished[id] {
			continue
		}

		prompt, err := s.begin(item, id)
		heading := task.Part{Text: fmt.Sprintf("Item %d of %d.", i+1, len(s.items))}
		return append(task.Prompt{heading}, prompt...), err
	}
	return task.Prompt{{Text: "Every item is done. There is nothing more to do."}}, nil
}

func (s *session) begin(item task.Item, id string) (task.Prompt, error) {
	a := answers.New(item, s.setting.Respondent, answers.Elsewhere, s.now())
	a.ID = id
	a.Setting = s.setting.ID()
	earlier, err := answers.Steps(s.workspace, a)
	if err != nil {
		return nil, err
	}

	board := agent.NewBoard(item, s.setting.Options)
	a.Condition = answers.NewCondition(s.setting, nil, board.Opening(nil).Prompt).WithoutSetting()
	board.Restore(earlier)

	s.board = board
	s.answer = a
	s.shownAt = s.now()
	return board.Opening(nil).Prompt, nil
}

// move makes and stores one, and returns what the agent is told.
func (s *session) move(call model.ToolCall) (model.ToolResult, task.Prompt, error) {
	board := s.board
	if board == nil {
		return model.ToolResult{}, nil, errNoItem
	}

	step := board.Do(call)
	step.Milliseconds = s.now().Sub(s.shownAt).Milliseconds()
	if err := s.save(step); err != nil {
		s.board = nil // it is ahead of what is stored
		return model.ToolResult{}, nil, fmt.Errorf("the move was not saved (%w); call %s to go on", err, nextItem)
	}

	result := board.Result(*step.Move)
	if board.IsOver() {
		s.finished[s.answer.ID] = true
		s.board = nil
		result.Text += " This item is done; call " + nextItem + "."
	}

	picture := board.Picture()
	s.shownAt = s.now()
	return result, picture, nil
}

// save keeps the answer as failed, and so out of every mean, until its last move.
func (s *session) save(step refine.Step) error {
	unfinished := errUnfinished
	if s.board.IsOver() {
		unfinished = nil
	}
	return answers.SaveSteps(s.workspace, answers.Conclude(s.answer, []refine.Step{step}, unfinished), s.now(), step)
}
