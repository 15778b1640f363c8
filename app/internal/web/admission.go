package web

import (
	"crypto/rand"
	"errors"
	"regexp"
	"slices"
	"time"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// notice is a page that the server shows in place of the study. Its words are web.NOTICE.title and .text.
type notice string

const (
	badLink     notice = "bad_link"
	missingID   notice = "missing_id"
	preview     notice = "preview"
	takenPart   notice = "taken_part"
	full        notice = "full"
	wrongDevice notice = "wrong_device"
	smallWindow notice = "small_window"
	// returning asks before a session is moved to this browser, which a preview of the link must not do.
	returning notice = "returning"
)

// device is what a browser says of itself.
type device struct {
	Kind   string `json:"kind"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// entryRequest is what every request to enter the study has.
type entryRequest struct {
	// Token is the browser's secret. The server makes it, and stores its hash with the consent.
	Token string `json:"token"`
	// Query is the link's.
	Query  string `json:"query"`
	Device device `json:"device"`
}

type openRequest struct {
	entryRequest
	// Claim moves the session of this link, or of this Code, to this browser.
	Claim bool   `json:"claim"`
	Code  string `json:"code"`
}

var tokenForm = regexp.MustCompile(`^[A-Z2-7]{26}$`) // as from rand.Text, which is 128 bits

// open answers a page that has just loaded. It stores nothing of someone new.
func (s *Server) open(r openRequest) (view, error) {
	v, err := s.visitorWith(r.Token)
	if err == nil {
		return s.reopen(v, r.entryRequest)
	}
	if !errors.Is(err, errUnknown) {
		return view{}, err
	}

	if !s.arrivals.Allow() { // after those at work, whom a flood must not shut out
		return view{}, errTooFast
	}
	from := arrivalBy(r.Query)
	visit, isKnown, err := s.earlierVisit(r, from)
	switch {
	case err != nil:
		return view{}, err
	case isKnown && r.Claim:
		return s.claim(visit, r.entryRequest)
	case isKnown:
		return s.noticeView(returning, from), nil
	}

	refused, _, err := s.admit(from, r.Device)
	if err != nil || refused != "" {
		return s.noticeView(refused, from), err
	}
	token := rand.Text()
	consent := s.withTexts(s.study, s.pageView(s.study.NewRemote(1, false, "", s.now), study.PageID{}, from))
	consent.Token = token
	return consent, nil
}

// earlierVisit finds someone who comes back in another browser, by their code or their own link.
func (s *Server) earlierVisit(r openRequest, from arrival) (store.Visit, bool, error) {
	if r.Code == "" {
		return s.workspace.FindVisit(s.study.Protocol.Name, store.ByEntry, from.entry(s.options.SingleUse))
	}
	visit, err := s.visitWithCode(r.Code)
	return visit, err == nil, err
}

// visitWithCode counts only wrong codes against the limit, and tries none once that is reached.
func (s *Server) visitWithCode(code string) (store.Visit, error) {
	if s.guesses.Tokens() < 1 {
		return store.Visit{}, errTooFast
	}
	visit, found, err := s.workspace.FindVisit(s.study.Protocol.Name, store.ByCode, digest(study.PlainCode(code)))
	if err == nil && !found {
		s.guesses.Allow()
		return visit, errUnknown
	}
	return visit, err
}

// admit returns the number for someone new, or else what keeps them out.
func (s *Server) admit(from arrival, d device) (refused notice, number int, err error) {
	refused, err = s.checkLink(from)
	if err != nil || refused != "" {
		return refused, 0, err
	}

	visits, err := visitsOf(s.workspace, s.study, s.options.Pilot)
	if err != nil {
		return "", 0, err
	}
	number, isOpen := openPlace(visits, s.options.Participants, s.abandonedBefore())
	if !isOpen {
		return full, 0, nil
	}
	return s.checkDevice(d), number, nil
}

func (s *Server) abandonedBefore() time.Time { return s.now().Add(-s.options.AbandonAfter) }

func (s *Server) checkLink(from arrival) (notice, error) {
	switch {
	case from.isPreview:
		return preview, nil
	case s.options.Platform != "" && from.platform != s.options.Platform:
		return missingID, nil
	}

	if s.options.SingleUse {
		isOpen, err := s.workspace.IsLinkOpen(s.study.Protocol.Name, from.key)
		if err != nil || !isOpen {
			return badLink, err
		}
	}
	if from.platform != "" {
		has, err := s.workspace.HasTakenPart(s.platformIDOf("", from))
		if err != nil || has {
			return takenPart, err
		}
	}
	return "", nil
}

func (s *Server) platformIDOf(participant string, from arrival) store.PlatformID {
	return store.PlatformID{
		Participant: participant,
		StudyName:   s.study.Protocol.Name,
		Platform:    string(from.platform),
		Person:      from.person,
		Session:     from.session,
	}
}

func (s *Server) checkDevice(d device) notice {
	switch {
	case !slices.Contains(s.options.Devices, d.Kind):
		return wrongDevice
	case d.Width < s.options.LeastWidth || d.Height < s.options.LeastHeight:
		return smallWindow
	}
	return ""
}

type consentRequest struct {
	entryRequest
	Act study.TimedAct `json:"act"`
}

// consent takes the answer to the first page. Agreeing is what uses a place and a link. It is safe to repeat.
func (s *Server) consent(r consentRequest) (view, error) {
	isAnswer := r.Act.Kind == study.ActDecline || r.Act.Kind == study.ActAgree && r.Act.Setup != nil
	if !tokenForm.MatchString(r.Token) || !isAnswer || r.Act.Page != (study.PageID{Kind: study.ConsentPage}) {
		return view{}, badRequest(errors.New("that is no answer to the consent"))
	}
	if !s.consents.Allow() {
		return view{}, errTooFast
	}

	s.enrolling.Lock()
	defer s.enrolling.Unlock()
	v, err := s.visitorWith(r.Token)
	if err == nil {
		return s.reopen(v, r.entryRequest)
	}
	if !errors.Is(err, errUnknown) {
		return view{}, err
	}

	from := arrivalBy(r.Query)
	refused, number, err := s.admit(from, r.Device)
	if err != nil || refused != "" {
		return s.noticeView(refused, from), err
	}

	session := s.study.NewRemote(number, s.options.Pilot, study.CodeFor(r.Token), s.now)
	if err := session.Take([]study.TimedAct{r.Act}); err != nil {
		return view{}, badRequest(err)
	}
	switch session.PageID().Kind {
	case study.DeclinedPage:
		err = s.workspace.CountDeclinedOnce(digest("declined " + r.Token)[:26], s.study.ID, s.options.Pilot)
	case study.CodePage:
		return s.enrol(session, r.Token, from)
	}
	return s.pageView(session, r.Act.Page, from), err
}

func (s *Server) enrol(session *study.Remote, token string, from arrival) (view, error) {
	v := newVisitor(s.study, store.Visit{
		Participant: session.Who(),
		StudyName:   s.study.Protocol.Name,
		Token:       digest(token),
		Code:        digest(study.PlainCode(study.CodeFor(token))),
		Entry:       from.entry(s.options.SingleUse),
		Tab:         1,
	})
	v.session = session
	v.heard = s.now()

	change, err := v.change(s.now())
	if err != nil {
		return view{}, err
	}
	if s.options.SingleUse {
		change.Link = from.key
	}
	if from.platform != "" {
		change.Platform = new(s.platformIDOf(v.visit.ID, from))
	}
	if err := s.saver.save(change); err != nil {
		return view{}, err
	}

	reply := s.pageView(session, study.PageID{}, from)
	reply.Tab = v.visit.Tab
	s.visitors.add(v)
	return reply, nil
}

type withdrawRequest struct {
	Code string `json:"code"`
}

// withdraw erases whoever has this code, with their platform id.
func (s *Server) withdraw(r withdrawRequest) (struct{}, error) {
	visit, err := s.visitWithCode(r.Code)
	if err != nil {
		return struct{}{}, err
	}
	if err := s.workspace.WithdrawNow(visit.ID); err != nil {
		return struct{}{}, err
	}
	s.visitors.forget(visit.ID)
	return struct{}{}, nil
}
