package store_test

import (
	"path/filepath"
	"reflect"
	"testing"

	"tangram-workbench/core/fit"
	"tangram-workbench/core/geom"
	"tangram-workbench/core/store"
)

// drawn is a square with its file, in which it lies at a tenth of the scale.
func drawn(name, file string, x float64) store.Incoming {
	f := square(name, "/"+name, x)
	f.Original = []byte(file)
	f.Source.Placing = geom.Scaling(10)
	return f
}

func keptFile(s *store.Store, name string) string {
	return string(must(s.Original(must(s.Current("set", name)).Source)))
}

func centre(t *testing.T, s *store.Store, name string) {
	r := must(s.Current("set", name))
	r.Figure = r.Centred()
	r.Action = "normalize"
	check(t, s.ReviseWithSource(r))
}

func TestEachRevisionKeepsItsFileThroughBackupsAndMerges(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(s.Import("set", []store.Incoming{drawn("a", "first", 2), drawn("b", "first", 4)}, "ann", noon))
	must(s.Import("set", []store.Incoming{drawn("a", "second", 3)}, "ann", noon))
	centre(t, s, "a")
	review(t, s, "a", store.Accepted)

	backup := filepath.Join(t.TempDir(), "backup")
	check(t, s.Backup(backup))
	merged := open(t, t.TempDir())
	must(merged.Merge(dir, "bob", noon))

	for name, s := range map[string]*store.Store{"the workspace": s, "its backup": open(t, backup), "a merge": merged} {
		var files []string
		var scales []float64
		for _, r := range must(s.History("set", "a")) {
			files = append(files, string(must(s.Original(r.Source))))
			scales = append(scales, r.Source.Placing.A)
		}
		if !reflect.DeepEqual(files, []string{"first", "second", "second", "second"}) || keptFile(s, "b") != "first" {
			t.Errorf("%s keeps %q", name, files)
		}
		if !reflect.DeepEqual(scales, []float64{10, 10, 45, 45}) {
			t.Errorf("%s has them at the scales %v", name, scales)
		}
	}
}

func TestImportingAgainAttachesAFileAndChangesNothingElse(t *testing.T) {
	withoutFile := func() (*store.Store, string) {
		dir := t.TempDir()
		s := open(t, dir)
		must(s.Import("set", []store.Incoming{square("a", "/a", 2)}, "ann", noon))
		centre(t, s, "a")
		correct(t, s, "a", 5.5)
		review(t, s, "a", store.Accepted)
		return s, dir
	}
	s, dir := withoutFile()
	before := must(s.History("set", "a"))

	changed := drawn("a", "a triangle", 2)
	changed.Pieces[0].Angle = 45
	changed.Source.Shapes = []geom.Polygon{changed.Pieces[0].Polygon()}
	if r := must(s.Import("set", []store.Incoming{changed}, "ann", noon))[0]; r.Attached || keptFile(s, "a") != "" {
		t.Errorf("a file that shows something else was attached: %+v", r)
	}

	for _, want := range []bool{true, false} {
		r := must(s.Import("set", []store.Incoming{drawn("a", "the file", 2)}, "ann", noon))[0]
		if r.Effect != store.Unchanged || r.Attached != want {
			t.Errorf("got %+v, want it attached: %v", r, want)
		}
	}
	after := must(s.History("set", "a"))
	if at := after[len(after)-1].Source.Placing.Apply(geom.Pt(0.2, 0.5)); at.Dist(geom.Pt(5, 5)) > 1e-9 {
		t.Errorf("the file's square lies at %v, and not where it was centred", at)
	}
	for i := range after {
		after[i].Source.File = ""
		after[i].Source.Placing = geom.Affine{}
	}
	if !reflect.DeepEqual(after, before) || keptFile(s, "a") != "the file" {
		t.Errorf("got %+v\nwant %+v", after, before)
	}

	other, _ := withoutFile()
	must(other.Merge(dir, "bob", noon))
	if keptFile(other, "a") != "the file" {
		t.Error("a merge did not bring the file")
	}
}

func TestPicturesToAnnotateByHandAreToldApartByTheirFiles(t *testing.T) {
	s := open(t, t.TempDir())
	byHand := func(name, file string) store.Incoming {
		f := drawn(name, file, 2)
		f.Source = fit.Source{ByHand: true, Placing: geom.Scaling(1)}
		return f
	}
	pictures := []store.Incoming{byHand("a", "one"), byHand("a", "two"), byHand("b", "three")}

	for _, want := range []store.Effect{store.Added, store.Unchanged} {
		for i, r := range must(s.Import("set", pictures, "ann", noon)) {
			if r.Effect != want || r.SameAs != "" || keptFile(s, r.Name) != string(pictures[i].Original) {
				t.Errorf("picture %d: %+v, want it %s", i, r, want)
			}
		}
		correct(t, s, "a", 7)
	}

	review(t, s, "b", store.Accepted)
	usable, leftOut, err := s.Figures("set")
	if err != nil || len(usable) != 1 || usable[0].Name != "b" || leftOut != 2 || !must(s.Entries("set"))[0].ByHand() {
		t.Errorf("usable are %+v, with %d left out, %v", usable, leftOut, err)
	}
}

func TestAFileIsErasedWithTheLastFigureThatNeedsIt(t *testing.T) {
	s := open(t, t.TempDir())
	must(s.Import("set", []store.Incoming{drawn("a", "a sheet", 2), drawn("b", "a sheet", 4)}, "ann", noon))
	source := must(s.Current("set", "a")).Source

	for _, step := range []struct{ erased, left string }{{"set/a", "a sheet"}, {"set/b", ""}} {
		check(t, s.Remove(noon, store.Thing{Kind: store.FigureKind, ID: step.erased}))
		if string(must(s.Original(source))) != "a sheet" {
			t.Errorf("the file went with %s into the trash", step.erased)
		}

		must(s.EmptyTrash(nil))
		if left := string(must(s.Original(source))); left != step.left {
			t.Errorf("without %s, the workspace keeps %q", step.erased, left)
		}
	}
}

func TestAVerdictStandsIfItsFileIsOnlyReadDifferently(t *testing.T) {
	s := open(t, t.TempDir())
	must(s.Import("set", []store.Incoming{square("a", "/a", 2), square("b", "/b", 2)}, "ann", noon))
	accepted := must(s.Current("set", "a"))
	accepted.Status = store.Accepted
	accepted.Action = "accepted"
	accepted.Automatic = true
	check(t, s.Revise(accepted))

	for _, c := range []struct {
		name, file string
		x          float64
		want       store.Effect
	}{
		{"a", "the file", 2.001, store.Unchanged},
		{"a", "the file", 2.001, store.Unchanged},
		{"b", "one that nobody has reviewed", 2.001, store.Updated},
		{"a", "the file, edited", 2.002, store.Updated},
	} {
		r := must(s.Import("set", []store.Incoming{drawn(c.name, c.file, c.x)}, "ann", noon))[0]
		if r.Effect != c.want || keptFile(s, c.name) != c.file {
			t.Errorf("%+v gives %+v", c, r)
		}
	}
}
