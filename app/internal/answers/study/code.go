package study

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"strings"
)

// newCode returns a withdrawal code. Only its hash is stored, as the participant's id.
func newCode() string { return asCode(rand.Text()) }

// CodeFor returns the withdrawal code that follows from a browser's secret, so that it can be shown again.
func CodeFor(secret string) string {
	sum := sha256.Sum256([]byte("code " + secret))
	return asCode(base32.StdEncoding.EncodeToString(sum[:]))
}

func asCode(letters string) string {
	code := strings.NewReplacer("I", "8", "O", "9").Replace(letters) // these two are read as 1 and 0
	return code[:4] + "-" + code[4:8] + "-" + code[8:12]
}

// PlainCode returns a code in one spelling, however it was typed.
func PlainCode(code string) string {
	code = strings.ToUpper(strings.TrimSpace(code))
	return strings.NewReplacer("-", "", " ", "").Replace(code)
}

// IDOf returns the id of the participant with this code, however it was typed.
func IDOf(code string) string { return "p" + hash([]byte(PlainCode(code)))[:10] }
