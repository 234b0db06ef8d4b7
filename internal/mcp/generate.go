package mcp

import (
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func generateTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "generate", Title: "Generate requirements", Annotations: replaces(),
		Description: "Draft EARS requirements from a plan or design document, or from source code in Go, Python, TypeScript, JavaScript, Java, C, C#, " +
			"Rust or OpenAPI, by rules alone; specify goes on to cover the rest. " +
			"Each cites the lines that it came from and says how to verify it; gaps come back as recommendations. Code is parsed and never run. " +
			"Returns the statements, or with to a whole document. Writes a file only with output.",
	}
}

type generateInput struct {
	Path   string     `json:"path,omitempty" jsonschema:"a plan, a source file, or a folder of code; . is the whole project"`
	Text   *string    `json:"text,omitempty" jsonschema:"a plan itself, instead of a path"`
	To     targetName `json:"to,omitempty" jsonschema:"make a document in this format; with output the default is table, or what its extension stands for"`
	System string     `json:"system,omitempty" jsonschema:"what to call the system; leave out to take the source's name for it"`
	Prefix string     `json:"prefix,omitempty" jsonschema:"the start of each ID; the default is the system's initials"`
	saveInput
	pageInput
}

type generateOutput struct {
	System  string   `json:"system"`
	Summary string   `json:"summary"`
	Written string   `json:"written,omitempty" jsonschema:"the file that was written"`
	Losses  []string `json:"losses,omitempty" jsonschema:"what the document's format has no room for"`
	pageOutput
	Notes           []draft.Note           `json:"notes" jsonschema:"assumptions, open questions, and input that was not read"`
	Statements      []draft.ItemView       `json:"statements,omitzero" jsonschema:"absent if a document was asked for"`
	Recommendations []draft.Recommendation `json:"recommendations,omitzero" jsonschema:"absent if a document was asked for"`
	Document        string                 `json:"document,omitempty"`
}

func (s *server) generate(in generateInput) (out generateOutput, err error) {
	target, err := in.target(in.To, "table")
	if err != nil {
		return out, err
	}
	var reading engine.Options
	path, err := s.chooseOne(in.Path, textInput{Text: in.Text}, &reading)
	if err != nil {
		return out, err
	}
	end, err := s.beginWrite(in.Output != "", in.pageInput)
	if err != nil {
		return out, err
	}
	defer end()
	files := s.files.ForJob()
	d, err := engine.New(files, reading).Generate(path, engine.GenerateOptions{System: in.System, Prefix: in.Prefix, Date: s.now()})
	if err != nil {
		return out, err
	}
	view, p := d.View(), in.pager()
	out = generateOutput{System: view.System, Summary: d.Summary(), Written: in.Output, Notes: paged(p, view.Notes)}
	if in.To == "" && in.Output == "" {
		out.Statements, out.Recommendations = paged(p, view.Statements), paged(p, view.Recommendations)
		out.pageOutput, err = p.end()
		return out, err
	}
	data, losses, err := engine.WriteDraft(d, target.Name, s.files.Key(in.Output))
	switch {
	case err != nil:
	case len(d.Items) == 0:
		err = source.Errorf(path, 0, "no behaviour was found that could be put into words; leave to and output out to see the notes")
	case in.Output != "":
		err = in.save(files, data)
	default:
		out.Document = p.text(string(data))
	}
	if err != nil {
		return out, err
	}
	out.Losses = spec.KindsOfLoss(losses)
	out.pageOutput, err = p.end()
	return out, err
}
