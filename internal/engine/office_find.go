package engine

import (
	"errors"

	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/grid"
	"github.com/earsmith/earsmith/internal/format/sheet"
)

func isOfficeWalked(name string) bool { return OfficeKind(name, nil) != NotOffice }

// mayHoldRequirements lets a folder walk pass over a sheet or Word file that never says "shall", without reading it.
func mayHoldRequirements(name string, data []byte) (bool, error) {
	switch OfficeKind(name, nil) {
	case SheetFile:
		return sheet.MayHold(name, data)
	case WordFile:
		return docx.MayHold(data)
	}
	return true, nil
}

// isDataInDoubt reports a table with several columns of sentences and none of IDs: examples, not a specification.
func isDataInDoubt(err error) bool {
	doubt, ok := errors.AsType[*grid.ColumnError](err)
	return ok && doubt.Missing == "" && !doubt.Identified
}
