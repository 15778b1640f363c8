package assets

import (
	"embed"
	"io/fs"
)

//go:embed adapters/*.py
var adapters embed.FS

// Adapters holds the Python files that go into each export of items, as NAME.py.
var Adapters, _ = fs.Sub(adapters, "adapters") // which fails only for a malformed path

// AdaptersUsage is the part of an export's card that shows how to use them. It is a template that
// takes Config, Split and TrainingSplit, which may be empty.
//
//go:embed adapters/usage.md
var AdaptersUsage string
