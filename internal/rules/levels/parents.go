package levels

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// kindOf returns what the IDs of one level share: "SYS" for "SYS-14", and "feat_req" for "feat_req__kvs".
func kindOf(text string) string {
	if kind, _, ok := strings.Cut(text, "__"); ok {
		return kind
	}
	if id, ok := spec.ParseID(text); ok {
		return strings.ToUpper(id.Prefix)
	}
	return text[:max(strings.LastIndexAny(text, "_-"), 0)]
}

// mostUnknown is how many unknown parents of one kind are taken for slips. More are taken to stand in another file.
const mostUnknown = 3

// unknownParents reports the parents that the set lacks, of the kinds that it holds.
func (t *tree) unknownParents(report reporter) {
	type orphan struct {
		*node
		parent source.Text
	}
	var kinds []string
	ids, known, orphans := map[string][]string{}, map[string]int{}, map[string][]orphan{}
	for _, n := range t.nodes {
		own := kindOf(n.ID.Plain)
		ids[own] = append(ids[own], n.ID.Plain)
		for _, parent := range n.Parents {
			kind := kindOf(parent.Plain)
			if t.byID[spec.IDKey(parent.Plain)] != nil {
				known[kind]++
			} else if orphans[kind] = append(orphans[kind], orphan{n, parent}); len(orphans[kind]) == 1 {
				kinds = append(kinds, kind)
			}
		}
	}
	for _, kind := range kinds {
		all, missing := orphans[kind], map[string]bool{}
		for _, each := range all {
			missing[spec.IDKey(each.parent.Plain)] = true
		}
		switch first := all[0]; {
		case ids[kind] == nil, known[kind] == 0 && (len(missing) > 1 || kind == kindOf(first.ID.Plain)):
		case len(missing) > mostUnknown:
			report(first.node, diag.Finding{
				Span: first.at(first.parent), Severity: diag.Info, Help: "do they stand in another file? Then check the two together",
				Message: fmt.Sprintf("the parent %s is not in this set, nor are %d others of its kind", first.parent.Plain, len(missing)-1),
			})
		default:
			for _, each := range all {
				report(each.node, unknownFinding(each.at(each.parent), each.parent.Plain, ids[kind]))
			}
		}
	}
}

func unknownFinding(at source.Span, id string, known []string) diag.Finding {
	f := diag.Finding{Span: at, Message: "the parent " + id + " does not exist", Help: "which requirement is it derived from?"}
	if nearest := diag.Nearest(id, known); nearest != "" {
		f.Help = fmt.Sprintf("did you mean %s?", nearest)
	}
	return f
}

func selfReferences(passes []*lint.Pass) {
	if t := lint.Shared(passes[0], newTree); len(t.nodes) > 0 {
		t.circles(reporterFor(passes))
	}
	for _, p := range passes {
		for _, r := range p.Doc.Requirements {
			if at, ok := defersToItself(r); ok {
				p.Report(diag.Finding{
					Span: at, Requirement: r.ID.Plain, Message: r.ID.Plain + " refers to itself", Help: "which other requirement is meant?",
				})
			}
		}
	}
}

// defersToItself finds "as described in LP-4" in LP-4. An ID with no preposition before it is only a label.
func defersToItself(r *spec.Requirement) (source.Span, bool) {
	if r.Statement == nil || spec.LeadingID(r.ID.Plain) == 0 || !strings.Contains(r.Statement.Text.Plain, r.ID.Plain) {
		return source.Span{}, false
	}
	w := english.Words(r.Statement.Syntax.Tokens)
	for i := range w {
		before := w.Token(i - 1)
		if before.Lower == "requirement" {
			before = w.Token(i - 2)
		}
		refers := before.Class == english.Preposition || before.Lower == "see" || before.Lower == "that" || before.Lower == "which"
		if w[i].Text == r.ID.Plain && refers && w.Token(i+1).Class != english.Noun {
			return r.Statement.Text.Locate(source.Span{Start: w[i].Start, End: w[i].End()}), true
		}
	}
	return source.Span{}, false
}

// circles reports each requirement at which a walk up through the parents comes back to where it has been.
func (t *tree) circles(report reporter) {
	type step struct {
		*node
		next int
	}
	const walking, done = 1, 2
	seen := make(map[*node]uint8, len(t.nodes))
	for _, first := range t.nodes {
		if seen[first] != 0 {
			continue
		}
		seen[first] = walking
		for path := []step{{first, 0}}; len(path) > 0; {
			at := &path[len(path)-1]
			if at.next == len(at.parents) {
				seen[at.node], path = done, path[:len(path)-1]
				continue
			}
			parent := at.parents[at.next]
			if at.next++; seen[parent] == walking {
				report(at.node, circleFinding(at.node, parent))
			} else if seen[parent] == 0 {
				seen[parent], path = walking, append(path, step{parent, 0})
			}
		}
	}
}

func circleFinding(n, parent *node) diag.Finding {
	i := slices.IndexFunc(n.Parents, func(id source.Text) bool { return spec.IDKey(id.Plain) == spec.IDKey(parent.ID.Plain) })
	f := diag.Finding{Span: n.at(n.Parents[i]), Message: n.ID.Plain + " is its own parent", Help: "which requirement is it derived from?"}
	if parent != n {
		f.Message = fmt.Sprintf("%s is derived from %s, which is itself derived from %s", n.ID.Plain, parent.ID.Plain, n.ID.Plain)
		f.Related = []diag.Related{parent.related("its parent")}
	}
	return f
}

// childless reports the requirements with no child, in a level where most have one. A level is a kind of ID at one depth.
func (t *tree) childless(report reporter) {
	type level struct {
		kind  string
		isTop bool
	}
	levelOf := func(n *node) level {
		kind := kindOf(n.ID.Plain)
		return level{kind, !slices.ContainsFunc(n.parents, func(parent *node) bool { return kindOf(parent.ID.Plain) == kind })}
	}
	refined, total := map[level]int{}, map[level]int{}
	for _, n := range t.nodes {
		total[levelOf(n)]++
		refined[levelOf(n)] += min(len(n.children), 1)
	}
	cited := sync.OnceValue(t.cited)
	for _, n := range t.nodes {
		if l := levelOf(n); len(n.children) == 0 && !n.ID.Empty() && 2*refined[l] > total[l] && !cited()[n] {
			report(n, diag.Finding{
				Span: n.Heading,
				Message: fmt.Sprintf("no requirement is derived from %s, unlike %d of the %d at its level", n.ID.Plain, refined[l],
					total[l]),
				Help: "what meets it at the next level?",
			})
		}
	}
}

// cited returns the requirements that the text of one at another level names, and so may well be derived from.
func (t *tree) cited() map[*node]bool {
	found := map[*node]bool{}
	for _, n := range t.nodes {
		for i := 0; n.Statement != nil && i < len(n.Statement.Syntax.Tokens); i++ {
			if text := n.Statement.Syntax.Tokens[i].Text; spec.LeadingID(text) > 0 && kindOf(text) != kindOf(n.ID.Plain) {
				found[t.byID[spec.IDKey(text)]] = true
			}
		}
	}
	return found
}
