//go:build linux && !ci

package windowtest

import (
	"testing"

	"tangram-workbench/app/internal/workspace"
	"tangram-workbench/core/model"
)

func TestAModelsFurtherSettingsAreEditedAndHoldNoSecret(t *testing.T) {
	w := newWindowOn(t, 1280, 720)
	w.writeSettings("models: [{name: 'compat:fake', base_url: 'http://localhost:1/v1', server: lab, body: {seed: 7}}]")
	w.start()
	w.keys("ctrl+m")
	w.click("Edit")
	w.see("Save model")
	w.keep("model-settings")

	w.click("More settings…")
	w.see("seed: 7")
	w.click("none")
	w.write("Look closely.")
	w.click("Use the Responses API")
	w.click("such as X-Gateway-Token: ${GATEWAY_TOKEN}")
	w.write("X-Token: made-up")
	w.click("Keep")
	w.see("seems to hold a secret")
	w.keep("model-details")

	w.click("X-Token: made-up")
	w.keys("ctrl+a")
	w.write("X-Token: ${GATE}")
	w.click("Keep")
	w.click("Save model")
	w.see("Saved compat:fake")

	settings, err := workspace.LoadSettings(w.workspace)
	must(t, err)
	want := workspace.Model{Name: "compat:fake", BaseURL: "http://localhost:1/v1", Server: "lab", Extras: model.Extras{
		System: "Look closely.", API: model.ResponsesAPI, Body: `{"seed":7}`, Headers: `{"X-Token":"${GATE}"}`,
	}}
	if len(settings.Models) != 1 || settings.Models[0] != want {
		t.Errorf("the models are %+v", settings.Models)
	}
}
