package conflict

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

// contrast tells what two actions do on an occasion: "when the lid closes, FR-1 locks the screen, but FR-2 unlocks the screen".
func contrast(earlier, later *action, x, y gist.Alternative) string {
	a, b := earlier.statement, later.statement
	message := fmt.Sprintf("%s %s, but %s %s", a.nameFrom(b), earlier.told(), b.nameFrom(b), later.told())
	if occasion := witness(x, y); occasion != "" {
		return occasion + ", " + message
	}
	return message
}

func (r *reader) conflictFinding(earlier, later *action, x, y gist.Alternative) finding {
	help := "which is right? Change or remove the other"
	if !(gist.Condition{x}).Implies(gist.Condition{y}) || !(gist.Condition{y}).Implies(gist.Condition{x}) {
		help = "which wins? Narrow a condition so that the two cannot hold together, or change a response"
	}
	return r.clashFinding(earlier, later, diag.Finding{
		Span: later.statement.span(), Message: contrast(earlier, later, x, y), Help: help,
		Related: []diag.Related{earlier.statement.related("the statement that it conflicts with")},
	})
}

// clashFinding makes a finding at the later of two actions. It is info where words that were not read may keep them apart.
func (r *reader) clashFinding(earlier, later *action, f diag.Finding) finding {
	isQualified := (earlier.isElaborate() || later.isElaborate()) && earlier.topic == later.topic &&
		r.effect(earlier).Details.Sum() != r.effect(later).Details.Sum()
	if isQualified || r.mayHoldApart(earlier, later) {
		f.Severity, f.Help = diag.Info, "do their other words, or their places, keep them apart? If not, "+f.Help
	}
	return later.statement.finding(f)
}

// isElaborate reports a response with so many words, or such remarks, that they may well qualify it in a way that is not read.
func (a *action) isElaborate() bool {
	const most = 16
	return len(a.Words) > most || slices.ContainsFunc(a.Words, func(t english.Token) bool {
		return t.Kind == english.Punct && strings.ContainsAny(t.Lower, "(:;—–")
	})
}

func (r *reader) overlapFinding(earlier, later *action, x, y gist.Alternative) finding {
	return r.clashFinding(earlier, later, diag.Finding{
		Span: later.statement.span(), Message: contrast(earlier, later, x, y),
		Help:    "which wins? Add the opposite of one condition to the other, or say that one takes precedence",
		Related: []diag.Related{earlier.statement.related("the statement that can be due at the same time")},
	})
}

// told returns an action in the present tense: "opens the valve", "forbids opening the valve".
func (a *action) told() string {
	w := a.Words
	verb, rest := w[0].Lower, w[1:]
	hasObject := len(gist.FirstPhrase(rest)) > 0 || english.Particles.Has(rest.At(0)) && rest.Token(1).Class == english.Determiner
	// "FR-3 opens the valve" reads well, but "FR-3 weighs 2 kg" would not.
	lasts := verb == "have" || verb == "last" || verb == "remain" || verb == "stay"
	direct := w[0].Class == english.Verb && (hasObject || a.Change != nil) && !a.StatesProperty() && !lasts
	switch {
	case !direct && a.Negated:
		return "forbids " + a.statement.Subject() + " to " + w.String()
	case !direct:
		return "requires " + a.statement.Subject() + " to " + w.String()
	case a.Negated:
		return "forbids " + english.Inflect(verb, english.Gerund) + " " + rest.String()
	}
	return english.Inflect(verb, english.Third) + " " + rest.String()
}

// witness describes a moment at which two alternatives both hold.
func witness(a, b gist.Alternative) string {
	both := slices.Concat(a, b)
	slices.SortStableFunc(both, func(x, y gist.Literal) int { return int(x.Origin.Kind) - int(y.Origin.Kind) })
	var parts []string
	var told []sense.Key
	opener := ""
	for _, l := range both {
		if slices.Contains(told, l.Variable) {
			continue
		}
		keyword, text := describe(l, both, &told)
		if keyword != opener {
			text = keyword + " " + text
		}
		opener, parts = keyword, append(parts, text)
	}
	return strings.Join(parts, " and ")
}

// describe tells the fullest proposition that mentions a literal's variable, with a value if several bound it differently.
func describe(l gist.Literal, all gist.Alternative, told *[]sense.Key) (keyword, text string) {
	o := l.Origin
	for _, other := range all {
		if other.Variable == l.Variable && len(other.Origin.Terms) > len(o.Terms) {
			o = other.Origin
		}
	}
	keyword, text = strings.ToLower(o.Kind.String()), o.Words.String()
	if o.Denied {
		text = english.Opposite(o.Words).String()
	}
	if o.Kind == syntax.If {
		keyword = "when"
	}
	for _, own := range all {
		if own.Origin.Atom != o.Atom {
			continue
		}
		*told = append(*told, own.Variable)
		differs := slices.ContainsFunc(all, func(m gist.Literal) bool { return m.Variable == own.Variable && m.Interval != own.Interval })
		if f := own.Origin.Figure; f != nil && differs && !own.Outside {
			value := f.Spell(o.Words, exampleValue(own, all))
			subject := len(o.Subject())
			if o.Linking && subject > 0 && subject <= f.Start && f.Start <= subject+2 && f.Role == gist.Amount && f.End == len(o.Words) {
				keyword, text = "with", o.Subject().String()+" at "+value
			} else if f.Role == gist.Amount || f.Role == gist.Duration {
				if f.Role == gist.Amount && o.Words.Token(f.Start-1).Class == english.Noun {
					value = "of " + value
				}
				text = strings.TrimSpace(o.Words[:f.Start].String() + " " + value + " " + o.Words[f.End:].String())
			}
		}
	}
	return keyword, text
}

// exampleValue returns a round value, in the literal's own unit, that all the literals allow.
func exampleValue(l gist.Literal, all gist.Alternative) float64 {
	bounds := gist.Everything()
	for _, m := range all {
		if m.Variable == l.Variable && !m.Outside {
			bounds = bounds.Meet(m.Interval)
		}
	}
	zero, one := l.Origin.Figure.Scale(l.Origin.Words)
	low, high := (bounds.Low-zero)/one, (bounds.High-zero)/one
	aim := (low + high) / 2
	if math.IsInf(high, 1) {
		aim = low + max(math.Abs(low)/5, 1)
	} else if math.IsInf(low, -1) {
		aim = high - max(math.Abs(high)/5, min(math.Abs(high)/2, 1))
	}
	for digits := 2; digits < 12; digits++ {
		value, _ := strconv.ParseFloat(strconv.FormatFloat(aim, 'e', digits-1, 64), 64)
		if l.Whole {
			value = math.Round(value)
		}
		if all.Allows(l.Variable, gist.Rounded(value*one+zero)) {
			return value
		}
	}
	value, _ := gist.ValueFor(l.Variable, all, nil)
	return gist.Rounded((value - zero) / one)
}
