package renumber

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/diff"
)

// Since plans to repair the citations that were right for an earlier version of the selected specifications.
// earlier returns a file as it was then, or nil. A citation that was written or changed since is left alone,
// so a second run changes nothing.
func Since(project Project, earlier func(path string) (*source.File, error)) (*Plan, error) {
	p := newPlanner(project)
	p.before, p.plan.repairs = slices.Clone(project.Specs), true
	for i, s := range project.Specs {
		if !s.Selected {
			continue
		}
		f, err := earlier(s.Path())
		if err != nil {
			return nil, err
		}
		if f == nil {
			p.plan.Notes = append(p.plan.Notes, Note{
				s.Path(), 1, "the revision has no file at this path, so its citations were left alone",
			})
			continue
		}
		doc, err := project.Read(s.Path(), f.Bytes())
		if err != nil {
			return nil, err
		}
		p.before[i] = trace.NewSpec(doc, true)
		p.nameSuccessors(p.before[i], s)
		p.setOrder(s)
		if f.Text != s.File.Text {
			p.writeMarkers(s)
		}
	}
	var failure error
	then, now := trace.NewIndex(p.before), trace.NewIndex(project.Specs)
	p.stale = func(f *source.File, references []*trace.Reference) []*trace.Reference {
		if !slices.ContainsFunc(references, p.affected) {
			return nil
		}
		old, err := earlier(f.Path)
		if err != nil {
			failure = err
		}
		var olds []*trace.Reference
		if old != nil {
			olds = then.References(old)
		}
		return p.unchangedSince(citingLines(references), citingLines(olds), linksByLine(now.References(f), nil))
	}
	plan, err := p.finish()
	if failure != nil {
		return nil, failure
	}
	return plan, err
}

// nameSuccessors notes the present name of each item of the earlier version.
func (p *planner) nameSuccessors(old, present *trace.Spec) {
	note := func(item, successor *trace.Item) {
		if successor == nil {
			p.names[item] = ""
		} else if successor.ID != item.ID {
			p.names[item] = successor.Name
		}
	}
	successors := diff.Match(old.Requirements(), present.Requirements())
	for _, item := range old.Items {
		switch item.Kind {
		case trace.GroupItem:
			note(item, commonestGroup(item, successors, present))
		case trace.RequirementItem:
			note(item, successors[item])
			var criteria []*trace.Item
			if successors[item] != nil {
				criteria = successors[item].Children
			}
			kept := diff.Match(item.Children, criteria)
			for _, criterion := range item.Children {
				note(criterion, kept[criterion])
			}
		}
	}
}

// commonestGroup returns the group that most of a group's requirements are now in, or else the one with its ID and title.
func commonestGroup(group *trace.Item, successors map[*trace.Item]*trace.Item, present *trace.Spec) *trace.Item {
	var best *trace.Item
	votes := map[*trace.Item]int{}
	for _, child := range group.Children {
		if next := successors[child]; next != nil {
			if votes[next.Parent]++; best == nil || votes[next.Parent] > votes[best] {
				best = next.Parent
			}
		}
	}
	if same := present.Find(group.ID); best == nil && same != nil && same[0].Title == group.Title {
		return same[0]
	}
	return best
}

// affected reports whether a reference, read by the earlier numbers, could now mean something else.
func (p *planner) affected(r *trace.Reference) bool {
	return len(p.names) > 0 && (r.IsRange() || r.Fault == trace.Ambiguous || slices.ContainsFunc(r.Targets, p.changes))
}

func (p *planner) changes(item *trace.Item) bool { return p.nameOf(item) != item.Name }

// unchangedSince returns the references on lines that still cite what they did, and notes the doubtful rest.
func (p *planner) unchangedSince(lines, olds []*citingLine, present map[int][]link) []*trace.Reference {
	var stale []*trace.Reference
	counterparts := align(lines, olds)
	for _, line := range lines {
		var old []*trace.Reference
		if counterparts[line] != nil {
			old = counterparts[line].references
		}
		surviving := slices.DeleteFunc(slices.Clone(old), func(r *trace.Reference) bool {
			return len(r.Targets) == 1 && p.nameOf(r.Targets[0]) == ""
		})
		first := line.references[0]
		switch {
		case sameIDs(line.references, old), sameIDs(line.references, surviving):
			stale = append(stale, line.references...)
		case old != nil && sameLinks(present[first.Line()], linksByLine(old, p.nameOf)[old[0].Line()]):
			// It has been repaired already.
		default:
			citesChanged := func(r *trace.Reference) bool { return slices.ContainsFunc(r.Targets, p.changes) }
			if i := slices.IndexFunc(line.references, citesChanged); i >= 0 {
				message := fmt.Sprintf("this line is new or has changed, so %s is taken to be a present number; check that it is",
					line.references[i].Written())
				p.plan.Notes = append(p.plan.Notes, noteOn(first, message))
			}
		}
	}
	return stale
}

func sameIDs(a, b []*trace.Reference) bool {
	return slices.EqualFunc(a, b, func(x, y *trace.Reference) bool { return x.First.ID == y.First.ID && x.Last.ID == y.Last.ID })
}

// citingLine is a line with citations. It is known by its letters and those of its neighbours, which no renumbering changes.
type citingLine struct {
	references        []*trace.Reference
	above, own, below string
}

func citingLines(references []*trace.Reference) []*citingLine {
	var lines []*citingLine
	for i, r := range references {
		if n := r.Line(); i == 0 || n != references[i-1].Line() {
			lines = append(lines, &citingLine{above: lettersOf(r.File, n-1), own: lettersOf(r.File, n), below: lettersOf(r.File, n+1)})
		}
		last := lines[len(lines)-1]
		last.references = append(last.references, r)
	}
	return lines
}

func lettersOf(f *source.File, line int) string {
	if line < 1 {
		return ""
	}
	unticked := strings.NewReplacer("[x]", "", "[X]", "").Replace(f.Slice(f.LineSpan(line)))
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, unticked)
}

// align finds each line in the earlier version: by all that is known of it, then by less.
// Lines that look alike pair off in order, and only if there are as many of them as before.
func align(lines, olds []*citingLine) map[*citingLine]*citingLine {
	counterparts, taken := map[*citingLine]*citingLine{}, map[*citingLine]bool{}
	for _, key := range []func(*citingLine) string{
		func(l *citingLine) string { return l.above + " " + l.own + " " + l.below },
		func(l *citingLine) string { return l.above + " " + l.own },
		func(l *citingLine) string { return l.own + " " + l.below },
		func(l *citingLine) string { return l.own + " " + l.references[0].Written() },
		func(l *citingLine) string { return l.own },
		func(l *citingLine) string { return l.above + " " + l.below },
	} {
		present, earlier := map[string][]*citingLine{}, map[string][]*citingLine{}
		for _, l := range lines {
			if counterparts[l] == nil {
				present[key(l)] = append(present[key(l)], l)
			}
		}
		for _, l := range olds {
			if !taken[l] {
				earlier[key(l)] = append(earlier[key(l)], l)
			}
		}
		for k, alike := range present {
			if len(alike) != len(earlier[k]) || k == " " {
				continue
			}
			for i, l := range alike {
				counterparts[l], taken[earlier[k][i]] = earlier[k][i], true
			}
		}
	}
	return counterparts
}
