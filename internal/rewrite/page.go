package rewrite

import (
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
)

// setting is what the nearest heading says of the text under it.
type setting uint8

const (
	unknown setting = iota
	// required text is under "Requirements" or "Acceptance criteria".
	required
	// descriptive text is under "Background" or "Steps to reproduce", where only must, shall and should count.
	descriptive
	// excluded text is under "Out of scope".
	excluded
)

var (
	headings     = list("heading")
	noteLabels   = list("note-label")
	teamHeadings = list("team-heading")
	flowHeadings = list("flow-heading")
	bugHeadings  = list("bug-heading")
)

func settingOf(heading string) setting {
	found := unknown
	for m := range headings.All(english.Tokenize(heading)) {
		switch {
		case m.Label == "excluded":
			return excluded
		case m.Label == "required":
			found = required
		case found == unknown:
			found = descriptive
		}
	}
	return found
}

// Excludes reports a text that only says that something is not required: "Won't have", "Out of scope".
func Excludes(text string) bool {
	const longest = 30
	if len(text) > longest {
		return false
	}
	rest, label, _ := headings.Cut(english.Tokenize(text))
	return label == "excluded" && len(rest) == 0
}

// headsFault reports a heading that only a bug report has.
func headsFault(block outline.Block) bool {
	const longest = 30
	return len(block.Plain) < longest && bugHeadings.Opens(english.Tokenize(block.Plain))
}

// page converts blocks in order, and remembers what later sentences may point back to.
type page struct {
	options Options
	heading string
	setting setting
	earlier transform.Context
	// reportsFault says that the page is a bug report, whose text tells what goes wrong unless a heading says otherwise.
	reportsFault bool
	// isDocument says that the page has sections, so that it is more than a list of requirements.
	isDocument bool
	steps      steps
	// numbered says that the block in hand is a numbered item.
	numbered bool
	// inNote says that a label such as "Rationale:" opened the block in hand.
	inNote bool
	// demands counts the sentences with a must or shall, and plain indexes the running text that was converted without a modal.
	demands     int
	plain       []int
	conversions []Conversion
}

// Text converts a page of mixed text, in order. Headings give no Conversion, nor does a lead-in that its items complete.
func Text(blocks []outline.Block, options Options) []Conversion {
	p := page{options: options, reportsFault: slices.ContainsFunc(blocks, headsFault), isDocument: hasSections(blocks)}
	type section struct {
		depth   uint8
		setting setting
	}
	var sections []section
	for i := 0; i < len(blocks); {
		if block := blocks[i]; block.Kind == outline.Heading {
			for len(sections) > 0 && sections[len(sections)-1].depth >= block.Level {
				sections = sections[:len(sections)-1]
			}
			p.enter(block.Plain)
			if last := len(sections) - 1; last >= 0 && sections[last].depth > 1 && (p.setting == unknown || sections[last].setting == excluded) {
				p.setting = sections[last].setting
			}
			sections = append(sections, section{block.Level, p.setting})
			i++
			continue
		}
		i += p.block(blocks[i:], leadIn{})
	}
	p.doubtRemarks()
	return p.conversions
}

func hasSections(blocks []outline.Block) bool {
	isHeading := func(b outline.Block) bool { return b.Kind == outline.Heading }
	first := slices.IndexFunc(blocks, isHeading)
	return first >= 0 && slices.ContainsFunc(blocks[first+1:], isHeading)
}

// doubtRemarks questions the running text that has no modal, on a page whose requirements have one.
func (p *page) doubtRemarks() {
	const fewest = 5
	if p.demands < fewest || p.demands < len(p.plain) {
		return
	}
	for _, i := range p.plain {
		p.conversions[i].doubt("the requirements on this page have a must or shall, and this has none; is it only a remark?")
	}
}

func (p *page) enter(heading string) {
	p.steps = steps{}
	p.heading, p.setting, p.earlier = heading, settingOf(heading), transform.Context{Role: p.earlier.Role}
}

// block converts the first block with the items under it, and returns how many blocks that was.
func (p *page) block(blocks []outline.Block, lead leadIn) int {
	const deepest = 12
	first, end := blocks[0], 1
	for end < len(blocks) && blocks[end].Kind == outline.Item && first.Depth < deepest &&
		(first.Kind != outline.Item || blocks[end].Depth > first.Depth) {
		end++
	}
	items, sentences := blocks[1:end], splitSentences(first.Text.Text)
	if first.Hidden != "" {
		p.skip(first.Text.Text, first.Hidden)
		return 1
	}
	if first.Kind == outline.Paragraph && len(sentences) == 1 && isCaption(first.Plain) && !p.options.Terse {
		p.skipCaption(first.Text.Text)
		sentences = nil
	}
	var id source.Text
	p.steps.ahead, p.numbered = blocks[end:], !first.Number.Empty()
	label, _, _ := strings.Cut(first.Plain, ":")
	p.inNote = noteLabels.Has(strings.ToLower(label))
	for i, sentence := range sentences {
		if i == len(sentences)-1 && len(items) > 0 && (leadsIn(sentence.Plain) || first.Kind == outline.Item && areDetails(items)) {
			p.list(sentence, items, lead)
			return end
		}
		if own, rest := cutID(sentence); rest.Empty() && i+1 < len(sentences) {
			id = own
			continue
		}
		p.convert(sentence, lead.complete(sentence.Plain), lead, first.Kind == outline.Item)
		if i > 0 && i == len(sentences)-1 && isStrayHeading(sentence.Plain, sentences[i-1].Plain) {
			p.conversions[len(p.conversions)-1].doubt("the words after the last full stop may be the next heading")
		}
		if last := &p.conversions[len(p.conversions)-1]; last.ID.Empty() {
			last.ID = id
		}
		id, lead = source.Text{}, leadIn{}
	}
	before := len(p.conversions)
	p.items(items, leadIn{})
	if first.Kind == outline.Item && namesCase(first.Plain) {
		for i := before; i < len(p.conversions); i++ {
			p.conversions[i].doubt(fmt.Sprintf("it stands under %s; does it hold only there?", english.Quote(first.Plain)))
		}
	}
	return end
}

func (p *page) items(items []outline.Block, lead leadIn) {
	for i := 0; i < len(items); {
		i += p.block(items[i:], lead)
	}
}

// namesCase reports an item that only says when those under it hold: "Tablet (768px - 1024px)", "Offline mode".
func namesCase(item string) bool {
	w := itemWords(item)
	return english.FindModal(w) < 0 && len(w) <= 10 && (hasLimit(w) || w.Has("mode", "state") || english.OpensAdjunct(w.At(0)))
}

// isCaption reports a line of plain text that does a heading's work: "Acceptance criteria:", "Background".
func isCaption(line string) bool {
	const longest = 40
	if len(line) > longest || strings.HasSuffix(line, ".") || settingOf(line) == unknown {
		return false
	}
	w := english.ClauseOf(strings.TrimSuffix(line, ":"))
	return len(w) <= 4 && english.FindModal(w) < 0 && !w.Has(":", "the") && (!english.IsClause(w) || headings.Is(w))
}

// isStrayHeading reports "Call forwarding" at the end of a paragraph of formal requirements, as text copied from a PDF has it.
func isStrayHeading(last, before string) bool {
	w := english.Words(english.Tokenize(last))
	return len(w) <= 12 && w.Last() != "." && w.Last() != "!" && english.FindModal(w) < 0 && strings.Contains(before, " shall ")
}

// doubt marks a conversion for review, for a reason that its sentence alone does not show.
func (c *Conversion) doubt(reason string) {
	if c.Status == Converted {
		c.Status, c.Notes, c.Checks[0] = NeedsReview, append(c.Notes, reason), outcome(MeaningPreserved, []string{reason})
	}
}

func (p *page) skipCaption(caption source.Text) {
	p.enter(strings.TrimSuffix(caption.Plain, ":"))
	p.skip(caption, "it is a heading")
}

func (p *page) skip(text source.Text, reason string) {
	p.conversions = append(p.conversions, Conversion{Original: text, Heading: p.heading, Status: Skipped, Notes: []string{reason}})
}

// convert books the conversion of text, which is the original or the original completed by its lead-in.
func (p *page) convert(original source.Text, text string, lead leadIn, isItem bool) {
	r := reading{Options: p.options, setting: p.setting, earlier: p.earlier, inDocument: p.isDocument || p.options.Terse}
	if p.reportsFault && p.setting == unknown || p.inNote {
		r.setting = descriptive
	}
	// "AC2" is the ID of an acceptance criterion, and "No texts at night" is a ban wherever requirements are expected.
	r.certain = p.options.Terse || r.setting == required && (isItem || strings.HasPrefix(text, "No ")) || isCriterion(original)
	text, isStep := p.steps.complete(text)
	r.certain = r.certain || isStep
	if isStep && strings.HasPrefix(text, "given I") { // the Given says who that is
		r.earlier.Role = nil
	}
	c, next := without(Skipped, "it is a condition of the Then that follows"), p.earlier
	if text != "" || !isStep {
		c, next = r.convert(text)
	}
	if question := p.questionOfHeading(text); question != "" {
		c.doubt(question)
	}
	c.Original, c.LeadIn, c.Heading, c.Listed = original, lead.text, p.heading, isItem && r.setting == required
	if c.ID, _ = cutID(original); c.ID.Empty() {
		c.ID = trailingID(original)
	}
	if c.Priority == "Must" || c.Priority == "Should" {
		p.demands++
	} else if c.Status == Converted && !isItem && !r.certain && c.ID.Empty() && next.Role == nil && english.FindModal(english.Tokenize(text)) < 0 {
		p.plain = append(p.plain, len(p.conversions))
	}
	if isStep {
		next.Role = p.earlier.Role
	}
	p.earlier, p.conversions = next, append(p.conversions, c)
}

// questionOfHeading asks what a heading leaves open of a sentence under it that names no system.
func (p *page) questionOfHeading(text string) string {
	if p.options.Terse {
		return ""
	}
	heading := english.Words(english.Tokenize(p.heading))
	heading = slices.DeleteFunc(heading, func(t english.Token) bool { return t.Kind != english.Word })
	isTeams, isFlow := teamHeadings.Is(heading), p.numbered && flowHeadings.Has(heading.Last())
	if !isTeams && !isFlow {
		return ""
	}
	switch t := english.FirstTree(readClaim(text).words); {
	case isTeams && !english.WordsOf(t.Subject).IsSystem() && t.Words.At(0) != "as":
		return fmt.Sprintf("it stands under %s; is it a rule for the team, or for the system?", english.Quote(p.heading))
	case isFlow && t.Mood != english.Modalised && len(t.Openings) == 0:
		return fmt.Sprintf("it is a step of %s; what starts it?", english.Quote(p.heading))
	}
	return ""
}

func isCriterion(sentence source.Text) bool {
	id, _ := cutID(sentence)
	return strings.TrimRight(id.Plain, "0123456789.-_") == "AC"
}
