package cli_test

import (
	"strings"
	"testing"

	"tangram-workbench/app/internal/answers/experiment"
)

func TestPresetsAreListedWithTheirTitles(t *testing.T) {
	inNewFolder(t)
	wantText(t, mustRun(t, "preset"), "table3", "Examples and feedback", "solved examples")

	lines := decodeLines[experiment.About](t, mustRun(t, "preset --json"))
	if len(lines) != len(experiment.Presets()) || lines[0].Title != "One piece" {
		t.Errorf("the lines are %+v", lines)
	}
}

func TestAnAddressWithAnEmptyPortIsWrongUsage(t *testing.T) {
	inNewFolder(t)
	const line = "run --task single-pos --model compat:a --estimate --base-url "
	wantText(t, mustExit(t, 2, line+"http://127.0.0.1:/v1"), "no port")
	mustRun(t, line+"http://127.0.0.1/v1")
}

func TestTheHelpOfRunShowsNoEmptyDefault(t *testing.T) {
	if help := mustRun(t, "run --help"); strings.Contains(help, "(default [") {
		t.Error(help)
	}
}
