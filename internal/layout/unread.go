package layout

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
)

func (r *reader) unread(span source.Span, message, help string) {
	r.doc.Unread = append(r.doc.Unread, spec.Unread{Span: span, Message: message, Help: help})
}

// checkWrapped reports a specification that was saved with the fence that a chat put around it.
func (r *reader) checkWrapped() {
	if len(r.blocks) != 1 || r.blocks[0].kind != outline.Code || r.blocks[0].of.Unclosed ||
		!anyLineHas(r.blocks[0].of, spec.MustModal) || !r.outline.Markdown {
		return
	}
	r.unread(r.opening(r.blocks[0].of), "the whole file is a code block, so it was not checked", "remove the fences around it")
}

// checkCode reports Kiro's criteria when they are indented so far that Markdown shows them as code.
func (r *reader) checkCode(b *block) {
	if r.doc.Layout != spec.Kiro || r.openBody != noBody || b.of.Unclosed || b.plain == "" || !r.outline.Markdown {
		return
	}
	if first := b.firstLine(); ascii.IsDigit(b.plain[0]) && r.file.Line(first.Start) == r.file.Line(b.span.Start) &&
		anyLineHas(b.of, spec.Shall) {
		r.unread(first, "this list is indented so far that it is a code block, so it was not checked", "remove the spaces before it")
	}
}

// checkFenced reports a requirement's heading whose only statement stands in a code block.
func (r *reader) checkFenced(h *heading, end int) {
	for i := h.at + 1; i < end; i++ {
		if b := &r.blocks[i]; b.kind == outline.Code && !b.of.Unclosed && looksLikeEARS(b.plain) && !isLegend(b.plain) {
			r.unread(b.firstLine(), "this statement is in a code block, so it was not checked", "make it a paragraph")
			return
		}
	}
}

// checkUnclosed reports a fence or comment that hides the rest of the file, requirements and all.
func (r *reader) checkUnclosed() {
	if len(r.outline.Blocks) == 0 {
		return
	}
	switch b := &r.outline.Blocks[len(r.outline.Blocks)-1]; {
	case !b.Unclosed || !anyLineHas(b, spec.MustModal):
	case b.Kind == outline.Comment && r.outline.Markdown:
		r.unread(r.opening(b), "this comment is never closed, so the requirements after it were not read", `close it with "-->"`)
	case b.Kind == outline.Comment:
		r.unread(r.opening(b), "this comment is never closed, so the requirements after it were not read", "close it")
	default:
		r.unread(r.opening(b), "this code block is never closed, so the requirements after it were not read",
			"close it with a fence like this one")
	}
}

// opening returns the rest of the line on which a block starts.
func (r *reader) opening(b *outline.Block) source.Span {
	return source.Span{Start: b.Span.Start, End: r.file.LineAt(b.Span.Start).End}
}

func anyLineHas(b *outline.Block, modal spec.Modal) bool {
	for line := range b.Lines() {
		if spec.ModalIn(b.Plain[line.Start:line.End]) >= modal {
			return true
		}
	}
	return false
}

// checkAllHidden reports a file whose only statements stand in comments.
func (r *reader) checkAllHidden() {
	if len(r.doc.Requirements)+len(r.doc.Unread) > 0 {
		return
	}
	for _, comment := range r.comments {
		if isPlainlyShall(comment.Plain) {
			r.unread(r.opening(comment), "this statement is in a comment, so it was not checked", "take it out of the comment")
			return
		}
	}
}

// checkUnstated reports, once, the items such as "FR-2: The pump stops" and the headings such as "FR-3: Start" that were not read.
// One that repeats a requirement's ID is a summary of it.
func (r *reader) checkUnstated() {
	if len(r.unstated) == 0 {
		return
	}
	read, headed := make(map[string]bool, len(r.doc.Requirements)), map[string]bool{}
	for _, q := range r.doc.Requirements {
		read[spec.IDKey(q.ID.Plain)] = true
	}
	for i := range r.headings {
		if id, ok := spec.ParseID(r.headings[i].idText()); ok && r.headings[i].taken {
			headed[id.Prefix] = true
		}
	}
	left := slices.DeleteFunc(r.unstated, func(i int) bool {
		return read[spec.IDKey(r.idOf(i))] || r.blocks[i].kind == outline.Heading && !r.lacksStatement(r.headingAt(i), headed)
	})
	if len(left) == 0 || len(left) == 1 && len(r.doc.Requirements) == 0 && r.blocks[left[0]].kind == outline.Heading {
		return
	}
	message := r.idOf(left[0]) + " has no SHALL, so it was not checked"
	if len(left) > 1 {
		message = fmt.Sprintf("%s and %d more like it have no SHALL, so they were not checked", r.idOf(left[0]), len(left)-1)
	}
	const habit, page = 3, 2000 // items, and bytes
	r.doc.Unread = append(r.doc.Unread, spec.Unread{
		Span: r.blocks[left[0]].firstLine(), Message: message, Habit: len(left) >= habit || len(r.file.Text) > page,
		Help: `name the system and what it SHALL do; "earsmith convert --from prose" rewrites prose`,
	})
}

func (r *reader) idOf(i int) string {
	if r.blocks[i].kind == outline.Heading {
		return r.headingAt(i).idText()
	}
	return leadingID(r.blocks[i].plain)
}

// lacksStatement reports a heading with a requirement's ID, under which nothing was read or reported.
func (r *reader) lacksStatement(h *heading, headed map[string]bool) bool {
	id, _ := spec.ParseID(h.idText())
	span, all := r.extent(h.at, h.end), r.doc.Requirements
	k := sort.Search(len(all), func(k int) bool { return all[k].Span.Start >= span.Start })
	reported := slices.ContainsFunc(r.doc.Unread[:min(len(r.doc.Unread), 64)],
		func(u spec.Unread) bool { return span.Contains(u.Span.Start) })
	return (headed[id.Prefix] || isRequirementKind(h.idText())) && (k == len(all) || all[k].Span.Start > span.End) && !reported
}

// checkConflict reports the first mark that a merge has left outside code.
func (r *reader) checkConflict() {
	if !strings.Contains(r.file.Text, "<<<<<<< ") {
		return
	}
	for i := range r.blocks {
		for span, line := range r.blocks[i].lines() {
			if r.blocks[i].kind != outline.Code && strings.HasPrefix(line, "<<<<<<< ") {
				r.unread(r.blocks[i].slice(span).Whole(), "a merge conflict starts here, so the text around it may be misread",
					"resolve the conflict")
				return
			}
		}
	}
}
