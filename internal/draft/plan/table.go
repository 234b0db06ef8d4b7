package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/spec"
)

// The words in the headings of each kind of column.
const (
	effectColumn = `effect action behaviour behavior response result outcome handling expected then consequence exceeded breach reached beyond over hit
		violation enforcement happen does reaction`
	textColumn   = `description purpose meaning summary detail enabled`
	causeColumn  = `event trigger condition when if error failure case scenario situation fault input cause on`
	amountColumn = `limit max maximum min minimum value quota threshold cap target budget slo default bound`
)

// row is a row of a table under its headings.
type row struct {
	head, cells []string
}

// column returns the index of the first column from some index whose heading has one of some words, or -1.
func (r row) column(from int, words string) int {
	if i := slices.IndexFunc(r.head[min(from, len(r.head)):], func(h string) bool { return mentions(h, words) }); i >= 0 {
		return from + i
	}
	return -1
}

// cell returns the text in a column. A dash or "n/a" is none.
func (r row) cell(i int) string {
	if i < 0 || i >= len(r.cells) || among(strings.ToLower(r.cells[i]), "- – — n/a none") {
		return ""
	}
	return strings.TrimSuffix(r.cells[i], ".")
}

func (r row) under(words string) string { return r.cell(r.column(0, words)) }

func cellTexts(cells []outline.Cell) (texts []string) {
	for _, cell := range cells {
		texts = append(texts, strings.TrimSpace(cell.Plain))
	}
	return texts
}

// table reads each row by what the columns are called.
func (r *reader) table(b outline.Block, s section) {
	if len(b.Rows) < 2 || len(b.Rows[0].Cells) == 0 {
		return
	}
	head := cellTexts(b.Rows[0].Cells)
	if (row{head: head}).column(0, "file date due week effort risk milestone pro con rationale task") >= 0 && (row{head: head}).column(0, "requirement story criteria "+amountColumn+" "+tiers) < 0 {
		return
	}
	read := false
	for _, tableRow := range b.Rows[1:] {
		cells := tableRow.Cells
		at := slices.IndexFunc(cells, func(t outline.Cell) bool { return !t.Empty() })
		if at < 0 {
			continue
		}
		w, l := row{head, cellTexts(cells)}, line{section: s, at: r.place(cells[at].Whole()), bullet: true}
		if priority, _ := spec.ParsePriority(w.under("priority moscow")); priority == spec.Wont || among(strings.ToLower(w.under("status priority scope release")), "rejected deferred dropped later future out cut") {
			continue
		}
		read = r.row(w, l) || read
	}
	if !read && s.role != background && s.role != work {
		r.draft.Note(draft.NotRead, "A table was left out, as its columns ("+strings.Join(head, ", ")+") name no limit, flag, state or behaviour.", r.place(b.Span))
	}
}

// row reports whether it knew what kind of row it was given.
func (r *reader) row(w row, l line) bool {
	if l.role == questions || l.role == assumptions {
		r.keep(l.role, cmp.Or(w.under("question assumption issue"), w.cell(0)), l.at)
		return true
	}
	if r.transitionRow(w, l) {
		return true
	}
	if texts := rowSentences(w, l.section); len(texts) > 0 {
		if cells := strings.Join(w.cells, " | "); !secret().MatchString(cells) {
			l.row = cells
		}
		for _, text := range texts {
			r.sentence(l.with(text))
		}
		return true
	}
	text := w.under("requirement story criteria criterion rule")
	if i := w.column(1, "requirement story criteria criterion rule"); i > 0 && (text == "" || wordCount(text) < 3) {
		text = w.cell(i)
	}
	if wordCount(text) < 3 && (l.role == required || w.column(0, "feature capability requirement") >= 0) {
		text, l.heading = cmp.Or(w.cell(w.column(1, textColumn+" "+effectColumn)), text), cmp.Or(w.under("feature capability"), l.heading)
		if text != w.cell(0) && w.column(0, "id no") != 0 && w.head[0] != "#" {
			l.label = w.cell(0)
		}
	}
	if text == "" {
		return false
	}
	l.role = required
	for _, tokens := range english.Sentences(english.Tokenize(text)) {
		l.before, l.text = l.text, bare(english.TextOf(text, tokens))
		r.sentence(l)
	}
	return true
}

// rowSentences words a row of flags, limits, scenarios, commands, permissions or causes and effects.
func rowSentences(w row, s section) []string {
	name, effect := w.cell(0), w.cell(w.column(1, effectColumn))
	if w.column(0, "id no") == 0 || w.head[0] == "#" {
		if len(w.head) < 2 || len(w.cells) < 2 {
			return nil
		}
		return rowSentences(row{w.head[1:], w.cells[1:]}, s)
	}
	described := cmp.Or(effect, w.cell(w.column(1, textColumn+" on")))
	amount := w.column(1, amountColumn)
	_, acts := response(described, "")
	switch {
	case name == "" || w.column(0, "parameter param field column prop property attribute") == 0 && w.column(1, "type required") > 0:
		return nil
	case described != "" && (w.column(0, "flag toggle switch") == 0 || mentions(s.heading, "flag toggle") || among(strings.ToLower(w.under("default")), "on off true false enabled disabled") && (acts || !s.long) && !mentions(described, "toggle")):
		return []string{flagged(name, described)}
	case w.column(0, "given") == 0 && w.under("when") != "" && w.under("then") != "":
		return []string{"Given " + english.Decapitalise(name) + ", when " + english.Decapitalise(w.under("when")) + ", then " + english.Decapitalise(w.under("then"))}
	case amount > 0 && s.role == work && s.technical:
		// Among tasks, figures are sample data or estimates.
		return nil
	case amount > 0 && amountSign().MatchString(w.cell(amount)):
		effect = w.cell(w.column(amount+1, effectColumn+" happens when if on"))
		return []string{limit{name, w.cell(amount), w.head[amount] + " " + s.heading, effect}.sentence()}
	case w.column(1, tiers) > 0 && w.column(0, "provider service vendor option platform tool") == 0:
		// These are the tiers of what the team might buy.
		return nil
	case w.column(1, tiers) > 0:
		return variantSentences(w)
	case w.column(0, "state mode status") == 0 && acts && effect != "":
		action, _ := response(effect, "")
		if mentions(w.head[0], "mode") {
			return []string{"While the system is in " + strings.TrimSuffix(name, " mode") + " mode, " + action}
		}
		return []string{"While " + machineOf(s).in(name) + ", " + action}
	case w.column(0, "command") == 0 && acts:
		return []string{conditional("the user runs "+name, described)}
	case w.column(0, "endpoint route") == 0 && acts:
		return []string{conditional("a "+name+" request is received", described)}
	case w.column(0, "role") == 0 && command(w.under("can permission may allowed")) != "":
		return []string{"the system must allow the " + english.Decapitalise(name) + " role to " + english.Decapitalise(w.under("can permission may allowed"))}
	}
	cause := w.column(0, causeColumn)
	if cause < 0 {
		return nil
	}
	if effect = w.cell(w.column(cause+1, effectColumn+" status message")); effect == "" || w.cell(cause) == "" {
		return nil
	}
	text := w.cell(cause)
	if word, _ := firstWord(text); mentions(w.head[cause]+" "+s.heading, "error failure fault") && !among(word, conditionals) {
		text = "if " + text
	} else if on := w.under("handler target element source"); on != "" {
		text = trigger(text).Body.Text + " on " + definite(on)
	}
	return []string{conditional(text, effect)}
}

// variantSentences words a row that has a column for each plan that the product is sold in.
func variantSentences(w row) (texts []string) {
	for i := 1; i < len(w.head); i++ {
		where := "Where " + variantInUse(w.head[i]) + ", "
		switch cell := strings.ToLower(w.cell(i)); {
		case among(cell, "yes ✓ ✔ ✅ included"):
			texts = append(texts, where+"the system must provide "+english.Decapitalise(w.cell(0)))
		case isAmount(cell) && !mentions(w.cell(0), "price cost fee"):
			texts = append(texts, where+limit{what: w.cell(0), amount: w.cell(i), heading: "limit"}.sentence())
		}
	}
	return texts
}
