package results

import (
	"cmp"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/core/store"
)

// Roster is who has taken part in a study's pool in the lab, set against its plan. It decides who is next.
type Roster struct {
	Pool study.Pool
	// People are in the order of their numbers, and pilots come last. Their records are thinned, as for any table.
	People []*Participant
	// Tally leaves out pilots, as do all the other counts.
	Tally store.Tally
	// Planned is 0 if the protocol does not say.
	Planned int
	// Cells are in the order in which numbers first come to them.
	Cells []CellProgress
	// Web is the roster of those who came by link, or nil if nobody has. Their numbers are dealt apart from the lab's.
	// It has no Tally of its own, since nothing says where those people were.
	Web *Roster

	study   *study.Study
	holders map[int][]*Participant
}

// Cell is a condition with a list of items. Within participants, the condition is the one that comes first.
// It is empty if the study has only questions.
type Cell struct {
	Condition study.Condition
	List      int
}

// CellProgress counts a cell's places.
type CellProgress struct {
	Cell
	// Planned is its share of the plan, or 1 if there is no plan.
	Planned int
	// Dealt counts the numbers that somebody has, and Filled the people who fill a place.
	Dealt, Filled int
}

// CellOf returns the cell that a participant was dealt.
func CellOf(r *study.Record) Cell {
	cell := Cell{List: r.Trials[0].List}
	if conditions := r.Conditions(); len(conditions) > 0 {
		cell.Condition = conditions[0]
	}
	return cell
}

// FillsPlace reports whether the plan needs nobody in the participant's stead.
func (p *Participant) FillsPlace() bool {
	return p.Counts() && (p.Complete() || p.Ruling == study.Include)
}

// LoadRoster reads and judges everyone in a study's pool. The study need not be stored yet.
func LoadRoster(workspace *store.Store, s *study.Study) (*Roster, error) {
	pool, err := s.Pool(workspace)
	if err != nil {
		return nil, err
	}
	people, err := LoadParticipants(workspace, s)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(people, pilotsLastThenByNumber)

	byMode := map[study.Mode][]*Participant{}
	for _, p := range people {
		byMode[p.Mode()] = append(byMode[p.Mode()], p)
	}
	r := newRoster(pool, s, byMode[study.Lab])
	if web := byMode[study.Web]; len(web) > 0 {
		r.Web = newRoster(pool, s, web)
	}

	r.Tally, err = pool.Tally(workspace, false)
	if err != nil {
		return nil, err
	}
	return r, nil
}

func newRoster(pool study.Pool, s *study.Study, people []*Participant) *Roster {
	r := &Roster{Pool: pool, People: people, Planned: pool.Latest().Protocol.Participants, study: s}
	if s.Validate() == nil { // release 1 may have stored a study that cannot be dealt
		r.planCells()
	}
	r.countPeople()
	return r
}

func pilotsLastThenByNumber(a, b *Participant) int {
	switch {
	case a.Pilot == b.Pilot:
		return cmp.Compare(a.Number, b.Number)
	case a.Pilot:
		return 1
	}
	return -1
}

func (r *Roster) planCells() {
	p := r.study.Protocol
	for number := 1; number <= cmp.Or(r.Planned, len(p.Conditions)*p.Lists); number++ {
		cell := r.progressOf(CellOf(r.deal(number)))
		if r.Planned > 0 || cell.Planned == 0 {
			cell.Planned++
		}
	}
}

func (r *Roster) countPeople() {
	r.holders = map[int][]*Participant{}
	for _, p := range r.People {
		if p.Pilot {
			continue
		}
		r.holders[p.Number] = append(r.holders[p.Number], p)

		cell := r.progressOf(CellOf(p.Record))
		if len(r.holders[p.Number]) == 1 {
			cell.Dealt++
		}
		if p.FillsPlace() {
			cell.Filled++
		}
	}
}

// progressOf adds the cell if it is new. The pointer is good until the next call.
func (r *Roster) progressOf(cell Cell) *CellProgress {
	i := slices.IndexFunc(r.Cells, func(c CellProgress) bool { return c.Cell == cell })
	if i < 0 {
		i = len(r.Cells)
		r.Cells = append(r.Cells, CellProgress{Cell: cell})
	}
	return &r.Cells[i]
}

func (r *Roster) deal(number int) *study.Record {
	return &study.Record{Study: r.study, Trials: r.study.Plan(number)}
}

// Standings counts a roster's people, each under one head.
type Standings struct {
	Filled int
	// DroppedOut have trials left, and may yet come back to them.
	DroppedOut, ScreenedOut, Excluded int
	Working, Pilots                   int
}

// Standings sorts the people by whether they fill a place, and why not.
func (r *Roster) Standings() Standings {
	var s Standings
	for _, p := range r.People {
		switch {
		case p.Pilot:
			s.Pilots++
		case p.FillsPlace():
			s.Filled++
		case p.Has(study.ScreenedOut):
			s.ScreenedOut++
		case p.IsWorking && !p.Complete() && p.Ruling != study.Exclude:
			s.Working++
		case !p.IsWorking && !p.Complete():
			s.DroppedOut++
		default:
			s.Excluded++
		}
	}
	return s
}

// CellsFilled counts the cells of the plan, and those of them that have their share.
func (r *Roster) CellsFilled() (filled, planned int) {
	for _, c := range r.Cells {
		if c.Planned == 0 {
			continue
		}
		planned++
		if c.Filled >= c.Planned {
			filled++
		}
	}
	return filled, planned
}

// IsFull reports whether as many people fill a place as were planned. Their cells may still be uneven.
func (r *Roster) IsFull() bool { return r.Planned > 0 && r.Standings().Filled >= r.Planned }

// Place is a number, and what it is dealt.
type Place struct {
	Number int
	// Conditions are in the order in which they come.
	Conditions []study.Condition
	List       int
}

func (r *Roster) place(number int) Place {
	dealt := r.deal(number)
	return Place{Number: number, Conditions: dealt.Conditions(), List: CellOf(dealt).List}
}

// Next returns the place with the lowest number of a range that nobody in the pool has.
func (r *Roster) Next(pilot bool, first, last int) (Place, error) {
	enrolled := make([]store.Participant, len(r.People))
	for i, p := range r.People {
		enrolled[i] = p.Participant
	}

	number, err := study.NextNumber(enrolled, pilot, first, last)
	if err != nil {
		return Place{}, err
	}
	return r.place(number), nil
}

// Vacancy returns the first place of a range that was dealt, that nobody fills, and whose cell is the shorter for it.
// Dealing its number again gives the same trials, and so restores the balance.
func (r *Roster) Vacancy(first, last int) (Place, bool) {
	for _, p := range r.People {
		isInRange := !p.Pilot && p.Number >= first && p.Number <= last
		if isInRange && !slices.ContainsFunc(r.holders[p.Number], (*Participant).FillsPlace) && r.isShort(p) {
			return r.place(p.Number), true
		}
	}
	return Place{}, false
}

// isShort is false for a participant's cell that others have made up for: people who share a number, or who came
// after the plan.
func (r *Roster) isShort(p *Participant) bool {
	cell := *r.progressOf(CellOf(p.Record))
	fullest := slices.MaxFunc(r.Cells, func(a, b CellProgress) int { return cmp.Compare(a.Filled, b.Filled) })

	isWanted := r.Planned == 0 || cell.Filled < cell.Planned || cell.Filled < fullest.Filled
	return isWanted && cell.Filled < cell.Dealt
}

// SharesNumber reports whether someone else in the lab has the participant's number. Pilots are in no balance, and
// share none. The web deals an abandoned number again by design.
func (r *Roster) SharesNumber(p *Participant) bool {
	return !p.Pilot && !p.CameByLink() && len(r.holders[p.Number]) > 1
}
