package answers_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/core/refine"
	"tangram-workbench/core/store"
	"tangram-workbench/core/task"
)

func digest(text string) string { return fmt.Sprintf("%.12x", sha256.Sum256([]byte(text))) }

// The texts are settings as release 1 stores them, with nothing set and with everything.
func TestAStoredSettingKeepsItsIDAndItsForm(t *testing.T) {
	for _, stored := range []string{
		`{"respondent":"imported:a","shots":0,"loops":1,"threshold":0,"lambda":0,"temperature":null,` +
			`"local_search":false,"single_pass":false,"seed":0}`,
		`{"respondent":"compat:m","server":"lab","upstream":"u","context":9,"shots":2,"loops":3,"threshold":0.9,` +
			`"lambda":0.1,"temperature":0,"local_search":true,"single_pass":true,"seed":7,"polish":true,` +
			`"metric":"raster_iou","keep_by_iou":true,"retries":1,"fixed_examples":true,"no_image":true,"top_p":0.5,` +
			`"top_k":4,"max_tokens":99,"structured":true,"template":{"rules":"r","example":"e","task":"t",` +
			`"feedback":"f","unreadable":"u"},"judge":"compat:j","judge_all":true}`,
	} {
		var s answers.Setting
		check(t, json.Unmarshal([]byte(stored), &s))
		equal(t, "id", s.ID(), digest(stored))
		equal(t, "form", string(s.JSON()), stored)
	}
}

// A field that the id left out would let two settings share their answers.
func TestEveryFieldOfASettingChangesItsID(t *testing.T) {
	var s answers.Setting
	seen := map[string]string{s.ID(): "no field"}

	var vary func(name string, v reflect.Value)
	vary = func(name string, v reflect.Value) {
		if v.Kind() == reflect.Struct {
			for i := range v.NumField() {
				vary(v.Type().Field(i).Name, v.Field(i))
			}
			return
		}

		if name == "PromptName" { // only a label: the template itself is in the id
			return
		}

		setToSomething(v)
		if other, clash := seen[s.ID()]; clash {
			t.Errorf("%s gives the same id as %s", name, other)
		}
		seen[s.ID()] = name
		v.SetZero()
	}
	vary("", reflect.ValueOf(&s).Elem())
}

func setToSomething(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("x")
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
	default:
		v.Set(reflect.ValueOf(1).Convert(v.Type()))
	}
}

func TestAnAnswersIDFollowsWhatIsShown(t *testing.T) {
	item := squareItem("a", 3, 3)
	id := answers.ID("setting", item, 2)
	equal(t, "id", id, digest("setting\x00"+item.Edition()+"\x002"))

	item.Figure.Revision++
	equal(t, "after a revision that moves nothing", answers.ID("setting", item, 2), id)
	equal(t, "the same after a move", answers.ID("setting", squareItem("a", 3, 4), 2) == id, false)
}

func TestAConditionIsWholeAgainWithItsSharedSetting(t *testing.T) {
	setting := answers.Setting{
		Respondent: "compat:m",
		Options:    refine.Options{Shots: 1, Loops: 1, Template: task.Template{Rules: "Rules.\n"}},
	}
	prompt := task.Prompt{{Text: "Rules."}, {Image: []byte{1}}, {Text: "Go."}}
	condition := answers.NewCondition(setting, []task.Item{squareItem("b", 2, 2)}, prompt)
	equal(t, "what the answer stores", string(condition.WithoutSetting()),
		`{"examples":["s/b/single-pos/1"],"prompt":"\n\n[image]\n\nGo."}`)

	s := newStore(t)
	check(t, s.SaveConditions(map[string]json.RawMessage{setting.ID(): setting.JSON()}))
	settings, err := answers.LoadSettings(s)
	check(t, err)

	a := store.Answer{Respondent: "compat:m", Setting: setting.ID(), Condition: condition.WithoutSetting()}
	got, err := settings.ConditionOf(a)
	check(t, err)
	equal(t, "condition", got, condition)

	a.Condition = json.RawMessage(`[]`)
	_, err = settings.ConditionOf(a)
	equal(t, "a damaged condition is an error", err != nil, true)
}
