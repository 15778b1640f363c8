package study

import (
	"encoding/json"

	"tangram-workbench/core/tangram"
)

// These types are a pack as release 1 wrote it, field for field and in its order. Never change them.

type release1Pack struct {
	Format   string             `json:"format"`
	Version  int                `json:"version"`
	Text     string             `json:"protocol"`
	Practice []release1Item     `json:"practice"`
	Checks   []release1Item     `json:"checks"`
	Lists    [][][]release1Item `json:"lists"`
	LeftOut  int                `json:"left_out"`
	Pictures map[string][]byte  `json:"pictures,omitempty"`
	ID       string             `json:"id"`
}

type release1Item struct {
	ID        string          `json:"id"`
	Task      string          `json:"task"`
	Figure    string          `json:"figure"`
	Revision  int             `json:"revision"`
	Truth     []release1Piece `json:"truth"`
	Quiz      *release1Quiz   `json:"quiz,omitempty"`
	ImageHash string          `json:"image_hash"`
}

type release1Piece struct {
	Kind  tangram.Kind `json:"type"`
	Pos   []float64    `json:"pos"`
	Angle float64      `json:"angle"`
	Size  float64      `json:"size"`
	Flip  bool         `json:"flip"`
}

type release1Quiz struct {
	Form        string   `json:"form"`
	Text        string   `json:"question"`
	Context     string   `json:"context,omitempty"`
	Options     []string `json:"options,omitempty"`
	Prompt      string   `json:"prompt,omitempty"`
	Right       string   `json:"answer"`
	Picture     string   `json:"picture,omitempty"`
	Category    string   `json:"category,omitempty"`
	Subcategory string   `json:"subcategory,omitempty"`
	Scale       string   `json:"scale,omitempty"`
	Pictorial   bool     `json:"picture_options,omitempty"`
}

// respellAsRelease1 returns the bytes that release 1 would write for the values in a pack. It drops any other key,
// so nothing is read that the hash does not cover. What is no pack of release 1 comes back as it is.
func respellAsRelease1(pack []byte) []byte {
	var values release1Pack
	if json.Unmarshal(pack, &values) != nil {
		return pack
	}
	respelt, _ := json.Marshal(values) // whatever JSON held, it can hold again
	return respelt
}
