package layout

import (
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/spec"
)

// tally counts the cells of a column by what they look like.
type tally struct {
	filled, shall, must, modal, legends, sentences, ids, priorities, methods int
	// shouted counts MUST, SHOULD and MAY in capitals, and finished the cells with a full stop.
	shouted, finished int
}

func (t *tally) add(text string) {
	if text == "" {
		return
	}
	t.filled++
	spaces := strings.Count(text, " ")
	t.sentences += oneIf(spaces >= 4)
	t.finished += oneIf(text[len(text)-1] == '.')
	switch at, modal := spec.FindModal(text); {
	case modal == spec.Shall && (spaces > 1 || len(text) > 20) || modal != spec.NoModal && spaces > 2:
		if !isMentionAt(text, at) {
			t.modal++
			t.shall += oneIf(modal == spec.Shall)
			t.must += oneIf(modal == spec.MustModal)
			t.shouted += oneIf(modal != spec.Shall && text[at.End-1] < 'a')
		}
		t.legends += oneIf(isLegend(text))
	case LooksLikeID(text) || looseID(text) == len(text):
		_, isID := spec.ParseID(strings.Trim(text, "`[]"))
		t.ids += oneIf(isID || looseID(text) == len(text))
	case isMethod(text):
		t.methods++
	default:
		_, isPriority := spec.ParsePriority(text)
		t.priorities += oneIf(isPriority)
	}
}

// mostly reports whether four in five of the filled cells are of one sort.
func (t *tally) mostly(count int) bool { return count > 0 && count*5 >= t.filled*4 }

// assign gives each column its field: by the user's choice, then by name, then by content.
func (t *Table) assign(rows []outline.Row, choices []string) error {
	tallies := t.survey(rows)
	chosen, err := t.resolve(choices)
	if err != nil {
		t.Statement, t.ID = -1, -1
		return err
	}
	var ok bool
	if t.Statement, t.chosen = chosen[spec.StatementField]; !t.chosen {
		t.Statement, err = t.findStatement(tallies)
	}
	if t.ID, ok = chosen[spec.IDField]; !ok {
		t.ID = t.findID(rows[t.First:t.End], tallies)
	}
	chosen[spec.StatementField], chosen[spec.IDField] = t.Statement, t.ID
	t.settle(chosen, tallies)
	if t.Statement >= 0 {
		text := tallies[t.Statement]
		t.statements = text
		strong := statementRank(t.Columns[t.Statement].Name) >= 3
		t.Sure = t.chosen || text.shall*3 >= text.filled && text.shall > 0 || strong && (text.modal > 0 || t.ID >= 0)
		t.IsSpec = (text.shall > 0 || text.must > 0 && strong) && text.modal*2 >= text.filled && (t.chosen || idRank(t.name(t.ID)) > 0 && strong ||
			t.ID >= 0 && hasPrefixedID(rows[t.First:t.End], t.ID) || strong && len(t.Columns) == 1)
	}
	return err
}

func (t *Table) name(column int) string {
	if column < 0 {
		return ""
	}
	return t.Columns[column].Name
}

// isBanner reports a row whose only text runs across the table from its first column, and is no statement.
func isBanner(row outline.Row, width int) bool {
	first := cellAt(row, 0).Plain
	return width > 1 && strings.Contains(first, " ") && filledIn(row) == 1 && !hasShall(first)
}

// survey names the columns and counts their cells.
func (t *Table) survey(rows []outline.Row) []tally {
	var header outline.Row
	if t.Header >= 0 {
		header = rows[t.Header]
	}
	tallies := make([]tally, len(header.Cells))
	for _, row := range rows[t.First:t.End] {
		if t.Header >= 0 && repeats(row, header) {
			continue
		}
		tallies = append(tallies, make([]tally, max(len(row.Cells)-len(tallies), 0))...)
		if isBanner(row, len(tallies)) {
			continue
		}
		for i, cell := range row.Cells {
			tallies[i].add(cell.Plain)
		}
	}
	inherited := t.Columns
	t.Columns = make([]Column, len(tallies))
	copy(t.Columns, inherited)
	for i, cell := range header.Cells {
		t.Columns[i] = Column{cell.Plain, ColumnField(cell.Plain)}
	}
	return tallies
}

func (t *Table) resolve(choices []string) (map[spec.Field]int, error) {
	chosen := map[spec.Field]int{}
	for _, choice := range choices {
		field, name := SplitChoice(choice)
		index := slices.IndexFunc(t.Columns, func(c Column) bool { return sameName(c.Name, name) })
		for i := 0; index < 0 && i < len(t.Columns); i++ {
			if strings.EqualFold(Letter(i), name) {
				index = i
			}
		}
		if index < 0 {
			return nil, &ColumnError{Row: t.Header, Missing: name, Candidates: t.describe()}
		}
		chosen[field] = index
	}
	return chosen, nil
}

// findStatement takes the best-named of the columns that are full of requirements, or else goes by name alone.
func (t *Table) findStatement(tallies []tally) (int, error) {
	weights, most := make([]int, len(tallies)), 0
	for i, count := range tallies {
		if rank := statementRank(t.Columns[i].Name); rank > 0 || rank == 0 && count.modal*3 >= count.filled {
			weights[i] = count.shall + count.modal
			most = max(most, weights[i])
		}
	}
	best := t.bestNamed(func(i, rank int) bool {
		wellNamedProse := rank >= 3 && tallies[i].sentences*2 > max(tallies[i].filled, most)
		return weights[i] > 0 && (weights[i]*2 >= most || rank == 4) || wellNamedProse
	})
	if len(best) == 0 {
		best = t.bestNamed(func(i, rank int) bool { return rank > 0 && tallies[i].filled > tallies[i].ids })
	}
	if len(best) == 0 {
		best = t.bestNamed(func(i, rank int) bool { return rank > 0 && tallies[i].filled == 0 })
		best = best[:min(len(best), 1)]
	}
	switch len(best) {
	case 0:
		return -1, nil
	case 1:
		return best[0], nil
	}
	identified := slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Field == spec.IDField })
	likeliest := slices.MaxFunc(best, func(a, b int) int { return weights[a] - weights[b] })
	return likeliest, &ColumnError{Row: t.Header, Candidates: t.describe(best...), Identified: identified}
}

// bestNamed returns the columns with the highest statementRank among those that qualify.
func (t *Table) bestNamed(qualifies func(column, rank int) bool) []int {
	var best []int
	highest := 0
	for i, column := range t.Columns {
		switch rank := statementRank(column.Name); {
		case rank < highest || !qualifies(i, rank):
		case rank > highest:
			best, highest = []int{i}, rank
		default:
			best = append(best, i)
		}
	}
	return best
}

func (t *Table) findID(body []outline.Row, tallies []tally) int {
	best, highest := -1, 0
	for i, column := range t.Columns {
		rank := idRank(column.Name)
		switch count := tallies[i]; {
		case i == t.Statement:
			continue
		case rank > 0 && count.filled == 0:
			rank = 1
		case rank > 0 && count.mostly(count.sentences):
			rank = 0
		case rank > 0 || !count.mostly(count.ids) || t.Statement >= 0 && count.filled*2 <= tallies[t.Statement].filled:
		case (column.Field == spec.TitleField || column.Field == spec.StatementField) && hasPrefixedID(body, i):
			rank = 3
		case column.Field == spec.OtherField && !pointsElsewhere(column.Name) && (i == 0 || hasPrefixedID(body, i)) &&
			mostlyDistinct(body, i):
			rank = 1
		}
		if rank > highest {
			best, highest = i, rank
		}
	}
	return best
}

// pointsElsewhere reports whether a column of IDs names other things than its own rows.
func pointsElsewhere(name string) bool {
	key := keyOf(name)
	return slices.ContainsFunc([]string{"parent", "source", "trace", "test", "link", "derived", "version", "release", "date", "reqif",
		"relation"},
		func(word string) bool { return strings.Contains(key, word) })
}

func hasPrefixedID(body []outline.Row, column int) bool {
	return slices.ContainsFunc(body, func(row outline.Row) bool {
		id, ok := spec.ParseID(strings.Trim(cellAt(row, column).Plain, "`[]"))
		return ok && id.Prefix != ""
	})
}

func mostlyDistinct(body []outline.Row, column int) bool {
	seen, count := map[string]bool{}, 0
	for _, row := range body[:min(len(body), 200)] {
		if cell := cellAt(row, column); !cell.Merged && !cell.Empty() {
			seen[cell.Plain] = true
			count++
		}
	}
	return len(seen)*3 >= count*2
}

// settle leaves one column for each field that a requirement has only once.
func (t *Table) settle(chosen map[spec.Field]int, tallies []tally) {
	taken := map[int]spec.Field{}
	claim := func(field spec.Field, column int) {
		if _, done := chosen[field]; !done && taken[column] == spec.OtherField {
			chosen[field], taken[column] = column, field
		}
	}
	for field, column := range chosen {
		// A column that was chosen twice gets the same field on every run.
		if taken[column] != spec.StatementField && (field == spec.StatementField || field > taken[column]) {
			taken[column] = field
		}
	}
	for i, column := range t.Columns {
		switch {
		case (column.Field == spec.NotesField || column.Field == spec.ParentField) && taken[i] == spec.OtherField:
			taken[i] = column.Field
		case column.Field == spec.StatementField && i < t.Statement && statementRank(column.Name) >= 3:
			claim(spec.TitleField, i)
		case column.Field != spec.OtherField:
			claim(column.Field, i)
		}
	}
	for i, column := range t.Columns {
		switch count := tallies[i]; {
		case column.Field != spec.OtherField:
		case count.mostly(count.priorities):
			claim(spec.PriorityField, i)
		case count.mostly(count.methods) && !strings.Contains(keyOf(column.Name), "stat"):
			claim(spec.VerificationField, i)
		}
		t.Columns[i].Field = taken[i]
	}
}
