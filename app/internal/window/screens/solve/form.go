package solve

import (
	"errors"
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/core/model"
)

// form makes fields that show values, and writes what they hold back to those values when it is read.
type form struct {
	readers []func() error
	// confirm is pressed by Enter in a text field.
	confirm *widget.Button
}

// read reports every field that holds no value.
func (f *form) read() error {
	var problems []error
	for _, read := range f.readers {
		problems = append(problems, read())
	}
	return errors.Join(problems...)
}

func (f *form) add(label string, field fyne.CanvasObject, read func() error) *widget.FormItem {
	f.readers = append(f.readers, read)
	return widget.NewFormItem(label, field)
}

func (f *form) entry(text string) *widget.Entry {
	e := ui.Entry(text)
	e.OnSubmitted = func(string) { ui.Press(f.confirm) }
	return e
}

func number[T int | uint64 | float64](f *form, label string, value *T) *widget.FormItem {
	e := f.entry(fmt.Sprint(*value))
	return f.add(label, e, func() error { return ui.Number("“"+label+"”", e, value) })
}

// choice offers each value by its name in an experiment, and its meaning. An empty value stands for the first.
func choice[T ~string](f *form, label string, value *T, all []T, meanings map[T]string) *widget.FormItem {
	list := ui.NewDropDown[T](nil)
	for _, each := range all {
		list.Add(string(each)+": "+meanings[each], each)
	}
	list.Set(*value)

	return f.add(label, ui.Outlined(list), func() error {
		*value = list.Value()
		return nil
	})
}

func (f *form) check(label, text string, value *bool) *widget.FormItem {
	box := &widget.Check{Text: text, Checked: *value}
	return f.add(label, box, func() error {
		*value = box.Checked
		return nil
	})
}

func (f *form) reasoning(value *model.Reasoning) *widget.FormItem {
	e := widget.NewSelectEntry([]string{
		string(model.DefaultReasoning), string(model.NoReasoning),
		string(model.LowReasoning), string(model.MediumReasoning), string(model.HighReasoning),
	})
	e.PlaceHolder = string(model.DefaultReasoning)
	e.SetText(string(*value))
	e.OnSubmitted = func(string) { ui.Press(f.confirm) }

	return f.add("Reasoning", e, func() error {
		*value = model.Reasoning(strings.TrimSpace(e.Text))
		return nil
	})
}

func (f *form) temperature(value **float64) *widget.FormItem {
	e := f.entry("")
	e.PlaceHolder = "the model's own"
	if *value != nil {
		e.SetText(fmt.Sprint(**value))
	}

	return f.add("Temperature", e, func() error {
		*value = nil
		if strings.TrimSpace(e.Text) == "" {
			return nil
		}
		*value = new(float64)
		return ui.Number("the temperature", e, *value)
	})
}

func (f *form) maxTokens(value *int) *widget.FormItem {
	e := f.entry("")
	e.PlaceHolder = "the usual limit"
	if *value != 0 {
		e.SetText(fmt.Sprint(*value))
	}

	return f.add("Token limit", e, func() error {
		*value = 0
		if strings.TrimSpace(e.Text) == "" {
			return nil
		}
		return ui.Number("the token limit", e, value)
	})
}
