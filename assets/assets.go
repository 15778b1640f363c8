// Package assets embeds the icon, the built-in figures, presets and the manual.
package assets

import "embed"

// Version is the release of both programs. FyneApp.toml repeats it.
const Version = "0.2.0"

// Icon is the application's icon, as a PNG file.
//
//go:embed icon.png
var Icon []byte

// Figures holds the built-in figures, as figures/NAME.json.
//
//go:embed figures/*.json
var Figures embed.FS

// Questions holds the built-in multiple choice, as "tangram generate --questions --count 16" writes it.
//
//go:embed questions/*
var Questions embed.FS

// Protocol is a ready study that mirrors the papers' tasks.
//
//go:embed presets/study.yaml
var Protocol string

// ProtocolTranslations has each of the ready protocol's texts in every language that ships.
//
//go:embed presets/study-translations.yaml
var ProtocolTranslations []byte

// Experiments holds the presets for runs, as presets/experiments/NAME.yaml.
//
//go:embed presets/experiments/*.yaml
var Experiments embed.FS

// Sample is a recorded run of a real model, as a bundle. The manual says how it was made.
//
//go:embed sample.tangram
var Sample []byte

// Manual holds the manual's pages, as manual/NAME.md, and their pictures, as manual/pictures/NAME.png.
//
//go:embed manual
var Manual embed.FS

// Texts holds all that a participant reads, as texts/LANGUAGE.yaml.
//
//go:embed texts/*.yaml
var Texts embed.FS
