package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// readLines reads the plain layout, in which each line that is no comment or heading is a requirement.
func (r *reader) readLines() {
	waiting := 0 // the first suppression that has not met its requirement
	giveScope := func(scope source.Span) {
		for ; waiting < len(r.doc.Suppressions); waiting++ {
			r.doc.Suppressions[waiting].Scope = scope
		}
	}
	for i := range r.outline.Blocks {
		b := &r.outline.Blocks[i]
		switch b.Kind {
		case outline.Comment:
			r.readComment(b.Plain, b.Span)
			r.doc.Prose = append(r.doc.Prose, spec.Prose{Text: b.Text.Text})
			// A comment that a blank line parts from the first requirement is the file's.
			if len(r.doc.Requirements) == 0 && strings.HasPrefix(strings.TrimLeft(strings.TrimPrefix(r.file.Text[b.Span.End:], "\n"), " \t"), "\n") {
				giveScope(source.Span{End: len(r.file.Text)})
			}
		case outline.Paragraph, outline.Item:
			for line := range b.Lines() {
				giveScope(r.readLine(b.Slice(line)))
			}
		}
	}
	r.setAside()
	r.doc.IsSpec = len(r.doc.Requirements) > 0
}

func (r *reader) readComment(text string, at source.Span) {
	if s, ok := spec.ParseSuppression(text); ok {
		s.Span, s.Scope = at, at
		r.doc.Suppressions = append(r.doc.Suppressions, s)
	}
}

func (r *reader) readLine(text source.Text) source.Span {
	q := r.add(text.Whole(), text.Whole())
	if at := strings.Index(text.Plain, " # earsmith-ignore"); at > 0 {
		r.readComment(text.Plain[at+len(" #"):], text.From(at).Whole())
		text = text.Slice(source.Span{End: at})
	}
	if size := markerLength(text.Plain); size > 0 {
		text = text.From(size)
	}
	if size, rest := splitID(text.Plain); size > 0 {
		setID(q, text.Slice(source.Span{End: size}))
		text = text.From(rest)
	}
	q.Statement = r.doc.NewStatement(text)
	return q.Span
}

// markerLength returns the length of the bullet or "1." that opens a line.
func markerLength(line string) int {
	word, rest, _ := strings.Cut(line, " ")
	number := strings.TrimRight(word, ".)")
	if rest != "" && (word == "-" || word == "*" || word == "•" ||
		len(number) == len(word)-1 && number != "" && strings.Trim(number, "0123456789") == "") {
		return len(word)
	}
	return 0
}

// splitID returns the length of the ID in "ID: statement" or "ID - statement", or 0, and where the statement starts.
func splitID(line string) (size, rest int) {
	size = strings.IndexAny(line, ": ")
	if size <= 0 {
		return 0, 0
	}
	id, after := line[:size], strings.TrimPrefix(line[size:], " ")
	parsed, isID := spec.ParseID(id)
	if statement, ok := strings.CutPrefix(after, ":"); ok {
		named := id == strings.ToUpper(id) && strings.ContainsAny(id, "-_") && !strings.ContainsAny(id, "`\"[<")
		if (isID || named) && (statement == "" || statement[0] == ' ' || parsed.Prefix != "" && statement[0] != ':') {
			return size, len(line) - len(statement)
		}
	}
	// With no colon, the ID must not be the sentence's subject, as in "R2-D2 shall beep".
	switch next, _, _ := strings.Cut(after, " "); {
	case isID && (next == "-" || next == "–" || next == "—"):
		return size, len(line) - len(after) + len(next)
	case isID && strings.ContainsAny(id, "-_.") && opensStatement(next):
		return size, size
	}
	return 0, 0
}

func opensStatement(word string) bool {
	switch word {
	case "The", "THE", "When", "WHEN", "While", "WHILE", "Where", "WHERE", "If", "IF":
		return true
	}
	return false
}

// hasOneALine reports whether most lines are whole requirements, and none is Markdown or the rest of a sentence.
func hasOneALine(text string) bool {
	lines, stated, wrapped, unfinished := 0, 0, 0, false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch {
		case line == "":
			unfinished = false
			continue
		case strings.HasPrefix(line, "## ") || strings.HasPrefix(line, "### ") || strings.HasPrefix(line, "```") || line[0] == '|' ||
			strings.Trim(line, "=-") == "" || strings.Contains(line, "**"):
			return false
		case line[0] == '#':
			continue
		}
		modal := spec.ModalIn(line)
		lines++
		if modal != spec.NoModal {
			stated++
		}
		if lower := 'a' <= line[0] && line[0] <= 'z'; unfinished &&
			(lower && modal == spec.NoModal || strings.HasPrefix(line, "THEN ") || strings.HasPrefix(line, "SHALL ")) {
			wrapped++
		}
		unfinished = !strings.HasSuffix(line, ".")
		if unfinished && modal == spec.NoModal && (strings.HasSuffix(line, ",") || strings.HasSuffix(line, ":") ||
			opensStatement(line[:max(strings.IndexByte(line, ' '), 0)]) || strings.Count(line, " ") < 4) {
			wrapped++ // a clause, or a title
		}
	}
	return stated > 0 && 3*stated >= 2*lines && 50*wrapped < lines
}
