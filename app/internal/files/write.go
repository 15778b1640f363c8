// Package files writes files whole or not at all, under names that are safe everywhere, and reads tables and YAML.
package files

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// Write fills a temporary file and renames it to path, so a failure leaves what was there.
func Write(path string, fill func(io.Writer) error) error {
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	f, err := os.Create(temporary)
	if err == nil {
		if err = errors.Join(fill(f), f.Sync(), f.Close()); err == nil {
			err = os.Rename(temporary, path)
		}
		_ = os.Remove(temporary) // gone already, unless something failed
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // its path is the temporary one
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

var (
	unsafe   = regexp.MustCompile(`[^\pL\pN_#~+.-]+|^[.-]+|\.+$`)
	reserved = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
)

// Stem turns any text into a file's stem. Text that has to be changed gains a
// short hash, so different texts keep different stems.
func Stem(text string) string {
	stem := strings.ToValidUTF8(fmt.Sprintf("%.50s", unsafe.ReplaceAllString(text, "_")), "_")
	if reserved.MatchString(stem) {
		stem = "_" + stem
	}
	if stem != text || stem == "" {
		stem += fmt.Sprintf("-%.3x", sha256.Sum256([]byte(text)))
	}
	return stem
}

// Cell keeps text from being run as a formula when a spreadsheet opens a CSV file.
func Cell(text string) string {
	if trimmed := strings.TrimLeft(text, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + text
	}
	return text
}

// Number writes a value for CSV with all its digits, and nil as an empty cell.
func Number(v *float64) string {
	if v == nil {
		return ""
	}
	return strconv.FormatFloat(*v, 'g', -1, 64)
}
