package renumber

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// follow edits a reference so that it names the same items as before.
func (p *planner) follow(r *trace.Reference) {
	switch {
	case r.Fault == trace.Ambiguous && p.couldChange(r):
		p.plan.Obstacles = append(p.plan.Obstacles, noteOn(r, r.Problem().Message))
	case len(r.Targets) == 0 || r.First.ID.Name != "":
	case r.IsRange():
		p.followRange(r)
	case p.names[r.Targets[0]] != "":
		p.edit(r.File, r.Span(), respell(r.File, r.First, r.Targets[0], p.names[r.Targets[0]]))
	}
}

func (p *planner) couldChange(r *trace.Reference) bool {
	return slices.ContainsFunc(r.Specs, func(s *trace.Spec) bool {
		return slices.ContainsFunc(s.Between(r.First.ID, r.Last.ID), p.changes)
	})
}

// followRange moves the ends of a range, and cuts it in parts where its items are no longer neighbours.
func (p *planner) followRange(r *trace.Reference) {
	items := slices.DeleteFunc(slices.Clone(r.Targets), func(item *trace.Item) bool { return p.nameOf(item) == "" })
	if len(items) == 0 {
		return
	}
	slices.SortFunc(items, func(a, b *trace.Item) int { return cite.Parse(p.nameOf(a)).Compare(cite.Parse(p.nameOf(b))) })
	sign := r.File.Text[r.First.Number.End:r.Last.Stem.Start]
	var runs []string
	for start := 0; start < len(items); {
		end := start
		for end+1 < len(items) && p.neighbours(items[end], items[end+1]) {
			end++
		}
		run := respell(r.File, r.First, r.Targets[0], p.nameOf(items[start]))
		if end > start {
			run += sign + p.respellEnd(r, items[start], items[end])
		}
		runs, start = append(runs, run), end+1
	}
	if len(runs) > 1 || len(items) < len(r.Targets) ||
		slices.ContainsFunc(items, func(item *trace.Item) bool { return p.names[item] != "" }) {
		p.edit(r.File, r.Span(), strings.Join(runs, ", "))
	}
}

func (p *planner) respellEnd(r *trace.Reference, first, last *trace.Item) string {
	name := p.nameOf(last)
	if strings.Count(r.File.Slice(r.Last.Number), ".")+1 == r.Last.ID.Depth() {
		return respell(r.File, r.Last, r.Targets[len(r.Targets)-1], name)
	}
	// "2.1–5"
	if cite.Parse(name).Parent() == cite.Parse(p.nameOf(first)).Parent() {
		return lastLevel(name)
	}
	return name
}

// neighbours reports whether nothing at their level will stand between two items.
func (p *planner) neighbours(a, b *trace.Item) bool {
	path := a.Spec.Path()
	if p.order[path] == nil {
		p.setOrder(a.Spec)
	}
	first, second := cite.Parse(p.nameOf(a)), cite.Parse(p.nameOf(b))
	i, _ := slices.BinarySearchFunc(p.order[path], first, cite.ID.Compare)
	for _, id := range p.order[path][min(i+1, len(p.order[path])):] {
		if id.Depth() == first.Depth() {
			return id == second && id.Stem == first.Stem
		}
	}
	return false
}

func (p *planner) setOrder(s *trace.Spec) {
	var ids []cite.ID
	for _, item := range s.Items {
		ids = append(ids, cite.Parse(p.nameOf(item)))
	}
	slices.SortFunc(ids, cite.ID.Compare)
	p.order[s.Path()] = ids
}

// respell writes a new name in the manner of a mention of the old: "fr_3" becomes "fr_2", and "FR-003" "FR-002".
func respell(f *source.File, m cite.Mention, item *trace.Item, name string) string {
	old, _ := spec.ParseID(item.Name)
	next, _ := spec.ParseID(name)
	stem, written := f.Slice(m.Stem), f.Slice(m.Number)
	number := next.Number
	if id := cite.Parse(name); strings.HasPrefix(old.Number, "0") && !strings.HasPrefix(written, "0") {
		number = id.Number + id.Suffix
	} else if width := len(written) - len(m.ID.Suffix); written[0] == '0' && m.ID.Depth() == 1 && !strings.HasPrefix(old.Number, "0") {
		number = strings.Repeat("0", max(width-len(number), 0)) + number
	}
	if item.ID.Suffix == "" {
		number += m.ID.Suffix // FR-7b, for the (b) of FR-7
	}
	if strings.Contains(written, "_") || strings.HasSuffix(stem, "_") && !strings.Contains(written, ".") {
		number = strings.ReplaceAll(number, ".", "_")
	}
	switch {
	case cite.Parse(name).Stem == item.ID.Stem:
		if old.Prefix+old.Separator == stem {
			stem = next.Prefix + next.Separator
		} else if m.ID.Stem != item.ID.Stem && number != written {
			// The short form of an NFR's criterion could be an FR's under its new number.
			stem = restyle(next.Prefix, stem)
		}
		return stem + number
	case stem == "" || stem == old.Prefix+old.Separator:
		return next.Prefix + next.Separator + number
	}
	return restyle(next.Prefix, stem) + number
}

// restyle writes a prefix with the case and separator of another: "REQ" like "fr_" is "req_".
func restyle(prefix, like string) string {
	letters := strings.TrimRight(like, "-_")
	separator := like[len(letters):]
	switch letters {
	case strings.ToLower(letters):
		prefix = strings.ToLower(prefix)
	case strings.ToUpper(letters):
	default:
		prefix = prefix[:min(len(prefix), 1)] + strings.ToLower(prefix[min(len(prefix), 1):])
	}
	return strings.ReplaceAll(prefix, "-", separator) + separator
}

func noteOn(r *trace.Reference, message string) Note { return Note{r.File.Path, r.Line(), message} }
