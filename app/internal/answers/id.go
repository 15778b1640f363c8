package answers

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strconv"
	"strings"

	"tangram-workbench/core/model"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/task"
)

// ID returns the id of an answer that is given under a stored setting.
// It is the same wherever and whenever one thing is asked, which is how a run resumes and shards merge.
func ID(setting string, item task.Item, repeat int) string {
	return Digest(setting, item.Edition(), strconv.Itoa(repeat))
}

// Digest returns a short name for some texts.
func Digest(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// ID is the same for the same settings, on every machine and in every release.
func (s Setting) ID() string {
	data, _ := json.Marshal(s.identity()) // its numbers have been checked to be finite
	return Digest(string(data))
}

// settingIdentity is what a setting's id is a digest of. It stands apart from Setting, so that no change to that or to
// refine.Options can part a stored run from its answers. Keep its names and order; add fields with omitempty only.
type settingIdentity struct {
	Respondent    Respondent       `json:"respondent"`
	Server        string           `json:"server,omitempty"`
	Upstream      string           `json:"upstream,omitempty"`
	Context       int              `json:"context,omitempty"`
	Shots         int              `json:"shots"`
	Loops         int              `json:"loops"`
	Threshold     float64          `json:"threshold"`
	Lambda        float64          `json:"lambda"`
	Temperature   *float64         `json:"temperature"`
	Search        bool             `json:"local_search"`
	SinglePass    bool             `json:"single_pass"`
	Seed          uint64           `json:"seed"`
	Polish        bool             `json:"polish,omitempty"`
	Metric        refine.Metric    `json:"metric,omitempty"`
	KeepByIoU     bool             `json:"keep_by_iou,omitempty"`
	Retries       int              `json:"retries,omitempty"`
	FixedExamples bool             `json:"fixed_examples,omitempty"`
	NoImage       bool             `json:"no_image,omitempty"`
	TopP          *float64         `json:"top_p,omitempty"`
	TopK          int              `json:"top_k,omitempty"`
	MaxTokens     int              `json:"max_tokens,omitempty"`
	Structured    bool             `json:"structured,omitempty"`
	Template      templateIdentity `json:"template,omitzero"`
	Judge         Respondent       `json:"judge,omitempty"`
	JudgeAll      bool             `json:"judge_all,omitempty"`
	ExamplePool   string           `json:"example_pool,omitempty"`
	Version       int              `json:"predictions_version,omitempty"`
	FirstImport   string           `json:"first_import,omitempty"`
	Feedback      refine.Feedback  `json:"feedback,omitempty"`
	Frame         task.Frame       `json:"frame,omitempty"`
	Form          task.PieceForm   `json:"form,omitempty"`
	ImageSize     int              `json:"image_size,omitempty"`
	Guides        task.Guides      `json:"guides,omitempty"`
	View          task.View        `json:"view,omitempty"`
	Reasoning     model.Reasoning  `json:"reasoning,omitempty"`
	Samples       int              `json:"samples,omitempty"`
	Moves         int              `json:"moves,omitempty"`
	ExampleSet    string           `json:"example_set,omitempty"`
	SamePiece     bool             `json:"same_piece,omitempty"`
	Extras        model.Extras     `json:"extras,omitzero"`
	JudgeExtras   model.Extras     `json:"judge_extras,omitzero"`
	Split         string           `json:"split,omitempty"`
}

type templateIdentity struct {
	Rules      string `json:"rules"`
	Example    string `json:"example"`
	Task       string `json:"task"`
	Feedback   string `json:"feedback"`
	Unreadable string `json:"unreadable"`
	Picture    string `json:"picture,omitempty"`
	Agent      string `json:"agent,omitempty"`
}

func (s Setting) identity() settingIdentity {
	return settingIdentity{
		Respondent:    s.Respondent,
		Server:        s.Server,
		Upstream:      s.Upstream,
		Context:       s.Context,
		Shots:         s.Shots,
		Loops:         s.Loops,
		Threshold:     s.Threshold,
		Lambda:        s.Lambda,
		Temperature:   s.Temperature,
		Search:        s.Search,
		SinglePass:    s.SinglePass,
		Seed:          s.Seed,
		Polish:        s.Polish,
		Metric:        s.Metric,
		KeepByIoU:     s.KeepByIoU,
		Retries:       s.Retries,
		FixedExamples: s.FixedExamples,
		NoImage:       s.NoImage,
		TopP:          s.TopP,
		TopK:          s.TopK,
		MaxTokens:     s.MaxTokens,
		Structured:    s.Structured,
		Template: templateIdentity{
			Rules:      s.Template.Rules,
			Example:    s.Template.Example,
			Task:       s.Template.Task,
			Feedback:   s.Template.Feedback,
			Unreadable: s.Template.Unreadable,
			Picture:    s.Template.Picture,
			Agent:      s.Template.Agent,
		},
		Judge:       s.Judge,
		JudgeAll:    s.JudgeAll,
		ExamplePool: s.ExamplePool,
		Version:     s.Version,
		FirstImport: s.FirstImport,
		Feedback:    s.Feedback,
		Frame:       s.Frame,
		Form:        s.Form,
		ImageSize:   s.ImageSize,
		Guides:      s.Guides,
		View:        s.View,
		Reasoning:   s.Reasoning,
		Samples:     s.Samples,
		Moves:       s.Moves,
		ExampleSet:  s.ExampleSet,
		SamePiece:   s.SamePiece,
		Extras:      s.Extras,
		JudgeExtras: s.JudgeExtras,
		Split:       s.Split,
	}
}
