// Package lint says what a rule is, and runs rules over documents.
package lint

import (
	"regexp"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/spec"
)

// Rule is one check. The same value feeds explain, the rule reference, SARIF and hover text.
type Rule struct {
	Name     string
	Category diag.Category
	// Severity holds in the canonical profile, and in the others unless SeverityIn is set.
	Severity diag.Severity
	// SeverityIn returns the severity in a profile; diag.Off means that the rule does not apply there.
	SeverityIn func(profile.Profile) diag.Severity
	// Habits are what the rule reports once for a file, outside the strict profiles.
	Habits []Habit
	// YieldsTo names a rule whose finding about the same two requirements already tells this one's fault.
	YieldsTo string
	// Preset names the preset that switches the rule on. It is empty for a default rule.
	Preset string
	// Guide lists the rule numbers of the INCOSE Guide to Writing Requirements that it covers.
	Guide string

	// Summary says what holds when the rule passes: "All requirements have unique IDs".
	Summary string
	// Rationale says why that matters, in a short paragraph.
	Rationale string
	// Bad breaks the rule and Good mends it. Both run as tests, read in ExampleLayout; the default is plain.
	Bad, Good     string
	ExampleLayout spec.Layout
	// ExamplePath and ExampleBase give the examples a place in a tool's project, and the main specification or tasks there.
	ExamplePath, ExampleBase string

	// A rule has one of these checks: for each sentence with a modal, for each requirement,
	// for each document, or for a whole set of documents.
	Sentence    func(*Pass, Sentence)
	Requirement func(*Pass, *spec.Requirement)
	Document    func(*Pass)
	// Supporting has Requirement judge stories and success criteria too.
	Supporting bool
	// Set gets a Pass for each document of the set in which the rule is on.
	Set func([]*Pass)
	// Project compares several sets with each other.
	Project *Comparison
}

// The presets.
const (
	// Incose adds the pedantic wording rules.
	Incose = "incose"
	// Coverage adds the search for missing fault handling.
	Coverage = "coverage"
)

// Presets lists the presets.
func Presets() []string { return []string{Incose, Coverage} }

// OffTemplate is the SeverityIn of rules about the arrangement of a sentence.
func OffTemplate(p profile.Profile) diag.Severity { return p.OffTemplate }

// Style is the SeverityIn of rules about style.
func Style(p profile.Profile) diag.Severity { return p.Style }

// Settings are a team's choices for one file. The zero value holds the defaults.
type Settings struct {
	// Profile overrides the profile of the document's layout.
	Profile spec.Layout
	Presets []string
	// Severities override those of the rules and profiles, by rule name.
	Severities map[string]diag.Severity
	// Systems are the accepted names of systems.
	Systems []string
	// IDPattern replaces the FR-n and NFR-n scheme; it is nil by default.
	IDPattern *regexp.Regexp
	// RequiredSections replace the canonical layout's list when not nil.
	RequiredSections []string
	// AllowedTerms are never reported as vague, undefined or an implementation detail.
	AllowedTerms []string
	// ForbiddenTerms maps each banned term to the one to use instead, or to "".
	ForbiddenTerms map[string]string
	// Synonyms, Opposites and ExclusiveStates extend the consistency check's vocabulary.
	Synonyms, Opposites, ExclusiveStates [][]string
	// CountsSuggestions is set by a run whose report shows only the number of its Info findings.
	CountsSuggestions bool
}

// ProfileFor returns the profile that a document is held to.
func (s *Settings) ProfileFor(doc *spec.Document) profile.Profile {
	if s.Profile != "" {
		return profile.For(s.Profile)
	}
	return profile.For(doc.Layout)
}
