package window

import (
	"reflect"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/BurntSushi/toml"

	"tangram-workbench/app/internal/window/screens/annotate"
	"tangram-workbench/app/internal/window/screens/solve"
	"tangram-workbench/app/internal/window/ui"
	"tangram-workbench/app/internal/workspace"
)

func TestMetadataEqualsTheFile(t *testing.T) {
	var file struct {
		Details    struct{ ID, Name, Version string }
		Migrations map[string]bool
	}
	if _, err := toml.DecodeFile("../../../FyneApp.toml", &file); err != nil {
		t.Fatal(err)
	}
	if m := Metadata(); file.Details.ID != m.ID || file.Details.Name != m.Name || file.Details.Version != m.Version || !reflect.DeepEqual(file.Migrations, m.Migrations) {
		t.Errorf("the file has %+v", file)
	}
}

func TestNoKeyHasTwoMeanings(t *testing.T) {
	s, err := workspace.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	sh := &shell{Host: &ui.Host{Window: test.NewTempApp(t).NewWindow(""), Store: s, Context: t.Context()}}
	sh.screens = []ui.Screen{solve.New(sh.Host), annotate.New(sh.Host)}
	for _, sh.Screen = range sh.screens {
		sh.setCommands()
		taken := map[string]string{string(fyne.KeySpace): "Pan"}
		for _, c := range sh.Commands {
			if other, clash := taken[c.Keys()]; clash && c.Key != "" {
				t.Errorf("%s: %s is both %q and %q", sh.Screen.Title(), c.Keys(), other, c.Label)
			}
			taken[c.Keys()] = c.Label
		}
	}
}
