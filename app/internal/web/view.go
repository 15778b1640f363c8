package web

import (
	"cmp"
	"slices"
	"strings"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/answers/study/texts"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/task"
)

// view is all that a browser is told. Its types are repeated in page/types.js.
type view struct {
	// Token is sent once, when it is made. Tab is sent when a page is given the session.
	Token string `json:"token,omitempty"`
	Tab   int    `json:"tab,omitempty"`
	// Language, Words and Offset come with a page's first reply.
	Language string          `json:"language,omitempty"`
	Words    texts.Catalogue `json:"words,omitempty"`
	Offset   float64         `json:"offset,omitempty"`

	// Either Notice or Page is set.
	Notice notice      `json:"notice,omitempty"`
	Page   *study.Page `json:"page,omitempty"`
	Exit   *exit       `json:"exit,omitempty"`
	// Stimulus comes only when the page has turned.
	Stimulus *stimulus `json:"stimulus,omitempty"`
}

// stimulus is what a trial or a lesson needs once.
type stimulus struct {
	Picture []byte `json:"picture,omitempty"`
	// Guides are the edges of the silhouette, if pieces snap to it. They are what the picture shows, and no more.
	Guides   [][2]geom.Point `json:"guides,omitempty"`
	Gestures []gesture       `json:"gestures,omitempty"`
	Quiz     *quiz           `json:"quiz,omitempty"`
	// Limit is in seconds, and Elapsed in milliseconds.
	Limit   float64 `json:"limit,omitempty"`
	Elapsed float64 `json:"elapsed,omitempty"`
}

type gesture struct {
	Action string     `json:"action"`
	Board  edit.Board `json:"board"`
}

// quiz has nothing that names a question's picture or its set.
type quiz struct {
	Hint string `json:"hint,omitempty"`
	Text string `json:"text"`
	// Answers is empty for a count. Options are the words beside them, if there are any.
	Answers []string `json:"answers,omitempty"`
	Options []string `json:"options,omitempty"`
}

func (s *Server) withTexts(version *study.Study, v view) view {
	v.Language = version.Protocol.Language
	v.Offset = version.Protocol.Display.Offset
	v.Words = version.Words()
	return v
}

func (s *Server) noticeView(n notice, from arrival) view {
	v := s.withTexts(s.study, view{Notice: n})
	if n == wrongDevice || n == smallWindow {
		v.Exit = s.exitFor(s.options.Endings.WrongDevice, from)
	}
	return v
}

// pageView must be sent only once the session's events are stored, since the last page has the completion code.
func (s *Server) pageView(session *study.Remote, showing study.PageID, from arrival) view {
	page := session.Page()
	v := view{Page: &page}

	endings := s.options.Endings
	switch page.ID.Kind {
	case study.FinishedPage:
		v.Exit = s.exitFor(endings.Complete, from)
	case study.DeclinedPage:
		v.Exit = s.exitFor(endings.NoConsent, from)
	case study.ScreenedOutPage:
		v.Exit = s.exitFor(endings.FailedCheck, from)
	case study.TrialPage, study.LessonPage:
		if page.ID != showing {
			v.Stimulus = s.stimulusOf(session, page)
		}
	}
	return v
}

func (s *Server) stimulusOf(session *study.Remote, page study.Page) *stimulus {
	st := &stimulus{Limit: session.Limit(), Elapsed: session.Elapsed()}
	if page.Quiz != nil {
		st.Quiz = quizOf(page.Quiz)
	}
	if page.Board == nil {
		st.Picture = session.Image()
		return st
	}

	st.Picture = s.stimuli.picture(page.Board.Target, page.Board.Aids.Zoom)
	for _, g := range page.Board.Gestures {
		st.Gestures = append(st.Gestures, gesture(g))
	}
	if page.Condition == study.Overlay && page.Board.Aids.Snapping {
		st.Guides = guidesOf(page.Board.Target)
	}
	return st
}

// guidesOf sorts the edges by place, since their own order would tell which piece each came from.
func guidesOf(target geom.Region) [][2]geom.Point {
	var guides [][2]geom.Point
	for _, edge := range edit.OutlineGuides(target) {
		guides = append(guides, [2]geom.Point{edge.A, edge.B})
	}
	slices.SortFunc(guides, func(a, b [2]geom.Point) int {
		return cmp.Or(cmp.Compare(a[0].Y, b[0].Y), cmp.Compare(a[0].X, b[0].X))
	})
	return guides
}

func quizOf(q *task.Quiz) *quiz {
	shown := &quiz{Text: cmp.Or(strings.TrimSpace(q.Text), q.Prompt), Answers: q.Answers()}
	if q.Form == task.Letter {
		shown.Hint = q.Context
	}
	if q.Form == task.Letter && !q.Pictorial {
		shown.Options = q.Options
	}
	return shown
}
