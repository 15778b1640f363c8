package annotate

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/edit"
	"tangram-workbench/core/score"
	"tangram-workbench/core/store"
)

// verdictWord is what people read for a status. The stored "flagged" is a person's doubt, and on this screen only
// an automatic warning is called a flag.
func verdictWord(status store.Status) string {
	switch status {
	case store.Accepted:
		return "Accepted"
	case store.Rejected:
		return "Rejected"
	case store.Flagged:
		return "Unsure"
	}
	return "Not reviewed"
}

// statusWords tells an automatic acceptance from a person's.
func statusWords(status store.Status, automatic bool) string {
	if automatic && status == store.Accepted {
		return "Accepted automatically"
	}
	return verdictWord(status)
}

func statusIcon(e store.Entry) fyne.Resource {
	switch {
	case e.Status == store.Accepted && e.Automatic:
		return theme.NewDisabledResource(theme.MediaFastForwardIcon()) // a tick is for a person's verdict
	case e.Status == store.Accepted:
		return theme.NewPrimaryThemedResource(theme.ConfirmIcon())
	case e.Status == store.Rejected:
		return theme.NewErrorThemedResource(theme.CancelIcon())
	case e.Status == store.Flagged:
		return theme.QuestionIcon()
	case e.AwaitsReview():
		return theme.NewWarningThemedResource(theme.WarningIcon())
	}
	return nil
}

const noFit = "–"

// worstFitWords gives noFit for a figure that has nothing to be measured against.
func worstFitWords(workspace *store.Store, e store.Entry) string {
	if e.ByHand() || e.Fingerprint == "" {
		return noFit
	}
	if e.WorstFit == 1 { // which is also what is stored for a figure that came as poses
		if r, err := workspace.Current(e.Set, e.Name); err == nil && len(r.Source.Region()) == 0 {
			return noFit
		}
	}
	return score.Decimals(e.WorstFit)
}

// The actions that this screen stores, besides the verdicts and the board's gestures.
const (
	noteAction    = "note"
	revertAction  = "revert"
	restoreAction = "restore"
)

// actionWords says what a revision's stored action did. One that is not known is shown as it is.
func actionWords(action string) string {
	switch action {
	case store.ImportAction:
		return "Imported"
	case string(store.Accepted), string(store.Rejected):
		return verdictWord(store.Status(action))
	case string(store.Flagged):
		return "Marked as unsure"
	case noteAction:
		return "Changed the note"
	case revertAction:
		return "Went back to the automatic fit"
	case restoreAction:
		return "Restored an earlier revision"
	case edit.Undo:
		return "Undid a change"
	case edit.Redo:
		return "Redid a change"
	case "merge":
		return "Merged with another workspace"
	}
	return correctionWords(action)
}

func correctionWords(action string) string {
	switch action {
	case "move":
		return "Moved pieces"
	case "rotate":
		return "Turned pieces"
	case "flip":
		return "Flipped pieces"
	case "resize", resizeAction:
		return "Resized pieces"
	case "refit":
		return "Refitted pieces"
	case "add piece":
		return "Added pieces"
	case "delete piece":
		return "Deleted pieces"
	case "change type":
		return "Changed a piece's type"
	case "type numbers":
		return "Typed a piece's numbers"
	case figures.TightenAction:
		return "Tightened"
	case "normalize":
		return "Centred and scaled"
	}

	return phrase.Capitalised(cmp.Or(action, "changed"))
}
