package report

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// latexSigns are the signs that LaTeX takes for markup, and the letters beyond ASCII that pdflatex has a command for.
var latexSigns = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '&': `\&`, '%': `\%`, '$': `\$`, '#': `\#`, '_': `\_`,
	'~': `\textasciitilde{}`, '^': `\textasciicircum{}`, '<': `\textless{}`, '>': `\textgreater{}`,
	'|': `\textbar{}`, '[': "{[}", ']': "{]}", '*': "{*}", '`': `\textasciigrave{}`,

	'–': "--", '—': "---", '‘': "`", '’': "'", '“': "``", '”': "''", '…': `\dots{}`, '\u00a0': "~",
	'°': `$^\circ$`, '×': `$\times$`, '±': `$\pm$`, '−': "$-$", '·': `$\cdot$`, '²': "$^2$", '³': "$^3$",
	'≤': `$\leq$`, '≥': `$\geq$`, '≠': `$\neq$`, '≈': `$\approx$`, '→': `$\rightarrow$`, '∞': `$\infty$`,
	'€': `\texteuro{}`, '£': `\pounds{}`, '§': `\S{}`, '©': `\copyright{}`, '™': `\texttrademark{}`, 'µ': `$\mu$`,

	'ß': `\ss{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'œ': `\oe{}`, 'Œ': `\OE{}`, 'ø': `\o{}`, 'Ø': `\O{}`,
	'ł': `\l{}`, 'Ł': `\L{}`, 'ı': `\i{}`,

	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'ζ': `$\zeta$`,
	'η': `$\eta$`, 'θ': `$\theta$`, 'ι': `$\iota$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'ν': `$\nu$`,
	'ξ': `$\xi$`, 'ο': "$o$", 'π': `$\pi$`, 'ρ': `$\rho$`, 'σ': `$\sigma$`, 'ς': `$\varsigma$`, 'τ': `$\tau$`,
	'υ': `$\upsilon$`, 'φ': `$\varphi$`, 'χ': `$\chi$`, 'ψ': `$\psi$`, 'ω': `$\omega$`,
	'Α': "A", 'Β': "B", 'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Ε': "E", 'Ζ': "Z", 'Η': "H", 'Θ': `$\Theta$`,
	'Ι': "I", 'Κ': "K", 'Λ': `$\Lambda$`, 'Μ': "M", 'Ν': "N", 'Ξ': `$\Xi$`, 'Ο': "O", 'Π': `$\Pi$`, 'Ρ': "P",
	'Σ': `$\Sigma$`, 'Τ': "T", 'Υ': `$\Upsilon$`, 'Φ': `$\Phi$`, 'Χ': "X", 'Ψ': `$\Psi$`, 'Ω': `$\Omega$`,
}

var latexAccents = map[rune]string{
	'\u0300': "\\`", '\u0301': `\'`, '\u0302': `\^`, '\u0303': `\~`, '\u0304': `\=`, '\u0306': `\u`, '\u0307': `\.`,
	'\u0308': `\"`, '\u030a': `\r`, '\u030b': `\H`, '\u030c': `\v`, '\u0323': `\d`, '\u0327': `\c`, '\u0328': `\k`,
}

// latexLetter returns a letter in ASCII, or "" if pdflatex cannot set it.
func latexLetter(r rune) string {
	if sign, ok := latexSigns[r]; ok {
		return sign
	}
	if r <= unicode.MaxASCII {
		return string(r)
	}

	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) != 2 || latexAccents[parts[1]] == "" || latexLetter(parts[0]) == "" {
		return ""
	}
	return latexAccents[parts[1]] + "{" + latexLetter(parts[0]) + "}"
}

var negativeNumber = regexp.MustCompile(`^-\d+\.\d+$`)

// inLatex returns ASCII that any installation of pdflatex sets, and in which a long name can break.
func inLatex(s string) string {
	if negativeNumber.MatchString(s) {
		return "$-$" + s[1:]
	}

	words := strings.Split(norm.NFC.String(oneLine(s)), " ")
	return strings.Join(mapped(words, latexWord), " ")
}

func latexWord(word string) string {
	var out strings.Builder
	var last rune
	for i, piece := range unbreakable(word) {
		if i > 0 && last != '-' {
			out.WriteString(`\allowbreak{}`)
		}
		for _, r := range piece {
			if r == last && (r == '-' || r == ',') {
				out.WriteString("{}") // two would be set as one sign
			}
			out.WriteString(cmp.Or(latexLetter(r), "{"+codePoint(r)+"}"))
			last = r
		}
	}
	return out.String()
}

// unbreakable parts a long word where a line may break: after a hyphen or the like, or else wherever it must.
func unbreakable(word string) []string {
	const longest = 90 // points

	if latexWidth(word, latexCellSize) <= longest {
		return []string{word}
	}

	var pieces []string
	var piece string
	for _, r := range word {
		if latexWidth(piece+string(r), latexCellSize) > longest {
			pieces = append(pieces, piece)
			piece = ""
		}
		piece += string(r)
		if strings.ContainsRune("-/:_", r) {
			pieces = append(pieces, piece)
			piece = ""
		}
	}
	if piece == "" {
		return pieces
	}
	return append(pieces, piece)
}
