package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// relation is what the words between two IDs say of them.
type relation uint8

const (
	unsaid relation = iota
	mentions
	dependsOn
	// neededBy is a dependency that is written the other way round.
	neededBy
)

// relationOf reads words in lower case.
func relationOf(words string) relation {
	switch strings.TrimSpace(words) { // what stands between most IDs
	case "", ",", "and":
		return unsaid
	case "depends on":
		return dependsOn
	}
	words = " " + words + " "
	switch {
	case noDependency.in(words):
		return mentions
	case secondDepends.in(words):
		return neededBy
	case firstDepends.in(words):
		return dependsOn
	case isArrow(words):
		return dependsOn
	}
	return unsaid
}

func isArrow(words string) bool {
	return containsAny(words, "->", "→", "=>", "⇒", "⟶", "➔", "➜")
}

// clause is the state of a scan through one text.
type clause struct {
	subjects, objects []source.Text
	relation          relation
}

// read adds the links of one text, such as "FR-4 depends on FR-2 and FR-3, and blocks FR-5".
func (l *linker) read(m mention) {
	if m.field == spec.StatementField && !mayHoldID(m.text.Plain) {
		return
	}
	text := asciiHyphens(m.text)
	plain := text.Plain
	spans := l.ids(plain)
	if len(spans) == 0 {
		return
	}
	base := l.baseClause(m)
	c, previous := base, 0
	worded := isArrow(plain) && strings.Contains(plain, "depends on")
	for i, span := range spans {
		id, gap := text.Slice(span), strings.ToLower(withoutRemarks(plain[previous:span.Start]))
		if end := max(strings.LastIndex(gap, ". "), strings.LastIndex(gap, "; "), strings.LastIndexByte(gap, '(')); end >= 0 &&
			!isAbbreviation(gap[:end+1]) {
			c, gap = base, gap[end+1:]
		}
		said := relationOf(gap)
		following := plain[span.End:]
		if i+1 < len(spans) {
			following = plain[span.End:spans[i+1].Start]
		}
		previous = span.End
		switch {
		case m.field == spec.StatementField || m.field == spec.RelatedField && m.owner == nil || worded && isArrow(gap):
			l.link(base.subjects, id, mentions)
		case said == unsaid && m.listed && i == 1 && c.relation == unsaid && strings.TrimSpace(gap) == ":":
			c.relation, c.objects = dependsOn, []source.Text{id}
			l.link(c.subjects, id, c.relation)
		case said != unsaid && len(c.subjects) > 0:
			if len(c.objects) > 0 && (isArrow(gap) || containsAny(gap, "which", "that", "<-", "←")) {
				c.subjects = c.objects
			}
			c.relation, c.objects = said, []source.Text{id}
			l.link(c.subjects, id, said)
		case c.relation != unsaid && (isListing(gap) || len(c.objects) == 0) &&
			(i+1 == len(spans) || !isVerb(following) || isArrow(following) && !strings.Contains(gap, ",")):
			c.objects = append(c.objects, id)
			l.link(c.subjects, id, c.relation)
		default:
			c = l.startClause(c, base, id, gap)
		}
	}
	l.dropRepeats(spans, text)
}

// baseClause is what is understood at the start of each sentence.
func (l *linker) baseClause(m mention) clause {
	var c clause
	if m.owner != nil && !m.owner.ID.Empty() {
		c.subjects = []source.Text{m.owner.ID}
	}
	if spans := l.ids(m.subject.Plain); len(spans) > 0 {
		c.subjects = []source.Text{m.subject.Slice(spans[0])}
		if m.listed {
			c.relation = relationOf(strings.ToLower(m.subject.Plain[spans[0].End:]))
		}
	}
	switch {
	case len(c.subjects) == 0:
	case m.field == spec.DependsField:
		c.relation = dependsOn
	case m.field == spec.BlocksField:
		c.relation = neededBy
	case m.field == spec.RelatedField:
		c.relation = mentions
	}
	return c
}

// startClause makes an ID a subject: one more in "FR-2 and FR-3 depend on…", or else the only one.
func (l *linker) startClause(c, base clause, id source.Text, gap string) clause {
	l.link(base.subjects, id, mentions)
	isBase := len(c.subjects) == 1 && len(base.subjects) == 1 && c.subjects[0].Plain == base.subjects[0].Plain
	if c.relation == unsaid && isListing(gap) && !isBase && len(c.subjects) < 32 {
		return clause{subjects: append(c.subjects, id)}
	}
	return clause{subjects: []source.Text{id}}
}

func (l *linker) link(subjects []source.Text, id source.Text, how relation) {
	if len(subjects) == 0 {
		l.doc.Links = append(l.doc.Links, spec.Link{To: id})
	}
	for _, subject := range subjects[:min(len(subjects), 32)] {
		link := spec.Link{From: subject, To: id, Depends: how != mentions}
		if how == neededBy {
			link.From, link.To = id, subject
		}
		l.doc.Links = append(l.doc.Links, link)
	}
}

// dropRepeats drops the bare mention of each subject that the text went on to link.
func (l *linker) dropRepeats(spans []source.Span, text source.Text) {
	first, whole := len(l.doc.Links), text.Whole()
	for first > 0 && (whole.Contains(l.doc.Links[first-1].To.Whole().Start) || whole.Contains(l.doc.Links[first-1].From.Whole().Start)) {
		first--
	}
	linked := make(map[source.Span]bool, len(spans))
	for _, link := range l.doc.Links[first:] {
		if linked[link.From.Whole()] = true; link.Depends {
			linked[link.To.Whole()] = true
		}
	}
	kept := l.doc.Links[:first]
	for _, link := range l.doc.Links[first:] {
		if link.Depends || !linked[link.To.Whole()] {
			kept = append(kept, link)
		}
	}
	l.doc.Links = kept
}

// withoutRemarks drops the title in "FR-1 (Open the door) and".
func withoutRemarks(gap string) string {
	for _, pair := range [...]string{"()", "[]"} {
		open, end := strings.IndexByte(gap, pair[0]), strings.LastIndexByte(gap, pair[1])
		if open >= 0 && end > open {
			gap = gap[:open] + gap[end+1:]
		}
	}
	return gap
}

func isAbbreviation(words string) bool {
	return strings.HasSuffix(words, "e.g.") || strings.HasSuffix(words, "i.e.") || strings.HasSuffix(words, "cf.")
}

// isListing reports the words between the IDs of one list.
func isListing(gap string) bool {
	for word := range strings.FieldsFuncSeq(gap, func(r rune) bool { return strings.ContainsRune(" ,&+/`、，–-", r) }) {
		if !hasWord(word, "and", "or", "on", "also", "both", "to", "through", "as", "well", "plus") {
			return false
		}
	}
	return true
}

// isVerb reports whether the words after an ID make it a subject.
func isVerb(following string) bool {
	words := strings.ToLower(withoutRemarks(following))
	return relationOf(words) != unsaid && !strings.ContainsAny(words, ".;,(") && !hasWord(firstWord(words), "and", "but", "which", "that")
}
