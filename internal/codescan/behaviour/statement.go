package behaviour

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/entry"
	"github.com/earsmith/earsmith/internal/codescan/program"
	"github.com/earsmith/earsmith/internal/codescan/tree"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/syntax"
)

// target stands in a response for the request, command or call, until all that share the finding are known.
const target = "\x01"

// finding is one behaviour, before it is a sentence.
type finding struct {
	// topic is what a statement on the whole system gives a figure for. Two that differ on one are each true of only a part.
	topic      string
	conditions []claim
	response   string
	cases      []occurrence
	// refusal marks one that names its entry points in its response. Any other names them in its trigger.
	refusal bool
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
		first.cases, first.valid = append(first.cases, f.cases...), first.valid || f.valid
	}
}

func (r *reader) write() Coverage {
	covered := Coverage{Entries: map[*entry.Entry][]*draft.Item{}, Declarations: map[*tree.Node][]*draft.Item{},
		Worded: map[*entry.Entry]bool{}}
	below := map[string][]*entry.Entry{}
	for _, e := range r.entries {
		for _, prefix := range pick(e.Kind == entry.Route, prefixes(e.Path), nil) {
			below[prefix] = append(below[prefix], e)
		}
	}
	topics := map[string]int{}
	for _, f := range r.findings {
		topics[f.topic]++
	}
	for _, f := range r.findings {
		if f.topic != "" && topics[f.topic] > 1 {
			continue
		}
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
				covered.Worded[c.entry] = covered.Worded[c.entry] || !f.refusal
			}
		}
	}
	return covered
}

func (r *reader) sentence(f *finding, g group) *syntax.Sentence {
	parts := map[syntax.ClauseKind][]string{}
	if trigger := g.trigger(f.valid); !f.refusal && trigger != "" {
		parts[syntax.When] = []string{trigger}
	}
	isUnwanted := f.refusal || len(parts) == 0 && slices.ContainsFunc(f.conditions, func(c claim) bool {
		return c.adverse && c.role < state
	})
	stopsServer := g.kind() == entry.StartUp && r.hasRoutes && strings.HasPrefix(f.response, "exit")
	for i, c := range f.conditions {
		kind := pick(isUnwanted, syntax.If, syntax.When)
		switch isCause := f.refusal && i == len(f.conditions)-1; {
		case c.role == feature && !isCause && (!f.refusal || f.conditions[len(f.conditions)-1].role != feature || g.kind() == entry.Route):
			kind = syntax.Where
		case c.role == state && !isCause:
			kind = syntax.While
		}
		text := c.String()
		if stopsServer && i == len(f.conditions)-1 && c.Rest != "given" {
			text += " at start-up"
		}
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
