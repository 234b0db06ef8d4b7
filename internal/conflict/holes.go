package conflict

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/meaning/gist"
	"github.com/earsmith/earsmith/internal/meaning/sense"
)

var otherwise = list("otherwise")

// The largest decision table that is searched for a missing row.
const (
	maxColumns = 4
	maxRows    = 1024
)

// decision is some statements as a decision table, with a column for each declared variable that they test.
type decision struct {
	columns []*column
	rules   []rule
}

// column is the values of a variable that the statements tell apart.
type column struct {
	*variable
	// cuts are the figures that a numeric variable is compared with, and the ends of its range.
	cuts []float64
}

// rule is one alternative of a statement's condition. What it asks of undeclared things is taken to hold.
type rule struct {
	statement *statement
	tests     []test
}

// test is a literal on a declared variable. A listed value goes by its index.
type test struct {
	*variable
	gist.Interval
	outside bool
}

// holes finds the declared values and ranges that no statement covers.
func (ms *machines) holes() (found []finding) {
	d := ms.dictionary()
	if !slices.ContainsFunc(d.all, func(v *variable) bool { return v.values != nil || v.bounds != nil }) {
		return nil
	}
	reported, byVariable := map[*variable]bool{}, map[*variable]*decision{}
	var setting []*action
	ms.untested = map[sense.Key]bool{}
	for i := range ms.statements {
		s := &ms.statements[i]
		for _, r := range ms.rulesOf(s) {
			for _, t := range r.tests {
				byVariable[t.variable] = cmp.Or(byVariable[t.variable], new(decision))
				byVariable[t.variable].add(rule{s,
					slices.DeleteFunc(slices.Clone(r.tests), func(u test) bool { return u.variable != t.variable })})
			}
		}
		for j := range s.actions {
			if a := &s.actions[j]; a.Change == nil && a.Lemma == "set" && !a.Forbids {
				setting = append(setting, a)
			}
		}
	}
	for _, output := range groups(setting, func(a *action) sense.Key { return a.statement.scope.Then(a.topic) }) {
		table := new(decision)
		for _, a := range output {
			for _, r := range ms.rulesOf(a.statement) {
				table.add(r)
			}
		}
		found = append(found, ms.missingRow(table, "what "+gist.FirstPhrase(output[0].Object).String()+" is", reported)...)
	}
	for _, v := range d.all {
		isMachine := slices.ContainsFunc(ms.all, func(m *machine) bool { return m.declared == v && len(m.transitions) > 0 })
		if table := byVariable[v]; table != nil && !reported[v] && !isMachine && (v.values != nil || table.hasBand()) {
			found = append(found, ms.missingRow(table, "what happens", reported)...)
		}
	}
	return found
}

func (ms *machines) rulesOf(s *statement) (rules []rule) {
	for _, alternative := range ms.condition(s) {
		r := rule{statement: s}
		for _, l := range alternative {
			if t, ok := ms.dictionary().testOf(l); ok {
				r.tests = append(r.tests, t)
				continue
			}
			for i := range l.Origin.Words {
				ms.untested[ms.ValueOf(l.Origin.Words[i:i+1])], ms.untested[sense.KeyOf(sense.Stem(&l.Origin.Words[i]))] = true, true
			}
		}
		rules = append(rules, r)
	}
	return rules
}

func (d *dictionary) testOf(l gist.Literal) (test, bool) {
	o := l.Origin
	if v := d.tested(o); v != nil && o.Figure != nil {
		return test{v, l.Interval, l.Outside}, v.bounds != nil && o.Figure.Role == gist.Amount && o.Figure.Dimension == v.bounds.Dimension
	} else if v != nil && o.State != nil {
		i := v.index(o.State.Value)
		return test{v, gist.Point(float64(i)), l.Outside}, i >= 0
	}
	// The value stands anywhere in a clause that has a word of its variable's name: "the gear is in P", "a Gold customer".
	for end := len(o.Words); end > 0 && !o.Words.Has("or"); end-- {
		for start := max(end-3, 0); start < end; start++ {
			key := d.ValueOf(o.Words[start:end])
			for _, v := range d.byValue[key] {
				if named := d.tested(o); named == v || named == nil && v.noun == "" && v.terms.Meets(d.Terms(o.Words)) {
					return test{v, gist.Point(float64(v.index(key))), o.Verb.Negated != o.Denied}, true
				}
			}
		}
	}
	return test{}, false
}

func (t *decision) add(r rule) {
	t.rules = append(t.rules, r)
	for _, each := range r.tests {
		i := slices.IndexFunc(t.columns, func(c *column) bool { return c.variable == each.variable })
		if i < 0 {
			i, t.columns = len(t.columns), append(t.columns, &column{variable: each.variable})
		}
		if each.bounds != nil {
			t.columns[i].cuts = append(t.columns[i].cuts, gist.Rounded(each.Low), gist.Rounded(each.High))
		}
	}
}

// hasBand reports a rule with a lower and an upper bound. Without one, the gap between two is a dead band, or the normal case.
func (t *decision) hasBand() bool {
	return slices.ContainsFunc(t.rules, func(r rule) bool {
		all := gist.Everything()
		for _, each := range r.tests {
			all = all.Meet(each.Interval)
		}
		return all.Low < all.High && !math.IsInf(all.High-all.Low, 0)
	})
}

// cells returns the column's values, or the stretches of its range within which no test changes.
func (c *column) cells() (cells []gist.Interval) {
	for i := range c.values {
		cells = append(cells, gist.Point(float64(i)))
	}
	if c.bounds == nil {
		return cells
	}
	cuts := slices.DeleteFunc(append(c.cuts, c.bounds.Low, c.bounds.High), func(cut float64) bool { return !c.bounds.Holds(cut) })
	slices.Sort(cuts)
	// A single value between two ranges is for the rule range-gap, and so is the step from one whole number to the next.
	for cuts = slices.Compact(cuts); len(cuts) > 1; cuts = cuts[1:] {
		if _, one := c.bounds.Scale(c.words); gist.Rounded((cuts[1]-cuts[0])/one) != 1 {
			cells = append(cells, gist.Interval{Low: cuts[0], High: cuts[1]})
		}
	}
	return cells
}

func (c *column) spell(cell gist.Interval) string {
	if c.bounds == nil {
		return fmt.Sprintf("the %s is %s", cmp.Or(english.Decapitalise(c.name), c.noun), c.values[int(cell.Low)].name)
	}
	zero, one := c.bounds.Scale(c.words)
	figure := func(value float64) string { return c.bounds.Spell(c.words, gist.Rounded((value-zero)/one)) }
	return fmt.Sprintf("the %s is between %s and %s", english.Decapitalise(c.name), figure(cell.Low), figure(cell.High))
}

// missingRow returns a finding for the first row that no rule of a table covers, unless it lacks more rows than it covers.
func (ms *machines) missingRow(t *decision, what string, reported map[*variable]bool) []finding {
	if len(t.rules) < 2 || len(t.columns) == 0 || len(t.columns) > maxColumns || len(t.rules) > maxRows {
		return nil
	}
	rows := [][]gist.Interval{nil}
	for _, c := range t.columns {
		var longer [][]gist.Interval
		cells := c.cells()
		for _, row := range rows {
			for _, cell := range cells {
				longer = append(longer, append(slices.Clip(row), cell))
			}
		}
		if rows = longer; len(rows) > maxRows {
			return nil
		}
	}
	total := len(rows)
	missing := slices.DeleteFunc(rows, func(row []gist.Interval) bool {
		return slices.ContainsFunc(t.rules, func(r rule) bool { return t.covers(r, row) })
	})
	covered := total - len(missing)
	missing = slices.DeleteFunc(missing, func(row []gist.Interval) bool { return ms.isNamedElsewhere(t, row) })
	leavesNothing := slices.ContainsFunc(t.rules, func(r rule) bool { return otherwise.In(r.statement.Tokens) })
	if len(missing) == 0 || len(missing) > covered || leavesNothing {
		return nil
	}
	for _, c := range t.columns {
		reported[c.variable] = true
	}
	return []finding{t.finding(what, missing)}
}

func (t *decision) covers(r rule, row []gist.Interval) bool {
	return !slices.ContainsFunc(r.tests, func(each test) bool {
		cell := row[slices.IndexFunc(t.columns, func(c *column) bool { return c.variable == each.variable })]
		return each.Holds((cell.Low+cell.High)/2) == each.outside
	})
}

// isNamedElsewhere reports whether a condition that was not understood names the one value of a row, or all others.
func (ms *machines) isNamedElsewhere(t *decision, row []gist.Interval) bool {
	c := t.columns[0]
	return len(row) == 1 && c.bounds == nil && (ms.untested[c.values[int(row[0].Low)].key] || ms.untested[sense.KeyOf("other")])
}

func (t *decision) finding(what string, missing [][]gist.Interval) finding {
	at := t.rules[len(t.rules)-1].statement
	var cells, names []string
	var related []diag.Related
	for i, c := range t.columns {
		cells, related = append(cells, c.spell(missing[0][i])), append(related, c.related("declared here"))
	}
	for _, r := range t.rules[:min(len(t.rules), maxRelated)] {
		if name := r.statement.nameFrom(at); !slices.Contains(names, name) {
			names = append(names, name)
		}
		if r.statement != at && related[len(related)-1].Span != r.statement.span() {
			related = append(related, r.statement.related("another row of the table"))
		}
	}
	message := fmt.Sprintf("nothing says %s when %s", what, strings.Join(cells, " and "))
	if len(missing) > 1 {
		message += ", nor in " + english.Counted(len(missing)-1, "other case")
	}
	return at.finding(diag.Finding{
		Span: at.span(), Message: message + "; " + english.List(names, "and") + " cover the rest", Related: related,
		Help: "what is to happen then? Add the missing row as a statement",
	})
}
