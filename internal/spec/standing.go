package spec

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// Withdrawn reports a requirement that is out of force: by a field such as "Status: obsolete" or "active: false", or as a tombstone.
func (r *Requirement) Withdrawn() bool {
	return slices.ContainsFunc(r.Attributes, withdraws) || r.IsTombstone()
}

// IsTombstone reports a note such as "(Removed in v2)" that stands in place of a statement, to keep its ID taken.
func (r *Requirement) IsTombstone() bool {
	if r.Statement == nil {
		return false
	}
	text, inBrackets := strings.CutPrefix(r.Statement.Text.Plain, "(")
	if !inBrackets && r.Statement.Syntax.First().Modal.Present() {
		return false
	}
	text = strings.TrimPrefix(text, "[")
	word := text[:len(text)-len(strings.TrimLeftFunc(text, unicode.IsLetter))]
	next, _, _ := strings.Cut(strings.TrimPrefix(text[len(word):], " "), " ")
	return (isOutOfForce(word) || isOneOf(word, "moved", "merged", "reserved", "deprecated")) &&
		(next == "" || !unicode.IsLetter([]rune(next)[0]) || isOneOf(next, "by", "in", "into", "to", "see", "per"))
}

func isOutOfForce(status string) bool {
	return isOneOf(status, "withdrawn", "obsolete", "deleted", "removed", "rejected", "retired", "cancelled", "canceled", "superseded", "inactive")
}

func isOneOf(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(text, word) })
}

func withdraws(a Attribute) bool {
	switch value, _, _ := strings.Cut(a.Value.Plain, " "); {
	case isOneOf(a.Name, "status", "state"):
		return isOutOfForce(value)
	case isOneOf(a.Name, "active"):
		return isOneOf(value, "false", "no", "n", "0")
	case isOneOf(a.Name, "withdrawn", "obsolete", "deleted"):
		return isOneOf(value, "true", "yes", "y", "1")
	}
	return isOneOf(a.Name, "superseded by", "superseded-by", "superseded_by") && !namesNothing(a.Value.Plain)
}

func namesNothing(text string) bool {
	return slices.Contains([]string{"", "-", "–", "—", "none", "n/a", "na", "null", "[]"}, strings.ToLower(strings.TrimSuffix(text, ".")))
}

// InForce returns the documents that are not superseded: by their own word, or by that of another.
func InForce(docs []*Document) []*Document {
	gone := map[*Document]bool{}
	for _, doc := range docs {
		if slices.ContainsFunc(doc.Attributes, withdraws) {
			gone[doc] = true
		}
		if len(docs) == 1 {
			break
		}
		for name := range strings.FieldsFuncSeq(strings.ReplaceAll(doc.Supersedes(), " and ", ","), isListMark) {
			for _, other := range docs {
				gone[other] = gone[other] || other != doc && other.isNamed(strings.Trim(name, " `\"'"), doc)
			}
		}
	}
	if len(gone) == 0 {
		return docs
	}
	return slices.DeleteFunc(slices.Clone(docs), func(doc *Document) bool { return gone[doc] })
}

// Supersedes returns what follows that word, in a field or in a sentence such as "This specification supersedes X".
func (d *Document) Supersedes() (names string) {
	for _, a := range d.Attributes {
		if strings.EqualFold(a.Name, "supersedes") {
			names += a.Value.Plain + ","
		}
	}
	for _, p := range d.Prose {
		before, rest, found := strings.Cut(p.Text.Plain, "upersedes")
		if !found && strings.HasPrefix(before, "This spec") {
			before, rest, found = strings.Cut(before, "eplaces")
		}
		opening := strings.Fields(before[strings.LastIndex(before, ". ")+1:])
		if found && (len(opening) == 1 || len(opening) <= 3 && len(opening) > 0 && (opening[0] == "This" || opening[0] == "It")) {
			rest, _, _ = strings.Cut(strings.TrimLeft(rest, ": "), ". ")
			rest = strings.TrimPrefix(strings.TrimSuffix(rest, "."), "the ")
			names += strings.TrimSuffix(strings.TrimSuffix(rest, " specification"), " spec") + ","
		}
	}
	return names
}

func isListMark(r rune) bool { return strings.ContainsRune(",;[]", r) }

// isNamed reports whether another document means this one by a title, by a path, or by the name of its file or folder.
func (d *Document) isNamed(name string, from *Document) bool {
	if name = strings.TrimSuffix(name, "."); name == "" || d.File == nil || from.File == nil {
		return false
	}
	own, folder := path.Clean(d.File.Path), path.Dir(from.File.Path)
	for _, target := range [...]string{own, strings.TrimSuffix(own, path.Ext(own)), path.Dir(own)} {
		// A folder stands for its documents, but not for the one that names it.
		if target != folder && (target == path.Join(folder, name) || strings.HasSuffix("/"+target, "/"+path.Clean(name))) {
			return true
		}
	}
	return strings.EqualFold(d.Title.Plain, name) && !strings.EqualFold(from.Title.Plain, name)
}
