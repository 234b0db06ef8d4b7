package layout

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func (w *writer) kiro() {
	w.title("Requirements Document: ", "")
	w.section("Introduction", cmp.Or(w.introduction(), syntax.Clarify("what is the system, and who uses it?")))
	w.glossary()
	w.heading(2, "Requirements")
	for _, group := range kiroGroups(w.doc.Requirements) {
		w.block(defaultStyle().kiroBlock(group))
	}
	w.section("Dependencies", w.dependencies())
	w.closing()
}

// kiroGroup is one "Requirement N".
type kiroGroup struct {
	number       int
	title, story string
	requirements []*spec.Requirement
}

// kiroGroups keeps the groups that there are. Other requirements are grouped by their title, or else their area.
func kiroGroups(requirements []*spec.Requirement) []kiroGroup {
	type key struct {
		group *spec.Group
		title string
	}
	var groups []kiroGroup
	last := 0
	for _, b := range groupBy(requirements, func(r *spec.Requirement) key {
		if r.Group != nil {
			return key{r.Group, r.Group.Title.Plain}
		}
		return key{nil, cmp.Or(r.Title.Plain, r.Area)}
	}) {
		group := kiroGroup{number: last + 1, title: b.key.title, requirements: b.requirements}
		if b.key.group != nil {
			own, _ := strconv.ParseInt(b.key.group.ID.Plain, 10, 32)
			group.number, group.story = max(group.number, int(own)), b.key.group.Story.Plain
		}
		groups, last = append(groups, group), group.number
	}
	return groups
}

func (s style) kiroBlock(group kiroGroup) string {
	var p page
	p.heading(s.level, labelled(fmt.Sprintf("Requirement %d", group.number), group.title))
	p.block(field("User Story", cmp.Or(group.story, syntax.Clarify("who wants this, and why?"))))
	p.heading(s.level+1, "Acceptance Criteria")
	var items []string
	for i, r := range group.requirements {
		items = append(items, fmt.Sprintf("%d. %s", i+1, escape.Markdown(statementText(r))))
	}
	p.block(items...)
	return p.String()
}
