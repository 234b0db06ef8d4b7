package plan

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/syntax"
)

var (
	columnKinds = list("column")
	cellMarks   = list("cell-mark")
)

// row is a row of a table under its headings. kinds says what each column holds, in the terms of the list "column".
type row struct {
	head, cells []words
	kinds       []string
}

// column returns the index of the first column of one of some kinds, or -1.
func (w row) column(kinds ...string) int {
	return slices.IndexFunc(w.kinds, func(kind string) bool { return slices.Contains(kinds, kind) })
}

// cell returns the words in a column. A dash or "n/a" is none.
func (w row) cell(i int) words {
	if i < 0 || i >= len(w.cells) || w.cells[i].At(0) == "n/a" || len(w.cells[i]) == 1 && w.cells[i].At(0) == "none" {
		return nil
	}
	return w.cells[i]
}

func (w row) under(kinds ...string) words { return w.cell(w.column(kinds...)) }

// amountColumn returns the first column after the name that is for a bound and has a figure, or -1.
func (w row) amountColumn() int {
	for i := 1; i < len(w.cells); i++ {
		if (w.kinds[i] == "amount" || w.kinds[i] == "default") && english.HasNumber(w.cells[i]) {
			return i
		}
	}
	return -1
}

// percentile returns the "P95" that another column puts on the bound in a column, or nil.
func (w row) percentile(amount int) words {
	for i, cell := range w.cells {
		at := slices.IndexFunc(cell, func(t english.Token) bool {
			return len(t.Lower) > 2 && t.Lower[0] == 'p' && strings.Trim(t.Lower[1:], "0123456789.") == ""
		})
		if i > 0 && i != amount && at >= 0 {
			return cell[at : at+1]
		}
	}
	return nil
}

// isOfCase reports a row that opens with a case, for which alone its other cells hold: "No node available".
func (w row) isOfCase() bool {
	name := w.cell(0)
	return w.kinds[0] == "" && len(name) > 1 && !isTitleCase(name) && (!isTitle(name) || name.At(0) == "no" || isClause(name))
}

// cellWords keeps a tick or a cross, which elsewhere is an ornament.
func cellWords(cell *outline.Cell) words {
	if mark := cellMarks.Value(strings.ToLower(strings.TrimRight(cell.Plain, " \ufe0f"))); mark != "" {
		return say(mark)
	}
	return wordsOf(cell.Plain)
}

// table reads each row by what the columns are called.
func (r *reader) table(b *outline.Block, s section) {
	if len(b.Rows) < 2 {
		return
	}
	var w row
	for i := range b.Rows[0].Cells {
		head := english.Tokenize(b.Rows[0].Cells[i].Plain)
		m, _ := columnKinds.Find(head)
		w.head, w.kinds = append(w.head, head), append(w.kinds, m.Label)
	}
	if w.column("project") >= 0 && w.column("statement", "amount") < 0 || w.column("type") > 0 && w.column("field") == 0 {
		r.book(r.place(b.Span), map[bool]fate{true: ofWork, false: ofCode}[w.column("project") >= 0])
		return
	}
	for _, tableRow := range b.Rows[1:] {
		cells := tableRow.Cells[:min(len(tableRow.Cells), len(w.head))]
		first := slices.IndexFunc(cells, func(c outline.Cell) bool { return !c.Empty() })
		if first < 0 {
			continue
		}
		w.cells = w.cells[:0]
		for i := range cells {
			w.cells = append(w.cells, cellWords(&cells[i]))
		}
		l := line{section: s, at: r.place(cells[first].Whole()), bullet: true}
		switch {
		case s.role == questions || s.role == assumptions:
			r.keep(s.role, cells[min(max(w.column("question"), first), len(cells)-1)].Plain, l.at)
		case droppedRows.Opens(w.under("priority")):
			r.book(l.at, ofLater)
		case !r.row(w, l) && !r.textRow(w, cells, l):
			r.book(l.at, l.ifListed())
		}
	}
}

var droppedRows = list("dropped-row")

// textRow reads the sentences of a row that lists a requirement, a story or a feature.
func (r *reader) textRow(w row, cells []outline.Cell, l line) (found bool) {
	inCriteria, isNumbered := l.criteria, len(cells) > 0 && kindOfID(tokenize(cells[0].Plain).Token(0)) == "requirement"
	for i := range cells {
		isListed := w.kinds[i] == "statement" || w.kinds[i] == "text" && (l.role == required || w.column("statement", "feature") >= 0)
		if !isListed && !isStory(w.cell(i)) || len(w.cell(i)) < 3 || isTitleCase(w.cell(i)) ||
			w.kinds[i] == "statement" && w.under("text") != nil && !isClause(w.cell(i)) && !isStory(w.cell(i)) || i > 0 && w.isOfCase() {
			continue
		}
		l.partial, l.earlier, found = w.kinds[i] == "text" && w.column("statement", "feature") < 0, new(transform.Context), true
		if l.criteria = inCriteria || w.head[i].Has("acceptance", "criteria"); l.role != work && l.role != background {
			l.role = required
		}
		for _, sentence := range sentencesOf(&cells[i].Text) {
			l.words, l.numbered = sentence.words, isNumbered && w.kinds[i] == "statement"
			r.read(l)
			l.follows = l.follows || w.kinds[i] == "statement" && l.numbered
		}
	}
	return found
}

// row reads a row of transitions, flags, limits, stories, permissions or causes, and reports whether it was one.
func (r *reader) row(w row, l line) bool {
	if w.kinds[0] == "id" && len(w.cells) > 1 {
		return r.row(row{w.head[1:], w.cells[1:], w.kinds[1:]}, l)
	}
	name, effect := w.cell(0), w.cell(slices.Index(w.kinds[1:], "effect")+1)
	if !slices.Contains(w.kinds[1:], "effect") {
		effect = nil
	}
	described := effect
	if described == nil {
		described = w.under("text")
	}
	switch kind := w.kinds[0]; {
	case w.column("from", "state") >= 0 && w.column("to") > 0 && (w.column("cause") >= 0 || isStateHeading(l.heading)):
		r.transition(transition{w.under("from", "state"), w.under("to"), w.under("cause", "when"), w.under("guard"), effect}, l)
	case len(name) == 0:
		return false
	case r.variantRow(w, l) || r.permissionRow(w, l):
	case described != nil && (kind == "flag" || w.under("default").Has("on", "off") && len(name) == 1):
		l.given = []meaning.Condition{flagged(name)}
		r.read(l.with(response(described, nil)))
	case kind == "as" && w.under("wish") != nil:
		wish := "I want"
		if w.head[w.column("wish")].Has("to") {
			wish += " to"
		}
		l.words = join(say("as a"), uncapitalised(name), say(", "+wish), w.under("wish").Lowered())
		r.read(l)
	case w.amountColumn() > 0 && l.role != work && l.role != goals:
		r.limitRow(w, l, effect)
	case (kind == "cause" || kind == "when") && effect != nil && len(w.cells) == 2: // a third cell may be part of the answer
		r.read(l.with(r.conditional(name, effect)))
	default:
		return false
	}
	return true
}

// limitRow reads a bound, with what happens beyond it if a column says so.
func (r *reader) limitRow(w row, l line, effect words) {
	at := w.amountColumn()
	name, amount := lowered(w.cell(0)).AsNouns(), w.cell(at)
	q, isAmount := amountOf(amount)
	if effect == nil || !isAmount {
		if action := r.limit(join(w.percentile(at), w.cell(0)), amount, join(w.head[at], l.heading)); action != nil {
			r.read(l.with(demand(action)))
		} else {
			r.book(l.at, l.ifListed())
		}
		return
	}
	name, bound, _ := bounds.Cut(name)
	if m, ok := bounds.Find(w.head[at]); ok && bound == "" {
		bound = m.Label
	}
	cause := join(english.Finite(counted(name, q), map[bool]string{true: "be below", false: "exceed"}[bound == "least"]), amount[q.Figure:])
	if main := response(effect, cause); main != nil && len(name) > 0 {
		l.given = []meaning.Condition{{Kind: syntax.If, Words: cause}}
		r.read(l.with(main))
	} else {
		r.book(l.at, unworded)
	}
}

// variantRow reads a row that has a column for each plan that the product is sold in.
func (r *reader) variantRow(w row, l line) (found bool) {
	for i := 1; i < len(w.cells) && w.column("vendor") != 0; i++ {
		if !tiers.Opens(w.head[i]) || len(outsideBrackets(w.head[i])) > 2 {
			continue
		}
		found, l.given = true, []meaning.Condition{inUse(join(say("the"), w.head[i][:1], say("plan")))}
		if action := r.limit(w.cell(0), w.cell(i), say("limit")); action != nil && !w.cell(0).Has("price", "cost", "fee") {
			r.read(l.with(demand(action)))
		} else if w.cell(i).String() != "no" {
			r.book(l.at, unworded)
		}
	}
	return found
}

// permissionRow reads who may do what: a role and its rights, an action and its role, or an action with a column for each role.
func (r *reader) permissionRow(w row, l line) (found bool) {
	allow := func(role, action words, allowed bool) {
		found, l.form = true, tableForm
		if role = lowered(role); role.Last() != "role" && !role.AsNouns().Plural() {
			role = join(say("the"), role, say("role"))
		}
		if action = actionOf(action); action == nil {
			r.book(l.at, unworded)
			return
		}
		r.read(l.with(demand(say(map[bool]string{true: "allow", false: "not allow"}[allowed]), role, say("to"), action)))
	}
	switch role := w.under("role"); {
	case w.kinds[0] == "role" && w.column("rights") > 0:
		allow(role, w.under("rights"), true)
	case w.kinds[0] == "role" && actionsOf(w.under("text")) != nil:
		allow(role, w.under("text"), true)
	case w.column("role") > 0 && len(role) == 1 && w.head[w.column("role")].Has("required", "minimum") &&
		w.cell(0)[0].Kind == english.Quoted:
		l.form = tableForm
		r.read(l.with(demand(say("require the"), role, say("role for"), w.cell(0))))
		return true
	case w.column("role") > 0 && len(role) > 0 && len(role) <= 2 && w.column("effect", "rights", "command") == 0:
		allow(role, w.cell(0), true)
	}
	for i := 1; i < len(w.cells) && w.column("role") != 0; i++ {
		if mark := w.cell(i).String(); len(w.head[i]) <= 2 && w.head[i].AsNouns().IsPerson() && mark != "" {
			if mark == "yes" || mark == "no" {
				allow(w.head[i], w.cell(0), mark == "yes")
			} else if found {
				r.book(l.at, unworded)
			}
		}
	}
	return found
}

// actionOf returns what a role does: "edit posts", or "call `POST /loans`". It is nil for the name of a thing.
func actionOf(w words) words {
	if w.At(0) == "can" {
		w = w[1:]
	}
	switch first := w.Token(0); {
	case isRoute(w):
		return say("call `" + strings.Trim(w.String(), "`") + "`")
	case w.Has(","):
		return actionsOf(lowered(w))
	case len(w) > 1 && first.Entry().Is(english.Base) && (isCommand(lowered(w)) || usersVerbs.Has(first.Lower) || w[1:].AsNouns().Plural()):
		return lowered(w)
	}
	return nil
}
