package experiment

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"hash"
	"strconv"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

// replyKeys are the two keys under which the reply to a request may be stored.
type replyKeys struct {
	// common is the same for every item that sends the request. A reply at temperature 0 is stored under it,
	// and release 1 stored every reply there.
	common string
	// own is for one item and seed. A sample is stored under it, and any reply to an item that is asked again.
	own string
}

// keysOf returns the keys for a request that a job has sent so many times before.
func keysOf(j job, digest string, timesSent int) replyKeys {
	common := fmt.Sprintf("%s-%d", digest, timesSent)
	owner := answers.Digest(j.item.Edition(), strconv.FormatUint(j.setting.Seed, 10))
	return replyKeys{common: common, own: common + "-" + owner}
}

// ownOnly returns the keys for a reply that no other item may have, whatever its temperature.
func (k replyKeys) ownOnly() replyKeys { return replyKeys{common: k.own, own: k.own} }

// isAskedAgain reports whether an item exists only to get a second reply to another's request.
func isAskedAgain(it task.Item) bool {
	_, variation := task.Unvaried(it.ID)
	return variation.Change == task.Again
}

// requestDigest covers all that is sent, where it goes, and the repeat. Stored replies are found by it, so a new
// field must add nothing while it is zero.
func requestDigest(to workspace.Model, r model.Request, repeat int) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %q %d ", to.Name, answers.ServerOf(to), to.Upstream, to.Context)
	fmt.Fprintf(h, "%q %q %d %d ", numberIfSet(r.Temperature), numberIfSet(r.TopP), r.TopK, r.MaxTokens)
	fmt.Fprintf(h, "%t %d\n", r.Structured, repeat)

	if r.Structured { // the schema follows from the task and the given pieces
		fmt.Fprintln(h, r.Question.Task.Format(r.Question.Given))
	}
	digestMessage(h, r.Prompt)

	if r.Structured && r.Question.Terms.Form == task.CornersForm {
		fmt.Fprint(h, "\nschema of corners")
	}
	digestExtras(h, to.Extras)
	if r.Reasoning != "" {
		fmt.Fprintf(h, "\nreasoning %q", r.Reasoning)
	}
	for _, tool := range r.Tools {
		fmt.Fprintf(h, "\ntool %q %q %q", tool.Name, tool.Description, tool.Parameters)
	}
	for _, turn := range r.Turns {
		digestTurn(h, turn)
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}

// digestExtras leaves out how tools are offered, which shows in the request itself.
func digestExtras(h hash.Hash, extras model.Extras) {
	extras.Tools = ""
	if extras != (model.Extras{}) {
		data, _ := json.Marshal(extras) // texts always encode
		fmt.Fprintf(h, "\nextras %s", data)
	}
}

func digestMessage(h hash.Hash, message task.Prompt) {
	for _, part := range message {
		fmt.Fprintf(h, "%d %d %s", len(part.Text), len(part.Image), part.Text)
		h.Write(part.Image)
	}
}

// digestTurn leaves out the reply's Carried, whose bytes change when it is stored and whose trace is covered.
func digestTurn(h hash.Hash, turn model.Turn) {
	fmt.Fprintf(h, "\nturn %q %q", turn.Reply.Text, turn.Reply.Thinking)
	for _, call := range turn.Reply.Calls {
		fmt.Fprintf(h, "\ncall %q %q %q", call.ID, call.Name, call.Arguments)
	}
	for _, result := range turn.Results {
		fmt.Fprintf(h, "\nresult %t %q", result.Refused, result.Text)
	}
	digestMessage(h, turn.Next)
}

func numberIfSet(v *float64) string {
	if v == nil {
		return ""
	}
	return fmt.Sprint(*v)
}
