package author

import (
	"cmp"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/syntax"
)

// draft is one requirement in the making. Its slices are shared between states, and never changed in place.
type draft struct {
	// has says which clauses the pattern takes. The text of any other is kept, in case it is wanted again.
	has     [syntax.If + 1]bool
	clauses [syntax.If + 1]string
	// system has its article, and action starts with "not" if it is forbidden.
	system, action string
	// derived says that it came of a split or an error case, so its parts have been asked for already.
	derived bool
	// clarify has the questions to tag the statement with.
	clarify []string
	// kept has the keys of the warnings that the author has overruled.
	kept []string
	// criteria is nil until they have been changed by hand.
	criteria []string
	// exceptions are proposed besides the criteria that follow from the statement, and raised has the concerns asked so far.
	exceptions, raised []string
	// accepted says that its reading needs no showing, and hasNoConcerns that another draft has them, or that it answers one.
	accepted, hasNoConcerns bool
	// placeholder is an action that we wrote only until the author names the result.
	placeholder string
	title       string
	notes       []string
}

func clauseKinds() []syntax.ClauseKind {
	return []syntax.ClauseKind{syntax.Where, syntax.While, syntax.When, syntax.If}
}

func partOf(kind syntax.ClauseKind) Part {
	return [...]Part{FeaturePart, StatePart, TriggerPart, FaultPart}[kind]
}

// draftOf takes a sentence apart.
func draftOf(s *syntax.Sentence) draft {
	d := draft{system: s.Subject(), action: s.Response.Text}
	if s.Negated() {
		d.action = "not " + d.action
	}
	for _, clause := range s.Clauses {
		d.addClause(clause.Kind, clause.Body.Text)
	}
	return d
}

// addClause adds a condition, joining it to any other of its kind.
func (d *draft) addClause(kind syntax.ClauseKind, text string) {
	if d.has[kind] {
		text = d.clauses[kind] + " and " + text
	}
	d.has[kind], d.clauses[kind] = true, text
}

// restate replaces the statement, and keeps the rest.
func (d *draft) restate(s *syntax.Sentence) {
	other := draftOf(s)
	d.has, d.clauses, d.system, d.action = other.has, other.clauses, other.system, other.action
}

func (d *draft) field(part Part) *string {
	for _, kind := range clauseKinds() {
		if partOf(kind) == part {
			return &d.clauses[kind]
		}
	}
	if part == SystemPart {
		return &d.system
	}
	return &d.action
}

// set takes a part as it was typed, less the words of the template that came with it.
func (d *draft) set(part Part, text string) {
	text = tidy(text)
	words := wordsOf(text)
	switch part {
	case SystemPart:
		text = systemNamed(without(words, "shall").String())
	case ActionPart:
		if whole := wholeStatement(text); whole != nil {
			d.adopt(whole)
			return
		}
		if seen := english.ClauseOf(text).Trimmed().Lowered(); seen.Token(0).Class == english.Determiner && !namesSystem(seen, d.system) &&
			english.FindModal(seen) < 0 {
			d.bringAbout(seen)
			return
		}
		text = plainAction(words, d.system).String()
	default:
		if words = without(words, "then"); len(words) > 1 && (words[0].IsKeyword() || words.At(0) == "whenever") {
			words = words[1:]
		}
		text = words.Lowered().String()
	}
	*d.field(part) = text
}

// namesSystem reports an answer that opens with who responds: "the system sends a link".
func namesSystem(answer english.Words, system string) bool {
	text := strings.ToLower(answer.String())
	return strings.HasPrefix(text, strings.ToLower(system)+" ") || strings.HasPrefix(text, "the system ")
}

// wordsOf returns an answer without the marks that end it.
func wordsOf(text string) english.Words { return english.Words(english.Tokenize(text)).Trimmed() }

// without drops a closing keyword.
func without(w english.Words, keyword string) english.Words {
	if len(w) > 1 && w.Last() == keyword {
		return w[:len(w)-1].Trimmed()
	}
	return w
}

// wholeStatement returns the sentence where one was typed in place of its action, and else nil.
func wholeStatement(text string) *syntax.Sentence {
	statement := syntax.Parse(text)
	s := statement.First()
	if len(statement.Sentences) > 1 || len(statement.Notes) > 0 || len(statement.Annotations) > 0 || s.Start() > 0 {
		return nil
	}
	if s.Valid() && (s.Article.Present() || len(s.Clauses) > 0) {
		return s
	}
	return nil
}

// adopt takes the parts that a sentence has, and keeps the other clauses.
func (d *draft) adopt(s *syntax.Sentence) {
	other := draftOf(s)
	d.system, d.action = other.system, other.action
	for kind, has := range other.has {
		if has {
			d.has[kind], d.clauses[kind] = true, other.clauses[kind]
		}
	}
}

// systemNamed gives "the" to a name that is made of ordinary words.
func systemNamed(name string) string {
	words := english.NounsOf(name)
	if first := words.Token(0); len(words) > 1 && first.Class != english.Determiner {
		return "the " + name
	}
	return english.WithDefinite(words.Lowered()).String()
}

var actionOpeners = listed("action-opener")

// plainAction returns what follows SHALL: "send a link" for "It should send a link" or "sends a link".
func plainAction(words english.Words, system string) english.Words {
	rest := words
	for _, subject := range []english.Words{wordsOf(system), wordsOf("the system"), wordsOf("it")} {
		if len(rest) > len(subject) && len(subject) > 0 && strings.EqualFold(rest[:len(subject)].String(), subject.String()) {
			rest = rest[len(subject):]
			break
		}
	}
	negated := false
	for {
		after, label, ok := actionOpeners.Cut(rest)
		if !ok || len(after) == 0 {
			break
		}
		words, rest, negated = after, after, negated || label == "not"
	}
	if rest.Token(0).Entry().Is(english.Third) {
		words = rest
	}
	if first := words.Token(0); first.Entry().Known() && (first.Entry().Is(english.Base) || first.Entry().Is(english.Third)) {
		verb := first.Lower
		if !first.Entry().Is(english.Base) {
			verb = english.VerbLemma(verb)
		}
		words = english.Words(english.Tokenize(verb + strings.TrimPrefix(words.String(), first.Text)))
	}
	if negated {
		return english.Join(english.Say("not"), words)
	}
	return words
}

// sentence returns the statement, with a placeholder for each part that is missing.
func (d *draft) sentence() *syntax.Sentence {
	var clauses []syntax.Clause
	for _, kind := range clauseKinds() {
		if d.has[kind] {
			clauses = append(clauses, syntax.NewClause(kind, d.shown(partOf(kind))))
		}
	}
	action, negated := strings.CutPrefix(d.shown(ActionPart), "not ")
	return syntax.NewSentence(clauses, d.shown(SystemPart), negated, action)
}

func (d *draft) shown(part Part) string { return cmp.Or(*d.field(part), "<"+string(part)+">") }

func (d *draft) text() string { return d.sentence().Print(syntax.UpperCase) }

// parsed returns the statement as validate would read it.
func (d *draft) parsed() *syntax.Sentence { return syntax.Parse(d.text()).First() }

// segments cuts the printed statement into its pieces.
func (d *draft) segments() []Segment {
	rest := d.text()
	var segments []Segment
	// Each piece has the length that it was given, though the printer may have changed its case.
	add := func(length int, part Part, keyword bool) {
		length = min(length, len(rest))
		segments = append(segments, Segment{rest[:length], part, keyword, !keyword && *d.field(part) == ""})
		gap := len(rest) - len(strings.TrimLeft(rest[length:], ",. "))
		if gap > length {
			segments = append(segments, Segment{Text: rest[length:gap]})
		}
		rest = rest[gap:]
	}
	for _, kind := range clauseKinds() {
		if part := partOf(kind); d.has[kind] {
			add(len(kind.String()), part, true)
			add(len(d.shown(part)), part, false)
		}
	}
	if d.has[syntax.If] {
		add(len("then"), FaultPart, true)
	}
	add(len(d.shown(SystemPart)), SystemPart, false)
	add(len("shall"), ActionPart, true)
	add(len(d.shown(ActionPart)), ActionPart, false)
	if rest != "" {
		segments = append(segments, Segment{Text: rest})
	}
	return segments
}
