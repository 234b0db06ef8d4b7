package structure

import (
	"fmt"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

const dependencies = requirement + lockID + lock + "\n## Dependencies\n\n"

func unknownReference() *lint.Rule {
	return structured(&lint.Rule{
		Name: "unknown-reference", Category: diag.Traceability,
		Summary: "All references name a requirement that exists",
		Rationale: "A reference to nothing is a slip, or the trace of a requirement that was deleted or renumbered. " +
			"Only IDs of the file's own kinds count, so ISO-9001 is no reference. They are looked up in the file's whole set.",
		Bad: dependencies + "- FR-2 depends on FR-10\n", Good: dependencies + "- FR-2 depends on FR-1\n",
		Set: func(passes []*lint.Pass) {
			var known *targets
			for _, p := range passes {
				if len(p.Doc.Links) == 0 {
					p.Skip()
					continue
				}
				if known == nil {
					known = targetsOf(passes)
				}
				checkReferences(p, known)
			}
		},
	}, diag.Error, diag.Warning)
}

func checkReferences(p *lint.Pass, known *targets) {
	reported := map[source.Span]bool{} // in "FR-9 depends on FR-1 and FR-2", two links share FR-9
	for _, link := range p.Doc.Links {
		for _, id := range [...]source.Text{link.From, link.To} {
			if id.Empty() || known.has(keyOf(p.Doc, id.Plain)) || reported[id.Whole()] {
				continue
			}
			reported[id.Whole()] = true
			help := "correct the ID, or remove the reference"
			if nearest := known.nearest(id.Plain); nearest != "" {
				help = fmt.Sprintf("did you mean %s?", nearest)
			}
			finding := diag.Finding{
				Span: id.Whole(), Message: "there is no requirement " + id.Plain, Help: help, Point: p.Point(p.PointOfFile() + id.Plain),
			}
			if p.Doc.Layout == spec.OpenSpec && !link.Depends { // such IDs are those of tickets or decisions
				finding.Severity = diag.Info
			}
			p.Report(finding)
		}
	}
}

// targets are the IDs that a reference in a set may name.
type targets struct {
	passes []*lint.Pass
	keys   map[idKey]bool
	ids    []string
	// widened says that keys also holds the rarer targets, which are gathered at the first miss.
	widened     bool
	suggestions map[string]string
}

func targetsOf(passes []*lint.Pass) *targets {
	size := countRequirements(passes)
	t := &targets{passes: passes, keys: make(map[idKey]bool, size), ids: make([]string, 0, size), suggestions: map[string]string{}}
	for _, p := range passes {
		for _, r := range p.Doc.Requirements {
			if hasID(r) {
				t.keys[keyOf(p.Doc, r.ID.Plain)], t.ids = true, append(t.ids, r.ID.Plain)
			}
		}
	}
	return t
}

func (t *targets) has(key idKey) bool {
	if !t.keys[key] && !t.widened {
		t.widened = true
		for _, p := range t.passes {
			t.widen(p)
		}
	}
	return t.keys[key]
}

// widen adds criteria, groups, the parents of dotted IDs, and the IDs that requirements with a faulty one were meant to have.
func (t *targets) widen(p *lint.Pass) {
	add := func(id string) { t.keys[keyOf(p.Doc, id)] = true }
	for _, group := range p.Doc.Groups {
		add(group.ID.Plain)
	}
	for _, r := range p.Doc.Requirements {
		if dot := strings.LastIndexByte(r.ID.Plain, '.'); dot > 0 {
			add(r.ID.Plain[:dot])
		}
		for i := range r.Criteria {
			add(r.Criteria[i].ID.Plain)
		}
	}
	for _, section := range p.Doc.Sections {
		if spec.FieldOf(section.Title.Plain) != spec.CriteriaField {
			continue
		}
		// Criteria that are listed apart from their requirements.
		for line := range strings.Lines(p.Doc.File.Slice(section.Span)) {
			line = strings.TrimLeft(line, "-*#|[x] \t")
			if id := line[:spec.LeadingID(line)]; strings.HasPrefix(id, "AC") {
				add(id)
			}
		}
	}
	if !p.Profile.Strict { // a requirement that was not read as one, such as "IPR3: The door should lock", is there all the same
		for line := range strings.Lines(p.Doc.File.Text) {
			line = strings.TrimLeft(line, "-*#| \t")
			if end := spec.LeadingID(line); end > 0 && strings.HasPrefix(strings.TrimLeft(line[end:], "*"), ":") {
				add(line[:end])
			}
		}
	}
	if p.Profile.Structured {
		for r := range unsound(p) {
			add(exampleID(r))
			add(impliedID(r))
		}
	}
}

// nearest returns the ID that was most likely meant. Each search reads every ID, so their number is limited.
func (t *targets) nearest(id string) string {
	const mostSearches = 50
	nearest, searched := t.suggestions[id]
	if !searched && len(t.suggestions) < mostSearches {
		nearest = diag.Nearest(id, t.ids)
		t.suggestions[id] = nearest
	}
	return nearest
}

func isDependency(link spec.Link) bool { return link.Depends && !link.From.Empty() }
