package results

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tangram-workbench/app/internal/answers"
	"tangram-workbench/app/internal/phrase"
	"tangram-workbench/core/model"
	"tangram-workbench/core/task"
)

const people model.Provider = "people"

// peopleOf returns the respondent that stands for a study's participants where names and colours are chosen.
func peopleOf(study string) answers.Respondent {
	return answers.Respondent(string(people) + ":" + study)
}

// possibleNames goes from the best name for a respondent to one that is surely its alone.
func possibleNames(who answers.Respondent, chosen string) []string {
	provider, own := model.Split(string(who))
	best := cmp.Or(chosen, defaultName(who))
	names := []string{best}
	switch {
	case provider == people:
		names = append(names, best+" in "+own)
	case who.IsRemote() && chosen == "":
		exact := lastPart(own)
		names = append(names, exact, best+" via "+provider.Label(), exact+" via "+provider.Label())
	case who.IsRemote():
		names = append(names, best+", "+lastPart(own))
	case who.Role() == answers.RoleModel:
		names = append(names, best+", "+string(provider))
	}
	names = append(names, best+" #"+answers.Digest(string(who))[:6])

	for i, name := range names {
		names[i] = withRole(name, who.Role())
	}
	return names
}

// withRole keeps a baseline or an outside agent from passing for a model, whatever it is called.
func withRole(name string, role answers.Role) string {
	mustSay := role == answers.RoleBaseline || role == answers.RoleOutside
	if !mustSay || strings.Contains(strings.ToLower(name), role.String()) {
		return name
	}
	if role == answers.RoleOutside {
		return name + ", " + role.String()
	}
	return name + " " + role.String()
}

func defaultName(who answers.Respondent) string {
	provider, own := model.Split(string(who))
	switch {
	case provider == people:
		return "People"
	case who.IsBaseline():
		return phrase.Capitalised(own)
	case who.IsRemote():
		return modelName(own)
	}
	return cmp.Or(own, string(who), "Unnamed") // the user typed it
}

// lastPart drops a model's maker, folder or host.
func lastPart(name string) string {
	name = strings.TrimRight(name, `/\`)
	return name[strings.LastIndexAny(name, `/\`)+1:]
}

var (
	fileOrDate = regexp.MustCompile(`\.gguf$|[-@]20\d\d-?\d\d-?\d\d`)
	// splitVersion finds the "4-5" of claude-sonnet-4-5.
	splitVersion = regexp.MustCompile(`-(\d)-(\d)(-|$)`)
	// inCapitals matches sizes and quantisations, such as 72b, a22b and q4_k_m.
	inCapitals = regexp.MustCompile(`^([ae]?[\d.x]+[bm]|q\d.*)$`)

	unsaidWords = []string{"instruct", "it", "latest", "hf", "gguf"}
	spellings   = strings.NewReplacer("Gpt", "GPT", "Chatgpt", "ChatGPT", "Glm", "GLM", "Llava", "LLaVA",
		"Deepseek", "DeepSeek", "Minicpm", "MiniCPM", "Internvl", "InternVL", "Smolvlm", "SmolVLM", "Vl", "VL")
	hyphens = strings.NewReplacer("GPT ", "GPT-", " VL", "-VL")
)

// modelName turns a provider's id for a model, such as qwen/qwen2.5-vl-72b-instruct, into "Qwen2.5-VL 72B".
func modelName(id string) string {
	name := fileOrDate.ReplaceAllString(lastPart(id), "")
	name = splitVersion.ReplaceAllString(name, "-$1.$2$3")

	var words []string
	for i, word := range strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-: ", r) }) {
		isSeries := len(word) == 2 && word[0] == 'o' && unicode.IsDigit(rune(word[1])) // as in o3
		switch {
		case i > 0 && slices.Contains(unsaidWords, strings.ToLower(word)):
		case inCapitals.MatchString(word):
			words = append(words, strings.ToUpper(word))
		case isSeries || word != strings.ToLower(word) || word[0] >= utf8.RuneSelf: // a Greek letter is a symbol
			words = append(words, word)
		default:
			words = append(words, spellings.Replace(phrase.Capitalised(word)))
		}
	}
	return cmp.Or(hyphens.Replace(strings.Join(words, " ")), id, "Unnamed")
}

// Title names the item for people, such as "Arrow, two pieces". Its ID tells it from the figure's other such items.
func (it *Item) Title() string {
	name := it.Figure.Title()
	if it.Task.IsQuiz() {
		return "Question " + cmp.Or(name, it.ID)
	}

	name = phrase.Capitalised(strings.NewReplacer("-", " ", "_", " ").Replace(name))
	piece := "one piece"
	if len(it.Truth) == 1 {
		piece = it.Truth[0].Kind.Label()
	}
	parts := map[task.Task]string{
		task.SingleAll:   piece,
		task.SinglePos:   "position of the " + piece,
		task.SingleAngle: "angle of the " + piece,
		task.SingleSize:  "size of the " + piece,
		task.TwoAll:      "two pieces",
		task.TwoPos:      "positions of two pieces",
		task.TwoAngle:    "angles of two pieces",
	}
	return name + ", " + cmp.Or(parts[it.Task], "whole figure")
}
