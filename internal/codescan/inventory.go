package codescan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/draft"
)

// takeInventory lists the routes of a program as units.
func takeInventory(p *program.Program, d *draft.Draft) {
	d.ConstantsIn = func(at draft.Source) []draft.Constant { return constantsIn(p, at) }
	for _, f := range p.Functions {
		if f.Entry == nil || f.Entry.Kind != program.Route || !strings.Contains(f.Entry.Label, "/") {
			continue
		}
		unit := &draft.Unit{Kind: draft.Route, Name: strings.Trim(f.Entry.Label, "`"), Sources: []draft.Source{f.At(f.Node), f.Entry.At}}
		unit.Constants = constantsIn(p, unit.Sources[0])
		for _, item := range d.Items {
			if slices.Contains(item.Sources, unit.Sources[0]) {
				unit.Cover(item)
			}
		}
		d.Units = append(d.Units, unit)
	}
}

func constantsIn(p *program.Program, at draft.Source) (found []draft.Constant) {
	for _, f := range p.Functions {
		if f.File.Path != at.Path {
			continue
		}
		f.Walk(func(n *tree.Node) {
			if int(n.Line) < at.Line || int(n.Line) > at.EndLine || !n.Is(tree.Name) && !n.Is(tree.Member) {
				return
			}
			if v := p.Eval(n, f); v.Is(tree.Number) && v.Constant != nil {
				c := draft.Constant{Name: v.Constant.Name, Value: v.String(), Source: v.Constant.Scope.At(v.Constant.Node)}
				if !slices.Contains(found, c) {
					found = append(found, c)
				}
			}
		})
	}
	return found
}
