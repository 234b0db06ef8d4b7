package layout

import (
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

// openSpec reads the normative paragraph under each "### Requirement: Name".
type openSpec struct{ *reader }

// requirementTitle returns where the name starts in "Requirement: Name", or 0.
func requirementTitle(text string) int {
	if name, ok := strings.CutPrefix(text, "Requirement: "); ok {
		return len(text) - len(withoutIndent(name))
	}
	name := text
	if text != "" && !ascii.IsLetter(text[0]) {
		name = spec.Unnumbered(text)
	}
	for _, word := range [...]string{"Requirement", "需求", "要件", "요구사항"} {
		if len(name) >= len(word) && name[0]|0x20 == word[0]|0x20 && strings.EqualFold(name[:len(word)], word) {
			rest := strings.TrimLeft(name[len(word):], " ")
			if title := trimSeparator(rest); len(title) < len(rest) {
				return len(text) - len(title)
			}
		}
	}
	return 0
}

// deltaOf returns the ADDED of "ADDED Requirements", and the like.
func deltaOf(heading string) string {
	word, rest, _ := strings.Cut(spec.Unnumbered(heading), " ")
	if hasWord(word, "added", "modified", "removed", "renamed") &&
		(hasWord(firstWord(rest), "requirements", "requirement") || rest == "" && word == strings.ToUpper(word)) {
		return strings.ToUpper(word)
	}
	return ""
}

// isRequirement takes in a heading of another form that has a statement and a scenario.
func (o openSpec) isRequirement(h *heading) bool {
	if requirementTitle(h.text.Plain) > 0 {
		return true
	}
	if h.next == h.end || h.level == 1 || h.field != spec.OtherField || scenarioTitle(h.text.Plain) > 0 || deltaOf(h.text.Plain) != "" ||
		scenarioTitle(o.headingAt(h.next).text.Plain) == 0 {
		return false
	}
	i := o.findStatement(h.at+1, h.next)
	return i >= 0 && o.blocks[i].modal() >= spec.MustModal
}

func (o openSpec) heading(h *heading) int {
	if !o.isRequirement(h) {
		return h.at
	}
	end := o.blockEnd(h, o.isRequirement)
	if o.place().delta == "REMOVED" {
		o.doc.Removed = append(o.doc.Removed, h.text.From(requirementTitle(h.text.Plain)))
		return end
	}
	body := o.readHeaded(h, end)
	q := body.requirement
	if q.Title = h.text.From(requirementTitle(h.text.Plain)); spec.LeadingID(q.Title.Plain) > 0 {
		if named := splitOpening(q.Title); !named.id.Empty() && strings.Contains(named.id.Plain, "-") &&
			(isRequirementKind(named.id.Plain) || strings.Contains(q.Title.Plain, ": ")) {
			q.Title = named.rest
			named.fill(q)
		}
	}
	body.readParagraphs(h.at+1, end, shoutsModal)
	if q.Delta == "RENAMED" && q.Statement == nil {
		o.doc.Requirements = o.doc.Requirements[:len(o.doc.Requirements)-1]
		for i := h.at + 1; i < end; i++ {
			o.readEntries(&o.blocks[i], q.Delta)
		}
	}
	return end
}

func (o openSpec) block(i int) int {
	b, at := &o.blocks[i], o.place()
	if b.isText() && (at.delta == "REMOVED" || at.delta == "RENAMED") {
		o.readEntries(b, at.delta)
	}
	if plain := b.plain; b.kind == outline.Paragraph && at.requirements && !at.aside && at.delta != "REMOVED" && at.delta != "RENAMED" &&
		strings.Contains(plain, "SHALL") && isPlainlyShall(plain) && (b.label == "" || !isAside(b)) {
		o.unread(b.firstLine(), `this reads like a requirement, but it stands under no "Requirement:" heading, so neither OpenSpec nor earsmith checks it`,
			`put "### Requirement: Name" above it`)
	}
	return i
}

// readEntries reads the lines "FROM: `### Requirement: Name`" and "TO: …", and a removal that is written in that way.
func (o openSpec) readEntries(b *block, delta string) {
	for span, line := range b.lines() {
		side, rest, _ := strings.Cut(line, ":")
		if delta == "REMOVED" {
			rest = line
		}
		rest = strings.TrimLeft(rest, " `#")
		name := strings.TrimRight(rest[requirementTitle(rest):], "` ")
		start := span.End - len(rest) + requirementTitle(rest)
		text := b.slice(source.Span{Start: start, End: start + len(name)})
		switch renamed := o.doc.Renamed; {
		case name == "":
		case delta == "REMOVED":
			if requirementTitle(rest) > 0 {
				o.doc.Removed = append(o.doc.Removed, text)
			}
		case strings.EqualFold(side, "from"):
			o.doc.Renamed = append(o.doc.Renamed, spec.Rename{From: text})
		case !strings.EqualFold(side, "to"):
		case len(renamed) > 0 && renamed[len(renamed)-1].To.Empty():
			renamed[len(renamed)-1].To = text
		default:
			o.doc.Renamed = append(o.doc.Renamed, spec.Rename{To: text})
		}
	}
}
