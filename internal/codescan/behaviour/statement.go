package behaviour

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

// target stands in a response for the request, command or call, until all that share the finding are known.
const target = "\x01"

// finding is one behaviour, before it is a sentence.
type finding struct {
	conditions []claim
	response   string
	cases      []occurrence
	// refusal marks one that names its entry points in its response. Any other names them in its trigger.
	refusal bool
	// isGeneral marks a refusal by middleware, which is stated once however many routes have it.
	isGeneral bool
	// valid says that only a request which passes its checks counts. main marks an entry point's main effect.
	valid, main bool
	area        string
	origins     []program.Origin
}

// occurrence is an entry point that a finding holds for, or nil, with the lines that show it.
type occurrence struct {
	entry   *entry.Entry
	sources []draft.Source
}

func (w *walker) find(conditions []claim, at ...expr) *finding {
	f := newFinding(conditions, at...)
	f.cases[0].entry = w.entry
	return f
}

func newFinding(conditions []claim, at ...expr) *finding {
	f := &finding{conditions: conditions, cases: []occurrence{{}}}
	f.cite(at...)
	for _, c := range conditions {
		f.origins = append(f.origins, c.origins...)
	}
	return f
}

func (f *finding) cite(at ...expr) {
	for _, e := range at {
		if e.Exists() {
			f.cases[0].sources = append(f.cases[0].sources, e.Source())
		}
	}
}

// keep adds a finding, or only its occurrence if the same was found before.
func (r *reader) keep(f *finding) {
	key, own := f.response, f.cases[0]
	for _, c := range f.conditions {
		key += "|" + c.String()
	}
	if f.main {
		key += "|" + own.sources[0].String()
	}
	if own.entry != nil {
		key += "|" + strconv.Itoa(int(own.entry.Kind))
	}
	switch first := r.merged[key]; {
	case first == nil:
		r.merged[key], r.findings = f, append(r.findings, f)
	case first.cases[len(first.cases)-1].entry == own.entry:
		last := &first.cases[len(first.cases)-1]
		last.sources = append(last.sources, own.sources...)
	default:
		first.cases, first.valid, first.isGeneral = append(first.cases, f.cases...), first.valid || f.valid, first.isGeneral && f.isGeneral
	}
}

func (r *reader) write() Coverage {
	covered := Coverage{Entries: map[*entry.Entry][]*draft.Item{}, Declarations: map[*tree.Node][]*draft.Item{}}
	below := map[string]int{}
	for _, e := range r.entries {
		for _, prefix := range pick(e.Kind == entry.Route, prefixes(e.Path), nil) {
			below[prefix]++
		}
	}
	for _, f := range r.findings {
		for _, g := range groups(f, below) {
			item := &draft.Item{Sentence: r.sentence(f, g), Area: cmp.Or(f.area, g.area()), Sources: g.sources(f)}
			if !syntax.Parse(item.Text()).First().Valid() {
				continue
			}
			item = r.draft.Add(item)
			for _, o := range f.origins {
				covered.Declarations[o.At.Node] = append(covered.Declarations[o.At.Node], item)
			}
			// What holds for a whole branch of the paths does not specify any one of them.
			for _, c := range pick(g.prefix == "", g.cases, nil) {
				covered.Entries[c.entry] = append(covered.Entries[c.entry], item)
			}
		}
	}
	return covered
}

// group is the entry points that one statement speaks of: a few by name, or all routes below a prefix.
type group struct {
	cases  []occurrence
	prefix string
}

const mostNamed = 6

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
	for _, c := range pick(g.kind() <= entry.Action, g.cases[:min(len(g.cases), mostNamed)], nil) {
		at := c.entry.At.Source()
		at.EndLine = min(at.EndLine, at.Line+2)
		all = append(all, at)
	}
	return all
}

// groups divides a finding's occurrences among statements. below counts the routes below each prefix.
func groups(f *finding, below map[string]int) (all []group) {
	whole := group{cases: f.cases}
	switch many := len(f.cases) > mostNamed; {
	case whole.kind() > entry.API, whole.kind() == entry.StartUp, len(f.cases) < 4:
		return []group{whole}
	case many && f.refusal && whole.kind() == entry.API:
		return []group{{f.cases, "/"}}
	}
	own := map[string]int{}
	for _, c := range pick(f.refusal && whole.kind() == entry.Route, f.cases, nil) {
		for _, prefix := range prefixes(c.entry.Path) {
			own[prefix]++
		}
	}
	var rest []occurrence
	for _, c := range f.cases {
		candidates := prefixes(c.entry.Path)
		shortest := slices.IndexFunc(candidates, func(prefix string) bool { return own[prefix] > 2 && own[prefix] == below[prefix] })
		if shortest < 0 {
			rest = append(rest, c)
		} else if at := slices.IndexFunc(all, func(g group) bool { return g.prefix == candidates[shortest] }); at >= 0 {
			all[at].cases = append(all[at].cases, c)
		} else {
			all = append(all, group{[]occurrence{c}, candidates[shortest]})
		}
	}
	if f.isGeneral && len(rest) > mostNamed {
		return []group{{f.cases, "/"}}
	}
	// The rest are named, in lists of even length.
	if lists := (len(rest) + mostNamed - 1) / mostNamed; lists > 0 {
		for named := range slices.Chunk(rest, (len(rest)+lists-1)/lists) {
			all = append(all, group{cases: named})
		}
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
	case len(g.prefix) > 1:
		return "any request under " + words.Code(g.prefix)
	case g.prefix != "" || g.kind() > entry.Event && g.kind() != entry.API:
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
		return g.cases[0].entry.Name + " is received"
	case entry.Shutdown:
		return "shutdown begins"
	case entry.API:
		return g.names() + " is called"
	}
	return ""
}

func (r *reader) sentence(f *finding, g group) *syntax.Sentence {
	parts := map[syntax.ClauseKind][]string{}
	if trigger := g.trigger(f.valid); !f.refusal && trigger != "" {
		parts[syntax.When] = []string{trigger}
	}
	isUnwanted := f.refusal || len(parts) == 0 && slices.ContainsFunc(f.conditions, func(c claim) bool {
		return c.adverse && c.role < state
	})
	for i, c := range f.conditions {
		kind := pick(isUnwanted, syntax.If, syntax.When)
		switch isCause := f.refusal && i == len(f.conditions)-1; {
		case c.role == feature && !isCause:
			kind = syntax.Where
		case c.role == state && !isCause:
			kind = syntax.While
		}
		text := c.String()
		if len(c.or) > 0 && c.or[len(c.or)-1].Subject != c.Subject && len(parts[kind])+len(f.conditions) > 1 {
			text = "either " + text
		}
		parts[kind] = append(parts[kind], text)
	}
	response := f.response
	if f.refusal {
		refused := g.target()
		// A request that meets a state is an event in it, and no fault of its own.
		last := f.conditions[len(f.conditions)-1]
		isSetting := last.role == feature && g.kind() == entry.Route
		if len(parts[syntax.If]) == 1 && (last.role == state && !last.Negated || isSetting) && g.trigger(false) != "" {
			kind := pick(isSetting, syntax.Where, syntax.While)
			parts[kind], parts[syntax.When] = append(parts[kind], parts[syntax.If]...), []string{g.trigger(false)}
			refused, parts[syntax.If] = "the "+g.noun(), nil
		}
		response = strings.Replace(response, target, refused, 1)
	}
	frame := meaning.Frame{Actor: english.Tokenize(r.draft.Subject), Actions: []meaning.Action{{Words: english.Tokenize(response)}}}
	for _, kind := range []syntax.ClauseKind{syntax.Where, syntax.While, syntax.When, syntax.If} {
		if len(parts[kind]) > 0 {
			frame.Conditions = append(frame.Conditions,
				meaning.Condition{Kind: kind, Words: english.Tokenize(strings.Join(parts[kind], " and "))})
		}
	}
	return frame.Sentence()
}

// area returns the feature that most of the entry points are part of.
func (g group) area() string {
	if g.cases[0].entry == nil || g.prefix == "/" {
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
