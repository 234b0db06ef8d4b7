package conflict

import (
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

var links, governing, quantityNouns = list("link"), list("governing"), list("quantity")

// measure is a figure that a statement gives to a named quantity.
type measure struct {
	*gist.Figure
	statement *statement
	// run is the words that the figure was read from.
	run, name english.Words
	use       use
	// action is the response that gives the figure, or with refuses, that rejects what the condition's figure picks.
	action  *action
	refuses bool
	// declared is nil for a quantity that the dictionary lacks. dimensions are those that its noun can be given in, or "" for any.
	declared   *variable
	dimensions string
	// changes marks "rises above 5 °C per minute", which may be a rate of the quantity.
	changes bool
	// rest is what the response says after the figure, and which may narrow it: "for children".
	rest english.Words
}

// use is what a statement does with a figure.
type use uint8

const (
	mentioned use = iota
	tested
	// A bound is to be kept to, a setting is the one value, and an offer is a range that someone may choose from.
	bound
	setting
	offer
)

// measures is the figures of a set that belong to named quantities.
type measures struct {
	*reader
	all []*measure
}

func newMeasures(r *reader) *measures {
	ms := &measures{reader: r}
	for i := range r.statements {
		s := &r.statements[i]
		if !s.hasFigure {
			continue
		}
		if w := gist.Unbracketed(s.Tokens); ms.namesQuantity(s, w) {
			figures := gist.FiguresIn(w)
			for j := range figures {
				if m := (&measure{Figure: &figures[j], statement: s, run: w}); ms.read(m, j+1 < len(figures)) {
					ms.all = append(ms.all, m)
				}
			}
		}
	}
	return ms
}

// namesQuantity is a quick test for a figure after the name of a quantity.
func (ms *measures) namesQuantity(s *statement, w english.Words) bool {
	for i := range w {
		if w[i].Class != english.Numeral || w.At(i-1) == "within" && !english.HasNumber(w[i+1:min(i+4, len(w))]) {
			continue
		}
		end := linkStart(w, i)
		if end < i && (len(ms.dictionary().byName) > 0 || s.setsSizes() || quantityNouns.In(nameBefore(w, end))) {
			return true
		}
	}
	return false
}

// setsSizes reports a statement whose figure may bound a thing with no noun for the quantity: "accept files of up to 5 MB".
func (s *statement) setsSizes() bool {
	return len(s.actions) > 0 && (s.actions[0].Verb.Trait == sense.Permission || s.actions[0].Lemma == "limit" ||
		s.actions[0].Lemma == "require")
}

// linkStart returns where the words start that only tie a figure to a name: "shall never exceed", "in the range of".
func linkStart(w english.Words, figure int) int {
	for figure > 0 && links.Has(w[figure-1].Lower) && (w[figure-1].Lower != "range" || w.Token(figure-2).Class != english.Noun) {
		figure--
	}
	return figure
}

// nameBefore returns the noun phrase that ends at a word, with any "of the …" but without its article.
func nameBefore(w english.Words, end int) english.Words {
	if last := w.Token(end - 1); last.Kind == english.Quoted || strings.Contains(last.Lower, "_") {
		return w[end-1 : end]
	} else if w.At(end-1) == "weigh" {
		return english.Say("weight")
	}
	start := end
	for start > 0 && end-start < 6 {
		t := &w[start-1]
		isModifier := t.Class == english.Adjective || t.Class == english.Verb && w.Token(start-2).Class == english.Determiner
		switch {
		case t.Class == english.Noun || t.Class == english.Unsure || t.Kind == english.Quoted || isModifier && start < end,
			start == end && quantityNouns.Has(t.Lower) && t.Class != english.Verb:
			start--
		case start < end && t.Lower == "the" && w.At(start-2) == "of" && w.Token(start-3).Class == english.Noun:
			start -= 2
		default:
			return w[start:end]
		}
	}
	return w[start:end]
}

// read fills in a measure, and reports whether its figure is that of a named quantity.
func (ms *measures) read(m *measure, hasNext bool) bool {
	s, w, f := m.statement, m.run, m.Figure
	end := linkStart(w, f.Start)
	m.name = nameBefore(w, end)
	if f.Role != gist.Amount || len(m.name) == 0 || end == f.Figure || w.Token(f.End).Class == english.Noun && w.At(f.End) != "steps" {
		return false
	}
	if at := m.name.Index("of"); m.name.Last() == "range" || m.name.Last() == "setting" {
		m.name = m.name[:len(m.name)-1] // "a flow range of"
	} else if extreme := len(m.name) - len(withoutExtreme(m.name)); at > 0 {
		m.name = english.Join(m.name[:extreme], m.name[at+2:], m.name[extreme:at])
	}
	dimensions, isQuantity := dimensionsOf(m.name)
	isSize := s.setsSizes() && (f.Dimension == english.Count || f.Dimension == english.Size)
	if m.declared, m.dimensions = ms.dictionary().named(m.name), dimensions; !isQuantity && m.declared == nil && !isSize {
		return false
	}
	link := w[end:f.Figure]
	m.changes = slices.ContainsFunc(link, func(t english.Token) bool { return links.Value(t.Lower) == "change" })
	if w[f.Figure].Start >= s.System.Span.Start {
		return m.readResponse(link, hasNext)
	}
	m.use = tested
	ms.readRefusal(m)
	return link.At(0) != "at" && link.At(0) != "to"
}

// dimensionsOf returns what a quantity can be given in, by its last noun or two.
func dimensionsOf(name english.Words) (dimensions string, isQuantity bool) {
	noun, isQuantity := quantityNouns.At(name, len(name)-2)
	if !isQuantity || noun.End < len(name) {
		noun, isQuantity = quantityNouns.AtLemma(name, len(name)-1)
	}
	return noun.Label, isQuantity
}

// readRefusal reads "if a file is larger than 10 MB, then reject the file" as a bound on files.
func (ms *measures) readRefusal(m *measure) {
	s := m.statement
	if len(s.Clauses) != 1 || len(s.actions) == 0 || s.actions[0].Verb.Trait != sense.Permission {
		return
	}
	a, clause := &s.actions[0], english.Words(s.Clauses[0].Body.Tokens)
	v, _ := english.MainVerb(clause)
	byAnyone := !english.Words(v.Subject).IsPerson() || len(v.Subject) == 2 && v.Subject[1].Lower == "user"
	isAll := byAnyone && !v.Negated && !clause.Has("and", "or", "unless", "for", "while") &&
		m.run[m.End-1].Start == clause[len(clause)-1].Start
	if allowed, oneSided := m.Complement(); isAll && oneSided && (a.Verb.Side == 1) != a.Forbids {
		m.use, m.Interval, m.action, m.refuses = bound, allowed, a, true
	}
}

// when returns the condition under which a limit holds.
func (r *reader) when(m *measure) gist.Condition {
	if m.refuses {
		return gist.Always()
	}
	return r.condition(m.statement)
}

// readResponse works out what a response does with its figure, and reports whether the figure is the quantity's at all.
func (m *measure) readResponse(link english.Words, hasNext bool) bool {
	s, w := m.statement, m.run
	verb := ""
	for i := range s.actions {
		if first := &s.actions[i].Words[0]; first.Start <= w[m.Figure.Figure].Start {
			verb, m.action = first.Lower, &s.actions[i]
		}
	}
	rejects := m.action != nil && m.action.Verb.Trait == sense.Permission && m.action.Verb.Side == 1 && m.action.Words.At(0) == m.action.Lemma
	isReach := link.At(0) == "of" && m.action != nil && (s.Negated() || link.Has("up")) // "lift loads of up to 2 t"
	if !governing.Has(verb) && !rejects && !isReach || verb == "be" && link.At(0) == "at" && !m.isSubject() {
		return link.At(0) == "of" || m.declared != nil && m.declared.unit.Dimension == m.Dimension // not "log the pressure at 10 Hz"
	}
	if governing.Value(verb) == "move" {
		return link.At(0) == "to"
	}
	if m.rest = w[m.End:].Trimmed(); hasNext && steps.In(m.rest) {
		m.rest = nil
	}
	offers := governing.Value(verb) == "offer" || !governing.Has(verb) && !rejects || m.action.Words.At(1) == "able" ||
		slices.ContainsFunc(link, func(t english.Token) bool { return links.Value(t.Lower) == "offer" })
	denied := s.Negated() != rejects || link.Has("never")
	switch opposite, oneSided := m.Complement(); {
	case denied && oneSided && len(s.actions) == 1:
		m.use, m.Interval = bound, opposite
	case denied:
	case offers && m.Low < m.High:
		m.use = offer
	case offers:
	case m.Low < m.High:
		m.use = bound
	case verb == "limit" || verb == "restrict" || verb == "cap" || m.name.At(0) == "maximum":
		m.use, m.Low = bound, math.Inf(-1)
	case m.name.At(0) == "minimum":
		m.use, m.High = bound, math.Inf(1)
	default:
		m.use = setting
	}
	if m.use == bound && m.Comparator == "" {
		m.name = withoutExtreme(m.name)
	}
	return true
}

func withoutExtreme(name english.Words) english.Words {
	if len(name) > 1 && name.OpensWith("maximum", "minimum") {
		return name[1:]
	}
	return name
}

// isSubject reports "the belt speed shall…", which is said of no system in particular.
func (m *measure) isSubject() bool {
	return !m.refuses && m.name.Token(0).Start < m.statement.Modal.Span.Start && m.name.Token(0).Placed()
}

// unitGoesOn reports a unit of which only the start was read: "m³/h", "N·m", "kg m/s", "V per metre".
func (m *measure) unitGoesOn() bool {
	next := m.run.Token(m.End)
	isUnit := false
	if strings.Trim(next.Text, ".,") != "" {
		_, isUnit = gist.Unit(next.Text)
	}
	return next.Start == m.run[m.End-1].End() && !strings.ContainsAny(next.Text, ".,;:)") || next.Lower == "/" || isUnit ||
		m.Per != "" && !strings.HasSuffix(string(m.Dimension), "/time") && m.Dimension != "speed"
}

// isIndefinite reports a quantity that only its verb tells from others: "draw a current of", "supply a current of".
func (m *measure) isIndefinite() bool {
	at := slices.IndexFunc(m.run, func(t english.Token) bool { return t.Start == m.name[0].Start })
	return len(m.name) == 1 && quantityNouns.Has(sense.Stem(&m.name[0])) && m.run.At(at-1) != "the" && m.run.At(at-1) != "its" &&
		!m.isSubject() && !m.refuses && !m.action.StatesProperty()
}

func (m *measure) words() english.Words { return m.run[m.Start:m.End] }

// figure returns the words of the figure less a comparator of one end: "10 bar".
func (m *measure) figure() english.Words {
	if m.Comparator == english.Between {
		return m.words()
	}
	w := m.run
	if sign := w.At(m.Figure.Figure - 1); sign == "-" || sign == "−" {
		return w[m.Figure.Figure-1 : m.End]
	}
	return w[m.Figure.Figure:m.End]
}
