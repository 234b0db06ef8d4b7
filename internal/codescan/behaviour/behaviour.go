// Package behaviour states what a program does as requirements, and what it fails to do as recommendations.
//
// It walks from each entry point, and keeps the conditions around each step. Conditions and effects stay in parts
// until statement.go prints them. Where it cannot read the meaning off the code, it says nothing.
package behaviour

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
)

type expr = program.Expr

// Coverage says which requirements speak of an entry point, and of the declaration of a constant, setting or enum.
type Coverage struct {
	Entries      map[*entry.Entry][]*draft.Item
	Declarations map[*tree.Node][]*draft.Item
	// Worded marks the entry points of which more is stated than what they refuse.
	Worded map[*entry.Entry]bool
}

// reader collects the findings of a whole program.
type reader struct {
	*program.Program
	draft   *draft.Draft
	entries []*entry.Entry
	// isProgram marks one that is run, as against a library, whose exported functions are only its parts.
	hasRoutes, isProgram bool
	// tools marks the files of programs beside the product. It is filled when it is first needed.
	tools map[*tree.File]bool
	// security holds the rules of Spring Security, in their order.
	security []securityRule
	// findings keeps the order of those in merged.
	findings []*finding
	merged   map[string]*finding
	// statuses says which status the program answers each error with; 0 where that varies.
	statuses map[string]int
	// reached holds the functions that a walk has been through, and stated the nodes that a finding speaks of.
	reached map[*program.Function]bool
	stated  map[*tree.Node]bool
	// outgoing holds the calls to other services. It is filled when it is first needed.
	outgoing map[*tree.Node]bool
	// untimed are the calls to other services that have no timeout.
	untimed []expr
	// limited holds the routes that pass each call which limits the size of a body.
	limited map[*tree.Node][]*entry.Entry
	// replies holds the message with which each of Go's errors is answered instead of its own. It is a gap where that varies.
	replies map[string]string
	// mentions counts the places at which each name stands. It is filled when it is first needed.
	mentions map[string]int
	// uses are the branches that depend on each setting.
	uses map[*program.Setting][]expr
}

// Describe adds a program's requirements and recommended additions to a draft.
func Describe(p *program.Program, entries []*entry.Entry, d *draft.Draft) Coverage {
	entries, whole := byMethod(slices.DeleteFunc(slices.Clone(entries), func(e *entry.Entry) bool { return e.Alias != nil }))
	r := &reader{
		Program: p, draft: d, entries: entries, merged: map[string]*finding{}, statuses: map[string]int{},
		reached: map[*program.Function]bool{}, stated: map[*tree.Node]bool{}, uses: map[*program.Setting][]expr{},
		limited: map[*tree.Node][]*entry.Entry{},
	}
	r.mapErrors()
	r.hasRoutes, r.security = len(entries) > 0 && entries[0].Kind == entry.Route, securityRules(p)
	r.isProgram = p.IsDeclaredProgram || slices.ContainsFunc(p.Functions, isMain)
	for _, e := range entries {
		e.Unsure = e.Unsure || r.isNeverAdded(e)
	}
	for _, e := range entries {
		if !e.Unsure && !r.isTool(e.At.Env.File) && (e.Kind != entry.API || r.isOffered(e)) {
			r.describe(e)
		}
	}
	for _, f := range p.Functions {
		if f.File.InBrowser || r.isTool(f.File) {
			continue
		}
		if !r.reached[f] && f.Name != "" && len(f.Callers()) == 0 {
			r.describe(&entry.Entry{Kind: unreached, Handler: f.Self(), At: f.Self()})
		}
		f.Walk(r.policy)
		f.Walk(r.gap)
	}
	r.recommendTimeouts()
	r.lifetimes()
	r.settings()
	covered := r.write()
	for part, e := range whole {
		covered.Entries[e] = append(covered.Entries[e], covered.Entries[part]...)
		covered.Worded[e] = true
	}
	for part, e := range whole {
		covered.Worded[e] = covered.Worded[e] && covered.Worded[part]
	}
	return covered
}

// unreached is the kind of a function that nothing is known to call.
const unreached = entry.API + 1

// isOffered reports whether an exported function is meant for callers outside. Where there is a README, it shows those that are.
func (r *reader) isOffered(e *entry.Entry) bool {
	return (!r.isProgram || e.At.Language() == tree.C) && (r.Readme == "" || strings.Contains(r.Readme, e.Handler.Text+"("))
}

// isNeverAdded reports whether a route of a Go program is declared in a function that nothing refers to.
func (r *reader) isNeverAdded(e *entry.Entry) bool {
	if e.Kind != entry.Route || e.At.Language() != tree.Go {
		return false
	}
	setUp := e.At.Env.Named()
	return setUp.Name != "" && len(setUp.Params()) > 0 && setUp != e.Handler.Function() && r.mentionsOf(setUp.Name) == 0 &&
		slices.ContainsFunc(r.Functions, func(f *program.Function) bool { return f.Name == "main" && f.File.Package == "main" })
}

// isMain reports whether a function starts the program itself, and not some tool beside a library.
func isMain(f *program.Function) bool {
	isTool := f.File.Language == tree.Go && strings.Contains(f.File.Path, "/") && !strings.HasPrefix(f.File.Path, "cmd/")
	return strings.EqualFold(f.Name, "main") && f.Parent.TopLevel && !isTool || f.Parent == nil && f.Body.Find(isProgramSign) != nil ||
		words.In(path.Base(f.File.Path), "__main__.py manage.py wsgi.py Program.cs") ||
		f.File.InBrowser
}

func (r *reader) describe(e *entry.Entry) {
	if e.At.Language() == tree.OpenAPI {
		(&walker{reader: r, entry: e}).operation()
		return
	}
	// A function of C that main calls has been followed from there.
	isFollowed := e.Kind == entry.API && e.At.Language() == tree.C && r.reached[e.Handler.Function()]
	w := r.walk(e)
	validated := hasValidator(e) || len(w.fields) > 0
	w.mainEffect(validated || w.canRefuse() || e.Handler.Mark("PreAuthorize").Exists())
	if !isFollowed {
		w.details()
	}
	r.access(e)
	w.constraints()
	w.refusals()
	if !validated {
		w.uncheckedInput()
	}
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
