// Package levels holds the rules on requirements that are derived from others.
package levels

import (
	"cmp"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// Rules returns the rules on parents and children.
func Rules() []*lint.Rule {
	const (
		table  = "| ID | Requirement | Parent | ASIL |\n|---|---|---|---|\n"
		brakes = table + "| SYS-1 | When the pedal is pressed, the car shall light the brake lamps within 80 ms. | | B |\n"
		child  = brakes + "| SW-1 | When the pedal is pressed, the controller shall energise the lamp output within "
		three  = child + "50 ms. | SYS-1 | B |\n| SYS-2 | The car shall show its speed. | | QM |\n| SYS-3 | The car shall log each " +
			"trip. | | QM |\n" +
			"| SW-2 | The controller shall send the speed to the display. | SYS-2 | QM |\n"
	)
	rules := []*lint.Rule{{
		Name: "unknown-parent", Severity: diag.Warning, Set: onTree((*tree).unknownParents),
		Summary: "Every parent is a requirement that exists",
		Rationale: "A child of nothing drops out of every roll-up. A parent is looked up in the whole set, and only if the set has " +
			"IDs of its kind, " +
			"so a file can be checked without the level above it.",
		Bad: child + "50 ms. | SYS-14 | B |\n", Good: child + "50 ms. | SYS-1 | B |\n",
	}, {
		Name: "self-reference", Severity: diag.Warning, Set: selfReferences,
		Summary:   "No requirement is its own ancestor, or refers to itself",
		Rationale: "A requirement that is derived from itself, or defers to itself, was meant to name another one.",
		Bad:       child + "50 ms. | SW-1 | B |\n", Good: child + "50 ms. | SYS-1 | B |\n",
	}, {
		Name: "looser-child", Severity: diag.Warning, Set: onTree((*tree).looserChildren),
		Summary:   "No child was found to allow more than its parent",
		Rationale: "A part that may take longer, or use more, than the whole can pass all its tests in a product that fails.",
		Bad:       child + "0.2 s. | SYS-1 | B |\n", Good: child + "50 ms. | SYS-1 | B |\n",
	}, {
		Name: "lowered-level", Severity: diag.Warning, Set: onTree((*tree).loweredLevels),
		Summary: "No child has a lower safety level than its parent",
		Rationale: "A derived requirement inherits its parent's ASIL, SIL or DAL. " +
			"An ASIL may be lower only by a decomposition, which is written as B(D), and whose parts have to add up.",
		Bad: child + "50 ms. | SYS-1 | QM |\n", Good: child + "50 ms. | SYS-1 | B |\n",
	}, {
		Name: "childless-parent", Severity: diag.Info, Set: onTree((*tree).childless),
		Summary:   "Every requirement of a level that is refined has a child",
		Rationale: "Where most requirements of a level are refined at the next, one that is not has usually been overlooked.",
		Bad:       three, Good: three + "| SW-3 | The controller shall write a trip record. | SYS-3 | QM |\n",
	}}
	for _, rule := range rules {
		rule.Category, rule.ExampleLayout = diag.Traceability, spec.Table
	}
	return rules
}

// node is a requirement in the tree of its set.
type node struct {
	*spec.Requirement
	doc               *spec.Document
	parents, children []*node
}

// tree is the requirements of a set that are in force, if any has a parent.
type tree struct {
	nodes []*node
	// byID also holds those that are withdrawn.
	byID map[string]*node
}

// reporter takes a finding about a node.
type reporter func(*node, diag.Finding)

func newTree(set []lint.Target) *tree {
	t := new(tree)
	hasParent := func(r *spec.Requirement) bool { return len(r.Parents) > 0 }
	if !slices.ContainsFunc(set, func(target lint.Target) bool { return slices.ContainsFunc(target.Doc.Requirements, hasParent) }) {
		return t
	}
	t.byID = map[string]*node{}
	for _, target := range set {
		for _, r := range target.Doc.Requirements {
			n, key := &node{Requirement: r, doc: target.Doc}, spec.IDKey(r.ID.Plain)
			if t.byID[key] = cmp.Or(t.byID[key], n); !r.Withdrawn() {
				t.nodes = append(t.nodes, n)
			}
		}
	}
	for _, n := range t.nodes {
		for _, id := range n.Parents {
			if parent := t.byID[spec.IDKey(id.Plain)]; parent != nil && !parent.Withdrawn() {
				n.parents, parent.children = append(n.parents, parent), append(parent.children, n)
			}
		}
	}
	return t
}

func onTree(check func(*tree, reporter)) func([]*lint.Pass) {
	return func(passes []*lint.Pass) {
		t := lint.Shared(passes[0], newTree)
		if len(t.nodes) > 0 {
			check(t, reporterFor(passes))
			return
		}
		for _, p := range passes {
			p.Skip()
		}
	}
}

func reporterFor(passes []*lint.Pass) reporter {
	passOf := make(map[*spec.Document]*lint.Pass, len(passes))
	for _, p := range passes {
		passOf[p.Doc] = p
	}
	return func(n *node, f diag.Finding) {
		if f.Requirement = n.ID.Plain; passOf[n.doc] != nil {
			passOf[n.doc].Report(f)
		}
	}
}

// at returns where a text of the requirement stands, or else the requirement.
func (n *node) at(text source.Text) source.Span {
	if span := text.Whole(); !span.Empty() {
		return span
	}
	return n.Heading
}

func (n *node) related(message string) diag.Related {
	return diag.Related{File: n.doc.File, Span: n.Heading, Message: message}
}
