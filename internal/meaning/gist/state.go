package gist

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	stateNouns = list("state-noun")
	unspecific = list("unspecific")
	moving     = list("moving")
	handled    = list("handled")
)

// State is a named mode, state or status of something that has one at a time.
type State struct {
	// Owner is empty for the system itself. Whose is its key, and Value that of Name.
	Owner        english.Words
	Whose, Value sense.Key
	// Name is "safe", and Words are "safe mode". Noun is "mode", "state" or "status", or "" for a bare name: "in NOMINAL".
	Name, Words english.Words
	Noun        string
}

// Change is the passing from one state to another. Either may be nil.
type Change struct{ From, To *State }

// Named returns the state that is entered, or else the one that is left.
func (c *Change) Named() *State {
	if c.To == nil {
		return c.From
	}
	return c.To
}

// IsStateNoun reports "mode", "state" and "status".
func IsStateNoun(word string) bool { return stateNouns.Has(word) }

// stateAt reads the name of a state that opens some words, and returns the words after it: "the idle state", "mode B", "NOMINAL".
// With bare, any few words can be a name.
func (r *Reader) stateAt(w english.Words, bare bool) (s *State, rest english.Words) {
	article := english.IsArticle(w.At(0)) && w.Token(0).Text != "A" || w.At(0) == "its"
	if article {
		w = w[1:]
	}
	end := nameEnd(w)
	words, name, noun := w[:end], w[:end], ""
	switch {
	case end > 1 && stateNouns.Value(words.Last()) == "named":
		name, noun = words[:end-1], words.Last()
	case end > 1 && stateNouns.Value(words.At(0)) == "named" && (isLabel(&words[1]) || end == 2):
		name, noun = words[1:], words.At(0)
	case end == 0 || article || !bare && slices.ContainsFunc(words, func(t english.Token) bool { return !isLabel(&t) }):
		return nil, nil
	}
	isUnspecific := unspecific.Has(name.At(0)) && !name.OpensWith("operational", "operating") || name[0].Class == english.Determiner
	if isUnspecific && !isLabel(&name[0]) || noun == "" && name[0].Class == english.Numeral {
		return nil, nil
	}
	return &State{Value: r.ValueOf(name), Name: name, Words: words, Noun: noun}, w[end:]
}

// ValueOf returns the key of a state or value. It goes by the spelling, since "Stopped" and "Halted" may well be two states.
func (r *Reader) ValueOf(name english.Words) (k sense.Key) {
	if r.teamWords {
		return r.Name(name)
	}
	for i := range name {
		for word := range strings.FieldsFuncSeq(strings.ToLower(name[i].Text), func(c rune) bool {
			return c == '-' || c == '\'' || partsNames(c)
		}) {
			k += sense.KeyOf(word)
		}
	}
	return k
}

// nameEnd returns the length of the few words that may name a state, or 0. The first may be "on" or "off".
func nameEnd(w english.Words) int {
	const longest = 4
	for end := 0; end <= longest; end++ {
		t := w.Token(end)
		switch {
		case end > 0 && stateNouns.Has(t.Lower) && w.Token(end+1).Class != english.Noun:
			return end + 1
		case end == 0 && switched.Has(t.Lower), isLabel(t) && !t.IsKeyword() && t.Class != english.Conjunction:
		case t.Kind == english.Punct, opensPhrase(t), end > 0 && t.Class == english.Adverb:
			return end
		}
	}
	return 0
}

// isLabel reports a word that is written as a name is.
func isLabel(t *english.Token) bool {
	return t.Kind == english.Quoted || t.Kind == english.Word && t.Text != t.Lower
}

// owned says whose state it is, given words such as "the ticket status", "its operating mode" or the system's name.
func (r *Reader) owned(s *State, owner, system english.Words) *State {
	if at := slices.IndexFunc(owner, func(t english.Token) bool { return stateNouns.Has(t.Lower) }); at >= 0 {
		if s.Noun == "" {
			s.Noun = owner[at].Lower
		}
		owner = slices.DeleteFunc(owner.Replace(at, at+1, nil), func(t english.Token) bool {
			return isFiller(&t) || t.Lower == "of" || t.Lower == "his" || t.Lower == "her" || unspecific.Has(t.Lower)
		})
	}
	if !r.isSystem(owner, system) && !owner.IsWholeSystem() && owner.At(0) != "itself" {
		s.Owner, s.Whose = owner, r.Name(owner)
	}
	return s
}

// namesVariable reports "the ticket status" and "the state of the valve".
func namesVariable(w english.Words) bool {
	of := w.Index("of")
	return stateNouns.Has(w.Last()) || of > 0 && stateNouns.Has(w.At(of-1))
}

// change reads what follows a verb of moving: "the idle state", "back to Idle", "states from A to B", "the ticket status to Open".
func (r *Reader) change(verb string, w, system english.Words) (c *Change, rest english.Words) {
	kind := moving.Value(verb)
	if kind != "" && w.At(0) != "into" && w.At(0) != "from" {
		s, rest := r.stateAt(w, false)
		switch {
		case s == nil:
			return nil, nil
		case kind == "leaving":
			return &Change{From: s}, rest
		}
		return &Change{To: s}, rest
	}
	owner := FirstPhrase(w)
	if w = w[len(owner):]; owner.Last() == "back" || owner.Last() == "states" || owner.Last() == "modes" {
		owner = owner[:len(owner)-1]
	}
	c, bare := new(Change), namesVariable(owner)
	if w.At(0) == "from" {
		if c.From, w = r.stateAt(w[1:], bare || w.Has("mode", "state")); c.From == nil {
			return nil, nil
		}
		r.owned(c.From, owner, system)
	}
	if !w.OpensWith("to", "into", "in") {
		return nil, nil
	}
	// "Set the language to French" and "start in Paris" name no state.
	c.To, rest = r.stateAt(w[1:], bare || c.From != nil)
	mayBeValue := len(owner) > 0 && (w.At(0) == "in" || c.From == nil && verb != "transition")
	if c.To == nil || c.To.Noun == "" && !bare && mayBeValue {
		return nil, nil
	}
	r.owned(c.To, owner, system)
	return c, rest
}

// readChange puts a claim that enters or leaves a state in one form, and reports whether it is one.
func (r *Reader) readChange(c *Claim) bool {
	stays := c.Lemma == "be" || c.Lemma == "operate" || c.Lemma == "remain" || c.Lemma == "stay"
	if !moving.Has(c.Lemma) || stays && c.isUnconditional() {
		return false
	}
	change, rest := r.change(c.Lemma, c.Object, c.sentence.System.Tokens)
	if change == nil || rest.Token(0).Class == english.Conjunction {
		return false
	}
	c.Change, c.Lemma, c.Object, c.stative = change, "enter", english.Join(change.Named().Owner, rest), stays
	if change.To == nil {
		c.Lemma = "exit"
	}
	return true
}

// stateTested reads a clause that asks for a state, "the pump is in safe mode", or for its being entered.
func (r *Reader) stateTested(atom *meaning.Atom, system english.Words) (s *State, entered bool) {
	v := atom.Verb
	subject, words := english.Words(v.Subject), english.Words(v.Rest)
	if len(v.Group) == 0 && words.At(0) == "not" {
		words = words[1:]
	}
	var rest english.Words
	switch stays := v.Lemma == "" || linking.Has(v.Lemma) && v.Lemma != "go" || v.Lemma == "operate" || v.Lemma == "run"; {
	case len(atom.Words) == 1 && atom.Kind == syntax.While: // "While LOWERING"
		s, rest = r.stateAt(atom.Words, false)
		subject = nil
	case stays && words.At(0) == "in":
		s, rest = r.stateAt(words[1:], false)
	case stays && len(words) > 0 && namesVariable(subject) && !isSwitch(subject, words):
		s, rest = r.stateAt(words, true)
	case (v.Lemma == "be" || len(words) == 0 && (v.Passive || v.Progressive)) && r.isSystem(subject, system) && !isShouted(subject):
		// "While the valve is Shut", said of the system itself.
		if len(words) == 0 {
			words = v.Group[len(v.Group)-1:]
		}
		if !switched.Has(words.At(0)) {
			s, rest = r.stateAt(words, false)
		}
	case (v.Passive || v.Progressive) && len(words) == 0 && namesVariable(subject) && isValue(subject, &v.Group[len(v.Group)-1]):
		s, rest = r.stateAt(v.Group[len(v.Group)-1:], true)
	case v.Passive && v.Lemma == "set" && namesVariable(subject) && words.At(0) == "to":
		s, rest = r.stateAt(words[1:], true)
		entered = true
	case v.Passive && v.Lemma == "enter" && len(words) == 0:
		s, rest = r.stateAt(subject, false)
		subject, entered = nil, true
	case moving.Has(v.Lemma) && !subject.IsPerson():
		if c, after := r.change(v.Lemma, words, system); c != nil && c.To != nil && len(c.To.Owner) == 0 {
			s, rest, entered = c.To, after, true
		}
	}
	if s == nil || len(rest) > 0 {
		return nil, false
	}
	return r.owned(s, subject, system), entered
}

// isShouted reports a sentence in capitals, in which they mark no name.
func isShouted(w english.Words) bool {
	return len(w) > 1 && w[0].Text == "THE" && w[1].Text == strings.ToUpper(w[1].Text)
}

// isValue tells "the status is cancelled" from "the status is updated".
func isValue(subject english.Words, participle *english.Token) bool {
	return isLabel(participle) || !subject.Has("mode") && !handled.Has(participle.Lower)
}

// isSwitch tells "dark mode is on", where the subject names the mode, from "the heater mode is OFF".
func isSwitch(subject, value english.Words) bool {
	return subject.Last() == "mode" && !isLabel(value.Token(0)) &&
		(switched.Has(value.At(0)) || value.At(0) == "active" || value.At(0) == "inactive")
}

// Literal returns the condition that the state holds.
func (s *State) Literal() Literal {
	return Literal{Variable: s.Whose.Then(sense.KeyOf("mode")), Range: Range{Interval: valueOf(s.Value)}}
}
