package diff

import (
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace"
)

// entries returns the REMOVED and RENAMED entries of OpenSpec changes, which only name a requirement. Text says what each does.
func (v Version) entries() []*trace.Item {
	var items []*trace.Item
	for _, s := range v.Specs {
		add := func(name source.Text, does string) {
			items = append(items, &trace.Item{
				Spec: s, Kind: trace.RequirementItem, Name: name.Plain, Text: does, Offset: name.Whole().Start,
			})
		}
		for _, name := range s.Removed {
			add(name, "REMOVED")
		}
		for _, rename := range s.Renamed {
			if rename.From.Empty() {
				add(rename.To, "RENAMED from nothing")
			} else {
				add(rename.From, "RENAMED to "+`"`+rename.To.Plain+`"`)
			}
		}
	}
	return items
}

// compareEntries adds the entries that are new, gone, or do something else to the requirement that they name.
func (d *Diff) compareEntries(olds, news []*trace.Item, file func(*trace.Item) string) {
	m := matcher{olds, news, file, map[*trace.Item]*trace.Item{}, map[*trace.Item]bool{}}
	m.pairEqual(func(i *trace.Item) identity { return identity{file: file(i), title: i.Name, text: i.Text} })
	m.pairEqual(func(i *trace.Item) identity { return identity{file: file(i), title: i.Name} })
	for _, old := range olds {
		switch next := m.successors[old]; {
		case next == nil:
			d.Changes = append(d.Changes, Change{Kind: Removed, Old: old})
		case next.Text != old.Text:
			details := []Detail{{Part: "entry", Old: old.Text, New: next.Text, Meaning: true}}
			d.Changes = append(d.Changes, Change{Kind: Changed, Old: old, New: next, Details: details})
		default:
			d.Unchanged++
		}
	}
	_, added := m.left()
	for _, item := range added {
		d.Changes = append(d.Changes, Change{Kind: Added, New: item})
	}
}
