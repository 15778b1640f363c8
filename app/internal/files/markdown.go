package files

import (
	"strings"
	"unicode"
)

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`",
	"<", "&lt;", "&", "&amp;", "](", `]\(`, "$", `\$`, "~", `\~`,
)

// InMarkdown keeps text from being read as markup, within a line or a table's cell.
func InMarkdown(text string) string {
	oneLine := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	return markdownEscapes.Replace(oneLine)
}
