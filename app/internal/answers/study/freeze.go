package study

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
	"tangram-workbench/core/task"
)

const packFormat = "tangram-workbench-study/1"

// Study is a protocol with its items fixed. It is whole in itself, so it runs
// the same on any laptop, whatever happens to the figures later.
type Study struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Text is the protocol as it was written.
	Text     string `json:"protocol"`
	Practice []Item `json:"practice"`
	Checks   []Item `json:"checks"`
	// Lists holds, for each list, the items of each block.
	Lists [][][]Item `json:"lists"`
	// LeftOut counts the set's figures that were rejected or awaited review.
	LeftOut int `json:"left_out"`
	// Pictures are those of its questions.
	Pictures map[string][]byte `json:"pictures,omitempty"`
	// ID is a hash of all the above.
	ID string `json:"id"`

	Protocol *Protocol `json:"-"`
}

// Item is an item as it was frozen.
type Item struct {
	ID       string          `json:"id"`
	Task     task.Task       `json:"task"`
	Figure   string          `json:"figure"`
	Revision int             `json:"revision"`
	Truth    []tangram.Piece `json:"truth"`
	// Quiz takes the place of Truth in a block of questions.
	Quiz *task.Quiz `json:"quiz,omitempty"`
	// ImageHash is of the pixels that respondents see.
	ImageHash string `json:"image_hash"`
}

// Posed returns the item as models are given it.
func (it Item) Posed() task.Item {
	set, name, _ := strings.Cut(it.Figure, "/")
	return task.Item{ID: it.ID, Task: it.Task, Figure: tangram.Figure{Set: set, Name: name, Revision: it.Revision}, Truth: it.Truth, Quiz: it.Quiz}
}

func hash(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func (it Item) imageHash() string {
	img, _ := png.Decode(bytes.NewReader(it.Posed().Question().Image)) // it was encoded a moment ago
	return hash(img.(*image.Gray).Pix)
}

func (s Study) fingerprint() string {
	s.ID = ""
	data, _ := json.Marshal(s) // its pieces are valid, so its numbers are finite
	return hash(data)
}

// Title names the study and its version.
func (s *Study) Title() string { return fmt.Sprintf("%s v%d", s.Protocol.Name, s.Version) }

// Freeze returns the stored study that has this protocol, or else a new version with items drawn from the workspace.
func Freeze(workspace *store.Store, text string) (*Study, error) {
	p, err := Parse(text)
	if err != nil {
		return nil, err
	}
	stored, err := Stored(workspace)
	if err != nil {
		return nil, err
	}
	s := &Study{Format: packFormat, Version: 1, Text: text, Protocol: p}
	for _, other := range slices.Backward(stored) {
		if other.Text == text {
			return other, nil
		} else if other.Protocol.Name == p.Name {
			s.Version = max(s.Version, other.Version+1)
		}
	}
	d := dealer{Protocol: p, workspace: workspace, random: rand.New(rand.NewPCG(p.Seed, 0)), dealt: map[string]bool{}}
	if err := d.deal(s); err != nil {
		return nil, err
	}
	s.ID = s.fingerprint()
	return s, nil
}

// Unpack reads a study's file, and checks that it is unchanged.
func Unpack(data []byte) (*Study, error) {
	s := &Study{}
	if json.Unmarshal(data, s) != nil || s.Format != packFormat {
		return nil, errors.New("this is not a packed study, or it is cut off or from a newer version")
	}
	if s.fingerprint() != s.ID {
		return nil, errors.New("the packed study has been changed since it was made")
	}
	var err error
	s.Protocol, err = Parse(s.Text)
	return s, err
}

// CheckImages reports an item that this program would draw differently from the one that froze the study.
func (s *Study) CheckImages() error {
	for _, it := range slices.Concat(append(slices.Concat(s.Lists...), s.Practice, s.Checks)...) {
		if it.Quiz == nil && it.imageHash() != it.ImageHash {
			return fmt.Errorf("the image of %s is not as it was frozen; run the study with the version that made it", it.ID)
		}
	}
	return nil
}

// Keep stores the study in a workspace.
func (s *Study) Keep(workspace *store.Store, at time.Time) error {
	pack, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return cmp.Or(s.keepQuestions(workspace), workspace.AddStudy(store.Study{ID: s.ID, At: at, Pack: pack}))
}

// Stored returns a workspace's studies, the oldest first.
func Stored(workspace *store.Store) ([]*Study, error) {
	rows, err := workspace.Studies()
	studies := make([]*Study, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		studies[i], err = Unpack(rows[i].Pack)
	}
	return studies, err
}

// Outdated reports whether the workspace has the item's figure, and has changed the item since it was frozen.
func (it Item) Outdated(workspace *store.Store) bool {
	set, name, _ := strings.Cut(it.Figure, "/")
	r, err := workspace.Current(set, name)
	return err == nil && it.Quiz == nil && !slices.ContainsFunc(it.Task.Items(r.Truth()), func(now task.Item) bool { return now.ID == it.ID && slices.Equal(now.Truth, it.Truth) })
}
