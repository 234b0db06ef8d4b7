package conflict

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

var (
	attributes, ties    = list("attribute"), list("tie")
	scenarioWords       = list("condition-word")
	harmless, narrowing = list("harmless"), list("narrowing")
)

// fact is what a sentence gives as one attribute of a thing: the lifetime of a refresh token is 7 days.
type fact struct {
	passage
	*gist.Figure
	thing     english.Words
	attribute string
	// key is the same for facts that may be about one matter.
	key sense.Key
}

// pageSize is the attribute that no word of data/lists.txt names.
const pageSize = "page size"

// facts returns those of a set, with the statements' first. It leaves out what only repeats a statement's figure.
func (r *reader) facts() []*fact {
	var all []*fact
	for _, p := range r.passages(mayHaveFact) {
		all = r.appendFacts(all, p)
	}
	stated := map[sense.Key]bool{}
	return slices.DeleteFunc(all, func(f *fact) bool {
		k := sense.KeyOf(f.attribute).Then(f.value().Key())
		stated[k] = stated[k] || f.statement != nil
		return stated[k] && f.statement == nil
	})
}

// mayHaveFact is a quick test for a figure before a unit of time or "per page", since all the text of a project goes through here.
func mayHaveFact(text string) bool {
	for i := 1; i+4 < len(text); i++ {
		if c := text[i]; (c == ' ' || c == '-') && ascii.IsDigit(text[i-1]) {
			switch text[i+1 : i+4] {
			case "sec", "min", "hou", "day", "wee", "mon", "yea":
				return true
			}
		}
	}
	return strings.Contains(text, "per page")
}

func (r *reader) appendFacts(facts []*fact, p passage) []*fact {
	if !attributes.In(p.words) && !strings.Contains(p.text.Plain, "per page") {
		return facts
	} else if p.statement == nil {
		english.Tag(p.words)
	}
	figures := gist.FiguresIn(p.words)
	for i := range figures {
		if f := (&fact{passage: p, Figure: &figures[i]}); f.read() {
			f.key = sense.KeyOf(f.attribute) + r.Terms(f.narrowing()).Sum()
			if f.attribute != pageSize {
				f.key += r.Terms(f.thing[len(f.thing)-1:]).Sum()
			}
			facts = append(facts, f)
		}
	}
	return facts
}

func (f *fact) value() gist.Interval { return gist.Point(gist.Rounded(f.Value)) }

// read finds the attribute and the thing. It goes back from the figure, over the words that only tie the two together.
func (f *fact) read() bool {
	w := f.words
	switch {
	case f.Per == "page" && f.Comparator == "" && !w[max(f.Start-3, 0):f.Start].Has("or", "/", ","):
		f.attribute, f.thing = pageSize, slices.DeleteFunc(slices.Clone(w[f.Figure.Figure+1:f.End-2]), isGenericNoun)
		return true
	case f.Per != "" || f.Dimension != english.Time:
		return false
	case f.Comparator == "":
		f.attribute = attributes.Value(w.At(f.End)) // "a 7-day expiry"
	case f.Comparator != english.After && f.Comparator != english.AtMost && f.Comparator != english.AtLeast:
		return false
	}
	end := f.Start
	for ; end > 0 && (ties.Has(w[end-1].Lower) || attributes.Has(w[end-1].Lower)); end-- {
		if named := attributes.Value(w[end-1].Lower); f.attribute == "" {
			f.attribute = named
		} else if named != "" && named != f.attribute {
			break
		}
	}
	start := thingStart(w, end)
	if f.thing = w[start:end]; english.IsDeterminer(w.At(start - 1)) {
		start--
	}
	if f.attribute == "" && (f.Role == gist.Duration || f.Role == gist.Delay) {
		f.attribute = attributes.Value(w.At(start - 1)) // "retain the logs for 90 days"
	}
	return f.attribute != "" && len(f.thing) > 0
}

func isGenericNoun(t english.Token) bool { return generic.Has(sense.Stem(&t)) }

// thingStart returns where the nouns start that end at a word. A fragment is tagged badly, so a verb may be one of them.
func thingStart(w english.Words, end int) int {
	start := end
	for ; start > 0; start-- {
		t, before := &w[start-1], w.At(start-2)
		follows := english.Lookup(before).Can(english.Modal) || before == "to" || before == "and" || before == "not"
		isVerb := t.Class == english.Verb && (start == end || t.Form == english.Third || follows || attributes.Has(t.Lower))
		isName := t.Kind != english.Punct && t.Class <= english.Adjective && !ties.Has(t.Lower) && !scenarioWords.Has(t.Lower)
		if isVerb || !isName {
			break
		}
	}
	return start
}

// narrowing returns any words after the figure that confine it to some cases: "for guests".
func (f *fact) narrowing() english.Words {
	rest := f.words[f.End:]
	if attributes.Has(rest.At(0)) {
		rest = rest[1:]
	}
	if end := rest.Index(",", ".", ";", "and", ")", "("); end >= 0 {
		rest = rest[:end]
	}
	if !narrowing.Opens(rest) || harmless.Opens(rest) {
		return nil
	}
	return rest
}
