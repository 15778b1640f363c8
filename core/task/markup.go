package task

import (
	"regexp"
	"strings"
)

// withoutFullWidth returns a text with ASCII in place of full-width letters, digits and punctuation.
func withoutFullWidth(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' {
			return r - '！' + '!'
		}

		switch r {
		case '。':
			return '.'
		case '、':
			return ','
		case '【':
			return '['
		case '】':
			return ']'
		case '\u3000', '\u00a0', '\u202f':
			return ' '
		case '\u200b', '\ufeff', '\r':
			return -1
		}
		return r
	}, text)
}

var (
	// texCommand captures a command's name and its one or two arguments, if these hold no other command's.
	texCommand = regexp.MustCompile(`\\([dt]?frac)\{([^{}]*)\}\{([^{}]*)\}` +
		`|\\(sqrt|text[a-z]*|math[a-z]+)\{([^{}]*)\}`)
	texSigns = strings.NewReplacer(
		`^{\circ}`, "°", `^\circ`, "°", `\degree`, "°", `\cdot`, "·", `\times`, "×", `\div`, "÷",
		`\left`, "", `\right`, "", `\quad`, " ", `\,`, " ", `\;`, " ", `\ `, " ", `\!`, "", "$", "",
		`\{`, "{", `\}`, "}", `\_`, "_", `\(`, "", `\)`, "", `\[`, "", `\]`, "",
	)
)

// withoutTeX writes LaTeX's fractions, roots and signs as plain arithmetic, and drops its styles.
func withoutTeX(text string) string {
	const deepest = 3 // commands inside each other

	text = texSigns.Replace(text)
	for range deepest {
		plain := texCommand.ReplaceAllStringFunc(text, plainCommand)
		if plain == text {
			break
		}
		text = plain
	}
	return text
}

func plainCommand(command string) string {
	name, arguments, _ := strings.Cut(strings.TrimSuffix(command, "}"), "{")
	switch {
	case strings.HasSuffix(name, "frac"):
		return "((" + strings.Replace(arguments, "}{", ")/(", 1) + "))"
	case name == `\sqrt`:
		return "√(" + arguments + ")"
	}
	return arguments
}

var (
	boxes    = strings.NewReplacer(`\boxed`, " answer: ", `\fbox`, " answer: ", "“", `"`, "”", `"`, "’", "'")
	tags     = regexp.MustCompile(`(?i)<(/?)(?:final_?)?answer>`)
	product  = regexp.MustCompile(`(\d) ?\* ?(\d)`)
	emphasis = regexp.MustCompile(`</?(?:b|i|em|strong|p)>|(?m:^#+ )|[*_{}` + "`]")
)

// withoutMarkup drops Markdown and LaTeX, and words a box or a tag as a statement.
func withoutMarkup(reply string) string {
	text := boxes.Replace(withoutTeX(withoutFullWidth(reply)))
	text = tags.ReplaceAllStringFunc(text, func(tag string) string {
		if strings.Contains(tag, "/") {
			return "\n"
		}
		return " answer: "
	})
	text = product.ReplaceAllString(text, "$1 × $2")
	text = strings.ReplaceAll(text, "|", " ")
	return strings.TrimSpace(emphasis.ReplaceAllString(text, ""))
}
