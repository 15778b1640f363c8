package results

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"tangram-workbench/app/internal/answers/study"
	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/app/internal/plural"
	"tangram-workbench/core/store"
)

// Approvals asks for the lists by which those who came by link are paid. No other export has their platform ids.
type Approvals struct {
	// Pilots lists those in place of the real participants.
	Pilots bool
	// Bonus is multiplied by the mean IoU, and BonusPerSolved by the main trials that were solved or right.
	// They are in the platform's currency, and add up.
	Bonus, BonusPerSolved float64
}

// ApprovalSummary says what the lists came to.
type ApprovalSummary struct {
	Approve int `json:"approve"`
	Return  int `json:"return"`
	Look    int `json:"look"`
	// WithoutID counts those of the three who came from no platform.
	WithoutID int `json:"without_id"`
	// Elsewhere counts those with a platform id who are on the list of another version, or of the pilots or the others.
	Elsewhere int `json:"elsewhere"`
	// Bonuses is the sum of the lists of bonuses, without the platform's fee.
	Bonuses float64  `json:"bonuses"`
	Files   []string `json:"files"`
}

// The suggestions.
const (
	suggestApprove = "approve"
	suggestReturn  = "return"
	suggestLook    = "look"
)

const approvalsName = "approvals.csv"

// approval is a line of approvals.csv.
type approval struct {
	id                 store.PlatformID
	status             study.Standing
	excluded           string
	trialsDone, solved int
	minutes            float64
	flags              study.Flags
	meanIoU            *float64
	suggestion, why    string
	// cents is nil if no bonus was asked for, or the participant has not finished.
	cents *int
}

var approvalColumns = table[approval]{
	{name: "platform", cell: func(a approval) value { return text(a.id.Platform) }},
	{name: "id", cell: func(a approval) value { return text(a.id.Person) }},
	{name: "session", cell: func(a approval) value { return text(a.id.Session) }},
	{name: "participant", cell: func(a approval) value { return text(a.id.Participant) }},
	{name: "status", cell: func(a approval) value { return text(a.status) }},
	{name: "trials_done", cell: func(a approval) value { return count(a.trialsDone) }},
	{name: "minutes", cell: func(a approval) value { return number(a.minutes) }},
	{name: "excluded", cell: func(a approval) value { return boolean(a.excluded != "") }},
	{name: "exclusion_reason", cell: func(a approval) value { return text(a.excluded) }},
	{name: "flags", cell: func(a approval) value { return list(a.flags.Names()) }},
	{name: "mean_iou", cell: func(a approval) value { return optional(a.meanIoU) }},
	{name: "solved", cell: func(a approval) value { return count(a.solved) }},
	{name: "bonus", cell: func(a approval) value { return text(a.bonus()) }},
	{name: "suggestion", cell: func(a approval) value { return text(a.suggestion) }},
	{name: "why", cell: func(a approval) value { return text(a.why) }},
}

func (a approval) bonus() string {
	if a.cents == nil {
		return ""
	}
	return fmt.Sprintf("%.2f", float64(*a.cents)/100)
}

// Validate reports an amount that cannot be meant.
func (o Approvals) Validate() error {
	const most = 1000
	for _, amount := range []float64{o.Bonus, o.BonusPerSolved} {
		if !(amount >= 0 && amount <= most) {
			return fmt.Errorf("a bonus must be from 0 to %d, and cannot be %g", most, amount)
		}
	}
	return nil
}

func (o Approvals) hasBonus() bool { return o.Bonus > 0 || o.BonusPerSolved > 0 }

// Export writes the lists for a study's pool to a folder.
func (o Approvals) Export(workspace *store.Store, s *study.Study, out files.Output) (ApprovalSummary, error) {
	if err := o.check(s, out); err != nil {
		return ApprovalSummary{}, err
	}
	ids, err := workspace.PlatformIDs(s.Protocol.Name)
	if err != nil {
		return ApprovalSummary{}, err
	}
	all, err := o.load(workspace, s, ids)
	if err != nil {
		return ApprovalSummary{}, err
	}

	// An earlier list that stayed could be paid a second time.
	earlier := files.Earlier{KeepList: true}
	for platform := range study.PlatformNames() {
		earlier.Stale = append(earlier.Stale, approveName(platform), bonusName(platform))
	}
	summary := summarizeApprovals(all, len(ids))
	err = out.WriteFolder(earlier, func(folder *files.Folder) (err error) {
		summary.Files, err = writeApprovals(folder, all)
		return err
	})
	return summary, err
}

func (o Approvals) check(s *study.Study, out files.Output) error {
	if err := o.Validate(); err != nil {
		return err
	}

	placesPieces := func(b study.Block) bool { return !b.Task.IsQuiz() }
	if o.Bonus > 0 && !slices.ContainsFunc(s.Protocol.Blocks, placesPieces) {
		return errors.New("this study has only questions, and so no IoU; give a bonus for each solved trial instead")
	}

	trials := filepath.Join(out.Path, "trials.csv")
	if _, err := os.Stat(trials); err == nil && !out.Force {
		const reason = "is a study's data, which may be shared; platform ids belong in another folder"
		return &files.Conflict{Paths: []string{trials}, Reason: reason}
	}
	return nil
}

func (o Approvals) load(workspace *store.Store, s *study.Study, ids []store.PlatformID) ([]approval, error) {
	l, err := newLoader(workspace)
	if err != nil {
		return nil, err
	}

	type person struct{ platform, id string }
	idOf, sessions := map[string]store.PlatformID{}, map[person]int{}
	for _, id := range ids {
		idOf[id.Participant] = id
		sessions[person{id.Platform, id.Person}]++
	}

	var all []approval
	for p, err := range l.participantsOf(s) {
		if err != nil {
			return nil, err
		}
		if !p.CameByLink() || p.Pilot != o.Pilots {
			continue
		}

		a := o.approvalOf(p)
		a.id = cmp.Or(idOf[p.ID], store.PlatformID{Participant: p.ID})
		a.suggestion, a.why = suggest(p, sessions[person{a.id.Platform, a.id.Person}] > 1)
		all = append(all, a)
	}
	return all, nil
}

func (o Approvals) approvalOf(p *Participant) approval {
	a := approval{
		status:     p.standing(),
		excluded:   p.Excluded,
		trialsDone: len(p.Finished),
		minutes:    math.Round(10*recordedTimes(p.Record).active().Minutes()) / 10,
		flags:      p.Flags,
		meanIoU:    MeanIoU(p.MainTrials()),
	}
	for _, t := range p.MainTrials() {
		a.solved += int(solvedValue(t.Answer))
	}

	amount := o.BonusPerSolved * float64(a.solved)
	if a.meanIoU != nil {
		amount += o.Bonus * *a.meanIoU
	}
	if o.hasBonus() && a.status == study.StandingFinished {
		a.cents = new(int(math.Round(100 * amount)))
	}
	return a
}

// suggest never says to reject. The experimenter's ruling to include someone stands over their flags.
func suggest(p *Participant, tookPartTwice bool) (suggestion, why string) {
	switch {
	case p.Has(study.ScreenedOut):
		return suggestReturn, "failed the comprehension check"
	case !p.IsOver():
		return suggestLook, "has not finished"
	case p.Excluded != "":
		return suggestLook, "is excluded"
	case tookPartTwice:
		return suggestLook, "has the same id as another participant"
	case p.Flags.Any() && p.Ruling != study.Include:
		return suggestLook, "is flagged"
	}
	return suggestApprove, ""
}

func approveName(platform string) string { return "approve-" + files.Stem(platform) + ".txt" }

func bonusName(platform string) string { return "bonus-" + files.Stem(platform) + ".csv" }

// writeApprovals gives each platform lists of its own, and returns the names of the files.
func writeApprovals(folder *files.Folder, all []approval) ([]string, error) {
	everyone := newSpool(approvalColumns)
	lists := map[string]string{}
	for _, a := range all {
		if err := everyone.add(a); err != nil {
			return nil, err
		}
		if a.isOnLists() {
			lists[approveName(a.id.Platform)] += a.id.Person + "\n"
		}
		if a.listedCents() > 0 {
			lists[bonusName(a.id.Platform)] += a.id.Person + "," + a.bonus() + "\n"
		}
	}

	names := slices.Sorted(maps.Keys(lists))
	for _, name := range names {
		if err := folder.Write(name, []byte(lists[name])); err != nil {
			return nil, err
		}
	}
	return append([]string{approvalsName}, names...), everyone.save(folder, approvalsName)
}

// plainID is all that the server takes. A merged workspace could hold anything, such as a second line and amount.
var plainID = regexp.MustCompile(`^[A-Za-z0-9][\w-]*$`)

func (a approval) isOnLists() bool {
	return a.suggestion == suggestApprove && plainID.MatchString(a.id.Person)
}

func (a approval) listedCents() int {
	if !a.isOnLists() || a.cents == nil {
		return 0
	}
	return *a.cents
}

func summarizeApprovals(all []approval, idsInStudy int) ApprovalSummary {
	var s ApprovalSummary
	var cents int
	for _, a := range all {
		switch a.suggestion {
		case suggestApprove:
			s.Approve++
		case suggestReturn:
			s.Return++
		default:
			s.Look++
		}
		if a.id.Person == "" {
			s.WithoutID++
		}
		cents += a.listedCents()
	}

	s.Elsewhere = idsInStudy - (len(all) - s.WithoutID)
	s.Bonuses = float64(cents) / 100
	return s
}

// Describe says it in a few sentences.
func (s ApprovalSummary) Describe(dir string) string {
	return phrase.Join(" ",
		fmt.Sprintf("Of those who came by link, %d can be approved, %d should be asked to return the study, "+
			"and %d should be looked at.", s.Approve, s.Return, s.Look),
		phrase.If(s.WithoutID > 0, fmt.Sprintf("For %d there is no platform id.", s.WithoutID)),
		phrase.If(s.Elsewhere > 0, fmt.Sprintf("Pilots, real participants and versions that are not pooled are listed "+
			"apart, which leaves out %s here.", plural.Count(s.Elsewhere, "platform id"))),
		phrase.If(s.Bonuses > 0, fmt.Sprintf("The listed bonuses come to %.2f, before any fee.", s.Bonuses)),
		fmt.Sprintf("%s has %s. Keep this folder apart from the data that you share.", dir, phrase.List("and", s.Files...)),
	)
}
