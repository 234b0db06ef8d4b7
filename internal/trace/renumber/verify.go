package renumber

import (
	"fmt"
	"maps"
	"slices"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/lock"
)

// link is an item that a line cites.
type link struct {
	spec string
	id   cite.ID
}

// linksByLine returns what each line cites, under the names that rename gives; nil leaves them as they are.
func linksByLine(references []*trace.Reference, rename func(*trace.Item) string) map[int][]link {
	links := map[int][]link{}
	for _, r := range references {
		for _, item := range r.Targets {
			id := item.ID
			if rename != nil && rename(item) != item.Name {
				id = cite.Parse(rename(item))
			}
			if id != (cite.ID{}) {
				links[r.Line()] = append(links[r.Line()], link{item.Spec.Path(), id})
			}
		}
	}
	return links
}

func sameLinks(a, b []link) bool {
	set := func(links []link) map[link]bool {
		members := map[link]bool{}
		for _, l := range links {
			members[l] = true
		}
		return members
	}
	return maps.Equal(set(a), set(b))
}

// verify traces the edited project. No edit adds or removes a line, so each line must cite what it did.
func (p *planner) verify(files []*source.File, followed map[*source.File][]*trace.Reference) error {
	edited := map[*source.File][]byte{}
	for _, change := range p.plan.Files {
		edited[change.File] = change.New
	}
	after, err := p.editedSpecs(edited)
	if err != nil {
		return err
	}
	index := trace.NewIndex(after)
	for _, f := range files {
		next := f
		if edited[f] != nil {
			if next, err = f.Encoding().Decode(f.Path, edited[f]); err != nil {
				return err
			}
		}
		if len(followed[f]) > 0 {
			p.compare(followed[f], index.ReferencesExcept(next, definitions(after, next)))
		}
	}
	return nil
}

func (p *planner) editedSpecs(edited map[*source.File][]byte) ([]*trace.Spec, error) {
	p.plan.successors = map[*trace.Item]*trace.Item{}
	after := slices.Clone(p.Specs)
	for i, s := range p.Specs {
		if edited[s.File] != nil {
			doc, err := p.Read(s.Path(), edited[s.File])
			if err != nil {
				return nil, err
			}
			after[i] = trace.NewSpec(doc, s.Selected)
		}
		if len(after[i].Items) != len(s.Items) {
			return nil, source.Errorf(s.Path(), 0,
				"with its new numbers the file would not read as it does now; renumber it by hand, then use --since")
		}
		for k, item := range p.before[i].Items {
			name, renamed := p.names[item]
			found := after[i].Find(item.ID)
			if renamed {
				found = after[i].Find(cite.Parse(name))
			}
			switch {
			case !p.plan.repairs && renamed && (len(found) != len(p.before[i].Find(item.ID)) || !slices.Contains(found, after[i].Items[k])):
				return nil, source.Errorf(s.Path(), item.Line(), "%s cannot become %s, which the file would then hold twice or not at all",
					item.Name, name)
			case !p.plan.repairs:
				p.plan.successors[item] = after[i].Items[k]
			case len(found) == 1:
				p.plan.successors[item] = found[0]
			}
		}
	}
	return after, nil
}

func (p *planner) compare(references []*trace.Reference, after []*trace.Reference) {
	expected, actual := linksByLine(references, p.nameOf), linksByLine(after, nil)
	type citation struct {
		line int
		id   cite.ID
	}
	dead := map[citation]bool{}
	for _, r := range after {
		if r.Fault == trace.Unknown {
			dead[citation{r.Line(), r.First.ID}] = true
		}
	}
	for _, line := range citingLines(references) {
		first := line.references[0]
		n := first.Line()
		culprit := slices.IndexFunc(line.references, func(r *trace.Reference) bool {
			return r.Fault == trace.Unknown || len(r.Targets) == 1 && p.nameOf(r.Targets[0]) == ""
		})
		lost := slices.ContainsFunc(expected[n], func(l link) bool { return !slices.Contains(actual[n], l) })
		revived := slices.IndexFunc(line.references, func(r *trace.Reference) bool {
			return r.Fault == trace.Unknown && (r.Targets == nil && !dead[citation{n, r.First.ID}] || p.handsOut(r))
		})
		switch {
		case revived >= 0:
			p.obstruct(line.references[revived], revivedCitation)
		case lost:
			p.obstruct(first, "with its new number, %s would not lead to the same requirement; name its specification on this line")
		case culprit < 0:
		case sameLinks(expected[n], actual[n]) && (line.references[culprit].Fault != "" || !isTaken(line.references[culprit], actual[n])):
		case line.references[culprit].Fault == "":
			p.obstruct(line.references[culprit], "%s has been removed, and its number is now another requirement's; delete the citation")
		default:
			p.obstruct(line.references[culprit], revivedCitation)
		}
	}
}

const revivedCitation = "%s refers to nothing now, and would then mean another requirement; delete or correct it"

// handsOut reports whether another item gets the number of a range's missing end, or the FR-2 of a missing FR-2a or FR-2.1.
func (p *planner) handsOut(r *trace.Reference) bool {
	if len(r.Specs) != 1 || p.plan.repairs {
		return false
	}
	s := r.Specs[0]
	return slices.ContainsFunc([]cite.ID{r.First.ID, r.Last.ID}, func(id cite.ID) bool {
		whole := cite.ID{Stem: id.Stem, Number: id.Number}
		taken := func(id cite.ID) bool { return s.Find(id) == nil && p.given[link{s.Path(), id}] }
		return s.Find(id) == nil && (taken(whole) || taken(id.Parent()))
	})
}

// isTaken reports whether a reference to a removed requirement has come to name another that its line cites too.
func isTaken(r *trace.Reference, actual []link) bool {
	return slices.Contains(actual, link{r.Targets[0].Spec.Path(), r.First.ID})
}

func (p *planner) obstruct(r *trace.Reference, format string) {
	p.plan.Obstacles = append(p.plan.Obstacles, noteOn(r, fmt.Sprintf(format, r.Written())))
}

// Relock moves the accepted texts to their new IDs, so that a renumbering makes no link suspect and clears none.
func (plan *Plan) Relock(record trace.Record) {
	moved := lock.Lock{}
	for item, successor := range plan.successors {
		from := record.Key(item)
		accepted, ok := record.Lock[from]
		// In a repair, an entry with another text may have been moved or accepted already.
		if item.Kind == trace.GroupItem || !ok || plan.repairs && !lock.Same(accepted.Text, item.Text) {
			continue
		}
		if !plan.repairs && lock.Same(accepted.Text, item.Text) && !lock.Same(accepted.Text, successor.Text) {
			accepted.Text = successor.Text // it cites a requirement that has a new ID
		}
		delete(record.Lock, from)
		moved[record.Key(successor)] = accepted
	}
	maps.Copy(record.Lock, moved)
}
