package layout

import (
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
)

const specKitScenarios = "User Scenarios & Testing"

func (w *writer) specKit() {
	w.title("Feature Specification: ", "")
	w.section("Overview", w.introduction())
	w.stories()
	w.section(specKitScenarios, w.acceptanceScenarios())
	w.heading(2, "Requirements")
	functional, other := byKind(w.doc.Requirements)
	w.specKitSection(spec.FunctionalSection, functional)
	w.specKitSection(spec.NonFunctionalSection, other)
	w.section("Dependencies", w.dependencies())
	w.glossary()
	w.closing()
}

// acceptanceScenarios lists the criteria, each with its requirement's ID, because Spec Kit keeps the two apart.
func (w *writer) acceptanceScenarios() string {
	var items []string
	for _, r := range w.doc.Requirements {
		for _, criterion := range r.Criteria {
			items = append(items, fmt.Sprintf("- %s (%s)", escape.Markdown(criterionText(criterion)), w.ids[r]))
		}
	}
	if len(items) == 0 {
		return ""
	}
	return "**Acceptance Scenarios**:\n\n" + strings.Join(items, "\n")
}

func (w *writer) specKitSection(kind spec.SectionKind, requirements []*spec.Requirement) {
	if len(requirements) == 0 {
		return
	}
	w.heading(3, string(kind))
	w.block(w.take(kind))
	groups := groupBy(requirements, (*spec.Requirement).Feature)
	for i, group := range groups {
		if group.key != "" {
			w.heading(4, group.key)
		} else if i > 0 {
			w.heading(4, "General")
		}
		var lines []string
		for _, r := range group.requirements {
			lines = append(lines, specKitItem(w.ids[r], r))
		}
		w.block(lines...)
	}
}

func specKitItem(id string, r *spec.Requirement) string {
	return "- **" + id + "**: " + escape.Markdown(statementText(r))
}
