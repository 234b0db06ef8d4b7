package engine

import (
	"errors"

	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/layout"
)

// mayHoldRequirements lets a folder walk pass over a sheet or Word file that never says "shall", without reading it.
func mayHoldRequirements(name string, data []byte) (bool, error) {
	switch kindOf(name, nil) {
	case format.Sheet:
		return sheet.MayHold(name, data)
	case format.Word:
		return docx.MayHold(data)
	}
	return true, nil
}

// isDataInDoubt reports a table with several columns of sentences and none of IDs: examples, not a specification.
func isDataInDoubt(err error) bool {
	doubt, ok := errors.AsType[*layout.ColumnError](err)
	return ok && doubt.Missing == "" && !doubt.Identified
}
