package conflict

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

var (
	columns      = list("column")
	oneOf        = list("one-of")
	rangeCues    = list("range-cue")
	hedges       = list("hedge")
	initialWords = list("initial")
	finalWords   = list("final")
)

// dictionary is what a set declares in its glossaries, tables and prose.
type dictionary struct {
	*gist.Reader
	byName map[sense.Key]*variable
	// byValue holds the first few variables that can take a value.
	byValue map[sense.Key][]*variable
	// all are in the order of the files. They include the lists of states, which need have no name.
	all []*variable
	doc *spec.Document
}

// variable is a declared signal, parameter or list of states.
type variable struct {
	name  string
	terms sense.Terms
	doc   *spec.Document
	span  source.Span
	// values are all that it can be. noun is "mode", "state" or "status" if they are states.
	values []value
	noun   string
	// hasTransitions marks states from a table that says how they follow each other.
	hasTransitions bool
	// unit has no Dimension where none is declared. bounds is nil where no range is, and words are those of the range.
	unit     english.Quantity
	unitName string
	bounds   *gist.Figure
	words    english.Words
}

type value struct {
	name           string
	key            sense.Key
	span           source.Span
	initial, final bool
}

// maxValues is the longest list of values that is read.
const maxValues = 64

func (r *reader) dictionary() *dictionary {
	if r.declared != nil {
		return r.declared
	}
	d := &dictionary{Reader: r.Reader}
	for _, d.doc = range r.docs {
		for _, term := range d.doc.Glossary {
			d.define(term.Name, term.Definition)
		}
		for i := 0; i < len(d.doc.Prose); {
			i += d.readProse(d.doc.Prose[i:])
		}
	}
	for i := range r.statements {
		// "The charger shall have three modes: …"
		if s := &r.statements[i]; s.listsStates && len(s.Clauses) == 0 && english.LowerAt(s.Response.Tokens, 0) != "support" {
			d.doc = s.doc
			d.readStateList(s.requirement.Statement.Text, s.written.Tokens)
		}
	}
	r.declared = d
	return d
}

func (d *dictionary) named(name english.Words) *variable {
	if len(d.byName) == 0 || len(name) == 0 {
		return nil
	}
	return cmp.Or(d.byName[d.Name(name)], d.byName[d.Name(gist.WithoutOwner(name))])
}

// tested returns the variable that an atom is about, or nil.
func (d *dictionary) tested(o *gist.Origin) *variable {
	if v := d.named(o.Subject()); v != nil || o.State == nil {
		return v
	}
	for _, v := range d.byValue[o.State.Value] {
		if v.noun != "" {
			return v
		}
	}
	return nil
}

func (v *variable) index(key sense.Key) int {
	return slices.IndexFunc(v.values, func(each value) bool { return each.key == key })
}

func (v *variable) related(message string) diag.Related {
	return diag.Related{File: v.doc.File, Span: v.span, Message: message}
}

func (v *variable) listed() string {
	names := make([]string, len(v.values))
	for i, each := range v.values {
		names[i] = each.name
	}
	return english.List(names, "and")
}

// add keeps a variable that says something. Of two with one name the first counts.
func (d *dictionary) add(v *variable) {
	if len(v.values) < 2 || len(v.values) > maxValues {
		v.values = nil
	}
	if v.values == nil && v.bounds == nil && v.unit.Dimension == "" {
		return
	}
	v.name = strings.Trim(v.name, "`")
	name := english.Words(english.Tokenize(strings.ReplaceAll(v.name, "_", " ")))
	if namesStates(v.name) {
		v.noun = english.Singular(name.Last())
	}
	if d.all == nil {
		d.byName, d.byValue = map[sense.Key]*variable{}, map[sense.Key][]*variable{}
	}
	if v.doc, v.terms = d.doc, d.Terms(name); d.byName[d.Name(name)] == nil && len(name) > 0 {
		d.byName[d.Name(name)] = v
	}
	for _, each := range v.values {
		if len(d.byValue[each.key]) < window {
			d.byValue[each.key] = append(d.byValue[each.key], v)
		}
	}
	d.all = append(d.all, v)
}

// define reads "Ticket status: one of Open, Assigned or Resolved" and "Flow: in L/min, from 0 to 60".
func (d *dictionary) define(name, definition source.Text) {
	if mayDeclare(name.Plain, definition.Plain) {
		v := newVariable(name)
		d.describe(v, definition)
		d.add(v)
	}
}

// newVariable reads a name, which may have its unit after it: "Flow (L/min)".
func newVariable(name source.Text) *variable {
	bare, unit, _ := strings.Cut(name.Plain, " (")
	v := &variable{name: bare, span: name.Whole()}
	v.setUnit(unit)
	return v
}

// mayDeclare is a quick test for a list of values, a unit or a range, since every glossary entry goes through here.
func mayDeclare(name, text string) bool {
	const brief = 100
	has := func(part string) bool { return strings.Contains(text, part) }
	return has("ne of") || has("sured in ") || has("ither ") || has(" or ") && (len(text) < brief || has(": ")) ||
		has(",") && namesStates(name) || len(text) < 2*brief && (has(", in ") || len(text) < brief && has(").") || strings.ContainsAny(text, "0123456789"))
}

func namesStates(name string) bool {
	noun := strings.ToLower(name[strings.LastIndexAny(name, " _")+1:])
	return gist.IsStateNoun(noun) || noun == "states" || noun == "modes"
}

// describe takes the values, unit and range from words that describe a variable.
func (d *dictionary) describe(v *variable, text source.Text) {
	w := english.Words(english.Tokenize(text.Plain)).Trimmed()
	if hedges.In(w) {
		return
	}
	switch m, ok := oneOf.Find(w); {
	case v.values != nil:
	case ok:
		v.values = d.valuesIn(text, w[m.End:])
	case w.Last() == ")" && namesStates(v.name):
		v.values = d.valuesIn(text, w[slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == "(" })+1:len(w)-1])
	case w.Has("or") || namesStates(v.name):
		v.values = slices.DeleteFunc(d.valuesIn(text, w[w.Index(":")+1:]), func(each value) bool { return strings.Contains(each.name, " ") })
	}
	for i := 0; i < len(w) && v.unitName == ""; i++ {
		if before := w.At(i - 1); w[i].Lower == "percentage" {
			v.setUnit("%")
		} else if i == 0 || before == "in" || before == "," || before == "(" {
			v.setUnit(gist.FirstPhrase(w[i:]).Trimmed().String())
		}
	}
	if v.bounds == nil && english.HasNumber(w) {
		v.setRange(strings.TrimSuffix(text.Plain, "."))
	}
}

// valuesIn reads a list of short names, up to the end of its sentence. It returns nil for anything else.
func (d *dictionary) valuesIn(text source.Text, w english.Words) (values []value) {
	if w.At(0) == ":" {
		w = w[1:]
	}
	if end := w.Index(".", ";"); end >= 0 {
		w = w[:end]
	}
	for len(w) > 0 {
		end := w.Index(",", "or", "and", "/", "|")
		if end < 0 {
			end = len(w)
		}
		if item := w[:end]; end > 0 {
			each, ok := d.valueOf(item, item.String())
			if !ok {
				return nil
			}
			each.span = text.Locate(source.Span{Start: item[0].Start, End: item[end-1].End()})
			values = append(values, each)
		}
		w = w.From(end + 1)
	}
	return values
}

// valueOf reads the name of a value, which may have a remark in brackets after it. about is all that is said of it.
func (d *dictionary) valueOf(w english.Words, about string) (value, bool) {
	if at := slices.IndexFunc(w, func(t english.Token) bool { return t.Lower == "(" }); at >= 0 {
		w = w[:at]
	}
	if len(w) > 1 && w.At(0) == "the" {
		w = w[1:]
	}
	if len(w) > 1 && gist.IsStateNoun(w.Last()) {
		w = w[:len(w)-1]
	}
	said := english.Tokenize(about)
	v := value{name: strings.Trim(w.String(), "`\"'"), key: d.ValueOf(w), initial: initialWords.In(said), final: finalWords.In(said)}
	isName := len(w) == 1 || len(w) > 1 && len(w) <= 3 && w[0].Class != english.Determiner && !english.IsArticle(w.At(0)) &&
		!slices.ContainsFunc(w, func(t english.Token) bool { return t.Kind == english.Punct })
	return v, isName && w[0].Kind != english.Punct
}

func (v *variable) setUnit(name string) {
	if name = strings.Trim(name, "[]()` "); name == "" || strings.Count(name, " ") > 2 {
		return
	} else if unit, ok := gist.Unit(name); ok {
		v.unit, v.unitName = unit, name
	}
}

var rangeMarks = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("...", " to ", "..", " to ", "…", " to ", "–", " to ", "~", " to ", "+", "")
})

// setRange reads "0 to 100", "-10 … 50 °C" or "[0, 5]", if that is the only range in some words.
func (v *variable) setRange(text string) {
	if text = rangeMarks().Replace(text); strings.HasPrefix(text, "±") {
		end := strings.TrimLeft(text, "± ")
		text = "-" + end + " to " + end
	}
	for _, words := range [...]string{text, text + " " + v.unitName} {
		w := gist.Unbracketed(english.NounsOf(words))
		figures := gist.FiguresIn(w)
		figures = slices.DeleteFunc(figures, func(f gist.Figure) bool { return f.Comparator != english.Between })
		if len(figures) != 1 {
			return
		}
		// "Grids cost 2-3" is no range of the thing defined.
		f := &figures[0]
		if before := w.Token(f.Start - 1); f.Start > 0 && before.Kind != english.Punct && !rangeCues.Has(before.Lower) && !rangeCues.Has(w.At(f.Start)) {
			return
		}
		if v.unitName == "" && f.IsPhysical() {
			v.setUnit(strings.TrimSpace(strings.TrimPrefix(f.Spell(w, 1), "1")))
		}
		if f.Dimension == v.unit.Dimension || v.unitName == "" && !f.IsPhysical() {
			v.bounds, v.words = f, w
			return
		}
	}
}
