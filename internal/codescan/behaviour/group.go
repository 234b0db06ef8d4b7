package behaviour

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
)

// group is the entry points that one statement speaks of: a few by name, or all routes below a prefix.
type group struct {
	cases  []occurrence
	prefix string
	// except are the routes below the prefix that it does not speak of.
	except []*entry.Entry
}

// Routes are named in a list up to mostListed, and from mostNamed on by their prefix where they have one.
const mostNamed, mostListed = 6, 12

func (g group) kind() entry.Kind {
	if g.cases[0].entry == nil {
		return unreached
	}
	return g.cases[0].entry.Kind
}

func (g group) sources(f *finding) (all []draft.Source) {
	const most = 16
	for _, c := range g.cases {
		for _, source := range c.sources {
			if len(all) < most && !slices.Contains(all, source) {
				all = append(all, source)
			}
		}
	}
	for _, o := range f.origins {
		if !o.At.Is(tree.Enum) {
			all = append(all, o.At.Source())
		}
	}
	for _, c := range pick(g.kind() <= entry.Action, g.cases[:min(len(g.cases), mostListed)], nil) {
		at := c.entry.At.Source()
		at.EndLine = min(at.EndLine, at.Line+2)
		all = append(all, at)
	}
	return all
}

// groups divides a finding's occurrences among statements. below has the routes below each prefix.
func groups(f *finding, below map[string][]*entry.Entry) (all []group) {
	whole := group{cases: f.cases}
	switch {
	case whole.kind() > entry.API, whole.kind() == entry.StartUp, len(f.cases) < 4:
		return []group{whole}
	case whole.kind() == entry.API:
		return nil // a helper that so many share is plumbing
	}
	own, holds := map[string]int{}, map[*entry.Entry]bool{}
	for _, c := range pick(f.refusal && whole.kind() == entry.Route && f.conditions[0].about.Key() != "requestmethod", f.cases, nil) {
		holds[c.entry] = true
		for _, prefix := range prefixes(c.entry.Path) {
			own[prefix]++
		}
	}
	isBranch := func(prefix string) bool {
		const mostExcepted = 4
		others := len(below[prefix]) - own[prefix]
		isAccess := f.refusal && f.conditions[len(f.conditions)-1].about.Has("caller token key")
		isMost := isAccess && others <= mostExcepted && own[prefix] > max(mostNamed, 2*others)
		// The whole site has more than its routes: files, and the pages of libraries.
		return prefix != "/" && (others == 0 && own[prefix] > 2 || isMost)
	}
	var rest []occurrence
	for _, c := range f.cases {
		candidates := prefixes(c.entry.Path)
		shortest := slices.IndexFunc(candidates, isBranch)
		if shortest < 0 {
			rest = append(rest, c)
		} else if at := slices.IndexFunc(all, func(g group) bool { return g.prefix == candidates[shortest] }); at >= 0 {
			all[at].cases = append(all[at].cases, c)
		} else {
			except := slices.DeleteFunc(slices.Clone(below[candidates[shortest]]), func(e *entry.Entry) bool { return holds[e] })
			all = append(all, group{[]occurrence{c}, candidates[shortest], except})
		}
	}
	// The rest are named: in one list if they are few, and else in one for each feature.
	areas := map[string]int{}
	for _, c := range rest {
		area := pick(len(rest) > mostListed, areaOf(c.entry), "")
		if _, isOpen := areas[area]; !isOpen || len(all[areas[area]].cases) == mostListed {
			areas[area], all = len(all), append(all, group{})
		}
		all[areas[area]].cases = append(all[areas[area]].cases, c)
	}
	return all
}

// prefixes returns "/", "/a" and "/a/b" for "/a/b".
func prefixes(route string) (all []string) {
	for ; route != "/" && route != "."; route = path.Dir(route) {
		all = append(all, route)
	}
	all = append(all, "/")
	slices.Reverse(all)
	return all
}

func (g group) names() string {
	var names []string
	for _, c := range g.cases {
		if name := words.Code(strings.TrimPrefix(c.entry.Name, "ANY ")); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return words.Or(names)
}

func (g group) takesAnyMethod() bool {
	return !slices.ContainsFunc(g.cases, func(c occurrence) bool { return c.entry.Method != "ANY" })
}

// noun returns what sets the entry points off, in one word.
func (g group) noun() string {
	nouns := map[entry.Kind]string{entry.Command: "command", entry.Action: "action", entry.Event: "message", entry.API: "call"}
	return cmp.Or(nouns[g.kind()], "request")
}

// target words what a refusal refuses.
func (g group) target() string {
	switch {
	case g.prefix != "":
		var others []string
		for _, e := range g.except {
			others = append(others, words.Code(strings.TrimPrefix(e.Name, "ANY ")))
		}
		return "any request under " + words.Code(g.prefix) + pick(others == nil, "", " other than "+words.Or(others))
	case g.kind() > entry.Event && g.kind() != entry.API:
		return "the " + g.noun()
	case g.kind() == entry.API:
		return "the call to " + g.names()
	case g.takesAnyMethod():
		return "the request for " + g.names()
	}
	return "the " + g.names() + " " + g.noun()
}

// trigger words what sets the entry points off, or returns "".
func (g group) trigger(valid bool) string {
	if g.prefix != "" {
		return ""
	}
	switch g.kind() {
	case entry.Route:
		return pick(valid, "a valid ", "a ") + pick(g.takesAnyMethod(), "request for "+g.names(), g.names()+" request") + " arrives"
	case entry.Command:
		return "the " + g.names() + " command is run"
	case entry.Action:
		return pick(valid, "a valid ", "the ") + g.names() + " action is submitted"
	case entry.Event:
		return "a " + g.names() + " message arrives"
	case entry.Signal:
		var signals []string
		for _, c := range g.cases {
			signals = append(signals, words.Split(c.entry.Name).Without("or")...)
		}
		slices.Sort(signals)
		return strings.ReplaceAll(strings.ToUpper(words.Or(slices.Compact(signals))), " OR ", " or ") + " is received"
	case entry.Shutdown:
		return "shutdown begins"
	case entry.API:
		return g.names() + " is called"
	}
	return ""
}

// area returns the feature that most of the entry points are part of.
func (g group) area() string {
	if g.cases[0].entry == nil {
		return "General"
	}
	area, same := areaOf(g.cases[len(g.cases)/2].entry), 0
	for _, c := range g.cases {
		same += pick(areaOf(c.entry) == area, 1, 0)
	}
	return pick(2*same >= len(g.cases), area, "General")
}

// areaOf returns the feature that an entry point is part of: for a route, what the first word of its path is about.
func areaOf(e *entry.Entry) string {
	var name words.Name
	switch e.Kind {
	case entry.Route:
		if all := segments(e); len(all) > 0 {
			name = all[0]
		}
	case entry.Action:
		name = words.Split(e.Name)
		name = pick(words.In(name.Key(), "@areas"), name, nil)
	case entry.Command, entry.Job, entry.Event:
		return map[entry.Kind]string{entry.Command: "Commands", entry.Job: "Scheduled work", entry.Event: "Messages"}[e.Kind]
	case entry.StartUp, entry.Signal, entry.Shutdown:
		return "Running"
	default:
		name = words.Split(e.Handler.Function().Owner).Without("@actors")
	}
	if area := words.Get(name.Key(), "@areas"); area != "" {
		return area
	}
	return pick(name.Readable(), english.Capitalise(name.String()), "General")
}
