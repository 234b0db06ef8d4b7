package conflict

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// maxRelated is how many copies a finding points to.
const maxRelated = 10

// isVerbatim reports whether an earlier statement has the very same text, which spares reading this one.
func (s *search) isVerbatim(st *statement) bool {
	if s.texts == nil {
		s.texts, s.originals, s.copies = map[string]*statement{}, map[sense.Key]*statement{}, map[*statement][]*statement{}
	}
	if st.scope != st.system {
		return false
	}
	first := s.texts[st.Text]
	if first == nil {
		s.texts[st.Text] = st
	} else if first != st && st.original == nil {
		s.isCopy(first)
		s.addCopy(first.original, st)
	}
	return first != nil && first != st
}

func (s *search) addCopy(original, st *statement) {
	st.original, s.copies[original] = original, append(s.copies[original], st)
}

// isCopy reports whether an earlier statement has the same meaning, part for part.
func (s *search) isCopy(st *statement) bool {
	if st.original != nil {
		return st.original != st
	}
	whole := s.conditionKey(st).Then(st.scope)
	for i := range st.actions {
		whole += s.Key(&st.actions[i].Claim)
	}
	if original := s.originals[whole]; original != nil && !s.areTwoFunctions(original, st) {
		s.addCopy(original, st)
		return true
	}
	st.original, s.originals[whole] = st, st
	return false
}

// conditionKey is the same for conditions with the same literals, in any order.
func (r *reader) conditionKey(s *statement) (k sense.Key) {
	when := r.condition(s)
	for i := 0; when == nil && i < len(s.Clauses); i++ {
		k = k.Then(sense.KeyOf(s.Clauses[i].Body.Text))
	}
	for _, a := range when {
		var literals sense.Key
		for _, l := range a {
			literals += l.Variable.Then(l.Key()).Then(sense.Flag(l.Outside) + 2*sense.Flag(l.Trigger))
		}
		k += literals.Then(0)
	}
	return k
}

func differences(a, b *statement) []meaning.Difference {
	if a.Text == b.Text {
		return nil
	}
	x, y := meaning.Read(a.Sentence), meaning.Read(b.Sentence)
	return meaning.Compare(&x, &y)
}

// areTwoFunctions reports inverse operations, which have the same words, and things to be done on request that differ at all.
func (r *reader) areTwoFunctions(a, b *statement) bool {
	onRequest := len(a.actions) > 0 && len(b.actions) > 0 && r.isOnRequest(&a.actions[0]) && r.isOnRequest(&b.actions[0])
	return slices.ContainsFunc(differences(a, b), func(d meaning.Difference) bool {
		return d.Transposed() || onRequest && d.Part == meaning.ResponsePart && d.Aspect == meaning.Wording
	})
}

// covers reports whether statement a leaves nothing for b to add.
func (r *reader) covers(a, b *statement) bool {
	vague := false
	for i := range b.actions {
		y := &b.actions[i]
		if !slices.ContainsFunc(a.actions, func(x action) bool { return r.Entails(&x.Claim, &y.Claim) }) {
			return false
		}
		vague = vague || r.effect(y).Relative || len(y.Object) == 0 && y.Change == nil
	}
	// What is said of "it", or of nothing, is said of something else under another condition.
	return r.condition(b).Within(r.condition(a)) && (len(a.Clauses) > 0 || len(b.Clauses) == 0 || !vague)
}

// findRepeat notes a duplicate if one of two statements implies the other.
func (s *search) findRepeat(earlier, later *action) {
	a, b := earlier.statement, later.statement
	covered := s.Entails(&earlier.Claim, &later.Claim) && s.covers(a, b)
	covering := s.Entails(&later.Claim, &earlier.Claim) && s.covers(b, a)
	if !covered && !covering {
		return
	}
	severity := repeatSeverity(a, b)
	if severity == diag.Off || s.areTwoFunctions(a, b) || covered != covering && addsFigure(a, b) {
		return
	}
	f := copiesFinding([]*statement{a, b})
	switch name := a.nameFrom(b); {
	case !covering:
		f.Message, f.Related[0].Message = "this adds nothing to "+name+", which already implies it"+unlikeWords(a,
			b), "the statement that implies it"
		f.Help = "is it needed? Remove it, or narrow the other if that says too much"
	case !covered:
		f.Message, f.Related[0].Message = "this implies "+name+", which then adds nothing"+unlikeWords(a,
			b), "the statement that it implies"
		f.Help = "is the other needed? Remove it, or narrow this one if it says too much"
	}
	b.repeating = severity == diag.Warning
	s.duplicates = append(s.duplicates, atSeverity(f, severity))
}

// addsFigure reports a quality requirement that restates a function to put a figure to it, which is what it is for,
// and a figure after a trailing condition, which may belong to the response.
func addsFigure(a, b *statement) bool {
	trails := func(s *statement) bool { return s.testsFigure && s.written.Problem(syntax.TrailingCondition) != nil }
	return a.hasFigure != b.hasFigure && (a.requirement.NonFunctional != b.requirement.NonFunctional || trails(a) || trails(b))
}

// atSeverity leaves a warning to the rule's own severity.
func atSeverity(f finding, severity diag.Severity) finding {
	if severity == diag.Info {
		f.Severity, f.Help = diag.Info, "are they meant for different things? Then name those in the statements; or else keep one"
	}
	return f
}

// place is a statement's context, which for any sentence but the first of a requirement includes that requirement's title.
func (s *statement) place() sense.Key {
	if r := s.requirement; r.Statement != nil && !r.Title.Empty() && r.Statement.Syntax.First().Text != s.Text {
		return s.context() + sense.KeyOf(r.Title.Plain)
	}
	return s.context()
}

// copiesFindings gives one finding for the copies in each context, and one for those that stand in several.
func copiesFindings(all []*statement) (found []finding) {
	slices.SortFunc(all, func(a, b *statement) int { return a.order - b.order })
	first := all[0]
	named := map[string]*statement{}
	all = slices.DeleteFunc(all, func(s *statement) bool {
		name := s.requirement.Name()
		named[name] = cmp.Or(named[name], s)
		return isReprint(named[name], s) || s.doc != first.doc && areOneRequirement(first, s)
	})
	place := func(s *statement) sense.Key {
		if s.requirement == first.requirement {
			return first.place()
		}
		return s.place()
	}
	for _, together := range groups(all, place) {
		original := together[0]
		together = slices.DeleteFunc(together, func(s *statement) bool { return repeatSeverity(original, s) == diag.Off })
		if len(together) > 1 {
			found = append(found, atSeverity(copiesFinding(together), repeatSeverity(original, together[1])))
		}
	}
	apart, seen := []*statement{first}, map[sense.Key]bool{place(first): true}
	for _, s := range all {
		if !seen[place(s)] && repeatSeverity(first, s) != diag.Off {
			apart, seen[place(s)] = append(apart, s), true
		}
	}
	if len(apart) > 1 {
		found = append(found, atSeverity(copiesFinding(apart), diag.Info))
	}
	return found
}

func copiesFinding(all []*statement) finding {
	original, copies := all[0], all[1:]
	at := copies[0]
	f := diag.Finding{
		Span: at.span(), Message: "this says the same as " + original.nameFrom(at),
		Help: "keep one of them, or say how they differ", Related: []diag.Related{original.related("first said here")},
	}
	if more := len(copies) - 1; more == 1 {
		f.Message += ", and so does 1 more statement"
	} else if more > 1 {
		f.Message += fmt.Sprintf(", and so do %d more statements", more)
	}
	f.Message += unlikeWords(original, at)
	for _, other := range copies[1:min(len(copies), maxRelated)] {
		f.Related = append(f.Related, other.related("said again here"))
	}
	return at.finding(f)
}

// unlikeWords shows where a later statement is worded otherwise than an earlier one: `; it has "remove" for "delete"`.
func unlikeWords(earlier, later *statement) string {
	var theirs, own []string
	quote := func(all []string, runs []english.Words) []string {
		for _, run := range runs {
			all = append(all, `"`+run.String()+`"`)
		}
		return all
	}
	for _, d := range differences(earlier, later) {
		old, next := d.Unlike()
		theirs, own = quote(theirs, old), quote(own, next)
	}
	// Words that have only moved to another part are no difference.
	moved := slices.Clone(own)
	own = slices.DeleteFunc(own, func(run string) bool { return slices.Contains(theirs, run) })
	theirs = slices.DeleteFunc(theirs, func(run string) bool { return slices.Contains(moved, run) })
	switch {
	case len(own) > 0 && len(theirs) > 0:
		return "; it has " + english.List(own, "and") + " for " + english.List(theirs, "and")
	case len(own) > 0:
		return "; it adds " + english.List(own, "and")
	case len(theirs) > 0:
		return "; it lacks " + english.List(theirs, "and")
	}
	return ""
}

// oneForEachRun gives one finding to a copied requirement of several sentences, and one warning to a copied run of requirements.
func (r *reader) oneForEachRun(found []finding) (kept []finding) {
	slices.SortStableFunc(found, func(a, b finding) int { return cmp.Compare(a.Severity, b.Severity) })
	first := map[*spec.Requirement]*finding{}
	for i := range slices.Backward(found) {
		first[found[i].at.requirement] = &found[i]
	}
	for i := 0; len(found) > 0 && i < len(r.docs); i++ {
		run := -1
		for _, q := range r.docs[i].Requirements {
			f := first[q]
			switch {
			case f == nil || f.Severity == diag.Info:
				run = -1
			case run < 0:
				run = len(kept)
			default:
				f.Severity, kept[run].Help = diag.Info, "what follows is repeated too; keep one of each, or say how they differ"
			}
			if f != nil {
				kept = append(kept, *f)
			}
		}
	}
	return kept
}
