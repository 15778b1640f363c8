package task

import (
	"regexp"
	"strings"
)

// markerRole is what a tag or a special token does to the text around it.
type markerRole int

const (
	noMarker markerRole = iota
	specialToken
	opensThought
	closesThought
	opensBox
)

// spelledMarkers rewrites as tags the markers that are words, or several tokens.
var spelledMarkers = strings.NewReplacer(
	"<|channel|>analysis", "<think>", "<|channel|>commentary", "<think>", "<|channel|>final", "</think>",
	"<|start|>assistant", "", "<|im_start|>assistant", "", "assistantfinal", "</think>",
	"<|channel>thought", "<think>", "<channel|>", "</think>", "<unused94>", "<think>", "<unused95>", "</think>",
	"<|inner_prefix|>", "<think>", "<|inner_suffix|>", "</think>",
	"Here is my thought process:", "<think>", "Here is my response:", "</think>",
	"[BEGIN FINAL RESPONSE]", "</think>", "[END FINAL RESPONSE]", "", "...done thinking.", "</think>",
)

var (
	// bareAnalysis is the start of a thought whose special tokens a server has dropped.
	bareAnalysis = regexp.MustCompile(`^\s*(assistant)?analysis[\p{Lu}\d{]`)
	// thoughtName is matched against a marker's letters, in lower case and without a namespace.
	thoughtName = regexp.MustCompile(`^(begin|start|end)?(of)?` +
		`(think|thinking|thoughts?|reason|reasoning|scratchpad|reflection|analysis|innermonologue)` +
		`(begin|start|end|neverused.*)?$`)
)

// Thoughts returns what a reply holds between the markers of a thought, such as <think> and </think>. A reply may show
// only a thought's end, or only its start.
func Thoughts(reply string) string {
	rest := spelledMarkers.Replace(reply)
	var thoughts, pending []byte
	inThought := bareAnalysis.MatchString(rest)

	for rest != "" {
		role, _, length := markerAt(rest)
		switch {
		case role == opensThought && !inThought:
			inThought = true
			pending = pending[:0]
		case role == closesThought:
			thoughts = append(thoughts, pending...)
			thoughts = append(thoughts, '\n')
			inThought = false
			pending = pending[:0]
		case role == noMarker:
			pending = append(pending, rest[:length]...)
		}
		rest = rest[length:]
	}

	if inThought {
		thoughts = append(thoughts, pending...)
	}
	return strings.TrimSpace(string(thoughts))
}

// withoutThoughts drops special tokens and drafts: thoughts in markers, whether or not the reply shows their start,
// and a thought that never ends.
func withoutThoughts(reply string) string {
	rest := spelledMarkers.Replace(reply)
	var kept []byte
	var open []string // the thoughts that have not ended, by name
	if bareAnalysis.MatchString(rest) {
		open = append(open, "think")
	}

	for rest != "" {
		role, name, length := markerAt(rest)
		switch {
		case role == opensThought && (len(open) == 0 || open[len(open)-1] != name):
			open = append(open, name)
		case role == closesThought && len(open) == 0:
			kept = kept[:0]
		case role == closesThought:
			open = withoutThought(open, name)
		case len(open) > 0:
			// This is part of a thought.
		case role == opensBox:
			kept = append(kept, "<answer>"...)
		case role == specialToken:
			kept = append(kept, '\n')
		default:
			kept = append(kept, rest[:length]...)
		}
		rest = rest[length:]
	}
	return string(kept)
}

// withoutThought ends the outermost thought, with all inside it, if that has the name, and otherwise the innermost.
func withoutThought(open []string, name string) []string {
	if open[0] == name {
		return nil
	}
	return open[:len(open)-1]
}

// markerAt returns the marker that a text starts with, or else the length of the text before the next bracket.
func markerAt(text string) (role markerRole, name string, length int) {
	marker := bracketedAt(text)
	if marker == "" {
		return noMarker, "", nextBracket(text)
	}

	tag, _, _ := strings.Cut(marker, "=") // before an attribute's value
	if space := strings.LastIndex(tag, " "); tag != marker && space > 0 {
		tag = tag[:space]
	}
	letters := plainKey(tag[strings.LastIndex(tag, ":")+1:])
	var m []string
	// In square brackets, "[Reasoning]" is a heading, which nothing closes.
	if marker[0] != '[' || strings.HasPrefix(letters, "think") {
		m = thoughtName.FindStringSubmatch(letters)
	}

	switch {
	case m != nil && (strings.Contains(tag, "/") || m[1] == "end" || m[4] == "end"):
		return closesThought, m[3], len(marker)
	case m != nil:
		return opensThought, m[3], len(marker)
	case letters == "beginofbox":
		return opensBox, "", len(marker)
	case isSpecialToken(marker):
		return specialToken, "", len(marker)
	}
	return noMarker, "", nextBracket(text)
}

// bracketedAt returns the short text in a marker's brackets that a text starts with, brackets and all, or "".
func bracketedAt(text string) string {
	const longest = 64 // bytes
	for _, pair := range [...][2]string{{"<", ">"}, {"[", "]"}, {"◁", "▷"}} {
		rest, opens := strings.CutPrefix(text[:min(len(text), longest)], pair[0])
		if !opens {
			continue
		}
		inside, _, closes := strings.Cut(rest, pair[1])
		if closes && !strings.Contains(inside, pair[0]) && !strings.Contains(inside, "\n") {
			return text[:len(pair[0])+len(inside)+len(pair[1])]
		}
	}
	return ""
}

// nextBracket returns the first place after a text's first byte at which a marker may start.
func nextBracket(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '<' || text[i] == '[' || text[i] == "◁"[0] {
			return i
		}
	}
	return len(text)
}

func isSpecialToken(marker string) bool {
	switch marker {
	case "<s>", "</s>", "<eos>", "<bos>", "<pad>", "<end_of_turn>", "<end_of_utterance>", "<turn|>", "<seed:eos>",
		"<response>", "</response>", "<output>", "</output>", "[INST]", "[/INST]", "[EOS]":
		return true
	}
	return strings.HasPrefix(marker, "<|") || strings.HasPrefix(marker, "<｜")
}
