package rewrite

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

var (
	choiceWords  = list("choice-word")
	listPointers = list("list-pointer")
)

// leadIn is the start of a sentence that each item of a list finishes.
type leadIn struct {
	text source.Text
	// conditions stand before every item, and start before each that is an action: "the till must".
	conditions, start english.Words
}

func itemWords(text string) english.Words {
	_, rest := cutID(source.Unplaced(text))
	w := withoutTags(english.Tokenize(rest.Plain)).Trimmed()
	if english.IsConjunction(w.Last()) {
		w = w[:len(w)-1].Trimmed()
	}
	return w
}

// leadsIn reports a sentence that the items under it are to finish.
func leadsIn(sentence string) bool {
	w := itemWords(sentence)
	last := w.Token(len(w) - 1)
	return last.Lower == ":" || last.Force() != english.NotModal || last.Lower == "to" ||
		w.Has("following") && !strings.HasSuffix(sentence, ".")
}

// areDetails reports items that are no sentences, and only add to the item above them.
func areDetails(items []outline.Block) bool {
	return !slices.ContainsFunc(items, func(item outline.Block) bool {
		w := itemWords(item.Plain)
		tree := english.FirstTree(w)
		label, _, _ := strings.Cut(item.Plain, ":")
		return isField(label) || tree.Mood != english.Verbless && !namesThing(tree) || opensWithVerb(w)
	})
}

// complete returns an item as a whole sentence.
func (l leadIn) complete(item string) string {
	if l.conditions == nil && l.start == nil {
		return item
	}
	w := itemWords(item).Lowered()
	tree := english.FirstTree(w)
	if l.start == nil || tree.Mood == english.Modalised && len(tree.Subject) > 0 {
		return l.conditions.String() + " " + w.String()
	}
	if l.start.Last() == "to" && w.At(0) == "to" {
		w = w[1:]
	}
	main := 0
	if len(tree.Openings) > 0 && tree.Mood == english.Imperative {
		main = len(w) - len(tree.Main)
	}
	return strings.Join([]string{l.conditions.String(), w[:main].String(), l.start.Lowered().String(), w[main:].String()}, " ")
}

// list converts a lead-in with its items: each action on its own, or a list of things as one statement.
func (p *page) list(sentence source.Text, items []outline.Block, outer leadIn) {
	w := english.Expanded(itemWords(outer.complete(sentence.Plain)))
	if w.Last() == ":" {
		w = w[:len(w)-1]
	}
	if m, ok := listPointers.Find(w); ok && m.Start > 0 && m.End == len(w) {
		w = w[:m.Start]
	}
	// The lead-in is parsed with an action in the place of its items.
	probe := english.Join(w, english.Say("stop the test"))
	if english.FindModal(w) < 0 && w.Token(0).IsKeyword() && !w.Has(",") {
		probe = english.Join(w, english.Say(", stop the test"))
	}
	tree, last, lead := english.FirstTree(probe), w.Token(len(w)-1), leadIn{text: sentence}
	switch {
	case last.Force() != english.NotModal || english.IsNegation(last) || last.Lower == "to" && allOpenWithVerbs(items):
		main := max(len(probe)-len(tree.Main), 0)
		lead.conditions, lead.start = w[:min(main, len(w))], w.From(main)
	case tree.Mood == english.Imperative && len(tree.Main) == 3 && len(tree.Openings) > 0 && !w.Has("following"):
		lead.conditions = english.Join(w.Trimmed(), english.Say(","))
	case len(w) <= 4 && w.At(0) == "the" && w.AsNouns().IsSystem() && !english.IsClause(w.AsClause()):
		lead.start = w
	case p.listsThings(w, items):
		p.inline(sentence, w, items, outer)
		return
	case isCaption(sentence.Plain):
		p.skipCaption(sentence)
		lead = leadIn{}
	default:
		p.skip(sentence, "it only introduces a list")
		lead = outer
	}
	p.items(items, lead)
}

func allOpenWithVerbs(items []outline.Block) bool {
	return !slices.ContainsFunc(items, func(item outline.Block) bool {
		first := itemWords(item.Plain).Token(0)
		return item.Depth == items[0].Depth && !first.Entry().Is(english.Base) && !first.IsKeyword() &&
			first.Entry().Likeliest() != english.Adverb
	})
}

// listsThings reports a lead-in that is a requirement in itself, with items that are none.
func (p *page) listsThings(lead english.Words, items []outline.Block) bool {
	r := reading{Options: p.options, setting: p.setting}
	if c, _ := r.convert(lead.String() + " these"); len(lead) < 2 || c.Status == Skipped {
		return false
	}
	return lead.Has("if", "when", "unless") ||
		!slices.ContainsFunc(items, func(item outline.Block) bool { return binds(english.Tokenize(item.Plain)) })
}

// inline makes one statement of a lead-in and its list, which keeps the sense of "all of" or "one of".
func (p *page) inline(sentence source.Text, lead english.Words, items []outline.Block, outer leadIn) {
	var original source.TextBuilder
	original.Append(sentence)
	separator := ","
	texts := make([]string, len(items))
	for i, item := range items {
		original.Space(source.Span{Start: item.Text.Whole().Start, End: item.Text.Whole().Start})
		original.Append(item.Text.Text)
		w := withoutTags(english.Tokenize(item.Plain)).Trimmed()
		if !w.Has(":") && !slices.ContainsFunc(w.From(1), func(t english.Token) bool { return t.Capitalised() }) {
			w = w.Lowered()
		}
		texts[i] = w.String()
		if strings.Contains(texts[i], ",") {
			separator = ";"
		}
	}
	if last := len(texts) - 1; last > 0 && !choiceWords.In(lead) && !slices.ContainsFunc(texts, endsInConjunction) {
		texts[last] = "and " + texts[last]
		if last == 1 && separator == "," {
			separator = ""
		}
	}
	joints := strings.NewReplacer(" and"+separator, " and", " or"+separator, " or", ":"+separator, ":")
	p.convert(original.Text(), lead.String()+": "+joints.Replace(strings.Join(texts, separator+" ")), outer, false)
}

func endsInConjunction(item string) bool {
	return strings.HasSuffix(item, " and") || strings.HasSuffix(item, " or")
}
