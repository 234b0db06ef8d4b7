package verify

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// Uncovered returns the units of an inventory that none of some requirements covers.
func Uncovered(inventory *draft.Draft, requirements []*spec.Requirement) []*draft.Unit {
	covered := Coverage(inventory, requirements)
	return slices.DeleteFunc(slices.Clone(inventory.Units), func(u *draft.Unit) bool { return len(covered[u]) > 0 })
}

// Coverage returns the requirements that cover each unit: those that name it, cite its lines, or are generate's words for it.
func Coverage(inventory *draft.Draft, requirements []*spec.Requirement) map[*draft.Unit][]*spec.Requirement {
	byPath, byRoute, byText := map[string][]*draft.Unit{}, map[string][]*draft.Unit{}, map[string][]*draft.Unit{}
	for _, u := range inventory.Units {
		if len(u.Sources) > 0 {
			byPath[u.Sources[0].Path] = append(byPath[u.Sources[0].Path], u)
		}
		if _, route, _ := strings.Cut(u.Name, " "); u.Kind == draft.Route {
			byRoute[routeKey(route)] = append(byRoute[routeKey(route)], u)
		}
		for _, item := range u.Items {
			byText[item.Tagged()] = append(byText[item.Tagged()], u)
		}
	}
	covered := map[*draft.Unit][]*spec.Requirement{}
	for _, r := range requirements {
		if r.Statement == nil {
			continue
		}
		var named []*draft.Unit
		for _, f := range fact.Of(r.Statement.Text.Plain, r.Statement.Syntax.Tokens) {
			for _, u := range byRoute[routeKey(f.Text)] {
				if f.Kind == fact.Route && f.Method != "" && namesRoute(f, u.Name) {
					named = append(named, u)
				}
			}
		}
		for _, u := range slices.Concat(named, byText[r.Statement.Text.Plain], citedUnits(r, byPath, named)) {
			if !slices.Contains(covered[u], r) {
				covered[u] = append(covered[u], r)
			}
		}
	}
	return covered
}

// citedUnits returns the units at a requirement's sources. A citation that sweeps up many says nothing of each,
// and a statement that names its route is about no other.
func citedUnits(r *spec.Requirement, byPath map[string][]*draft.Unit, named []*draft.Unit) []*draft.Unit {
	const mostLines = 3
	var units []*draft.Unit
	for _, c := range Citations(r) {
		var here []*draft.Unit
		starts := map[int]bool{}
		for _, u := range byPath[c.Path] {
			isAlias := func(other *draft.Unit) bool { return AreAliases(u, other) }
			if c.overlaps(u.Sources[0]) && (u.Kind != draft.Route || len(named) == 0 || slices.ContainsFunc(named, isAlias)) {
				here, starts[u.Sources[0].Line] = append(here, u), true
			}
		}
		for _, u := range here {
			if len(starts) <= mostLines || c.Line >= u.Sources[0].Line && c.EndLine <= u.Sources[0].EndLine || mentions(r, u) {
				units = append(units, u)
			}
		}
	}
	return units
}

// AreAliases reports two routes that have one method and one handler, as /api/links and /api/v2/links may.
func AreAliases(a, b *draft.Unit) bool {
	method := func(u *draft.Unit) string { return u.Name[:max(strings.IndexByte(u.Name, ' '), 0)] }
	return a.Kind == draft.Route && b.Kind == draft.Route && method(a) == method(b) && path.Base(a.Name) == path.Base(b.Name) &&
		len(a.Sources) > 0 && len(b.Sources) > 0 && a.Sources[0] == b.Sources[0]
}

// Unattended is Uncovered, and the routes that have only requirements which they share with others. Those say nothing of
// what the route is for.
func Unattended(inventory *draft.Draft, requirements []*spec.Requirement) []*draft.Unit {
	covered, routes := Coverage(inventory, requirements), map[*spec.Requirement][]*draft.Unit{}
	for _, u := range inventory.Units {
		for _, r := range covered[u] {
			if u.Kind == draft.Route {
				routes[r] = append(routes[r], u)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(inventory.Units), func(u *draft.Unit) bool {
		return slices.ContainsFunc(covered[u], func(r *spec.Requirement) bool {
			isOwn := !slices.ContainsFunc(routes[r], func(other *draft.Unit) bool { return other != u && !AreAliases(u, other) })
			citations := Citations(r)
			return u.Kind != draft.Route || isOwn || len(citations) > 0 && len(u.Sources) > 0 && citations[0].overlaps(u.Sources[0])
		})
	})
}

func mentions(r *spec.Requirement, u *draft.Unit) bool {
	return strings.Contains(r.Statement.Text.Plain, "`"+u.Name+"`")
}

func namesRoute(f fact.Fact, unit string) bool {
	method, route, _ := strings.Cut(unit, " ")
	return routeKey(route) == routeKey(f.Text) && (f.Method == "" || method == "ANY" || method == f.Method)
}

// routeKey gives one spelling to the parameters of a path, and drops its closing slash.
func routeKey(route string) string {
	segments := strings.Split(strings.TrimSuffix(route, "/"), "/")
	for i, segment := range segments {
		if isParameter(segment) {
			segments[i] = "{}"
		}
	}
	return strings.Join(segments, "/")
}

func isParameter(segment string) bool {
	return segment != "" && strings.ContainsAny(segment[:1], "{:<[*$")
}

// Dismissal returns the comment that leaves a unit out of a specification on purpose.
func Dismissal(u *draft.Unit, reason string) string {
	text := strings.ReplaceAll(fmt.Sprintf("`%s`: %s", u.Name, english.OneLine(reason)), "-->", "->")
	return fmt.Sprintf("<!-- earsmith-ignore %s: %s -->", code.UncoveredUnit, text)
}

// Dismisses reports whether a comment names a unit, and gives a reason besides.
func Dismisses(comment spec.Suppression, u *draft.Unit) bool {
	reason, named := strings.CutPrefix(comment.Reason, "`"+u.Name+"`")
	return named && slices.Contains(comment.Rules, code.UncoveredUnit) && strings.Trim(reason, " :.-") != ""
}

// reportUncovered reports a dismissed unit where its comment silences it, so that it is counted and a stale comment is
// found. The others stand at their code, which Targets gives as documents.
func (o *Outcome) reportUncovered(p *lint.Pass) {
	if o.Units == 0 {
		p.Skip()
	}
	for _, u := range o.Uncovered {
		for _, comment := range p.Doc.Suppressions {
			if Dismisses(comment, u) {
				p.Report(diag.Finding{Span: source.Span{Start: comment.Scope.Start, End: comment.Scope.Start}})
			}
		}
	}
	for _, u := range o.standing[p.Doc] {
		line := p.Doc.File.LineSpan(u.Sources[0].Line)
		line.Start = line.End - len(strings.TrimLeft(p.Doc.File.Slice(line), " \t"))
		p.Report(diag.Finding{
			Span: line, Message: fmt.Sprintf("no requirement covers the %s `%s`", u.Kind, u.Name),
			Help: "write one that cites " + u.Sources[0].String() + ", or add " + Dismissal(u, "why not"),
		})
	}
}

// Targets returns a document for each file with a unit that no requirement covers and no comment of the specifications dismisses.
func (o *Outcome) Targets(specifications []lint.Target) []lint.Target {
	var comments []spec.Suppression
	for _, target := range specifications {
		comments = append(comments, target.Doc.Suppressions...)
	}
	var targets []lint.Target
	docs := map[*source.File]*spec.Document{}
	o.standing = map[*spec.Document][]*draft.Unit{}
	for _, u := range o.Uncovered {
		if len(u.Sources) == 0 || slices.ContainsFunc(comments, func(c spec.Suppression) bool { return Dismisses(c, u) }) {
			continue
		}
		f, err := o.project.Open(u.Sources[0].Path)
		if err != nil {
			continue // the inventory has just read it
		}
		if docs[f.File] == nil {
			docs[f.File] = &spec.Document{File: f.File}
			targets = append(targets, lint.Target{Doc: docs[f.File], Settings: specifications[0].Settings})
		}
		o.standing[docs[f.File]] = append(o.standing[docs[f.File]], u)
	}
	return targets
}
