package mcp

import (
	"fmt"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/report"
)

func listTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "list", Title: "List requirements", Annotations: reads(),
		Description: "List each requirement statement as it was understood: ID, line, text, EARS pattern, conditions, system and responses. " +
			"Use it to look requirements up, also in Word and Excel files, or to see how a draft parses. " +
			"The pattern is null where a statement is not valid EARS, and problem says why.",
	}
}

type listInput struct {
	specsInput
	IDs []string `json:"ids,omitempty" jsonschema:"list only the statements with these IDs"`
	pageInput
}

type listOutput struct {
	Total int `json:"total" jsonschema:"the number of statements on all pages"`
	pageOutput
	Unreadable []report.UnreadableView `json:"unreadable"`
	Unchecked  []report.UnreadableView `json:"unchecked,omitempty" jsonschema:"what a walk passed over, though it may hold requirements"`
	Statements []statement             `json:"statements"`
	SetAside   []passage               `json:"set_aside,omitempty" jsonschema:"passages with shall or must that are no statements; left out when ids are given"`
}

type passage struct {
	Path string `json:"path"`
	report.PassageView
}

type statement struct {
	Path string `json:"path"`
	report.StatementView
}

func (s *server) list(in listInput) (out listOutput, err error) {
	e, paths, err := s.open(in.specsInput, nil)
	if err != nil {
		return out, err
	}
	loaded, err := e.Load(paths)
	if err != nil {
		return out, err
	}
	files := make([]report.Listed, len(loaded.Targets))
	for i, target := range loaded.Targets {
		files[i] = report.Listed{Doc: target.Doc, Profile: target.Settings.ProfileFor(target.Doc)}
	}
	var statements []statement
	var passages []passage
	for _, file := range report.ViewListing(files).Files {
		for _, view := range file.Statements {
			if admits(in.IDs, view.ID) {
				statements = append(statements, statement{file.Path, view})
			}
		}
		for _, view := range file.SetAside {
			passages = append(passages, passage{file.Path, view})
		}
	}
	for _, id := range in.IDs {
		if !slices.ContainsFunc(statements, func(s statement) bool { return s.ID == id }) {
			return out, fmt.Errorf("no requirement has the ID %q; leave ids out to see them all", id)
		}
	}
	p := in.pager()
	out.Total = len(statements)
	missed := report.ViewMissed(loaded.Missed)
	out.Unreadable, out.Unchecked, out.Statements = paged(p, missed.Unreadable), paged(p, missed.Unchecked), paged(p, statements)
	if len(in.IDs) == 0 {
		out.SetAside = paged(p, passages)
	}
	out.pageOutput, err = p.end()
	return out, err
}
