package markup

import (
	"errors"

	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// The limits on one table, with its spans filled in.
const (
	MaxColumns = 256
	maxFilled  = 1 << 18
)

// ErrTooWide is the cause for a table that passes those limits.
var ErrTooWide = errors.New("a table has more than the limit of 256 columns, or of 262,144 places that merged cells cover")

// Grid lays cells that may span rows and columns out by column. The zero value is ready to use.
type Grid struct {
	rows []outline.Row
	// open holds the cells of the row that is not ended.
	open []outline.Cell
	// below counts, for each column, the rows that a cell above still covers.
	below  []int
	filled int
}

// Add appends a cell to the current row. The further columns that it spans are empty, and the further rows repeat it as Merged.
func (g *Grid) Add(cell outline.Cell, rows, columns int) error {
	g.fill()
	columns = max(columns, 1)
	if g.filled += columns - 1; columns > MaxColumns-len(g.open) || g.filled > maxFilled {
		return ErrTooWide
	}
	for range columns {
		if len(g.below) == len(g.open) {
			g.below = append(g.below, 0)
		}
		g.below[len(g.open)] = max(rows-1, 0)
		g.open = append(g.open, cell)
		cell = outline.Cell{Span: source.Span{Start: cell.Span.End, End: cell.Span.End}}
	}
	return nil
}

// Width returns how many columns of the current row are taken.
func (g *Grid) Width() int {
	g.fill()
	return len(g.open)
}

// Rows returns the rows that were ended.
func (g *Grid) Rows() []outline.Row { return g.rows }

// EndRow ends the current row, unless it has no cell of its own.
func (g *Grid) EndRow(header bool) {
	row := outline.Row{Header: header}
	own := false
	for _, cell := range g.open {
		if !cell.Merged {
			if row.Span.End = cell.Span.End; !own {
				row.Span.Start, own = cell.Span.Start, true
			}
		}
	}
	if own {
		g.fill()
		row.Cells = append(row.Cells, g.open...)
		g.rows = append(g.rows, row)
	}
	g.open = g.open[:0]
}

func (g *Grid) fill() {
	for column := len(g.open); column < len(g.below) && g.below[column] > 0; column++ {
		cell := outline.Cell{}
		if n := len(g.rows); n > 0 && column < len(g.rows[n-1].Cells) {
			cell = g.rows[n-1].Cells[column]
		}
		cell.Merged, cell.Blocks = true, nil
		g.open = append(g.open, cell)
		g.below[column]--
		g.filled++
	}
}
