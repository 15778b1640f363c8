package store

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"tangram-workbench/core/task"
)

// MayBeTo is false if the answer's id shows that it was given to another item, or to another edition of this one.
// Only the id of an answer under a stored setting shows that.
func (a Answer) MayBeTo(it task.Item) bool { return !a.idNamesEdition() || a.ID == a.idFor(it) }

func (a Answer) idNamesEdition() bool { return a.Setting != "" && uuid.Validate(a.ID) != nil }

// idFor returns the id that a run gives an answer to an item, under this one's setting and repeat.
func (a Answer) idFor(it task.Item) string {
	parts := []string{a.Setting, it.Edition(), strconv.Itoa(a.Repeat)}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}
