package conflict

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

var valuePlurals = list("plural-of-values")

// readProse reads what the first of some blocks declares, and returns how many blocks that took.
func (d *dictionary) readProse(blocks []spec.Prose) int {
	p := &blocks[0]
	if p.Rows != nil {
		d.readTable(p)
		return 1
	}
	text := p.Text.Plain
	if noun := statesIn(p.Heading); noun != "" && p.Item {
		return d.readItems(blocks, p.Heading, noun)
	}
	if noun := statesIn(strings.TrimSuffix(text, " are:")); noun != "" && strings.HasSuffix(text, ":") && len(blocks) > 1 &&
		blocks[1].Item {
		return 1 + d.readItems(blocks[1:], "", noun)
	}
	if name, definition, ok := strings.Cut(text, ": "); ok && (p.Item || statesIn(name) != "") && strings.Count(name, " ") < 4 {
		d.define(p.Text.Slice(source.Span{End: len(name)}), p.Text.From(len(text)-len(definition)))
	} else if mayListValues(text) {
		for _, sentence := range english.Sentences(english.Tokenize(text)) {
			d.readSentence(p.Text, sentence)
		}
	}
	return 1
}

func mayListValues(text string) bool {
	return slices.ContainsFunc([]string{"modes", "states", "one of", " range", "positions:"}, func(cue string) bool {
		return strings.Contains(text, cue)
	})
}

// statesIn returns "mode" or "state" for a heading, or the words before a list, that ends in their plural.
func statesIn(text string) string {
	text = strings.TrimSuffix(strings.TrimSuffix(text, ":"), " of operation")
	for _, noun := range [...]string{"mode", "state"} {
		if n := len(text) - len(noun) - 1; n >= 0 && strings.EqualFold(text[n:], noun+"s") &&
			!strings.HasSuffix(strings.ToLower(text[:n]), "failure ") {
			return noun
		}
	}
	return ""
}

// readItems reads a list of states, each with or without a description.
func (d *dictionary) readItems(blocks []spec.Prose, name, noun string) (taken int) {
	v := &variable{name: name, noun: noun, span: blocks[0].Text.Whole()}
	for ; taken < len(blocks) && blocks[taken].Item && blocks[taken].Heading == blocks[0].Heading; taken++ {
		text := blocks[taken].Text
		w := english.Words(english.Tokenize(text.Plain)).Trimmed()
		if end := w.Index(":", "-", "–", "—", ","); end > 0 {
			w = w[:end]
		}
		if each, ok := d.valueOf(w, text.Plain); ok {
			each.span = text.Whole()
			v.values = append(v.values, each)
		}
	}
	if len(v.values) == taken {
		d.add(v)
	}
	return taken
}

// readSentence reads "The selector is one of OFF, LOW and HIGH" and "The charge ranges from 0 to 100 %".
func (d *dictionary) readSentence(text source.Text, w english.Words) {
	verb := w.Index("is", "ranges", "takes", "can", "has")
	if d.readStateList(text, w) || verb < 1 || verb > 5 {
		return
	}
	from := func(first, last *english.Token) source.Text {
		return text.Slice(source.Span{Start: first.Start, End: last.End()})
	}
	name := w[:verb]
	if len(name) > 1 && english.IsArticle(name.At(0)) {
		name = name[1:]
	}
	d.define(from(&name[0], &name[len(name)-1]), from(&w[verb], &w[len(w)-1]))
}

// readStateList reads "… has three modes: Idle, Charging and Fault" and "… is in one of the states A, B and C".
func (d *dictionary) readStateList(text source.Text, w english.Words) bool {
	plural, _ := valuePlurals.Find(w)
	at := plural.Start
	if at < 1 || hedges.In(w[:at]) || w.At(at-1) == "failure" {
		return false
	}
	rest := w[at+1:]
	if end := slices.IndexFunc(rest, func(t english.Token) bool { return t.Lower == ")" }); rest.At(0) == "(" && end > 0 {
		rest = rest[1:end]
	} else if opener := rest.Index(":", "are"); opener >= 0 && opener < 5 && (opener == 0 || rest.At(0) == "of") {
		rest = rest[opener+1:]
	} else if !w[:at].Has("one", "has", "have") {
		return false
	}
	v := &variable{noun: plural.Label, values: d.valuesIn(text, rest.Trimmed())}
	if has := w[:at].Index("has"); v.noun == "" && has > 1 {
		v.name = w[1:has].String()
	}
	if len(v.values) < 2 || rest.Has("etc", "etc.") {
		return false
	}
	v.span = text.Locate(source.Span{Start: w[0].Start, End: w[len(w)-1].End()})
	d.add(v)
	return true
}

// readTable reads a table of states, or of signals with their units and ranges.
func (d *dictionary) readTable(p *spec.Prose) {
	if len(p.Rows) < 2 {
		return
	}
	index := map[string]int{}
	for i, cell := range slices.Backward(p.Rows[0].Cells) {
		heading := english.Words(english.AppendTokens(nil, strings.TrimSuffix(cell.Plain, ".")))
		if rest, role, ok := columns.Cut(heading); ok && (len(rest) == 0 || rest.At(0) == "(" || rest.At(0) == "/") {
			index[role] = i + 1
		}
	}
	cell := func(row outline.Row, role string) source.Text {
		if i := index[role] - 1; i >= 0 && i < len(row.Cells) {
			return row.Cells[i].Text.Text
		}
		return source.Text{}
	}
	switch noun := statesIn(p.Heading); {
	case index["state"] == 1 || index["state"] > 0 && index["name"] == 0 && noun != "":
		d.readStates(p, index["state"]-1, index["next"] > 0)
	case index["name"] > 0 && noun != "" && index["unit"]+index["values"] == 0:
		d.readStates(p, index["name"]-1, index["next"] > 0)
	case index["name"] > 0:
		for _, row := range p.Rows[1:] {
			d.readSignal(func(role string) source.Text { return cell(row, role) })
		}
	}
}

func (d *dictionary) readStates(p *spec.Prose, column int, hasTransitions bool) {
	header := p.Rows[0].Cells[column]
	v := &variable{span: header.Span, hasTransitions: hasTransitions, noun: statesIn(p.Heading)}
	if m := english.Words(english.Tokenize(header.Plain)); v.noun == "" {
		v.noun = english.Singular(m.At(max(m.Index("mode", "state", "status", "modes", "states"), 0)))
	}
	for _, row := range p.Rows[1:] {
		if column >= len(row.Cells) || row.Cells[column].Empty() {
			continue
		}
		var about strings.Builder
		for _, cell := range row.Cells {
			about.WriteString(cell.Plain + "; ")
		}
		each, ok := d.valueOf(english.Tokenize(row.Cells[column].Plain), about.String())
		if !ok {
			return
		}
		if each.span = row.Cells[column].Span; v.index(each.key) < 0 {
			v.values = append(v.values, each)
		}
	}
	d.add(v)
}

func (d *dictionary) readSignal(cell func(role string) source.Text) {
	name, values := cell("name"), cell("values")
	if values.Empty() {
		values = cell("type")
	}
	v := newVariable(name)
	v.setUnit(cell("type").Plain)
	v.setUnit(cell("unit").Plain)
	if low, high := cell("min").Plain, cell("max").Plain; low != "" && high != "" {
		v.setRange(low + " to " + high)
	} else if v.setRange(values.Plain); v.bounds == nil {
		v.values = d.valuesIn(values, english.Tokenize(strings.Map(asListMark, values.Plain)))
	}
	if len(v.values) < 2 {
		v.values = nil
		d.describe(v, cell("text"))
	}
	d.add(v)
}

// asListMark reads "{ON/OFF}" as "ON,OFF", and moves no word.
func asListMark(r rune) rune {
	switch r {
	case '{', '}':
		return ' '
	case '/', ';':
		return ','
	}
	return r
}
