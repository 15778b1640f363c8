package inspectlog

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

func TestOnlyBareNaNsAreMended(t *testing.T) {
	const (
		written = `[NaN,-Infinity,1E5,null,"NaN \" I\\",Infinity]`
		want    = `[0  ,-0       ,1E5,null,"NaN \" I\\",0       ]`
	)
	got, err := io.ReadAll(withoutNaN(iotest.OneByteReader(strings.NewReader(written))))
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestAPartPastItsLimitIsNotReadOn(t *testing.T) {
	limit := &partLimit{Reader: iotest.OneByteReader(strings.NewReader("abc")), count: maxSampleBytes}
	if got, err := io.ReadAll(limit); len(got) != 1 || !errors.Is(explained(err), errLargePart) {
		t.Errorf("got %q, %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	const start = `{"version": 2, "eval": {"model": "a/b"}, "samples": [{"id": 1, "epoch": 1, "output": `
	f.Add(start+`{"choices": [{"message": {"content": [{"type": "text", "text": "x"}]}}]}}]}`, false)
	f.Add(start+`null}]}`, false)
	f.Add("PK\x05\x06"+strings.Repeat("\x00", 18), true)

	f.Fuzz(func(t *testing.T, content string, isArchive bool) {
		path := filepath.Join(t.TempDir(), "log.json")
		if isArchive {
			path += ".eval"
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}

		log, _ := Read[struct{}](t.Context(), path)
		for _, s := range log.Samples {
			if s.Epoch < 1 || s.Failure != nil && s.Reply.Text != "" {
				t.Errorf("got %+v", s)
			}
		}
	})
}
