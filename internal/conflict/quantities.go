package conflict

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
)

var steps = list("step")

// wrongUnits finds the figures whose unit measures something else than their quantity.
func (ms *measures) wrongUnits() []finding {
	found := ms.dictionary().wrongUnits()
	for _, m := range ms.all {
		if !m.IsPhysical() || m.Dimension == english.Percent || m.unitGoesOn() || m.changes && strings.HasSuffix(string(m.Dimension), "/time") {
			continue
		}
		f := diag.Finding{Span: m.statement.locate(m.figure()), Help: unitQuestion}
		is := fmt.Sprintf(`"%s" is %s`, m.figure(), spellDimension(m.Dimension))
		switch v := m.declared; {
		case v != nil && v.unit.Dimension != "":
			if fits(m.Dimension, string(v.unit.Dimension)) {
				continue
			}
			f.Message = fmt.Sprintf("%s, but the %s is declared in %s", is, m.name, v.unitName)
			f.Related = []diag.Related{v.related("declared here")}
		case m.dimensions != "" && !fits(m.Dimension, m.dimensions):
			f.Message = fmt.Sprintf("%s, which the %s cannot be given in", is, m.name)
		default:
			continue
		}
		found = append(found, m.statement.finding(f))
	}
	return found
}

// wrongUnits finds the signals that are declared in a unit which their own name rules out.
func (d *dictionary) wrongUnits() (found []finding) {
	for _, v := range d.all {
		if v.unit.Dimension == "" || v.unit.Dimension == english.Percent || v.unit.Per != "" && v.unit.Dimension == english.Time {
			continue
		}
		if dimensions, _ := dimensionsOf(english.Tokenize(strings.ReplaceAll(v.name, "_", " "))); dimensions != "" &&
			!fits(v.unit.Dimension, dimensions) {
			found = append(found, finding{doc: v.doc, Finding: diag.Finding{
				Span: v.span, Help: unitQuestion,
				Message: fmt.Sprintf(`"%s" is declared %s, %s, which it cannot be given in`, v.name,
					spellDimension(v.unit.Dimension), v.unitName),
			}})
		}
	}
	return found
}

const unitQuestion = "which is meant: another unit, or another quantity?"

func fits(d english.Dimension, accepted string) bool {
	return slices.ContainsFunc(strings.Fields(accepted), func(each string) bool {
		isDegrees := d == "angle" && each == "temperature" || d == english.Temperature && each == "angle"
		return string(d) == each || each[0] == '/' && strings.HasSuffix(string(d), each) || isDegrees
	})
}

func spellDimension(d english.Dimension) string {
	return "in a unit of " + strings.ReplaceAll(strings.ReplaceAll(string(d), "/", " per "), "-", " ")
}

// outOfRange finds the figures that lie outside the declared range of their quantity.
func (ms *measures) outOfRange() (found []finding) {
	for _, m := range ms.all {
		v := m.declared
		if v == nil || v.bounds == nil || m.IsPhysical() && m.Dimension != v.bounds.Dimension {
			continue
		}
		zero, one := 0.0, 1.0
		if !m.IsPhysical() {
			zero, one = v.bounds.Scale(v.words) // a bare figure is in the declared unit
		}
		holds := func(value float64) bool { return v.bounds.Holds(gist.Rounded(zero + one*value)) }
		if holds(m.Value) && (m.Comparator != english.Between || holds(m.Upper)) {
			continue
		}
		found = append(found, m.statement.finding(diag.Finding{
			Span: m.statement.locate(m.figure()),
			Message: fmt.Sprintf(`"%s" lies outside the range of the %s, which is %s`, m.figure(), m.name,
				v.words[v.bounds.Start:v.bounds.End]),
			Help: "which is right: the figure, or the range?", Related: []diag.Related{v.related("declared here")},
		}))
	}
	return found
}

// unevenSteps finds the ranges whose steps do not land on their end.
func (r *reader) unevenSteps() (found []finding) {
	for i := range r.statements {
		s := &r.statements[i]
		if !s.hasFigure {
			continue
		}
		w := gist.Unbracketed(s.Response.Tokens)
		word, ok := steps.Find(w)
		if !ok || w.At(word.Start) == "resolution" && !w.Has("set", "adjust", "adjustable", "settable", "select") {
			continue
		}
		figures := gist.FiguresIn(w)
		if len(figures) != 2 {
			continue
		}
		whole, step := &figures[0], &figures[1]
		if step.Comparator == english.Between {
			whole, step = step, whole
		}
		isStep := step.End == word.Start || step.End == word.End || step.Start == word.End+1 && w.At(word.End) == "of"
		if whole.Comparator == english.Between && (step.Comparator == "" || step.Role == gist.Deadline) && isStep {
			found = append(found, stepFinding(s, w, whole, step)...)
		}
	}
	return found
}

func stepFinding(s *statement, w english.Words, whole, step *gist.Figure) []finding {
	zero, one := whole.Scale(w)
	size := step.Value * one // a bare step is in the unit of the range
	if stepZero, _ := step.Scale(w); step.IsPhysical() {
		size = step.Value - stepZero
	}
	count := (whole.High - whole.Low) / size
	isCount := step.Dimension == english.Count && steps.Has(step.Unit) // "in 10 steps"
	if size <= 0 || isCount || step.IsPhysical() && step.Dimension != whole.Dimension || math.Abs(count-math.Round(count)) < 1e-6 {
		return nil
	}
	spell := func(value float64) string { return whole.Spell(w, gist.Rounded((value-zero)/one)) }
	return []finding{s.finding(diag.Finding{
		Span: s.locate(w[step.Start:step.End]),
		Message: fmt.Sprintf("steps of %s from %s end at %s, and never land on %s",
			w[step.Figure:step.End], spell(whole.Low), spell(whole.Low+size*math.Floor(count)), spell(whole.High)),
		Help: "which is to change: the step, or an end of the range?",
	})}
}

// twoLimits finds the limits for one quantity that do not agree, where the responses are worded too differently to clash.
func (ms *measures) twoLimits() []finding {
	return ms.compareAllLimits(ms.limits(), func(_, _ *spec.Document) bool { return true })
}

func (r *reader) compareAllLimits(limits []*measure, wanted func(a, b *spec.Document) bool) (found []finding) {
	for _, same := range groups(limits, r.quantityKey) {
		for i, later := range same {
			for j := max(i-window, 0); j < i && !later.statement.conflicting; j++ {
				if !wanted(same[j].statement.doc, later.statement.doc) {
					continue
				}
				if f, ok := r.compareLimits(same[j], later); ok {
					note(&found, f)
				}
			}
		}
	}
	return found
}

func (ms *measures) limits() []*measure {
	return slices.DeleteFunc(slices.Clone(ms.all), func(m *measure) bool { return m.use < bound })
}

// quantityKey is the same for figures of one quantity. A name of one word, such as "speed", is that of its own system.
func (r *reader) quantityKey(m *measure) sense.Key {
	name := m.name
	if isExtent := name.Last() == "length" || name.Last() == "size"; isExtent && len(name) > 1 {
		name = name[:len(name)-1] // the unit says as much
	}
	k := r.Name(name)
	if len(name) == 1 && quantityNouns.Has(sense.Stem(&name[0])) {
		k += m.statement.system
	}
	if k = k.Then(m.Slot).Then(r.Terms(m.rest).Sum()); !m.refuses { // a refusal's error code is no reason to keep it to its own endpoint
		k += m.statement.scope - m.statement.system
	}
	if m.Dimension == english.Count {
		k += sense.KeyOf(m.Unit)
	}
	return k
}

func (r *reader) compareLimits(earlier, later *measure) (finding, bool) {
	a, b := earlier.statement, later.statement
	if areOneRequirement(a, b) || b.repeating || earlier.Interval == later.Interval {
		return finding{}, false
	}
	isOther := func(m *measure) bool { return m.isIndefinite() && earlier.action.Verb.Word != later.action.Verb.Word }
	if isOther(earlier) && isOther(later) {
		return finding{}, false
	}
	// Under different conditions, a limit can differ. Only a bound that always holds takes in the others.
	x, y := r.when(earlier), r.when(later)
	same := x.Within(y) && y.Within(x)
	oneSystem := a.system == b.system || earlier.isSubject() || later.isSubject()
	goesBeyond := func(general, special *measure, wide, narrow gist.Condition) bool {
		return exceeds(special, general) && (same || general.use == bound && narrow.Within(wide) && !isExcepted(general, special))
	}
	twice := same && oneSystem && !areRelated(a.requirement, b.requirement) && areOfOneKind(earlier, later) &&
		!isOther(earlier) && !isOther(later)
	if !twice && !goesBeyond(earlier, later, x, y) && !goesBeyond(later, earlier, y, x) ||
		!oneSystem && a.doc != b.doc && !areRelated(a.requirement, b.requirement) {
		return finding{}, false
	}
	return r.clashFinding(earlier.action, later.action, diag.Finding{
		Span:    b.locate(later.words()),
		Message: fmt.Sprintf("%s %s, but %s %s", a.nameFrom(b), earlier.told(), b.nameFrom(b), later.told()),
		Help:    "which limit is right? Change the other, or say when each holds",
		Related: []diag.Related{a.related("the other limit")},
	}), !r.standApart(earlier.action, later.action) && !r.isRanked(a, b)
}

// isExcepted reports an error case, which may go beyond a general limit that is no prohibition.
func isExcepted(general, special *measure) bool {
	return !special.refuses && special.statement.isErrorCase() && !general.statement.Negated()
}

// areRelated reports a parent and its child, which may narrow it.
func areRelated(a, b *spec.Requirement) bool {
	return slices.Contains(b.ParentIDs(), a.ID.Plain) || slices.Contains(a.ParentIDs(), b.ID.Plain)
}

// areOfOneKind reports two caps, two floors, two ranges or two settings, of which a quantity has only one.
func areOfOneKind(a, b *measure) bool {
	sameEnds := math.IsInf(a.Low, 0) == math.IsInf(b.Low, 0) && math.IsInf(a.High, 0) == math.IsInf(b.High, 0)
	return a.use == b.use && sameEnds && a.Value+a.Upper != b.Value+b.Upper
}

// exceeds reports whether a limit asks for a value that another rules out. An offer "up to" some figure says nothing of its other end.
func exceeds(m, limit *measure) bool {
	if m.use == offer && limit.use == bound {
		return m.High > limit.High && !math.IsInf(m.High, 0) || m.Low < limit.Low && !math.IsInf(m.Low, 0) || !m.Overlaps(limit.Interval)
	}
	return !m.Overlaps(limit.Interval) && (m.use != setting || limit.use != setting)
}

func (m *measure) told() string {
	if m.refuses {
		return m.action.told() + " when " + m.statement.Clauses[0].Body.Text
	}
	return m.action.told()
}
