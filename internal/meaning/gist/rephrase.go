package gist

import (
	"cmp"
	_ "embed" // for the paraphrases
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

//go:embed data/paraphrases.txt
var paraphraseData string

var defaults = list("default")

// paraphrase is a line of data/paraphrases.txt, less its verbs.
type paraphrase struct {
	// polarity is "+", "not" or "", and note what follows the semicolon.
	polarity, note  string
	pattern, result []string
	// cue is the words of which one has to be there, if the pattern spells any out.
	cue []string
}

var paraphrases = sync.OnceValue(func() map[string][]*paraphrase {
	byVerb := make(map[string][]*paraphrase, 100)
	for line := range strings.Lines(paraphraseData) {
		left, right, ok := strings.Cut(line, " -> ")
		if !ok || line[0] == '#' {
			continue
		}
		right, note, _ := strings.Cut(right, ";")
		p := &paraphrase{note: strings.TrimSpace(note), pattern: strings.Fields(left), result: strings.Fields(right)}
		if first := p.pattern[0]; first == "+" || first == "not" {
			p.polarity, p.pattern = first, p.pattern[1:]
		}
		for verb := range strings.SplitSeq(p.pattern[0], "/") {
			byVerb[verb] = append(byVerb[verb], p)
		}
		p.pattern = p.pattern[1:]
		for _, element := range p.pattern {
			if element == "ARTICLE" {
				p.cue = []string{"a", "an", "the"}
			} else if ascii.IsLower(element[0]) {
				p.cue = strings.Split(element, "/")
			}
		}
	}
	return byVerb
})

// rephrase turns the roundabout ways to say a thing into the direct one.
func (r *Reader) rephrase(c *Claim) {
	if len(c.Object) == 0 {
		return
	}
	switch c.Lemma {
	case "be", "remain", "stay":
		r.rephraseBeing(c)
	case "ensure":
		rephraseEnsuring(c)
	}
	const rounds = 4
	for i := 0; i < rounds && r.rephraseBy(c, paraphrases()[c.Lemma]); {
		i++
	}
}

// rephraseBeing reads "remain locked" as "lock", and "the default unit shall be metres" as setting it.
func (r *Reader) rephraseBeing(c *Claim) {
	first, subject := &c.Object[0], english.Words(c.sentence.System.Tokens)
	switch {
	case c.Lemma == "be" && len(c.Object) == 1 && first.Kind != english.Number && subject.Has("default") && defaults.In(subject):
		c.Lemma, c.Object = "set", english.Join(added("to"), c.Object)
		c.Object[1].Class = english.Noun
	case first.Form == english.Participle || first.Class != english.Preposition && r.senseOf(first).Sides > 1 || len(c.Object) == 1:
		c.Lemma, c.Object, c.stative = sense.Stem(first), c.Object[1:], c.Lemma != "be"
	default:
		c.Lemma = "be"
	}
}

// rephraseEnsuring reads "ensure that the door is locked" as "lock the door", and "that the load does not exceed 5 kg" as a limit.
func rephraseEnsuring(c *Claim) {
	clause := c.Object
	if clause.At(0) == "that" {
		clause = clause[1:]
	}
	switch v, ok := english.MainVerb(clause.AsClause()); {
	case c.Forbids || !ok || len(v.Subject) == 0 || v.Modal != "":
	case v.Lemma == "exceed" && v.Negated:
		c.Lemma, c.Object = "limit", english.Join(v.Subject, added("at"), added("most"), v.Rest)
	case v.Passive:
		c.Lemma, c.Object, c.Forbids = v.Lemma, english.Join(v.Subject, v.Rest), v.Negated
	case (v.Lemma == "be" || v.Lemma == "remain" || v.Lemma == "stay") && len(v.Rest) > 0 && !v.Negated:
		c.Lemma, c.Object = "keep", english.Join(v.Subject, v.Rest)
	}
}

// rephraseBy applies the first paraphrase that fits, and reports whether that changed the claim.
func (r *Reader) rephraseBy(c *Claim, candidates []*paraphrase) bool {
	for _, p := range candidates {
		if p.polarity != "" && c.Forbids != (p.polarity == "not") || !p.isCued(c.Object) {
			continue
		}
		m := match{Reader: r, object: c.Object}
		if !m.fits(p.pattern, 0) {
			continue
		}
		if p.result[0] == "=" {
			return false
		}
		m.apply(p, c)
		return true
	}
	return false
}

// isCued is a quick test that rules most patterns out. A cue is the first word only in a pattern that opens with one.
func (p *paraphrase) isCued(w english.Words) bool {
	if first := p.pattern[0][0]; ascii.IsUpper(first) {
		w = w.From(1)
	}
	for i := range w {
		if slices.Contains(p.cue, w[i].Lower) {
			return true
		}
	}
	return p.cue == nil
}

// match is a pattern being laid over some words.
type match struct {
	*Reader
	object english.Words
	// ends holds where the words of each element of the pattern end.
	ends [10]int
	done int
}

// longestSlot bounds the search for where a name in a pattern ends.
const longestSlot = 24

func (m *match) fits(pattern []string, at int) bool {
	if m.done == len(pattern) {
		return true
	}
	element := pattern[m.done]
	name, shortest, longest := element, 1, 1
	if element[0] == '[' {
		name, shortest = element[1:len(element)-1], 0
	}
	switch name {
	case "$", "|":
		shortest, longest = 0, 0
	case "X", "Y", "THING", "PEOPLE":
		longest = len(FirstPhrase(m.object[at:]))
	case "ANY", "TIME":
		longest = len(m.object)
	}
	for end := at + shortest; end <= min(at+min(longest, longestSlot), len(m.object)); end++ {
		if end == at && name != element || m.takes(name, at, end) {
			m.ends[m.done] = end
			if m.done++; m.fits(pattern, end) {
				return true
			}
			m.done--
		}
	}
	return false
}

// takes reports whether an element of a pattern can stand for words[start:end].
func (m *match) takes(name string, start, end int) bool {
	t := m.object.Token(end - 1)
	switch name {
	case "$":
		return end == len(m.object)
	case "|":
		return end == len(m.object) || opensPhrase(&m.object[end])
	case "ANY", "WORD":
		return true
	case "X", "Y":
		return !isFiller(t)
	case "THING":
		return t.Class == english.Noun
	case "PEOPLE":
		return t.Entry().Is(english.Plural) || t.Entry().Person()
	case "STATUS":
		if start > 3 || end > start+1 || t.Class != english.Numeral && t.Kind != english.Number {
			return false
		}
		fallthrough
	case "TIME":
		return slices.ContainsFunc(english.Quantities(m.object), func(q english.Quantity) bool {
			isCode := q.Start == start && len(FirstPhrase(m.object)) >= start && q.Value >= 100 && isStatus(m.object, q)
			return name == "STATUS" && isCode ||
				name == "TIME" && q.End == end && q.Dimension == english.Time && (q.Start == start || q.Figure == start)
		})
	}
	return m.isWord(name, t)
}

func (m *match) isWord(name string, t *english.Token) bool {
	switch name {
	case "VERB":
		return t.Entry().Is(english.Base)
	case "DOING":
		return t.Entry().Is(english.Gerund)
	case "NUMBER":
		return t.Class == english.Numeral
	case "FILLER":
		return isFiller(t)
	case "ARTICLE":
		return english.IsArticle(t.Lower)
	case "LISTED":
		return m.words[t.Lower].Sides > 0
	case "COLOUR":
		return m.words[t.Lower].Scale == m.words["red"].Scale
	case "RUNNING":
		return strings.HasSuffix(t.Lower, "ing") && m.words.Of(english.VerbLemma(t.Lower)).Scale == m.words["run"].Scale
	case "SIDED":
		return t.Form != english.Plural && m.senseOf(t).Sides > 1
	case "STATE":
		isState := t.Class != english.Noun || t.Lower == "open" || t.Entry().Likeliest() == english.Adjective
		return isState && m.isWord("SIDED", t)
	}
	if l := listNamed(name); l != nil {
		return l.Has(t.Lower)
	}
	for word := range strings.SplitSeq(name, "/") {
		if word == t.Lower {
			return true
		}
	}
	return false
}

var switched, ways, changes = list("switched"), list("way"), list("change")

func listNamed(name string) *english.WordList {
	switch name {
	case "EXTREME":
		return extremes
	case "SWITCHED":
		return switched
	case "WAY":
		return ways
	case "CHANGE":
		return changes
	}
	return nil
}

// bound returns the words that an element of a result stands for.
func (m *match) bound(pattern []string, name string) english.Words {
	i := slices.IndexFunc(pattern, func(element string) bool { return strings.Trim(element, "[]") == name })
	if i < 0 || name[0] > 'Z' {
		return added(name)
	}
	start := 0
	if i > 0 {
		start = m.ends[i-1]
	}
	w := m.object[start:m.ends[i]]
	switch name {
	case "WAY":
		return added(cmp.Or(ways.Value(w.At(0)), w.At(0)))
	case "COLOUR":
		return added(w.At(0))
	case "DOING", "RUNNING", "VERB":
		verb := w[0]
		if verb.Class = english.Verb; name != "VERB" {
			verb.SetLower(english.VerbLemma(verb.Lower))
		}
		return english.Words{verb}
	}
	return w
}

func (m *match) apply(p *paraphrase, c *Claim) {
	result, rest := p.result, m.object[m.ends[len(p.pattern)-1]:]
	if p.polarity == "not" {
		c.Forbids = false
	}
	if result[0] == "not" {
		result, c.Forbids = result[1:], !c.Forbids
	}
	if verb := &m.bound(p.pattern, result[0])[0]; verb.Class == english.Verb && verb.Lower != strings.ToLower(verb.Text) {
		c.Lemma = verb.Lower
	} else if result[0] != "~" {
		c.Lemma = sense.Stem(verb)
	}
	c.Object = make(english.Words, 0, len(m.object)+2)
	for _, name := range result[1:] {
		if name == "..." {
			c.Object, rest = append(c.Object, rest...), nil
		} else {
			c.Object = append(c.Object, m.bound(p.pattern, name)...)
		}
	}
	c.Object, c.stative, c.activity = append(c.Object, rest...), c.stative || p.note == "kept", c.activity || p.note == "activity"
}
