package task

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tangram-workbench/core/tangram"
)

// lastAnswer returns the poses of the last answer in the text.
func (e expectation) lastAnswer(text string, wanted int, n *notes) ([]pose, error) {
	found, err := e.candidates([]rune(text))
	if err != nil {
		return nil, err
	}
	if len(found) == 0 && e.inCorners() {
		return nil, errors.New("the reply holds no corners")
	}
	if len(found) == 0 {
		if rows := lastTable(text); rows != nil {
			return posesInTable(rows, n)
		}
		return posesInLines(text, n)
	}

	last := found[len(found)-1]
	earlier := found[:len(found)-1]
	// Pieces written one object each, outside any list, are one answer.
	joined := 0
	for _, c := range slices.Backward(earlier) {
		if !last.lone || !c.lone || len(last.poses) >= wanted {
			break
		}
		last.poses = slices.Concat(c.poses, last.poses)
		joined++
	}

	if len(earlier) > joined {
		n.add("took the last of several answers")
	}
	if last.repaired || joined > 0 {
		n.add("repaired the JSON")
	}
	return last.poses, nil
}

// candidate is a bracketed value that may be the answer.
type candidate struct {
	poses []pose
	// lone is set if the value is itself one pose, outside any list.
	lone     bool
	repaired bool
}

// spareRunes bounds what is parsed more than once, since each bracket of a broken value starts anew.
const spareRunes = 1 << 19

var poseKey = regexp.MustCompile(`(?i)\b(pieces|pos|position|angle|size|corners)\W?\s*:`)

// candidates returns each bracketed value that holds poses. It is an error if the last thing that looks like an answer
// is broken or cut off.
func (e expectation) candidates(text []rune) ([]candidate, error) {
	var found []candidate
	lastIsBroken := false
	brokenUntil := 0 // what lies inside a broken answer is no answer of its own
	budget := len(text) + spareRunes
	for at := 0; at < len(text); at++ {
		if text[at] != '{' && text[at] != '[' {
			continue
		}

		p := looseParser{text: text, at: at}
		v, ok := p.value(0)
		budget -= p.at - at
		if budget < 0 {
			return nil, errors.New("the reply is too tangled to read")
		}
		if !ok {
			if opensJSON(text[at+1:]) && poseKey.MatchString(string(text[at:p.at])) {
				lastIsBroken = true
				brokenUntil = max(brokenUntil, p.at)
			}
			continue
		}

		poses := e.posesIn(v, "")
		if at >= brokenUntil && slices.ContainsFunc(poses, e.attempted) {
			lone := len(poses) == 1 && e.isPose(pose{members: v.members})
			found = append(found, candidate{poses: poses, lone: lone, repaired: p.repaired})
			lastIsBroken = false
		}
		at = p.at - 1
	}

	if lastIsBroken {
		return nil, errors.New("the answer is cut off or is not valid JSON")
	}
	return found, nil
}

// attempted reports whether a pose tries to answer, and does not just repeat the form or the given fields.
func (e expectation) attempted(p pose) bool {
	if e.inCorners() {
		return p.triesCorners()
	}
	if p.isBlank() {
		return false
	}

	numeric := e.Asked() &^ tangram.Flip
	return p.has(numeric.Names()...) || numeric.Has(tangram.Pos) && p.has("x")
}

var jsonStart = regexp.MustCompile(`^\s*(\{|["'“]|\w+\s*:)`)

// opensJSON tells a bracket that starts data from one in prose, as in "[0, 10)".
func opensJSON(after []rune) bool { return jsonStart.MatchString(string(after[:min(len(after), 80)])) }

var labelledLine = regexp.MustCompile(`(?im)^[\s>*_+-]*(?:\d+\.\s+)?[*_"]*([a-z]+)[*_"]*\s*[:=][*_\s]*(.+?)[*_\s.,;]*$`)

// posesInLines reads a reply without JSON, in which each field of one piece has a line of its own.
func posesInLines(text string, n *notes) ([]pose, error) {
	var p pose
	for _, m := range labelledLine.FindAllStringSubmatch(text, -1) {
		key := strings.ToLower(m[1])
		name := synonyms[key]
		if name == "" {
			continue
		}
		if p.has(name) {
			return nil, fmt.Errorf("the reply has no JSON, and gives %s more than once", name)
		}
		p.members = append(p.members, member{key, value{text: m[2]}})
	}

	if p.isBlank() {
		return nil, errors.New("the reply holds no answer")
	}
	n.add("read labelled lines, not JSON")
	return []pose{p}, nil
}
