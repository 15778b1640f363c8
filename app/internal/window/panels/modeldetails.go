package panels

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"
	"gopkg.in/yaml.v3"

	"tangram-workbench/app/internal/files"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

const servicesDefault = "the service's default"

// detailsForm has the settings that few models need.
type detailsForm struct {
	provider model.Provider

	system, body, headers                 *widget.Entry
	keyEnv, apiVersion, upstream, context *widget.Entry
	imageDetail                           *widget.Select
	textTools, responses, renamedLimit    *widget.Check
}

// editDetails shows a model's further settings, and calls keep with the model once they are valid.
func editDetails(host *ui.Host, m workspace.Model, keep func(workspace.Model)) {
	f := newDetailsForm(m)
	note := ui.Note("These are stored with the model's answers, so they must hold no secret.")
	content := container.NewVScroll(container.NewVBox(note, widget.NewForm(f.items()...)))

	host.Ask("More settings for this model", "Keep", content, fyne.NewSize(680, 560), func() error {
		changed, err := f.applyTo(m)
		if err == nil {
			keep(changed)
		}
		return err
	})
}

func newDetailsForm(m workspace.Model) *detailsForm {
	line := func(text, placeholder string) *widget.Entry {
		return &widget.Entry{Text: text, PlaceHolder: placeholder}
	}
	lines := func(text, placeholder string) *widget.Entry {
		e := &widget.Entry{Text: text, PlaceHolder: placeholder, MultiLine: true, Wrapping: fyne.TextWrapWord}
		e.SetMinRowsVisible(2)
		return e
	}

	extras := m.Extras
	f := &detailsForm{
		provider:   m.Provider(),
		system:     lines(extras.System, "none"),
		body:       lines(objectText(extras.Body), "YAML or JSON, such as seed: 7"),
		headers:    lines(objectText(extras.Headers), "such as X-Gateway-Token: ${GATEWAY_TOKEN}"),
		keyEnv:     line(m.KeyEnv, "the name of an environment variable, such as LAB_KEY"),
		apiVersion: line(extras.APIVersion, "only for Azure, such as 2024-10-21"),
		upstream:   line(m.Upstream, "any"),
		context:    line("", "as many as the prompt and the thinking need"),
		imageDetail: &widget.Select{
			Options:  append([]string{servicesDefault}, m.Provider().ImageDetails()...),
			Selected: cmp.Or(extras.ImageDetail, servicesDefault),
		},
		textTools:    &widget.Check{Text: "Ask for moves as JSON in the text", Checked: extras.Tools == model.TextTools},
		responses:    &widget.Check{Text: "Use the Responses API", Checked: extras.API == model.ResponsesAPI},
		renamedLimit: &widget.Check{Text: "Send it as max_completion_tokens", Checked: extras.MaxCompletionTokens},
	}
	if m.Context > 0 {
		f.context.Text = strconv.Itoa(m.Context)
	}
	return f
}

// items leaves out what the provider does not take.
func (f *detailsForm) items() []*widget.FormItem {
	var items []*widget.FormItem
	add := func(applies bool, label string, field fyne.CanvasObject) {
		if applies {
			items = append(items, widget.NewFormItem(label, field))
		}
	}

	hasRoutes := f.provider == model.OpenAI || f.provider == model.Compat
	add(true, "System prompt", f.system)
	add(len(f.provider.ImageDetails()) > 0, "Image detail", ui.Outlined(f.imageDetail))
	add(true, "Tools", container.NewHBox(f.textTools))
	add(hasRoutes, "API", container.NewHBox(f.responses))
	add(f.provider == model.Compat, "Limit on a reply", container.NewHBox(f.renamedLimit))
	add(hasRoutes, "API version", f.apiVersion)
	add(f.provider == model.OpenRouter, "Host", f.upstream)
	add(f.provider == model.Ollama, "Context, tokens", f.context)
	add(true, "Key variable", f.keyEnv)
	add(true, "Extra body fields", f.body)
	add(true, "Extra headers", f.headers)
	return items
}

func (f *detailsForm) applyTo(m workspace.Model) (workspace.Model, error) {
	m.KeyEnv = strings.TrimSpace(f.keyEnv.Text)
	m.Upstream = strings.TrimSpace(f.upstream.Text)
	m.Extras = model.Extras{
		System:              f.system.Text,
		APIVersion:          strings.TrimSpace(f.apiVersion.Text),
		MaxCompletionTokens: f.renamedLimit.Checked,
	}
	if strings.TrimSpace(f.system.Text) == "" {
		m.Extras.System = ""
	}
	if f.imageDetail.Selected != servicesDefault {
		m.Extras.ImageDetail = f.imageDetail.Selected
	}
	if f.textTools.Checked {
		m.Extras.Tools = model.TextTools
	}
	if f.responses.Checked {
		m.Extras.API = model.ResponsesAPI
	}

	problems := []error{
		readObject("the extra body fields", f.body, &m.Extras.Body),
		readObject("the extra headers", f.headers, &m.Extras.Headers),
	}
	m.Context = 0
	if strings.TrimSpace(f.context.Text) != "" {
		problems = append(problems, ui.Number("the context", f.context, &m.Context))
	}
	return m, errors.Join(append(problems, m.ValidateSettings())...)
}

func objectText(o model.Object) string {
	if o == "" {
		return ""
	}
	text, _ := yaml.Marshal(o) // it was read from YAML
	return strings.TrimSpace(string(text))
}

func readObject(name string, e *widget.Entry, into *model.Object) error {
	if strings.TrimSpace(e.Text) == "" {
		return nil
	}
	if err := files.DecodeYAML(e.Text, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
