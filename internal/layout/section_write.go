package layout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
)

// title writes the document's heading, in the form that a layout gives it, and its fields.
func (w *writer) title(prefix, suffix string) {
	name := w.doc.Title.Plain
	for _, label := range []string{"EARS Requirements Specification:", "Feature Specification:", "Requirements Document:"} {
		name = strings.TrimSpace(strings.TrimPrefix(name, label))
	}
	words := strings.Fields(name)
	subject := slices.DeleteFunc(slices.Clone(words), namesDocument)
	switch {
	case w.layout == spec.OpenSpec && hasWord(name, "requirements", "purpose"):
		w.heading(1, name+suffix) // OpenSpec would take the title for the section
	case len(subject) == 0:
		w.heading(1, cmp.Or(strings.TrimSuffix(prefix, ": "), name, strings.TrimSpace(suffix), "Requirements"))
	case len(subject) < len(words):
		w.heading(1, prefix+name)
	default:
		w.heading(1, prefix+name+suffix)
	}
	w.block(attributeFields(w.doc.Attributes)...)
}

// namesDocument reports a word of a title that says what kind of document it is, and not what it is about.
func namesDocument(word string) bool {
	return slices.Contains([]string{"requirements", "specification", "spec", "specs", "document"}, strings.ToLower(word))
}

// take returns the prose of the first unwritten section that has any and is of a kind, or has one of the names.
func (w *writer) take(kind spec.SectionKind, names ...string) string {
	for i := range w.doc.Sections {
		section := &w.doc.Sections[i]
		matches := section.Kind == kind || slices.Contains(names, strings.ToLower(strings.TrimLeft(section.Title.Plain, "0123456789. ")))
		if matches && !w.used[section] && strings.TrimSpace(section.Body) != "" {
			w.use(section)
			return escape.TerminalLines(section.Body)
		}
	}
	return ""
}

func (w *writer) use(section *spec.Section) {
	if w.used == nil {
		w.used = map[*spec.Section]bool{}
	}
	w.used[section] = true
}

// introduction returns the prose that says what the document is about.
func (w *writer) introduction() string {
	return w.take(spec.ContextSection, "introduction", "purpose", "overview", "summary", "background")
}

// section writes a heading and its Markdown, if there is any.
func (w *writer) section(title, body string) {
	if strings.TrimSpace(body) != "" {
		w.heading(2, title)
		w.block(body)
	}
}

// glossary writes the document's Glossary section, or else its terms.
func (w *writer) glossary() {
	body := w.take(spec.GlossarySection)
	if w.doc.Section(spec.GlossarySection) == nil {
		for _, term := range w.doc.Glossary {
			body += "- **" + escape.Markdown(term.Name.Plain) + "**: " + escape.Markdown(term.Definition.Plain) + "\n"
		}
	}
	w.section("Glossary", body)
}

// dependencies returns the Dependencies section. The source's own is kept while the IDs in it still hold.
func (w *writer) dependencies() string {
	renamed, changed := map[string]string{}, false
	for _, r := range slices.Backward(w.doc.Requirements) {
		renamed[r.ID.Plain] = cmp.Or(w.ids[r], r.Name())
	}
	var lines []string
	for _, link := range w.doc.Links {
		from, to := cmp.Or(renamed[link.From.Plain], link.From.Plain), cmp.Or(renamed[link.To.Plain], link.To.Plain)
		if link.Depends && !link.From.Empty() {
			lines = append(lines, "- "+escape.Markdown(from+" depends on "+to))
			changed = changed || from != link.From.Plain || to != link.To.Plain
		}
	}
	body := w.take(spec.DependenciesSection)
	if body == "" || changed {
		return strings.Join(slices.Compact(lines), "\n")
	}
	return body
}

// closing writes every section that has not been written yet.
func (w *writer) closing() {
	for i := range w.doc.Sections {
		switch section := &w.doc.Sections[i]; {
		case w.used[section]:
		case w.layout == spec.SpecKit && w.holdsSupporting(section), w.layout == spec.Table && w.isOwnProse(section):
			w.heading(section.Level, section.Title.Plain)
			w.block(escape.TerminalLines(section.Body))
		default:
			w.section(w.carriedTitle(section), escape.TerminalLines(section.Body))
		}
	}
}

// isOwnProse reports a section with no requirement in it, of a file that is written in the layout that it had.
func (w *writer) isOwnProse(section *spec.Section) bool {
	return w.doc.Layout == w.layout && w.doc.Markdown && section.Level > 1 && w.carriedTitle(section) == section.Title.Plain &&
		(section.Kind == "" || section.Body != "") && !slices.ContainsFunc(w.doc.Requirements, func(r *spec.Requirement) bool {
		return section.Span.Start <= r.Span.Start && r.Span.Start < section.Span.End
	})
}

// holdsSupporting reports a section, other than the title's, with a user story or a success criterion.
func (w *writer) holdsSupporting(section *spec.Section) bool {
	return section.Level > 1 && slices.ContainsFunc(w.doc.Supporting, func(r *spec.Requirement) bool {
		return r.Role != spec.Defect && section.Span.Start <= r.Span.Start && r.Span.Start < section.Span.End
	})
}

// carriedTitle returns a section's heading, changed where it would be taken for something else in its new place.
func (w *writer) carriedTitle(section *spec.Section) string {
	switch title := section.Title.Plain; {
	case section.Level == 1 && title == w.doc.Title.Plain:
		return "Preamble"
	case strings.HasPrefix(title, specKitScenarios) && w.layout != spec.SpecKit:
		return "User Scenarios"
	case spec.LeadingID(title) > 0:
		return "About " + title
	}
	return section.Title.Plain
}

// stories writes the user stories, for a layout that has no groups.
func (w *writer) stories() {
	var lines []string
	for _, group := range groupBy(w.doc.Requirements, func(r *spec.Requirement) *spec.Group { return r.Group }) {
		if group.key == nil || group.key.Story.Empty() {
			continue
		}
		line := "- " + escape.Markdown(labelled(group.key.Title.Plain, group.key.Story.Plain))
		var ids []string
		for _, r := range group.requirements {
			if w.ids[r] != "" {
				ids = append(ids, escape.Markdown(w.ids[r]))
			}
		}
		if len(ids) > 0 {
			line += " (" + strings.Join(ids, ", ") + ")"
		}
		lines = append(lines, line)
	}
	w.section("User Stories", strings.Join(lines, "\n"))
}
