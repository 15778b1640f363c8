package files_test

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tangram-workbench/app/internal/files"
)

type tree = map[string]string

func plant(t *testing.T, dir string, all tree) {
	t.Helper()
	for name, text := range all {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func wantTree(t *testing.T, dir string, want tree) {
	t.Helper()
	got := tree{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() {
			got[name] = files.Text(filepath.Join(dir, name))
		}
		return err
	})
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func export(dir string, earlier files.Earlier, all tree) error {
	return files.Output{Path: dir}.WriteFolder(earlier, func(folder *files.Folder) error {
		for name, text := range all {
			if err := folder.Write(name, []byte(text)); err != nil {
				return err
			}
		}
		return nil
	})
}

func saveText(path, text string) error {
	return files.Output{Path: path}.WriteFile(nil, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

func TestAKilledExportIsClearedUpByTheNext(t *testing.T) {
	const digestOfABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	dir := filepath.Join(t.TempDir(), "run[12]")
	plant(t, dir, tree{
		".export-ABCDEFGHIJKLMNOPQRSTUVWXYZ/b": "half",
		".tangram-saved":                       digestOfABC + "  a\n",
		"a":                                    "abc",
	})

	if err := export(dir, files.Earlier{}, tree{"a": "new", "b": "new"}); err != nil {
		t.Fatal(err)
	}
	wantTree(t, dir, tree{"a": "new", "b": "new"})
}

func TestAnExportSparesOneThatIsUnderWay(t *testing.T) {
	dir := t.TempDir()
	err := files.Output{Path: dir}.WriteFolder(files.Earlier{}, func(folder *files.Folder) error {
		if err := folder.Write("a", []byte("first")); err != nil {
			return err
		}
		return export(dir, files.Earlier{}, tree{"b": "second"})
	})
	if err != nil {
		t.Fatal(err)
	}
	wantTree(t, dir, tree{"a": "first", "b": "second"})
}

func TestAFailedExportLeavesNoFolder(t *testing.T) {
	dir := t.TempDir()
	out := files.Output{Path: filepath.Join(dir, "new", "out")}

	err := out.WriteFolder(files.Earlier{}, func(*files.Folder) error { return io.ErrShortWrite })

	if left, _ := os.ReadDir(dir); !errors.Is(err, io.ErrShortWrite) || len(left) > 0 {
		t.Errorf("got %v, and the folder holds %v", err, left)
	}
}

func TestStaleNamesStayInTheirFolder(t *testing.T) {
	dir := t.TempDir()
	plant(t, dir, tree{"outside": "x", "out/old": "x", "out/workspace.db": "x"})
	earlier := files.Earlier{
		IsOurs: func(string, string) bool { return true },
		Stale:  []string{"../outside", "old", "workspace.db", "absent"},
	}

	if err := export(filepath.Join(dir, "out"), earlier, nil); err != nil {
		t.Fatal(err)
	}
	wantTree(t, dir, tree{"outside": "x", "out/workspace.db": "x"})
}

func TestANameMustNotPromiseAnotherFormat(t *testing.T) {
	const gzipped = "\x1f\x8b\x08"
	dir := t.TempDir()
	for name, text := range (tree{"deck.pdf": gzipped, "run.JSON": gzipped, "a.jpg": "\x89PNG", "a.xlsx": "id,iou"}) {
		if err := saveText(filepath.Join(dir, name), text); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}

	fitting := tree{"deck.tangram": gzipped, "deck": gzipped, "a.pdf": "%PDF-1.7", "a.csv": "id,iou"}
	for name, text := range fitting {
		if err := saveText(filepath.Join(dir, name), text); err != nil {
			t.Error(err)
		}
	}
	wantTree(t, dir, fitting)
}

func TestACellHasNoControlCharacters(t *testing.T) {
	for text, want := range (tree{
		"a\x1b[2J":       `a\u001b[2J`,
		"\x00\u009b\xff": "\\u0000\\u009b\ufffd",
		"a\r\nb\tc\rd":   "a\r\nb\tc\\u000dd",
	}) {
		if got := files.Cell(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func FuzzIsOurPicture(f *testing.F) {
	for _, seed := range []string{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "GIF89a\x90\x01\x90\x01", "%PDF-1.7\n", "<svg"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		dir := t.TempDir()
		plant(t, dir, tree{"a": content})
		if len(content) < 30 && files.IsOurPicture(filepath.Join(dir, "a")) {
			t.Errorf("%q is too short to be ours", content)
		}
	})
}
