package study

import "tangram-workbench/app/internal/phrase"

// Standing says how far a participant has come.
type Standing string

// The standings.
const (
	// StandingWorking is for someone who came by link, has more to do, and did something a short while ago.
	StandingWorking  Standing = "working"
	StandingFinished Standing = "finished"
	// StandingDroppedOut is for anyone else who has more to do. They may still come back and finish.
	StandingDroppedOut  Standing = "dropped_out"
	StandingScreenedOut Standing = "screened_out"
	// StandingExcluded is the server's word for the experimenter's own ruling. Exports give exclusions apart.
	StandingExcluded Standing = "excluded"
)

// The origins of a study's trials. They are never mixed in one export.
const (
	OriginStudy     = "study"
	OriginPilot     = "pilot"
	OriginRehearsal = "rehearsal"
)

// PlatformNames returns what each recruiting platform is called, by the key that is stored with its ids.
func PlatformNames() map[string]string {
	return map[string]string{"prolific": "Prolific", "sona": "SONA", "mturk": "Amazon Mechanical Turk"}
}

// Flags are signs that a program took part in a person's stead. They exclude nobody, and the lab has none.
type Flags struct {
	NoPointerPath, Driven, Pasted bool
}

// Any reports whether a flag is raised.
func (f Flags) Any() bool { return f != Flags{} }

// Names returns those that are raised, in words.
func (f Flags) Names() []string {
	return phrase.NonEmpty(
		phrase.If(f.NoPointerPath, "no pointer path"),
		phrase.If(f.Driven, "driven browser"),
		phrase.If(f.Pasted, "pasted values"),
	)
}
