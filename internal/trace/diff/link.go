package diff

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// link is something that a requirement points to: an ID, or an address.
type link struct{ kind, target string }

// linker compares links by the requirement that they lead to, so that one that follows a renumbering is unchanged.
type linker struct {
	successors map[*trace.Item]*trace.Item
	// before and after have the requirements of each version by their IDs.
	before, after map[cite.ID][]*trace.Item
	stated        map[*trace.Spec]map[cite.ID][]link
}

func newLinker(olds, news []*trace.Item, successors map[*trace.Item]*trace.Item) *linker {
	byID := func(items []*trace.Item) map[cite.ID][]*trace.Item {
		found := map[cite.ID][]*trace.Item{}
		for _, item := range items {
			found[item.ID] = append(found[item.ID], item)
		}
		return found
	}
	return &linker{successors, byID(olds), byID(news), map[*trace.Spec]map[cite.ID][]link{}}
}

func (l *linker) details(old, next *trace.Item) []Detail {
	gained := l.linksOf(next)
	lost := slices.DeleteFunc(l.linksOf(old), func(was link) bool {
		i := slices.IndexFunc(gained, func(is link) bool { return was.kind == is.kind && l.sameTarget(old, next, was.target, is.target) })
		if i >= 0 {
			gained = slices.Delete(gained, i, i+1)
		}
		return i >= 0
	})
	var details []Detail
	for _, changed := range slices.Concat(lost, gained) {
		if !slices.ContainsFunc(details, func(d Detail) bool { return d.Part == changed.kind }) {
			details = append(details, Detail{Part: changed.kind, Old: targets(lost, changed.kind),
				New: targets(gained, changed.kind), Meaning: true})
		}
	}
	return details
}

func targets(links []link, kind string) string {
	var found []string
	for _, l := range links {
		if l.kind == kind {
			found = append(found, l.target)
		}
	}
	return strings.Join(found, ", ")
}

func (l *linker) sameTarget(old, next *trace.Item, was, is string) bool {
	before, after := resolve(old.Spec, was, l.before), resolve(next.Spec, is, l.after)
	if l.successors[before] != nil {
		return l.successors[before] == after
	}
	return spec.IDKey(was) == spec.IDKey(is)
}

// resolve returns the requirement that an ID means in a specification, or nil.
func resolve(s *trace.Spec, written string, all map[cite.ID][]*trace.Item) *trace.Item {
	id := cite.Parse(written)
	for _, found := range [...][]*trace.Item{s.Find(id), all[id]} {
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

func (l *linker) linksOf(item *trace.Item) []link {
	if l.stated[item.Spec] == nil {
		l.stated[item.Spec] = statedLinks(item.Spec)
	}
	var links []link
	add := func(kind, target string) {
		if !slices.ContainsFunc(links, func(l link) bool { return l.target == target }) {
			links = append(links, link{kind, target})
		}
	}
	for _, parent := range item.Requirement.Parents {
		add("parent", parent.Plain)
	}
	for _, stated := range l.stated[item.Spec][item.ID] {
		add(stated.kind, stated.target)
	}
	// A field such as "Traces to" may name what is in another file or a tracker.
	for _, attribute := range item.Requirement.Attributes {
		for span, id := range spec.ScanIDs(attribute.Value.Plain) {
			if id.Separator != "" && id.Prefix == strings.ToUpper(id.Prefix) {
				add(strings.ToLower(attribute.Name), attribute.Value.Plain[span.Start:span.End])
			}
		}
	}
	for rest := item.Spec.File.Slice(item.Requirement.Span); strings.Contains(rest, "]("); {
		_, rest, _ = strings.Cut(rest, "](")
		if end := strings.IndexAny(rest, ") \n"); end > 0 && rest[0] != '#' {
			add("link", rest[:end])
		}
	}
	return links
}

// statedLinks returns the links of each requirement, its dependencies first. An ID in a statement or criterion is compared there.
func statedLinks(s *trace.Spec) map[cite.ID][]link {
	links := map[cite.ID][]link{}
	for _, stated := range s.Links {
		from := cite.Parse(stated.From.Plain)
		mentions := func(item *trace.Item) bool { return strings.Contains(item.Text, stated.To.Plain) }
		switch found := s.Find(from); {
		case found == nil:
		case stated.Depends:
			links[from] = slices.Insert(links[from], 0, link{"depends on", stated.To.Plain})
		case !mentions(found[0]) && !slices.ContainsFunc(found[0].Children, mentions):
			links[from] = append(links[from], link{"related", stated.To.Plain})
		}
	}
	return links
}
