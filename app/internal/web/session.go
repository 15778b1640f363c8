package web

import (
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// visitorWith returns the participant whose browser has this token, or errUnknown.
func (s *Server) visitorWith(token string) (*visitor, error) {
	if !tokenForm.MatchString(token) {
		return nil, errUnknown
	}
	if v, ok := s.visitors.touch(digest(token), s.now()); ok {
		return v, nil
	}

	visit, found, err := s.workspace.FindVisit(s.study.Protocol.Name, store.ByToken, digest(token))
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, errUnknown
	}
	return s.visitorOf(visit)
}

// visitorOf keeps someone who began an earlier version of the study on that version.
func (s *Server) visitorOf(visit store.Visit) (*visitor, error) {
	version := s.study
	if visit.Study != version.ID {
		var err error
		version, err = study.Find(s.workspace, visit.Study)
		if err != nil {
			return nil, err
		}
	}

	v := newVisitor(version, visit)
	v.heard = s.now()
	return s.visitors.add(v), nil
}

// load reads the visitor's visit and session as they are stored.
func (s *Server) load(v *visitor, token string) error {
	visit, found, err := s.workspace.FindVisit(v.visit.StudyName, store.ByCode, v.visit.Code)
	if err != nil {
		return err
	}
	if !found {
		s.visitors.forget(v.visit.ID)
		return errUnknown
	}
	record, err := v.study.Record(s.workspace, visit.Participant)
	if err != nil {
		return fmt.Errorf("participant %s: %w", visit.ID, err)
	}

	code := study.CodeFor(token)
	if study.IDOf(code) != visit.ID { // the session has moved to another browser
		code = ""
	}
	v.visit = visit
	v.session = study.ResumeRemote(record, code, s.now)
	return nil
}

// save returns once the visitor's new events are on disk. If they cannot be, the session is read again when the
// browser repeats its request.
func (s *Server) save(v *visitor, evenWithoutEvents bool) error {
	change, err := v.change(s.now())
	if err == nil && (evenWithoutEvents || len(change.Events) > 0) {
		err = s.saver.save(change)
	}
	if err != nil {
		v.session = nil
	}
	if errors.Is(err, errUnknown) {
		s.visitors.forget(v.visit.ID)
	}
	return err
}

// reopen gives the session to a page that has just loaded, and takes it from any other.
func (s *Server) reopen(v *visitor, k entryRequest) (view, error) {
	v.Lock()
	defer v.Unlock()
	if v.visit.Token != digest(k.Token) {
		return view{}, errUnknown
	}
	return s.openTab(v, k)
}

// claim moves a session to a browser that has no token for it. The browser that had it is shut out.
func (s *Server) claim(visit store.Visit, k entryRequest) (view, error) {
	v, err := s.visitorOf(visit)
	if err != nil {
		return view{}, err
	}
	v.Lock()
	defer v.Unlock()

	k.Token = rand.Text()
	reply, err := s.openTab(v, k)
	if reply.Notice == "" {
		reply.Token = k.Token
	}
	return reply, err
}

func (s *Server) openTab(v *visitor, k entryRequest) (view, error) {
	if !v.requests.Allow() {
		return view{}, errTooFast
	}
	from := arrivalBy(k.Query)
	if refused := s.checkDevice(k.Device); refused != "" && v.visit.State == store.VisitUnfinished {
		reply := s.noticeView(refused, from)
		reply.Exit = nil // they have begun, and are to come back
		return reply, nil
	}

	earlier := v.session
	if err := s.load(v, k.Token); err != nil {
		return view{}, err
	}
	if earlier != nil {
		v.session.CarryClock(earlier)
	}

	v.visit.Token = digest(k.Token)
	v.visit.Tab++
	v.visit.Batch = 0
	if err := s.save(v, true); err != nil {
		return view{}, err
	}

	reply := s.withTexts(v.study, s.pageView(v.session, study.PageID{}, from))
	reply.Tab = v.visit.Tab
	return reply, nil
}

// actsRequest is a batch of acts. A tab sends one at a time, numbered from 1, and repeats it until it is answered.
type actsRequest struct {
	Token string `json:"token"`
	Query string `json:"query"`
	Tab   int    `json:"tab"`
	Batch int    `json:"batch"`
	// Showing is the page that the browser has, whose picture need not be sent again.
	Showing study.PageID     `json:"showing"`
	Acts    []study.TimedAct `json:"acts"`
}

// acts applies a batch once, and answers when its events are on disk.
func (s *Server) acts(r actsRequest) (view, error) {
	if len(r.Acts) > mostActs {
		return view{}, refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("a batch may have %d acts", mostActs)}
	}
	v, err := s.visitorWith(r.Token)
	if err != nil {
		return view{}, err
	}
	if !v.requests.Allow() {
		return view{}, errTooFast
	}

	v.Lock()
	defer v.Unlock()
	if err := s.catchUp(v, r); err != nil {
		return view{}, err
	}

	var refused error
	if r.Batch > v.visit.Batch {
		v.visit.Batch = r.Batch
		refused = v.session.Take(r.Acts)
	}
	if err := s.save(v, false); err != nil {
		return view{}, err
	}
	if refused != nil {
		return view{}, badRequest(refused)
	}
	return s.pageView(v.session, r.Showing, arrivalBy(r.Query)), nil
}

// catchUp checks that a batch is from the tab that has the session, and restores the session if it was lost.
func (s *Server) catchUp(v *visitor, r actsRequest) error {
	wasLost := v.session == nil
	if wasLost {
		if err := s.load(v, r.Token); err != nil {
			return err
		}
	}

	if v.visit.Token != digest(r.Token) || v.visit.Tab != r.Tab {
		if wasLost {
			v.session = nil
		}
		return errElsewhere
	}
	if wasLost {
		v.session.Return(r.Showing)
	}
	return nil
}
