package structure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func dependencyCycle() *lint.Rule {
	return structured(&lint.Rule{
		Name: "dependency-cycle", Category: diag.Traceability,
		Summary: "There are no circular dependencies",
		Rationale: "Requirements that wait for each other cannot be built in any order. " +
			"Each knot gets one finding, at its last dependency, with the shortest cycle through that as a path.",
		Bad: dependencies + "- FR-2 depends on FR-1\n- FR-1 depends on FR-2\n", Good: dependencies + "- FR-2 depends on FR-1\n",
		Set: checkCycles,
	}, diag.Error, diag.Warning)
}

// dependency is an edge of the graph, with the place that declares it.
type dependency struct {
	pass *lint.Pass
	link *spec.Link
}

// span returns the ID that was written to declare the dependency: in a requirement's own field, only one of the two was.
func (d dependency) span() source.Span {
	from, to := d.link.From.Whole(), d.link.To.Whole()
	if from.Start > to.Start {
		return from
	}
	return to
}

func checkCycles(passes []*lint.Pass) {
	var g graph
	var declared []dependency
	nodes := map[idKey]int{}
	node := func(doc *spec.Document, id source.Text) int {
		key := keyOf(doc, id.Plain)
		if _, ok := nodes[key]; !ok {
			nodes[key] = g.addNode()
		}
		return nodes[key]
	}
	for _, p := range passes {
		before := len(declared)
		for i := range p.Doc.Links {
			if link := &p.Doc.Links[i]; isDependency(*link) {
				g.addEdge(node(p.Doc, link.From), node(p.Doc, link.To))
				declared = append(declared, dependency{p, link})
			}
		}
		if len(declared) == before {
			p.Skip()
		}
	}
	for _, cycle := range g.cycles() {
		path := make([]dependency, len(cycle))
		for i, edge := range cycle {
			path[i] = declared[edge]
		}
		reportCycle(path)
	}
}

func reportCycle(path []dependency) {
	const mostShown = 20
	closing := path[0]
	first := closing.link.From.Plain
	f := diag.Finding{
		Span: closing.span(), Requirement: first, Message: first + " depends on itself", Help: "remove the dependency, or correct the ID",
	}
	if len(path) > 1 {
		names := []string{first}
		for _, d := range path[1:min(len(path), mostShown)] {
			names = append(names, d.link.From.Plain)
			f.Related = append(f.Related, diag.Related{
				File: d.pass.Doc.File, Span: d.span(), Message: d.link.From.Plain + " depends on " + d.link.To.Plain,
			})
		}
		if len(path) > mostShown {
			names = append(names, fmt.Sprintf("(%d more)", len(path)-mostShown))
		}
		f.Message = "these dependencies form a cycle: " + strings.Join(slices.Concat(names, []string{first}), " → ")
		f.Help = "remove one of them, or move what the requirements share into a new one"
	}
	closing.pass.Report(f)
}
