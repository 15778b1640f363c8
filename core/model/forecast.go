package model

import (
	"bytes"
	"image"
	_ "image/jpeg" // for the size of a question's image
	_ "image/png"
	"math"
	"regexp"
	"strings"

	"tangram-workbench/core/tangram"
)

// bytesPerToken is a rough figure for prompts, which hold many numbers.
const bytesPerToken = 3

// Forecast is what a request may take, in tokens.
type Forecast struct {
	// Input is a guess, and MostInput a high one.
	Input, MostInput int
	// Thinking and MostThinking span what the model is likely to think.
	Thinking, MostThinking int
	// OutputLimit is the limit that is sent, which covers thinking too. It is 0 if none is.
	OutputLimit int
}

// Foresee guesses what a request will take, to the model of this name with these settings. It contacts no server.
func (e Extras) Foresee(name string, r Request) Forecast {
	provider, own := Split(name)
	f := Forecast{OutputLimit: r.MaxTokens}
	if provider == Anthropic {
		f.OutputLimit = anthropicLimit(own, r)
	}

	f.Input = (len(e.System) + textBytes(r)) / bytesPerToken
	if len(r.Tools) > 0 {
		const toolRules = 350 // a service adds its own words on how to call them
		f.Input += toolRules
	}
	for _, turn := range r.Turns {
		f.Input += turn.Reply.ThinkingTokens
	}
	f.MostInput = 2 * f.Input // digits may be a token each

	lowerName := strings.ToLower(name)
	for _, part := range r.allParts() {
		if part.Image != nil {
			likely, most := imageTokens(lowerName, e.ImageDetail, sizeOf(part.Image))
			f.Input += likely
			f.MostInput += most
		}
	}

	if e.takesOnlyLevels(provider.service()) {
		r.Reasoning = r.Reasoning.level()
	}
	f.Thinking, f.MostThinking = thinkingTokens(lowerName, r.Reasoning)
	if f.OutputLimit > 0 {
		f.Thinking = min(f.Thinking, f.OutputLimit)
		f.MostThinking = min(f.MostThinking, f.OutputLimit)
	}
	return f
}

// textBytes counts the words of a request's messages and tools.
func textBytes(r Request) int {
	n := 0
	for _, part := range r.allParts() {
		n += len(part.Text)
	}
	for _, tool := range r.Tools {
		n += len(tool.Name) + len(tool.Description) + len(tool.Parameters)
	}

	for _, turn := range r.Turns {
		n += len(turn.Reply.Text)
		for _, call := range turn.answeredCalls(0) {
			n += len(call.name) + len(call.arguments) + len(call.result.Text)
		}
	}
	return n
}

// sizeOf returns an image's size in pixels, or the usual size if it cannot be read.
func sizeOf(data []byte) image.Point {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return image.Pt(tangram.ImageSide, tangram.ImageSide)
	}
	return image.Pt(config.Width, config.Height)
}

// squaresIn counts the squares with this side that it takes to cover an image.
func squaresIn(size image.Point, side int) int {
	return ((size.X + side - 1) / side) * ((size.Y + side - 1) / side)
}

var gptWithTiles = regexp.MustCompile(`gpt-4o|gpt-4\.1($|-20)|gpt-4-turbo|[:/]o[13]\b`)

// imageTokens goes by the model's name, whichever service it is reached through.
func imageTokens(name, detail string, size image.Point) (likely, most int) {
	switch {
	case strings.Contains(name, "gemini"):
		return geminiImageTokens(name, detail, size)
	case strings.Contains(name, "claude") || strings.HasPrefix(name, "anthropic:"):
		const patch, olderMost, newerMost = 28, 1600, 4800 // a larger image is scaled down
		return min(squaresIn(size, patch), olderMost), min(squaresIn(size, patch)*5/4, newerMost)
	case strings.Contains(name, "gpt-4o-mini"):
		likely = 2833 + 5667*openAITiles(detail, size)
		return likely, likely
	case gptWithTiles.MatchString(name):
		likely = 85 + 170*openAITiles(detail, size)
		return likely, likely
	case strings.Contains(name, "gpt-") || strings.HasPrefix(name, "openai:"):
		patches := squaresIn(size, 32) // each model has a factor of its own, from 1.2 to 2.46
		return min(patches, 1536) * 6 / 5, patches * 5 / 2
	}

	const tiledImage = 1600 // some open models cut up even a small image
	likely = squaresIn(size, 28)
	return likely, max(2*likely, tiledImage)
}

func geminiImageTokens(name, detail string, size image.Point) (likely, most int) {
	if !geminiWithBudget.MatchString(name) {
		likely = gemini3ImageTokens(detail)
		return likely, likely
	}

	const perTile, largestWhole = 258, 384
	if max(size.X, size.Y) <= largestWhole {
		return perTile, perTile
	}
	crop := min(max(min(size.X, size.Y)*2/3, 256), 768)
	return perTile * squaresIn(size, 768), perTile * (squaresIn(size, crop) + 1)
}

// gemini3ImageTokens are the same for an image of any size.
func gemini3ImageTokens(detail string) int {
	switch detail {
	case "low":
		return 280
	case "medium":
		return 560
	}
	return 1120
}

// openAITiles counts squares of 512 pixels, once the image fits in 2,048 and its shorter side in 768.
func openAITiles(detail string, size image.Point) int {
	if detail == "low" {
		return 0
	}

	width, height := float64(size.X), float64(size.Y)
	scale := min(1, 2048/max(width, height), 768/min(width, height))
	return squaresIn(image.Pt(int(math.Round(width*scale)), int(math.Round(height*scale))), 512)
}

var (
	thinksUnasked = regexp.MustCompile(`gemini-(2\.5|[3-9])|gpt-[5-9]|[:/]o[1-9]\b|claude-[a-z]+-[5-9]|grok-[4-9]|` +
		`think|reason|qwen3|qvq|-r1\b|glm-4\.[1-9]|kimi-k[2-9]|magistral`)
	neverThinksUnasked = regexp.MustCompile(`gpt-4|gemini-(1\.|2\.0)|claude-(3|[a-z]+-4)|instruct|llava|smolvlm|gemma-?3`)
)

// thinkingTokens gives rough figures. A level bounds nothing, and a model that is not known may think or not.
func thinkingTokens(name string, r Reasoning) (likely, most int) {
	switch {
	case r == NoReasoning:
		return 0, 0
	case r.budget() > 0:
		return r.budget() / 4, r.budget()
	case r.thinks():
		return r.tokens() / 4, 2 * r.tokens()
	case neverThinksUnasked.MatchString(name) && !strings.Contains(name, "think"):
		return 0, 0
	case thinksUnasked.MatchString(name):
		return mediumTokens / 4, 2 * mediumTokens
	}
	return 0, mediumTokens
}
