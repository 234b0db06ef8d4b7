package draft

import (
	"bytes"
	"fmt"
	"time"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/syntax"
)

const schemaVersion = 1

// View is the JSON form of a draft. No list in it is ever null.
type View struct {
	SchemaVersion   int              `json:"schema_version"`
	System          string           `json:"system"`
	Source          string           `json:"source"`
	Date            string           `json:"date"`
	Statements      []ItemView       `json:"statements"`
	Recommendations []Recommendation `json:"recommendations"`
	Notes           []Note           `json:"notes"`
	Units           []UnitView       `json:"units"`
}

// UnitView is one unit, with the IDs of the statements that cover it.
type UnitView struct {
	Unit
	Statements []string `json:"statements"`
}

// View returns the JSON form of a unit of a finished draft.
func (u *Unit) View() UnitView {
	view := UnitView{Unit: *u, Statements: u.IDs()}
	view.Sources, view.Constants = orEmpty(u.Sources), orEmpty(u.Constants)
	return view
}

// ItemView is one drafted requirement.
type ItemView struct {
	ID           string             `json:"id"`
	Area         string             `json:"area"`
	Text         string             `json:"text"`
	Pattern      syntax.Pattern     `json:"pattern"`
	Verification cases.Verification `json:"verification"`
	Clarify      []string           `json:"clarify"`
	Sources      []Source           `json:"sources"`
	Model        string             `json:"model,omitempty"`
}

// View returns the JSON form of a finished draft.
func (d *Draft) View() View {
	out := View{
		SchemaVersion: schemaVersion, System: d.System, Source: d.Origin, Date: d.Date.Format(time.DateOnly),
		Statements: []ItemView{}, Recommendations: []Recommendation{}, Notes: []Note{}, Units: []UnitView{},
	}
	for _, item := range d.Items {
		out.Statements = append(out.Statements, ItemView{
			ID: item.ID, Area: item.Area, Text: item.Text(), Pattern: item.Sentence.Shape(),
			Verification: item.Verification, Clarify: orEmpty(item.Clarify), Sources: orEmpty(item.Sources), Model: item.Model,
		})
	}
	for _, recommendation := range d.Recommendations {
		recommendation.Sources = orEmpty(recommendation.Sources)
		out.Recommendations = append(out.Recommendations, recommendation)
	}
	for _, note := range d.Notes {
		note.Sources = orEmpty(note.Sources)
		out.Notes = append(out.Notes, note)
	}
	for _, unit := range d.Units {
		out.Units = append(out.Units, unit.View())
	}
	return out
}

// JSON returns a finished draft as JSON.
func (d *Draft) JSON() ([]byte, error) {
	var buffer bytes.Buffer
	if err := escape.JSON(&buffer, d.View()); err != nil {
		return nil, fmt.Errorf("writing JSON: %w", err)
	}
	return buffer.Bytes(), nil
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
