package workspace

import (
	"embed"
	"hash/crc32"
	"io/fs"
	"sync"
	"time"

	"tangram-workbench/app/internal/items"
	"tangram-workbench/app/internal/items/figures"
	"tangram-workbench/app/internal/items/questions"
	"tangram-workbench/assets"
	"tangram-workbench/core/formats"
	"tangram-workbench/core/store"
	"tangram-workbench/core/tangram"
)

// builtinChecksumKey is where a workspace notes which built-in set it was last given.
const builtinChecksumKey = "built-in set"

// addBuiltinSet writes only when the set is new to the workspace, so that opening one is quick and changes nothing.
func addBuiltinSet(s *store.Store) error {
	held, err := store.State[uint32](s, builtinChecksumKey)
	if err != nil {
		return err
	}
	checksum := builtinChecksum()
	if held == checksum {
		return nil
	}

	incoming, err := builtinFigures()
	if err != nil {
		return err
	}
	if _, err := s.Import(items.Builtin, incoming, "Tangram Workbench", time.Now()); err != nil {
		return err
	}
	if err := questions.AddBuiltin(s, items.Builtin); err != nil {
		return err
	}
	return store.SetState(s, builtinChecksumKey, checksum)
}

// builtinChecksum cannot fail: the pattern is constant, and the files are embedded.
func builtinChecksum() uint32 {
	var sum uint32
	for _, embedded := range []embed.FS{assets.Figures, assets.Questions} {
		paths, _ := fs.Glob(embedded, "*/*")
		for _, path := range paths {
			data, _ := embedded.ReadFile(path)
			sum = crc32.Update(sum, crc32.IEEETable, data)
		}
	}
	return sum
}

// ShippedFigures returns the built-in figures as the program has them, whatever a workspace has made of its own.
// The caller must not change them.
var ShippedFigures = sync.OnceValues(func() ([]tangram.Figure, error) {
	incoming, err := builtinFigures()
	if err != nil {
		return nil, err
	}

	shipped := make([]tangram.Figure, len(incoming))
	for i, f := range incoming {
		shipped[i] = tangram.Figure{Set: items.Builtin, Name: f.Name, Revision: 1, Pieces: f.Pieces}
	}
	return shipped, nil
})

func builtinFigures() ([]store.Incoming, error) {
	paths, err := fs.Glob(assets.Figures, "figures/*.json")
	if err != nil {
		return nil, err
	}

	var all []store.Incoming
	for _, path := range paths {
		data, err := assets.Figures.ReadFile(path)
		if err != nil {
			return nil, err
		}
		read, err := formats.Decode(path, data)
		if err != nil {
			return nil, err
		}
		all = append(all, figures.Incoming(read, items.Builtin)...)
	}
	return all, nil
}
