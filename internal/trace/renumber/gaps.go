package renumber

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace"
	"github.com/earsmith/earsmith/internal/trace/cite"
)

// CloseGaps plans to number each series from 1 without gaps, keeping the order of the numbers.
func CloseGaps(project Project) (*Plan, error) {
	p := newPlanner(project)
	p.before = slices.Clone(project.Specs)
	for i, s := range p.before {
		if !s.Selected {
			continue
		}
		var err error
		if p.before[i], err = asTyped(s); err != nil {
			return nil, err
		}
		for _, item := range p.before[i].Items {
			if same := p.before[i].Find(item.ID); item.Kind != trace.CriterionItem && item.ID.Number != "" && same[0] != item {
				return nil, repeated(item, same[0])
			}
		}
	}
	for _, series := range seriesOf(p.before) {
		p.closeSeries(series)
	}
	for _, s := range p.before {
		if s.Selected {
			p.writeMarkers(s)
		}
	}
	return p.finish()
}

// seriesOf returns the top-level items that count together: those with one prefix, in specifications that share
// none of its numbers, as when FR-1 to FR-9 are in one file and FR-10 to FR-19 in the next.
func seriesOf(specs []*trace.Spec) [][]*trace.Item {
	var all [][]*trace.Item
	byStem := map[string][]int{}
	for _, s := range specs {
		var stems []string
		own := map[string][]*trace.Item{}
		for _, item := range s.Items {
			namesFile := !item.Written.Empty() && item.Written.Whole().Empty() // as a Doorstop item's ID does
			if item.Parent == nil && item.ID.Number != "" && item.Role() != spec.Story && !namesFile {
				if own[item.ID.Stem] = append(own[item.ID.Stem], item); len(own[item.ID.Stem]) == 1 {
					stems = append(stems, item.ID.Stem)
				}
			}
		}
		for _, stem := range stems {
			k := slices.IndexFunc(byStem[stem], func(i int) bool {
				return stem != "" && !slices.ContainsFunc(all[i], func(item *trace.Item) bool { return s.Find(item.ID) != nil })
			})
			if k < 0 {
				byStem[stem], all = append(byStem[stem], len(all)), append(all, own[stem])
			} else {
				all[byStem[stem][k]] = append(all[byStem[stem][k]], own[stem]...)
			}
		}
	}
	return all
}

// closeSeries numbers items within their own level. Those of other specifications keep their numbers, and the rest fit around them.
func (p *planner) closeSeries(items []*trace.Item) {
	slices.SortStableFunc(items, func(a, b *trace.Item) int { return a.ID.Compare(b.ID) })
	numbers := map[string]string{"": ""}
	counts := map[string]int{}
	var renumber func(id cite.ID, written string, fixed bool) string
	renumber = func(id cite.ID, written string, fixed bool) string {
		if number, ok := numbers[id.Number]; ok {
			return number
		}
		cut := strings.LastIndexByte(written, '.')
		parent, own := renumber(id.Parent(), written[:max(cut, 0)], fixed), written[cut+1:]
		if value := (spec.ID{Number: own}).Major(); fixed || value == 0 {
			counts[parent] = value
		} else {
			counts[parent]++
		}
		numbers[id.Number] = strings.TrimPrefix(fmt.Sprintf("%s.%0*d", parent, paddedWidth(own, items[0]), counts[parent]), ".")
		return numbers[id.Number]
	}
	for _, item := range items {
		id, _ := spec.ParseID(item.Name)
		digits := id.Number[:len(id.Number)-len(item.ID.Suffix)]
		id.Number = renumber(item.ID, digits, !item.Spec.Selected) + id.Number[len(digits):]
		if item.Spec.Selected {
			p.closeBelow(item, id.String())
		}
	}
}

// paddedWidth returns the width to pad a number to. REQ-100 is padded too, in a series that starts at REQ-001.
func paddedWidth(digits string, first *trace.Item) int {
	if id, _ := spec.ParseID(first.Name); digits[0] == '0' || id.Number[0] == '0' && len(id.Number) == len(digits) {
		return len(digits)
	}
	return 1
}

func (p *planner) closeBelow(item *trace.Item, name string) {
	p.define(item, name)
	children := slices.Clone(item.Children)
	slices.SortStableFunc(children, func(a, b *trace.Item) int { return a.ID.Compare(b.ID) })
	count, previous := 0, ""
	for _, child := range children {
		own, ok := ownNumber(child)
		if !ok {
			continue
		}
		if child.ID.Number != previous {
			count, previous = count+1, child.ID.Number
		}
		digits := own[:len(own)-len(child.ID.Suffix)]
		p.closeBelow(child, childName(child, name, fmt.Sprintf("%0*d%s", paddedWidth(digits, child), count, own[len(digits):])))
	}
}
