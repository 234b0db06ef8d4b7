package mcp

import (
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

func convertTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "convert", Title: "Convert requirements", Annotations: replaces(),
		Description: "Convert prose, Gherkin or a specification to EARS or another format. What the source leaves open is tagged [CLARIFY: …], " +
			"never filled in. Returns the document and what became of each item: converted, needs-review, failed or skipped. " +
			"For an item that failed or needs review, pass your own wording in drafts; it is used only if it passes the check against the original. " +
			"Writes a file only with output.",
	}
}

type convertInput struct {
	Path string `json:"path,omitempty" jsonschema:"the file to convert"`
	textInput
	To      targetName `json:"to,omitempty" jsonschema:"the target; the default is ears, or what the extension of output stands for"`
	From    sourceName `json:"from,omitempty" jsonschema:"the source's format; leave out to detect it"`
	System  string     `json:"system,omitempty" jsonschema:"what to call the system where the source names none"`
	Split   bool       `json:"split,omitempty" jsonschema:"give each action of a statement a statement of its own"`
	Rewrite bool       `json:"rewrite,omitempty" jsonschema:"rewrite the statements of a specification that are not valid EARS, as the target ears does"`
	Drafts  []proposal `json:"drafts,omitempty" jsonschema:"your own wording for items that failed or need review"`
	sheetInput
	saveInput
	pageInput
}

type convertOutput struct {
	From            string                  `json:"from"`
	To              string                  `json:"to"`
	Summary         report.ConversionCounts `json:"summary"`
	Recommendations []string                `json:"recommendations"`
	Written         string                  `json:"written,omitempty" jsonschema:"the file that was written"`
	pageOutput
	Conversions []report.ConvertedView `json:"conversions" jsonschema:"all but the items that were copied with nothing to say; each lists only the checks that it failed"`
	Losses      []report.LossView      `json:"losses" jsonschema:"what the target has no room for"`
	Document    string                 `json:"document,omitempty" jsonschema:"the result, unless it was written"`
}

func (s *server) convert(in convertInput) (out convertOutput, err error) {
	end, err := s.beginWrite(in.Output != "", in.pageInput)
	if err != nil {
		return out, err
	}
	defer end()
	files := s.files.ForJob()
	result, err := s.runConversion(in, files)
	if err != nil {
		return out, err
	}
	found := len(result.Document.Requirements) > 0
	if in.Output != "" {
		if !found {
			return out, source.Errorf(result.File.Path, 0, "no requirement was found, so nothing was written")
		}
		if err := in.save(files, result.Output); err != nil {
			return out, err
		}
	}
	view, p := report.ViewConversion(result), in.pager()
	out = convertOutput{From: view.From, To: view.To, Summary: view.Summary, Recommendations: view.Recommendations, Written: in.Output}
	for i, item := range view.Conversions {
		item.Checks = slices.DeleteFunc(item.Checks, func(check report.CheckView) bool { return check.Passed })
		if !result.Items[i].Copied || item.Status != rewrite.Converted || len(item.Notes)+len(item.Checks) > 0 {
			out.Conversions = append(out.Conversions, item)
		}
	}
	out.Conversions, out.Losses = paged(p, out.Conversions), paged(p, view.Losses)
	if in.Output == "" && found {
		out.Document = p.text(string(result.Output))
	}
	out.pageOutput, err = p.end()
	return out, err
}

func (s *server) runConversion(in convertInput, files *workspace.Workspace) (*convert.Result, error) {
	target, err := in.target(in.To, "")
	if err != nil {
		return nil, err
	}
	reading := engine.Options{Sheets: in.Sheets, Columns: in.Columns}
	path, err := s.chooseOne(in.Path, in.textInput, &reading)
	if err != nil {
		return nil, err
	}
	drafts := &proposals{all: in.Drafts, system: in.System}
	result, err := engine.New(files, reading).Convert(path, convert.Options{
		From: string(in.From), To: target.Name, Output: in.Output, System: in.System, Split: in.Split, Rewrite: in.Rewrite, Date: s.now(), Refine: drafts.refine,
	})
	if err != nil {
		return nil, err
	}
	return result, drafts.checkAllUsed()
}
