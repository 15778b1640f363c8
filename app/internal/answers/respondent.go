// Package answers says who can answer an item, under what setting and by what method, and how an answer is recorded.
// Its subpackages are the ways in which answers arrive. Judging stored answers is left to package results.
package answers

import (
	"slices"

	"tangram-workbench/core/model"
	"tangram-workbench/core/store"
)

// Respondent names whoever gave an answer, as "provider:name". It is stored and exported in that form.
type Respondent string

// Respondents that are no model or baseline have one of these in place of a provider.
const (
	person   model.Provider = "person"
	pasted   model.Provider = "pasted"
	imported model.Provider = "imported"
	outside  model.Provider = "agent"
)

// The baselines that show what can be had without the image.
const (
	// Centre puts every piece in the middle of the canvas.
	Centre Respondent = "baseline:centre"
	// Constant gives the one answer that does best on the items that it is asked.
	Constant Respondent = "baseline:constant"
	// Blind works from the numbers in the prompt.
	Blind Respondent = "baseline:blind"
)

// Role says what sort of respondent one is. Bundles store its number.
type Role int

// The roles.
const (
	RolePerson Role = iota
	RoleModel
	RoleBaseline
	// RoleOutside is an agent that this program did not run, and that may have had any other tools.
	RoleOutside
)

// Roles returns the roles in the order of a table's rows.
func Roles() []Role { return []Role{RolePerson, RoleModel, RoleOutside, RoleBaseline} }

// String names the role in exports.
func (r Role) String() string {
	switch r {
	case RolePerson:
		return "person"
	case RoleBaseline:
		return "baseline"
	case RoleOutside:
		return "outside agent"
	}
	return "model"
}

// Person returns the respondent for a person, by their name or their id in a study.
func Person(name string) Respondent { return named(person, name) }

// Pasted returns the respondent for a model whose replies the user brings from a chat page.
func Pasted(name string) Respondent { return named(pasted, name) }

// Imported returns the respondent for a file of predictions that were made elsewhere.
func Imported(name string) Respondent { return named(imported, name) }

// Outside returns the respondent for an agent that plays through the MCP server. It is a kind of its own, since it may
// have had any other tools.
func Outside(name string) Respondent { return named(outside, name) }

func named(p model.Provider, name string) Respondent { return Respondent(string(p) + ":" + name) }

// By returns who gave a stored answer.
func By(a store.Answer) Respondent { return Respondent(a.Respondent) }

func (r Respondent) String() string { return string(r) }

// Provider returns the part before the colon.
func (r Respondent) Provider() model.Provider {
	provider, _ := model.Split(string(r))
	return provider
}

// Role returns what the respondent is. Pasted and imported replies are a model's.
func (r Respondent) Role() Role {
	switch r.Provider() {
	case person:
		return RolePerson
	case model.Baseline:
		return RoleBaseline
	case outside:
		return RoleOutside
	}
	return RoleModel
}

// IsPerson reports whether the respondent is a person.
func (r Respondent) IsPerson() bool { return r.Role() == RolePerson }

// IsBaseline reports whether the respondent is a fixed rule.
func (r Respondent) IsBaseline() bool { return r.Role() == RoleBaseline }

// IsImported reports whether the respondent is a file of predictions.
func (r Respondent) IsImported() bool { return r.Provider() == imported }

// IsOutside reports whether the respondent is an agent that played through the MCP server.
func (r Respondent) IsOutside() bool { return r.Provider() == outside }

// IsRemote reports whether the respondent is a model that this program calls, so that its replies have a cost.
func (r Respondent) IsRemote() bool { return slices.Contains(model.Providers(), r.Provider()) }
