package conflict

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

var (
	attributes, ties, refusals   = list("attribute"), list("tie"), list("refusal")
	illustrations, scenarioWords = list("illustration"), list("condition-word")
	purposes                     = list("purpose")
	harmless, narrowing          = list("harmless"), list("narrowing")
)

// passage is a sentence with a figure, from a statement or from the text around the statements.
type passage struct {
	words english.Words
	doc   *spec.Document
	text  source.Text
	// owner is the requirement or story that it belongs to, if any. statement is nil unless it is one.
	owner     *spec.Requirement
	statement *statement
	// main is where the words start that follow its conditions.
	main int
}

// fact is what a passage says that one attribute of a thing is: the lifetime of a refresh token is 7 days.
type fact struct {
	*passage
	*gist.Figure
	attribute string
	thing     english.Words
	// value is the figure, or for a bound the end that it sets. key is the same for facts that may be about one matter.
	value gist.Interval
	key   sense.Key
	// isEcho marks a figure outside the statements that one of them has too, and which it may go with.
	isEcho bool
}

// The attributes that no word of data/lists.txt names.
const (
	deadline = "time limit"
	period   = "period"
	pageSize = "page size"
	preset   = "default"
)

// facts returns those of a set, with the statements' first.
func (r *reader) facts() []*fact {
	var said, around []*fact
	for _, doc := range r.docs {
		around = r.appendFactsAround(around, doc)
	}
	for i := range r.statements {
		if s := &r.statements[i]; s.hasFigure && len(around) > 0 || s.hasAmount && projectWide.In(s.Tokens) {
			p := &passage{words: s.written.Tokens, doc: s.doc, text: s.requirement.Statement.Text, owner: s.requirement, statement: s}
			for len(s.Clauses) > 0 && p.main < len(p.words) && p.words[p.main].Start < s.written.System.Span.Start {
				p.main++
			}
			said = r.appendFacts(said, p)
		}
	}
	stated := make(map[sense.Key]bool, len(around))
	for _, f := range said {
		stated[sense.KeyOf(f.attribute).Then(f.value.Key())] = true
	}
	for _, f := range around {
		f.isEcho = stated[sense.KeyOf(f.attribute).Then(f.value.Key())]
	}
	return append(said, around...)
}

func (r *reader) appendFactsAround(facts []*fact, doc *spec.Document) []*fact {
	read := func(text source.Text, owner *spec.Requirement, known string) {
		if !hasNewNumber(text.Plain, known) || len(text.Plain) > 8*gist.MaxTokens || owner != nil && owner.Withdrawn() {
			return
		}
		for _, sentence := range english.Sentences(english.Tokenize(text.Plain)) {
			if w := english.Words(sentence); english.HasNumber(w) {
				english.Tag(w)
				facts = r.appendFacts(facts, &passage{words: w, doc: doc, text: text, owner: owner, main: mainClause(w)})
			}
		}
	}
	for _, q := range slices.Concat(doc.Requirements, doc.Supporting) {
		known := ""
		if q.Statement != nil && q.Role != "" {
			read(q.Statement.Text, q, "")
		} else if q.Statement != nil {
			known = q.Statement.Text.Plain
		}
		for i := range q.Criteria {
			read(q.Criteria[i].Text, q, known)
		}
	}
	for i := range doc.Prose {
		if p := &doc.Prose[i]; hasNewNumber(p.Text.Plain, "") && !illustrations.In(english.AppendTokens(nil, p.Heading)) {
			read(p.Text, nil, "")
		}
	}
	return facts
}

// hasNewNumber is a quick test for a number that is no part of an ID, and that a known text lacks.
func hasNewNumber(text, known string) bool {
	for i := 0; i < len(text); i++ {
		for i+8 <= len(text) && !hasDigit(text[i:i+8]) {
			i += 8
		}
		start := i
		for i < len(text) && ascii.IsDigit(text[i]) {
			i++
		}
		if i > start && (start == 0 || text[start-1] != '-' && text[start-1] != '.') && !hasNumber(known, text[start:i]) {
			return true
		}
	}
	return false
}

// hasDigit tests eight bytes at once, since all the text of a project goes through here. Only digits become less than 10.
func hasDigit(eight string) bool {
	const ones = 0x0101010101010101
	x := binary.LittleEndian.Uint64([]byte(eight)) ^ '0'*ones
	return (x-10*ones)&^x&(0x80*ones) != 0
}

func hasNumber(text, number string) bool {
	for before, after, ok := strings.Cut(text, number); ok; before, after, ok = strings.Cut(after, number) {
		if (before == "" || !ascii.IsDigit(before[len(before)-1])) && (after == "" || !ascii.IsDigit(after[0])) {
			return true
		}
	}
	return false
}

// mainClause returns where the outcome of a scenario starts, or what follows an opening condition.
func mainClause(w english.Words) int {
	if then := w.Index("then"); then >= 0 {
		return then + 1
	} else if !scenarioWords.Has(w.At(0)) {
		return 0
	} else if comma := w.Index(","); comma >= 0 {
		return comma + 1
	}
	return len(w)
}

func (r *reader) appendFacts(facts []*fact, p *passage) []*fact {
	if illustrations.In(p.words) {
		return facts
	}
	figures := gist.FiguresIn(p.words)
	for i := range figures {
		f := fact{passage: p, Figure: &figures[i], value: figures[i].Interval}
		if !f.read() {
			continue
		}
		switch {
		case f.Comparator == english.Between && f.isBound():
			low := f
			low.attribute, low.value = "minimum "+f.attribute, gist.Point(f.Low)
			facts = append(facts, r.keyed(low))
			f.attribute, f.value = "maximum "+f.attribute, gist.Point(f.High)
		case f.isBound() && !f.readEnd():
			continue
		case f.Comparator != english.Between:
			f.value = gist.Point(gist.Rounded(f.Value))
		}
		facts = append(facts, r.keyed(f))
	}
	return facts
}

// isOfDeed reports a time that is not a thing's, but that of all that the passage says is done.
func (f *fact) isOfDeed() bool { return f.attribute == deadline || f.attribute == period }

func (f *fact) isBound() bool {
	return strings.HasSuffix(f.attribute, "length") || strings.HasSuffix(f.attribute, "size") && f.attribute != pageSize
}

// read finds the attribute and the thing. It goes back from the figure, over the words that only tie the two together.
func (f *fact) read() bool {
	w, isTime := f.words, f.Dimension == english.Time
	switch {
	case f.Per == "page" && f.Comparator == "" && !w[max(f.Start-3, 0):f.Start].Has("or", "/", ","):
		f.attribute, f.thing = pageSize, slices.DeleteFunc(slices.Clone(w[f.Figure.Figure+1:f.End-2]), isGenericNoun)
		return true
	case f.Per != "" || f.Comparator == english.About:
		return false
	case f.Dimension == english.Size && !strings.Contains(w[f.Figure.Figure].Lower, "-"):
		f.attribute = "size"
	case f.Unit == "character" || f.Unit == "char":
		f.attribute = "length"
	case isTime && f.Comparator == "":
		f.attribute = attributes.Value(w.At(f.End)) // "a 7-day expiry"
	}
	end, isPreset := f.Start, w.At(f.End) == "by" && w.At(f.End+1) == "default"
	for ; end > 0 && (ties.Has(w[end-1].Lower) || attributes.Has(w[end-1].Lower)); end-- {
		isPreset = isPreset || ties.Value(w[end-1].Lower) == preset
		if named := attributes.Value(w[end-1].Lower); named != "" && f.attribute == "" && isTime {
			f.attribute = named
		} else if named != "" && named != f.attribute {
			break
		}
	}
	start := thingStart(w, end)
	f.thing = w[start:end]
	if english.IsDeterminer(w.At(start - 1)) {
		start--
	}
	switch verb := attributes.Value(w.At(start - 1)); {
	case f.attribute != "":
	case isTime && verb != "" && (f.Role == gist.Duration || f.Role == gist.Delay):
		f.attribute = verb // "retain the logs for 90 days"
	case f.Start >= f.main && isTime && (f.Role == gist.Deadline || f.Role == gist.Period):
		f.attribute, f.thing = deadline, w[f.main:f.Start]
		if f.Role == gist.Period {
			f.attribute = period
		}
		return true
	case f.Comparator == "" && (isPreset || f.thing.At(0) == preset):
		f.attribute = preset
	}
	if f.thing.At(0) == preset {
		f.thing = f.thing[1:]
	}
	return f.attribute != "" && len(f.thing) > 0 && (f.isBound() || f.Comparator != english.Above && f.Comparator != english.Below)
}

func isGenericNoun(t english.Token) bool { return generic.Has(sense.Stem(&t)) }

// thingStart returns where the nouns start that end at a word. A fragment is tagged badly, so a verb may be one of them.
func thingStart(w english.Words, end int) int {
	start := end
	for ; start > 0; start-- {
		t, before := &w[start-1], w.At(start-2)
		follows := english.Lookup(before).Can(english.Modal) || before == "to" || before == "and" || before == "not"
		isVerb := t.Class == english.Verb && (start == end || t.Form == english.Third || follows || attributes.Has(t.Lower))
		isName := t.Kind != english.Punct && t.Class <= english.Adjective && t.Lower != "then" && t.Lower != "and" && !ties.Has(t.Lower) &&
			!scenarioWords.Has(t.Lower)
		if isVerb || !isName {
			break
		}
	}
	return start
}

// readEnd works out which end of a length or size a figure is, and reports whether it is an end at all.
func (f *fact) readEnd() bool {
	w := f.words
	before := w[max(f.Start-4, 0):f.Start]
	isTested := f.Start < f.main || refusals.In(w[f.main:f.Start]) && !english.IsNegation(w.Token(f.Start-1))
	upper := f.Comparator == english.AtMost || f.Comparator == english.Above && (isTested || before.Has("not", "never")) ||
		f.Comparator == english.Below && !isTested
	lower := f.Comparator == english.AtLeast && !isTested || f.Comparator == english.Below && isTested
	if f.Comparator == "" {
		before = w[max(f.Start-len(f.thing)-4, 0):f.Start]
		upper, lower = before.Has("maximum", "max", "limit", "limited"), before.Has("minimum", "min")
	}
	if upper {
		f.attribute = "maximum " + f.attribute
	} else {
		f.attribute = "minimum " + f.attribute
	}
	return upper != lower && (!isTested || f.Comparator != english.AtMost && refusals.In(w[f.main:]))
}

// keyed gives a fact its key, which takes in any words after the figure that narrow it: "for guests".
func (r *reader) keyed(f fact) *fact {
	f.key = sense.KeyOf(f.attribute).Then(sense.KeyOf(string(f.Dimension)))
	rest := f.words[f.End:]
	if attributes.Has(rest.At(0)) {
		rest = rest[1:]
	}
	if end := rest.Index(",", ".", ";", "and", ")", "("); end >= 0 {
		rest = rest[:end]
	}
	isPurpose := rest.At(0) == "for" && purposes.In(rest)
	if narrowing.Opens(rest) && !harmless.Opens(rest) && !isPurpose {
		f.key += r.Terms(rest).Sum()
	}
	if f.isOfDeed() {
		f.key += r.deed(f.thing).Sum()
	} else if f.attribute != pageSize {
		f.key += r.Terms(f.thing[len(f.thing)-1:]).Sum()
	}
	return &f
}

// deed returns the terms of what is done, whoever does it.
func (r *reader) deed(w english.Words) sense.Terms {
	return r.Terms(slices.DeleteFunc(slices.Clone(w), func(t english.Token) bool {
		return t.Class > english.Adjective && t.Class != english.Numeral || t.Lower == "system" || ties.Has(t.Lower)
	}))
}
