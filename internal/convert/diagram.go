package convert

import (
	"errors"

	"github.com/earsmith/earsmith/internal/conflict"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// diagram is the one target that is a picture of a specification, and cannot be read back as one.
func diagram() Target {
	return Target{Name: "mermaid", Title: "Mermaid", Extension: ".mmd", IsPicture: true}
}

var errNoMachine = errors.New(`no statement enters a mode or state, as "… shall enter the idle state" does, so there is nothing to draw`)

func draw(doc *spec.Document) ([]byte, map[*spec.Requirement]bool, error) {
	text, drawn := conflict.Mermaid(doc)
	if len(drawn) == 0 {
		return nil, nil, errNoMachine
	}
	return []byte(text), drawn, nil
}

// drawResult finishes a conversion to a picture. What is no transition is skipped, and says so.
func drawResult(result *Result) error {
	data, drawn, err := draw(result.Document)
	if err != nil {
		return source.ErrorIn(result.File.Path, err)
	}
	result.Output = data
	for _, item := range result.Items {
		shown := false
		for _, part := range item.parts {
			shown, item.IDs = shown || drawn[part], append(item.IDs, part.ID.Plain)
		}
		if item.valid {
			item.Checks = copyChecks(item, "")
		}
		if !shown && item.Status != rewrite.Skipped {
			item.Status, item.Statements, item.Notes = rewrite.Skipped, nil, []string{"no transition was found in it, so it is not drawn"}
		}
	}
	return nil
}
