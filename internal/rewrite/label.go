package rewrite

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/syntax"
)

// isID reports "REQ-12", "R4", "SLC_15-030" and "3.2.1", with any brackets or colon.
func isID(word string) bool {
	word = strings.Trim(word, "[](){}:.")
	if number := strings.TrimRight(word, "ivx"); strings.Count(number, ".") > 1 { // "13.2.3ii"
		word = number
	}
	letters := strings.TrimRight(strings.TrimRight(word, "abc"), "0123456789.-_")
	if letters == "" {
		return strings.Contains(word, ".") && strings.Trim(word, "0123456789.") == ""
	}
	inCapitals := strings.EqualFold(letters, "req") || english.IsAcronym(letters) && strings.Contains(word, "-") ||
		strings.Trim(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.") == ""
	return len(letters) < len(strings.TrimRight(word, "abc.-_")) && letters[0] >= 'A' && inCapitals
}

// cutID parts a sentence from the ID before it. "TLS1.3 must be used" has none.
func cutID(text source.Text) (id, rest source.Text) {
	first, after, _ := strings.Cut(text.Plain, " ")
	number := strings.Trim(first, "0123456789") == "." && len(first) > 1
	if !isID(first) && !number {
		return source.Text{}, text
	}
	next := strings.TrimLeft(after, "-–—: ")
	w := english.Words(english.Tokenize(next[:min(len(next), 40)]))
	opener := w.Token(0)
	marked := next != after || strings.ContainsAny(first[len(first)-1:], ":])}")
	// "S3 Buckets" and "2.4 GHz" open with a name or a figure, and "R4 The pump" and "REQ-4 Pumps" with an ID.
	opensSentence := opener.Text != opener.Lower && opener.Entry().Likeliest() > english.Adverb
	coded := strings.Count(first, ".") > 1 || strings.HasSuffix(first, ".") || strings.ContainsAny(first, "-_.") && first[0] >= 'A' ||
		first[0] <= '9' && opener.Entry().Common() && !english.IsAcronym(opener.Text)
	if !marked && len(w) > 0 && !opensSentence && (!coded || opener.Text == opener.Lower) {
		return source.Text{}, text
	}
	start := len(first) - len(strings.TrimLeft(first, "[({"))
	return text.Slice(source.Span{Start: start, End: max(start, len(strings.TrimRight(first, "])}:.")))}),
		text.From(len(text.Plain) - len(next))
}

// innerID returns the ID in a subject that has run together with the line before it: "Listings R3.1 Verified users".
func innerID(subject []english.Node) string {
	w := english.WordsOf(subject)
	for i := 1; i < len(w); i++ {
		if w[i].Depth == 0 && strings.Contains(w[i].Text, ".") && isID(w[i].Text) && w.Token(i+1).Capitalised() {
			return w[i].Text
		}
	}
	return ""
}

// innerField returns the name of a field that has run together with the sentence before it: "… their profile Priority: Medium".
func innerField(w english.Words) string {
	for i := 1; i < len(w); i++ {
		if w[i].Depth > 0 || !w[i].Capitalised() || w[i-1].Kind != english.Word {
			continue
		}
		if m, ok := fieldLabels.At(w, i); ok && w.At(m.End) == ":" {
			return w[i:m.End].String()
		}
	}
	return ""
}

func isField(label string) bool { return label != "" && fieldLabels.Is(english.Tokenize(label)) }

// trailingID returns the ID in "The pump shall stop. [SSS040]".
func trailingID(text source.Text) source.Text {
	open := strings.LastIndexByte(text.Plain, '[')
	if open < 1 || !strings.HasSuffix(text.Plain, "]") || !isID(text.Plain[open:]) ||
		!strings.HasSuffix(strings.TrimSpace(text.Plain[:open]), ".") {
		return source.Text{}
	}
	return text.Slice(source.Span{Start: open + 1, End: len(text.Plain) - 1})
}

// withoutTags drops the short tags, such as "(M)", that follow a sentence's closing mark.
func withoutTags(w english.Words) english.Words {
	for i := range w {
		closes := (w.At(i) == "." || w.At(i) == ":") && w[i].Depth == 0 || w.At(i-1) == "." && w.At(i) == ")" && w.At(0) == "("
		if closes && i+1 < len(w) && tagsEnd(w, i+1) == len(w) {
			return w[:i+1]
		}
	}
	return w
}

// claim is a sentence less all that only labels it.
type claim struct {
	words english.Words
	// whole is the sentence with its label, less only its ID and tags.
	whole english.Words
	// label is the "Note" or "Security" that stood before a colon.
	label string
	// questions are those of its [CLARIFY] tags, and dropped those of them that a rewrite lacks.
	questions, dropped []string
}

var (
	attributions = list("attribution")
	// bold matches Markdown that was pasted into a cell, and not a glob such as "**/x/**".
	bold = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^| )\*\*(\pL[\pL ]*)\*\*`) })
	// typesetting undoes what copying from a PDF or a string literal leaves behind.
	typesetting = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(`\'`, "'", `\"`, `"`, "ﬁ", "fi", "ﬂ", "fl", "ﬀ", "ff", "ﬃ", "ffi", "ﬄ", "ffl", "‑", "-")
	})
)

func readClaim(text string) claim {
	var c claim
	if strings.Contains(text, "**") {
		text = bold().ReplaceAllString(text, "$1$2")
	}
	text, annotations := syntax.MaskAnnotations(typesetting().Replace(text))
	for _, annotation := range annotations {
		c.questions = append(c.questions, annotation.Question)
	}
	if len(text) > 2 && text[0] == '-' && unicode.IsUpper(rune(text[1])) && unicode.IsLower(rune(text[2])) { // a bullet with no space
		text = text[1:]
	}
	if before, described, ok := strings.Cut(text, " Description: "); ok {
		fields := english.Words(english.Tokenize(before))
		if at := english.FindModal(fields); at < 0 || fields.At(at-1) == ":" {
			text = described // the fields of a form, run together: "ID: US-4 Priority: Must Description: As a …"
		}
	}
	_, rest := cutID(source.Unplaced(text))
	w := withoutTags(english.Tokenize(rest.Plain)).Trimmed()
	for len(w) > 1 && w[0].Kind == english.Punct && isIcon(w[0].Text) {
		w = w[1:]
	}
	c.whole = w
	if end := tagsEnd(w, 0); end > 0 && end < len(w) && w[end].Text != w[end].Lower {
		c.label, w = w[1:end-1].String(), w[end:]
	} else if len(w) > 2 && w.At(0) == "(" && w.Last() == ")" && w[len(w)/2].Depth > 0 {
		w = english.Words(english.Tokenize(w[1 : len(w)-1].String())).Trimmed()
	}
	if dash := w.Index("-", "–", "—"); dash > 0 && dash <= longestLabel && isHeading(w[:dash], w[dash+1:]) {
		c.label, w = w[:dash].String(), w[dash+1:]
	}
	if colon := w.Index(":"); colon > 0 && colon+1 < len(w) && isLabel(w[:colon], w[colon+1:]) {
		if label := w[:colon].AsNouns(); isSubjectOf(label, w[colon+1:]) {
			w = english.Join(label, w[colon+1:].Lowered())
		} else {
			c.label, w = label.String(), w[colon+1:]
		}
	}
	if m, ok := attributions.Find(w[:min(len(w), 5)]); ok && m.Start > 0 && demands(w[m.End:]) &&
		(w[m.Start-1].IsName() || teams.Has(w.At(m.Start-1))) {
		c.label, w = w[:m.Start+1].String(), w[m.End:]
	}
	c.words = w
	return c
}

// standing returns the sentence as its author wrote it, with SHALL for the modal of a demand.
func (c claim) standing() string {
	w := c.whole
	if at := english.FindModal(w); at > 0 && w.From(at).OpensWith("shall", "must", "should", "will") {
		w = w.Replace(at, at+1, english.Say("SHALL"))
	}
	text := english.Capitalise(w.String())
	if w.Last() == ":" || w.Last() == "?" {
		return text
	}
	return text + "."
}

// isSubjectOf reports a label that the words after it go on from: "Guest: can browse", "Importer: reads the feed".
func isSubjectOf(label, rest english.Words) bool {
	first := &rest[0]
	return label.IsPerson() && first.Force() != english.NotModal ||
		first.Text == first.Lower && first.Entry().Is(english.Third) && first.Entry().Verbiness() >= 2 && english.FindModal(rest) < 0 &&
			!rest.Has("is", "are") && !fieldLabels.Is(label) &&
			(label.IsSystem() || label.IsPerson() || len(label) == 1 && !label[0].Entry().Known())
}

// isIcon reports a bullet or tick that only marks an item. A cross may say "not", and is none.
func isIcon(mark string) bool { return strings.ContainsAny(mark, "•◦▪●✅✔✓☑☐\ufe0f") }

const longestLabel = 6

// isHeading reports the words before the dash in "Load balancing – The proxy must …".
func isHeading(label, rest english.Words) bool {
	opensClause := rest.Token(0).Capitalised() || english.IsDeterminer(rest.At(0))
	return opensClause && english.FindModal(label) < 0 && !label.Has(",", ":", "if", "when") && english.FindModal(rest) > 0 &&
		!english.IsDeterminer(label.At(0)) && label.Token(len(label)-1).Kind == english.Word
}

// isLabel reports a word or two such as "Security", or a run-in heading before a whole requirement.
func isLabel(label, rest english.Words) bool {
	first := &label[0]
	switch {
	case len(label) > 1 && fieldLabels.Is(label):
		return true
	case english.FindModal(label) >= 0 || label.Has("following", ",") ||
		slices.ContainsFunc(label, func(t english.Token) bool { return t.IsKeyword() }):
		return false
	case rest[0].Kind == english.Number && limitWords.In(label): // "Maximum size: 10 MB"
		return false
	case opensWithFigure(rest) && !fieldLabels.Is(label) && english.FindModal(rest) < 0: // "Uptime: > 99.9%"
		return false
	case rest[0].Capitalised() && demands(rest) && len(label) <= 10:
		return first.Entry().Likeliest() != english.Preposition || first.Lower == "using"
	}
	isCommand := first.Entry().Verbiness() >= 2 && first.Entry().Is(english.Base) && (len(label) > 1 || first.Entry().Verbiness() == 3) ||
		first.Lower == "support"
	return len(label) <= 4 && !isCommand && !label.Has("the", "a", "an") && (len(label) == 1 || !english.IsClause(label.AsClause()))
}

func opensWithFigure(w english.Words) bool {
	figures := english.Quantities(w)
	return len(figures) > 0 && figures[0].Start == 0 && (figures[0].Comparator != "" || figures[0].Dimension != "" && figures[0].End == len(w))
}

// demands reports words with "must", "should", "needs to" or the like for their main verb.
func demands(w english.Words) bool {
	trees := english.ParseSentence(w)
	return len(trees) > 0 && len(trees[0].Predicates) > 0 &&
		slices.Contains([]string{"shall", "must", "should"}, trees[0].Predicates[0].Modal)
}
