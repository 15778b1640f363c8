package files

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"
)

var (
	plainWords = strings.NewReplacer(
		"yaml: ", "",
		"unmarshal errors:\n  ", "",
		"found character that cannot start any token",
		"YAML allows no tab for indenting, and no ` or @ at the start of a value",
	)
	unknownField = regexp.MustCompile(`field (\S+) not found in type \S+`)
	wrongType    = regexp.MustCompile(`cannot unmarshal !!\w+(.*?) into .*`)
)

const wrongKind = "this is the wrong kind of value here:"

// inPlainWords rewords the library's error for someone who knows nothing of Go's types.
func inPlainWords(err error) error {
	const mostFaults = 10

	text := plainWords.Replace(err.Error())
	if faults := strings.Split(text, "\n"); len(faults) > mostFaults {
		text = fmt.Sprintf("%s\n  and %d more", strings.Join(faults[:mostFaults], "\n"), len(faults)-mostFaults)
	}
	text = unknownField.ReplaceAllString(text, `unknown key "$1"`)
	text = wrongType.ReplaceAllString(text, wrongKind+"$1")

	// The library leaves line 1 unnamed, and knows no line for a fault with an anchor.
	if !strings.HasPrefix(text, "line ") && !strings.Contains(text, "anchor") {
		text = "line 1: " + text
	}
	return errors.New(text)
}

var (
	// spaceLookalike is a space that web pages and word processors leave, where YAML needs a plain one.
	spaceLookalike = regexp.MustCompile(`(?m)(?:^ *|[:,\-] *)([\x{a0}\x{2007}\x{202f}\x{3000}])`)
	groupedNumber  = regexp.MustCompile(`:\s+(\d{1,3}(?:[, ]\d{3})+)\b`)
	decimalComma   = regexp.MustCompile(`:\s+(\d+,\d+)\b`)
	quotedNumber   = regexp.MustCompile(`["'“”‘’]([-+]?[\d.]+)["'“”‘’]`)
)

// withCause puts the cause in place of a fault that is only its symptom.
func withCause[T any](fault error, text string) error {
	if at := spaceLookalike.FindStringSubmatchIndex(text); at != nil {
		space := text[at[2]:at[3]]
		mended := checkMended[T](strings.ReplaceAll(text, space, " "))
		if mended == nil || mended.Error() != fault.Error() {
			line := 1 + strings.Count(text[:at[2]], "\n")
			return fmt.Errorf("line %d: it has a no-break space (%U), which only looks like a space; type a plain one",
				line, []rune(space)[0])
		}
	}

	var number int
	lines := strings.Split(text, "\n")
	if _, err := fmt.Sscanf(fault.Error(), "line %d:", &number); err != nil || number < 1 || number > len(lines) {
		return fault
	}
	if advice := adviceOnNumber(lines[number-1], fault.Error()); advice != "" {
		return fmt.Errorf("line %d: %s", number, advice)
	}
	return fault
}

func checkMended[T any](text string) error {
	if err := checkKeyCounts(PlacesIn(text).tree); err != nil {
		return err
	}
	return decodeAsWritten(text, new(T))
}

// digitsAsKey is what comes of a comma within braces, which starts a new key.
var digitsAsKey = regexp.MustCompile(`^line \d+: \w+ key "\d+"`)

func adviceOnNumber(line, fault string) string {
	first, _, _ := strings.Cut(fault, "\n")
	isOfValue := strings.Contains(first, wrongKind)
	if !isOfValue && !digitsAsKey.MatchString(first) {
		return ""
	}

	if m := groupedNumber.FindStringSubmatch(line); m != nil {
		digits := strings.NewReplacer(",", "", " ", "").Replace(m[1])
		return fmt.Sprintf("write %s without commas or spaces, as %s; a fraction takes a point", m[1], digits)
	}
	if m := decimalComma.FindStringSubmatch(line); m != nil {
		return fmt.Sprintf("%s has a comma; a fraction takes a point, and a list needs [brackets]", m[1])
	}
	if m := quotedNumber.FindStringSubmatch(line); m != nil && isOfValue {
		return fmt.Sprintf("%s is in quotes, which make it a text; write the number without them", m[0])
	}
	return ""
}

// Warnings shows each text that a "#" may have cut short without its author's knowing.
// Two spaces before the "#", or a space after it on a value of one word, are taken for a comment that was meant.
func (p *Places) Warnings() []string {
	if p.tree == nil {
		return nil
	}

	var warnings []string
	for n := range nodesIn(p.tree) {
		if n.Kind != yaml.ScalarNode || n.Style != 0 || n.Tag != "!!str" || n.LineComment == "" {
			continue
		}
		words := strings.Fields(n.Value)
		isProse := len(words) > 1 || !strings.HasPrefix(n.LineComment, "# ")
		if len(words) > 0 && isProse && strings.Contains(p.text, words[len(words)-1]+" "+n.LineComment) {
			warnings = append(warnings, fmt.Sprintf(`line %d: " #" starts a comment, so the text is read as %q. `+
				"If it should go on, put it in quotes.", n.Line, n.Value))
		}
	}
	return warnings
}
