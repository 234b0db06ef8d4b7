package mcp

import (
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/report"
)

func casesTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "cases", Title: "Derive test cases", Annotations: reads(),
		Description: "Give the test cases that each requirement needs, as Given, When and Then: each condition decides the outcome once, " +
			"and each bound is tested on both sides. Call it before you write a requirement's tests. " +
			"An inferred outcome is stated by no requirement, so check it before you assert it.",
	}
}

type casesOutput struct {
	Total int `json:"total" jsonschema:"the number of statements on all pages"`
	pageOutput
	Unreadable   []report.UnreadableView `json:"unreadable"`
	Unchecked    []report.UnreadableView `json:"unchecked,omitempty" jsonschema:"what a walk passed over, though it may hold requirements"`
	Requirements []cases.Requirement     `json:"requirements"`
}

func (s *server) cases(in listInput) (out casesOutput, err error) {
	e, paths, err := s.open(in.specsInput, nil)
	if err != nil {
		return out, err
	}
	designed, err := e.Cases(paths)
	if err != nil {
		return out, err
	}
	wanted := slices.DeleteFunc(designed.Requirements, func(r cases.Requirement) bool { return !admits(in.IDs, r.ID) })
	p, missed := in.pager(), report.ViewMissed(designed.Missed)
	out.Total = len(wanted)
	out.Unreadable, out.Unchecked, out.Requirements = paged(p, missed.Unreadable), paged(p, missed.Unchecked), paged(p, wanted)
	out.pageOutput, err = p.end()
	return out, err
}
