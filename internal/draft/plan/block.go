package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// blocks reads a run of blocks without a heading. lead holds the words that each item completes.
func (r *reader) blocks(blocks []outline.Block, outer section, lead string) {
	s, inList := outer, false
	for len(blocks) > 0 {
		b, end := blocks[0], 1
		if b.Kind != outline.Item {
			s = outer
		} else if !inList && lead == "" {
			s = outer.amid(blocks)
		}
		inList = b.Kind == outline.Item
		for end < len(blocks) && belongsTo(blocks[end], b, end == 1) {
			end++
		}
		switch {
		case s.role == excluded:
			return
		case b.Kind == outline.Table:
			r.table(b, s)
		case b.Kind == outline.Code:
			r.code(b, s)
		case s.role == questions || s.role == assumptions:
			r.note(b, blocks[1:end], s)
		case struckOut().MatchString(r.file.Slice(b.Span)):
			r.passOver(r.place(b.Span), ofLater)
		default:
			if n := r.scenario(blocks, s); n > 0 {
				end = n
			} else {
				r.prose(b, blocks[1:end], s, lead)
			}
		}
		blocks = blocks[end:]
	}
}

// belongsTo reports whether a block is part of an item, or of the list or table that a paragraph introduces.
func belongsTo(b, owner outline.Block, next bool) bool {
	if owner.Kind == outline.Paragraph {
		return b.Depth > owner.Depth || next && b.Kind == outline.Table
	}
	return owner.Kind == outline.Item && (b.Depth > owner.Depth || b.Depth == owner.Depth && b.Kind != outline.Item)
}

// struckOut is an item that was dropped from the plan, or is marked as a drawback.
var struckOut = pattern(`^[-*+ \[x\]\d.]*(?:~~|❌|✗|✘|🚫|⚠)`)

var itemMarks = pattern(`^(?:\[[ x~-]\]\s*|[^\pL\pN"'“` + "`" + `<>≤≥$€£(\[/.~-]+|\[?(?:[a-z]{1,4}(?:-[a-z]{1,10})?-?\d+[a-z]?(?:\.\d+)*)(?:\]|[:.)]| [–—-])\s+|[\[(](?:p\d|must|should)[\])]:?\s*|\d+(?:\.\d+)+\.? (?-i:([A-Z][a-z])))+|\s*[\[(](?:p\d|must|should|done|default|@\w+)[\])]`)

// bare returns a text without its check box, emoji, ID and priority.
func bare(text string) string {
	return strings.TrimSpace(itemMarks().ReplaceAllString(colourCode().ReplaceAllString(text, ""), "$1"))
}

// identified is an item that the plan numbers as a requirement: "FR-12", "NFR3".
var identified = pattern(`^(?:\[[ x]\] )?\[?(?:n?fr|req|ac|br)(?:-[a-z]+)?-?\d`)

var colourCode = pattern(`\x1b\[[\d;]*m`)

func lineOf(b outline.Block, s section) line {
	s.criteria = s.criteria || s.role == required && identified().MatchString(b.Text.Plain)
	return line{section: s, bullet: b.Kind == outline.Item, numbered: !b.Number.Empty(), nested: b.Depth > 1}
}

// prose reads a paragraph or an item, with the blocks under it.
func (r *reader) prose(b outline.Block, under []outline.Block, s section, lead string) {
	l := lineOf(b, s)
	inner, innerLead := s, ""
	sentences := r.sentences(b)
	for i, sentence := range sentences {
		l.before, l.text, l.at = l.text, bare(sentence.Plain), r.place(sentence.Whole())
		if _, _, labelled := cutLabel(l.text); i == 0 {
			l.titled = labelled || wordCount(l.text) <= 5 && !isClause(l.text)
		}
		if i == 0 && lead != "" {
			l = ledBy(lead, l)
		}
		if label, _, ok := cutLabel(l.text); ok && roleOf(label) == excluded && i == 0 || isDeferred(l.text) && l.bullet {
			r.passOver(r.place(b.Span), ofLater)
			return
		}
		if i == 0 && len(sentences) > 1 && wordCount(l.text) <= 5 && strings.HasSuffix(r.file.Text[:sentence.Whole().Start], "**") {
			// A few words in bold are a title for what follows.
			l.titled = true
			continue
		}
		if i == 0 && len(sentences) == 2 && l.bullet && isCaseAndAction(l.text, sentences[1].Plain) {
			l.text = strings.TrimSuffix(l.text, "?") + " -> " + sentences[1].Plain
			r.sentence(l)
			break
		}
		introduces := i == len(sentences)-1 && len(under) > 0
		caption := strings.TrimSuffix(l.text, ":")
		switch {
		case introduces && caption != l.text && listsCases().MatchString(caption):
			r.cases(l, caption, under)
			return
		case introduces && leadsIn(l.text):
			innerLead = leadOf(caption)
		case introduces && caption != l.text && isClause(caption) && roleOf(caption) != excluded && (among(lastWord(caption), prepositions) || english.Lookup(lastWord(caption)).Verbiness() > 1 || mentions(caption, "these following")) && areFragments(under):
			l.text, l.at.EndLine = listing().ReplaceAllString(caption, " the $1")+joint(caption)+fragments(under), r.place(under[len(under)-1].Span).EndLine
			r.sentence(l)
			return
		case introduces && (caption != l.text || wordCount(caption) <= 4 && !isClause(caption) && !strings.HasSuffix(caption, ".")):
			inner = s.captioned(caption)
		default:
			r.sentence(l)
		}
		l.sure = false
	}
	r.blocks(under, inner, innerLead)
}

// isCaseAndAction knows "Card declined? Show the reason", in which the question is a condition.
func isCaseAndAction(question, answer string) bool {
	word, _ := firstWord(question)
	return strings.HasSuffix(question, "?") && wordCount(question) <= 6 && !among(word, auxiliaries+" what which who why how when where could would") && isBehaviour(command(answer))
}

var listsCases = pattern(`^(.+?),? (if|when|whenever)(?: any(?: one)? of (?:the following|these)(?: \w+){0,3})?$`)

// cases reads the items under "The import must fail if:". Each is a condition, and alone would ask for the very fault.
func (r *reader) cases(l line, caption string, items []outline.Block) {
	m := listsCases().FindStringSubmatch(caption)
	for _, item := range items {
		if item.Kind != outline.Item || item.Depth > items[0].Depth {
			r.passOver(r.place(item.Span), explanation)
			continue
		}
		cause := english.Decapitalise(strings.TrimRight(bare(item.Text.Plain), ".,;"))
		l.text, l.at = english.Capitalise(m[2])+" "+cause+", "+english.Decapitalise(m[1]), r.place(item.Text.Whole())
		r.sentence(l)
	}
}

// joint returns what stands between a sentence and the things that it lists.
func joint(caption string) string {
	if isPlural(lastWord(caption)) && !listing().MatchString(caption) && english.Lookup(lastWord(caption)).Verbiness() < 3 && !among(english.VerbLemma(lastWord(caption)), plainCommands) {
		return ", namely "
	}
	return " "
}

var listing = pattern(` (?:these|the following) (\w+)$`)

// captioned returns the section under a line such as "Acceptance:" or "This design does not include:".
func (s section) captioned(caption string) section {
	word, _ := firstWord(caption)
	switch inner := s.under(caption, s.level); {
	case inner.role == excluded:
		return inner
	case among(word, choreVerbs) || among(word, buildingVerbs) || sourceCode().MatchString(caption) || word == "new" && strings.Contains(caption, "`"):
		s.role = work
	case wordCount(caption) <= 4:
		if inner.area = s.area; inner.role == neutral {
			inner.role = s.role
		}
		return inner
	case s.role == background && mentions(caption, "needs must shall") && word != "we":
		s.role = neutral
	case s.role == neutral && mentions(caption, "mean enable lead because"):
		s.role = background
	}
	return s
}

// sentences divides a block at its full stops, and before each line that opens with a label in bold.
func (r *reader) sentences(b outline.Block) (sentences []source.Text) {
	tokens := english.Tokenize(b.Text.Plain)
	for _, sentence := range english.Sentences(tokens) {
		start := 0
		for i := 1; i <= len(sentence); i++ {
			if i < len(sentence) && !r.opensField(b.Text.Text, sentence[i]) {
				continue
			}
			sentences = append(sentences, b.Text.Slice(source.Span{Start: sentence[start].Start, End: sentence[i-1].End()}))
			start = i
		}
	}
	return sentences
}

func (r *reader) opensField(text source.Text, t english.Token) bool {
	at := text.Locate(source.Span{Start: t.Start, End: t.End()}).Start
	return strings.HasSuffix(r.file.Text[:at], "\n**") && t.Text != t.Lower
}

// leadsIn reports whether a line is the start of a sentence that each of its items ends: "Admins can:", "When the door opens:".
func leadsIn(text string) bool {
	word, _ := firstWord(text)
	return strings.HasSuffix(text, ":") && (among(lastWord(text), "must should shall will can may not never") ||
		mentions(text, "able need have") && lastWord(text) == "to" || among(word, conditionals+" on after") && wordCount(text) > 1 && roleOf(text) != excluded)
}

// ledBy completes an item with the words that lead in to its list.
func ledBy(lead string, l line) line {
	label, rest, labelled := cutLabel(l.text)
	switch {
	case among(command(rest), choreVerbs) && !strings.HasSuffix(lead, " can") || arrow().MatchString(l.text):
		return l
	case labelled && (opensWithCondition(label) || strings.HasPrefix(strings.ToLower(label), "on ")):
		// The item has a condition of its own, which must not be lost with the label.
		if rest = conditional(label, rest); rest == "" {
			return l
		}
	case labelled && lastWord(label) == "mode":
		lead = "While the system is in " + english.Decapitalise(label) + ", " + english.Decapitalise(lead)
	}
	word, after := firstWord(rest)
	if word == strings.ToLower(command(rest)) {
		rest = word + " " + after
	}
	l.text, l.sure = lead+" "+english.Decapitalise(rest), l.role != work && l.role != background
	return l
}

func leadOf(caption string) string {
	if strings.HasSuffix(strings.TrimSuffix(caption, " "+lastWord(caption)), " that") {
		return "The system must"
	}
	if word, _ := firstWord(caption); among(word, conditionals+" on after") && !among(lastWord(caption), auxiliaries+" to not never") && !endsInMainClause(caption) {
		return caption + ","
	}
	return caption
}

// endsInMainClause knows "If indexing is on, each record includes", which its items complete without a comma.
func endsInMainClause(caption string) bool {
	at := strings.LastIndex(caption, ", ")
	return at > 0 && among(english.VerbLemma(lastWord(caption)), observableVerbs+" of with") && wordCount(caption[at+1:]) > 1
}

// areFragments reports whether some items are only the things that a sentence lists.
func areFragments(items []outline.Block) bool {
	for _, item := range items {
		text := bare(item.Text.Plain)
		word, _ := firstWord(text)
		if item.Kind != outline.Item || wordCount(text) > 4 || isClause(text) || strings.ContainsAny(text, ":>→") || english.Lookup(word).Verbiness() == 3 && english.Lookup(word).Is(english.Base) {
			return false
		}
	}
	return len(items) <= 8
}

func fragments(items []outline.Block) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, english.Decapitalise(strings.TrimRight(bare(item.Text.Plain), ".,;")))
	}
	return english.List(parts, "and")
}

// note keeps an open question or an assumption, unless the plan has answered it.
func (r *reader) note(b outline.Block, under []outline.Block, s section) {
	if b.Kind == outline.Paragraph && len(under) > 0 {
		r.blocks(under, s, "")
		return
	}
	for _, reply := range under {
		if label, _, _ := cutLabel(reply.Text.Plain); among(strings.ToLower(label), "answer decision resolved resolution a") {
			return
		}
	}
	if !strings.HasPrefix(strings.ToLower(b.Text.Plain), "[x]") {
		r.keep(s.role, bare(b.Text.Plain), r.place(b.Text.Whole()))
	}
}

// keep puts the plan's own words into the notes.
func (r *reader) keep(as role, text string, at draft.Source) {
	kind := draft.OpenQuestion
	if as == assumptions {
		kind = draft.Assumption
	}
	if wordCount(text) > 1 && !r.withholds(text, at) {
		r.draft.Note(kind, english.Capitalise(text), at)
	}
}

// withholds reports whether a text may hold a secret, and notes that it was left out.
func (r *reader) withholds(text string, at draft.Source) bool {
	found := secret().MatchString(text)
	if found {
		r.draft.Note(draft.NotRead, "A line that may hold a secret was left out.", at)
	}
	return found
}
