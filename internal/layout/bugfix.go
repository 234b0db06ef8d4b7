package layout

import (
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// bugfix reads Kiro's bugfix.md: lines numbered 1.1 for today's defect, 2.1 for what is expected and 3.1 for what must stay.
type bugfix struct {
	*reader
	// section is the last heading that names a behaviour.
	section *heading
}

func namesBehaviour(h *heading) bool {
	name := spec.Unnumbered(h.text.Plain)
	return hasWord(firstWord(name), "current", "expected", "unchanged") && strings.Contains(strings.ToLower(name), " behavio")
}

// isBugfix knows the file by its name or its headings, and by its numbers.
func (r *reader) isBugfix() bool {
	headed := 0
	for i := range r.headings {
		if plain := r.headings[i].text.Plain; plain != "" && plain[0] != 'R' && namesBehaviour(&r.headings[i]) {
			headed++
		}
	}
	isNamed := path.Base(r.file.Path) == "bugfix.md"
	return (headed > 1 || isNamed) && slices.ContainsFunc(r.blocks, func(b block) bool {
		id, text := behaviourOf(&b)
		return !id.Empty() && (isNamed || looksLikeEARS(text.Plain))
	})
}

// behaviourOf returns the "2.1" that opens a block, typed or in bold, and the text after it.
func behaviourOf(b *block) (id, text source.Text) {
	if !b.isText() {
		return id, text
	}
	if id = b.number(); strings.Contains(id.Plain, ".") {
		return id, b.text()
	}
	size := numberLength(b.plain)
	if !strings.Contains(b.plain[:size], ".") || !strings.ContainsAny(b.plain[size:min(size+1, len(b.plain))], " .:") {
		return source.Text{}, text
	}
	return b.slice(source.Span{End: size}), b.text().From(len(b.plain) - len(trimSeparator(b.plain[size:])))
}

func (f *bugfix) heading(h *heading) int {
	if namesBehaviour(h) {
		f.section = h
	}
	return h.at
}

func (f *bugfix) block(i int) int {
	b := &f.blocks[i]
	id, text := behaviourOf(b)
	if f.section != nil && i >= f.section.end {
		f.section = nil
	}
	switch {
	case f.place().aside || !id.Empty() && f.section == nil && !looksLikeEARS(text.Plain):
		return i
	case id.Empty():
		if b.isText() && f.section != nil && strings.Contains(b.plain, "SHALL") && isPlainlyShall(b.plain) {
			f.unread(b.firstLine(), "this reads like a requirement, but it has no number, so it was not checked",
				`start it with a number, as in "2.1"`)
		}
		return i
	case f.describesDefect(id, b):
		text, next := f.completed(text, i, f.itemEnd(i))
		defect := &spec.Requirement{
			Role: spec.Defect, ID: id, Heading: b.firstLine(), Span: f.extent(i, next), Statement: spec.NewStatement(text),
		}
		f.doc.Supporting = append(f.doc.Supporting, defect)
		return next
	}
	o := splitOpening(text)
	o.id = id
	_, next := f.readItem(i, o)
	return next
}

func (f *bugfix) describesDefect(id source.Text, b *block) bool {
	if f.section != nil {
		return strings.Contains(strings.ToLower(f.section.text.Plain), "current")
	}
	return strings.HasPrefix(id.Plain, "1.") && b.modal() != spec.Shall
}
