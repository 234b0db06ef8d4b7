package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
)

var (
	answerLabels = list("answer-label")
	eventOpeners = list("event-opener")
)

// walk reads a run of blocks without a heading. lead holds the words that each item completes.
func (r *reader) walk(blocks []outline.Block, outer section, lead words) {
	s, inList := outer, false
	for len(blocks) > 0 && outer.role != excluded {
		b, end := &blocks[0], 1
		if b.Kind != outline.Item {
			s = outer
		} else if !inList && lead == nil {
			s = outer.amid(blocks)
		}
		inList = b.Kind == outline.Item
		for end < len(blocks) && belongsTo(&blocks[end], b, end == 1) {
			end++
		}
		switch {
		case b.Kind == outline.Table:
			r.table(b, s)
		case b.Kind == outline.Code:
			r.code(b, s)
		case s.role == questions || s.role == assumptions:
			r.note(b, blocks[1:end], s)
		case strings.Count(r.file.Slice(b.Span), "\t") > 2 && b.Kind == outline.Paragraph: // a table that was pasted as text
			r.book(r.place(b.Span), unworded)
		case end == 1 && len(blocks) > 1 && namesStory(b, &blocks[1]):
		case isDropped(b):
			r.book(r.place(b.Span), ofLater)
		default:
			if steps := max(r.scenario(blocks, s), r.splitStory(blocks, s)); steps > 0 {
				end = steps
			} else {
				r.prose(b, blocks[1:end], s, lead)
			}
		}
		blocks = blocks[end:]
	}
}

// belongsTo reports whether a block is part of an item, or of the list or table that a paragraph introduces.
func belongsTo(b, owner *outline.Block, next bool) bool {
	if owner.Kind == outline.Paragraph {
		return b.Depth > owner.Depth || next && b.Kind == outline.Table
	}
	return owner.Kind == outline.Item && (b.Depth > owner.Depth || b.Depth == owner.Depth && b.Kind != outline.Item)
}

// namesStory reports the title of the story that comes next.
func namesStory(title, next *outline.Block) bool {
	bold := markAt(&title.Text, 0, outline.Strong)
	return strings.HasPrefix(next.Plain, "As ") && bold != nil && bold.Span.End == len(title.Plain)
}

// isDropped reports an item that is struck out or crossed.
func isDropped(b *outline.Block) bool {
	text := strings.TrimLeft(b.Plain, "[x] ")
	isStruck := text == "" && slices.ContainsFunc(b.Marks, func(m outline.Mark) bool { return m.Kind == outline.Deletion })
	return isStruck || strings.IndexAny(text[:min(len(text), 4)], "❌✗✘🚫⚠") == 0
}

// amid returns the section for the items of a list, by the verbs that open them: they may be tasks.
func (s section) amid(blocks []outline.Block) section {
	const sample = 40
	items, chores := 0, 0
	for i := 0; i < min(len(blocks), sample) && blocks[i].Depth >= blocks[0].Depth; i++ {
		if b := &blocks[i]; b.Kind == outline.Item && b.Depth == blocks[0].Depth {
			items++
			opening := wordsOf(b.Plain[:min(len(b.Plain), 60)])
			if verb := opening.At(0); choreVerbs.Has(verb) || buildingVerbs.Has(verb) && (s.technical || strings.HasPrefix(b.Plain, "[")) {
				chores++
			}
		}
	}
	isTasks := chores >= 2 && (2*chores > items || s.technical && 4*chores >= items)
	if isTasks && (s.role == neutral || s.role == required && !s.criteria) {
		s.role = work
	}
	return s
}

// sentence is a part of a block.
type sentence struct {
	words words
	span  source.Span
	// title marks a few words in bold before the others.
	title bool
	// id says what its ID, if it has one, is that of: a "requirement" or a "criterion".
	id string
}

// sentencesOf divides a text at its full stops, at semicolons between demands, and before each line that opens with a label or a bullet.
func sentencesOf(text *outline.Text) []sentence {
	var sentences []sentence
	for _, w := range sentencesIn(text) {
		series := words(w).Has(";") && isSeries(w)
		for start, i := 0, 1; i <= len(w); i++ {
			if i < len(w) && !opensField(text, w[i:]) && (!series || w[i-1].Lower != ";" || w[i-1].Depth > 0) {
				continue
			}
			span := source.Span{Start: w[start].Start, End: w[i-1].End()}
			bold := markAt(text, span.Start, outline.Strong)
			s := sentence{span: text.Locate(span)}
			s.title = bold != nil && span.End <= bold.Span.End+1 && span.End < len(text.Plain) && i-start <= 9
			for j := start; j < min(start+4, i) && s.id == ""; j++ {
				s.id = kindOfID(&w[j])
			}
			if id, length := boldID(text, w[start:i]); id != "" {
				s.id, s.title, start = id, false, start+length
			}
			if s.words, start = tidied(w[start:i:i]), i; len(s.words) > 0 {
				sentences = append(sentences, s)
			}
		}
	}
	return sentences
}

// boldID finds "**NFR1: Latency**" before a sentence, and returns the kind of its ID and the number of tokens up to that sentence.
func boldID(text *outline.Text, w words) (kind string, length int) {
	at := slices.IndexFunc(w, func(t english.Token) bool { return isRequirementID(&t) && markAt(text, t.Start, outline.Strong) != nil })
	if at < 0 || english.FindModal(w[:at]) >= 0 || at > 0 && w.At(at-1) != ">" { // only an anchor may come before it
		return "", 0
	}
	end := markAt(text, w[at].Start, outline.Strong).Span.End
	length = slices.IndexFunc(w, func(t english.Token) bool { return t.Start >= end })
	if length < 0 || !w[length].Capitalised() || english.FindModal(w[:length]) >= 0 || english.FindModal(w[length:]) < 0 {
		return "", 0
	}
	return kindOfID(&w[at]), length
}

// sentencesIn also ends a sentence before a line that opens with "8.", and drops that number:
// in Markdown, only a list that starts at 1 can follow a paragraph without a blank line.
func sentencesIn(text *outline.Text) (sentences [][]english.Token) {
	w, start := tokenize(text.Plain), 0
	for i := range w {
		if w[i].Kind == english.Number && w.At(i+1) == "." && i+2 < len(w) && markAt(text, w[i].Start, outline.Break) != nil {
			sentences, start = append(sentences, english.Sentences(w[start:i])...), i+2
		}
	}
	sentences = append(sentences, english.Sentences(w[start:])...)
	for i := len(sentences) - 2; i >= 0; i-- {
		if words(sentences[i]).Last() == "!" && english.FindModal(sentences[i]) >= 0 { // a demand is no exclamation: "the osu! API"
			sentences = slices.Replace(sentences, i, i+2, slices.Concat(sentences[i], sentences[i+1]))
		}
	}
	return sentences
}

// markAt returns the mark of a kind that starts at an offset, or nil.
func markAt(text *outline.Text, offset int, kind outline.MarkKind) *outline.Mark {
	i, _ := slices.BinarySearchFunc(text.Marks, offset, func(m outline.Mark, offset int) int { return m.Span.Start - offset })
	for ; i < len(text.Marks) && text.Marks[i].Span.Start == offset; i++ {
		if text.Marks[i].Kind == kind {
			return &text.Marks[i]
		}
	}
	return nil
}

// isSeries reports a sentence whose semicolons part demands that do not depend on each other.
func isSeries(w words) bool {
	return !conditionWords.In(w) && w.At(w.Index(";")+1) != "it" && !w.Has(":", "otherwise", "else", "then", "i", ">", arrow)
}

func opensField(text *outline.Text, w words) bool {
	first := &w[0]
	if first.Text == "For" && markAt(text, first.Start, outline.Emphasis) != nil { // a property under its title: "*For any* order, …"
		return true
	}
	if markAt(text, first.Start, outline.Break) == nil || stepWords.Has(first.Lower) || first.Text == "I" || first.Lower == "so" {
		return false
	}
	isLabel := markAt(text, first.Start, outline.Strong) != nil || w.At(1) == ":" || w.At(2) == ":"
	return first.Lower == "-" || first.Lower == "•" || first.Text == "As" && isStory(w) || first.Text != first.Lower && isLabel
}

// prose reads a paragraph or an item, with the blocks under it.
func (r *reader) prose(b *outline.Block, under []outline.Block, s section, lead words) {
	if r.inlineScenario(b, s) {
		r.walk(under, section{role: background}, nil)
		return
	}
	l := line{section: s, bullet: b.Kind == outline.Item, earlier: new(transform.Context)}
	if !b.Number.Empty() && s.role == neutral {
		l.role = journey
	}
	inner, innerLead, sentences := s, words(nil), sentencesOf(&b.Text)
	for i := range sentences {
		l.words, l.at = sentences[i].words, r.place(sentences[i].span)
		if sentences[i].id != "" && (s.role != work || l.words.Has("shall")) {
			l = line{section: s, words: l.words, at: l.at, bullet: l.bullet, earlier: new(transform.Context)}
			l.role, l.criteria, l.numbered = required, true, sentences[i].id == "requirement"
		}
		label, _ := cutLabel(l.words)
		switch introduces := i == len(sentences)-1 && len(under) > 0; {
		case i == 0 && (roleOf(label) == excluded || l.bullet && (deferrals.In(l.words) || endsInDeferral(sentences))):
			r.book(r.place(source.Span{Start: b.Span.Start, End: lastOf(b, under).Span.End}), ofLater)
			return
		case sentences[i].title && !introduces:
			if l.section = l.captioned(l.words); l.role == excluded {
				r.book(r.place(b.Span), ofLater)
				return
			}
			l.bullet, inner = true, l.section
		case introduces:
			if inner, innerLead = r.introduce(l, under, lead); inner.role == excluded {
				return
			}
		default:
			r.read(l.ledBy(lead))
			l.afterCase = conditionWords.In(l.words) || l.words.Has(arrow) || l.words[0].Entry().Is(english.Gerund)
			l.partial = l.partial || label != nil && !l.bullet // the label names the case that the paragraph is about
			lead, l.follows = nil, true
		}
	}
	r.walk(under, inner, innerLead)
}

// endsInDeferral reports an item with a closing "(Future enhancement)".
func endsInDeferral(sentences []sentence) bool {
	last := sentences[len(sentences)-1].words
	return last.At(0) == "(" && deferrals.In(last)
}

func lastOf(b *outline.Block, under []outline.Block) *outline.Block {
	if len(under) > 0 {
		return &under[len(under)-1]
	}
	return b
}

// introduce reads the sentence before a list, and returns what holds for its items.
func (r *reader) introduce(l line, items []outline.Block, outer words) (inner section, lead words) {
	caption, whole := withoutColon(l.words), r.place(items[len(items)-1].Span)
	whole.Line = l.at.Line
	hasColon := len(caption) < len(l.words)
	switch inner = l.captioned(caption); {
	case inner.role == excluded:
		r.book(whole, ofLater)
	case isSpeaker(headingName(caption).Trimmed()):
		return l.spokenBy(headingName(caption).Trimmed(), l.level), nil
	case hasColon && leadsIn(l.words):
		return l.section, join(outer, caption.Lowered())
	case hasColon && inner.role == l.role && isClause(caption) && !caption.Has("following", "what"):
		r.book(l.at, l.ifListed()) // its items are its objects or its cases, and say something else alone
		inner.partial = true
		return inner, nil
	case hasColon || len(caption) <= 4 && !isClause(caption) || strings.HasPrefix(items[0].Plain, "As ") && !isStory(caption):
		return inner, outer
	default:
		r.read(l.ledBy(outer))
		inner, inner.partial = l.section, l.partial || l.bullet
	}
	return inner, nil
}

// captioned returns the section under a line such as "Acceptance:" or "This design does not include:".
func (s section) captioned(caption words) section {
	inner := s.under(caption, s.level)
	switch {
	case inner.role == excluded:
	case namesChange(caption) && (s.technical || s.role != required):
		inner = s
		inner.role = work
	case len(headingName(caption)) > 4:
		s.partial = s.partial || conditionWords.In(caption)
		if s.role == background && caption.Has("needs", "must", "shall", "should") && caption.At(0) != "we" {
			s.role = neutral
		}
		return s
	case inner.role == neutral || s.role == background && inner.role != required:
		inner.role = s.role
	}
	if s.feature != nil || isGeneric(inner.heading) || inner.role != required {
		inner.area = s.area
	}
	return inner
}

// leadsIn reports the start of a sentence that each item ends: "Admins can:", "When the door opens:".
func leadsIn(w words) bool {
	if w.Last() != ":" || len(w) < 3 {
		return false
	}
	last := w.Token(len(w) - 2)
	return last.Force() != english.NotModal || english.IsNegation(last) && english.FindModal(w) > 0 ||
		last.Lower == "to" && w.Has("able", "need", "needs", "have", "allow", "allows") ||
		eventOpeners.Opens(w) && !w.Has(",")
}

// ledBy completes an item with the words that lead in to its list.
func (l line) ledBy(lead words) line {
	label, rest := cutLabel(l.words)
	last := lead.Token(len(lead) - 1)
	switch isAction := last.Force() != english.NotModal || english.IsNegation(last) || last.Lower == "to"; {
	case lead == nil:
	case !isAction:
		l.lead = lead
	case l.words.Has(arrow) || label != nil && !isTitle(label) || !rest.Token(verbIndex(rest)).Entry().Is(english.Base):
		l.partial = true
	default:
		l.words, l.bullet = join(lead, rest.Lowered()), true
	}
	return l
}

// note keeps an open question or an assumption, unless the plan has answered it.
func (r *reader) note(b *outline.Block, under []outline.Block, s section) {
	isAnswered := strings.HasPrefix(strings.ToLower(b.Plain), "[x]") || slices.ContainsFunc(under, func(reply outline.Block) bool {
		label, _ := cutLabel(wordsOf(reply.Plain))
		return answerLabels.Is(label)
	})
	if b.Kind == outline.Paragraph && len(under) > 0 {
		r.walk(under, s, nil)
	} else if !isAnswered {
		r.keep(s.role, b.Plain, r.place(b.Whole()))
	}
}
