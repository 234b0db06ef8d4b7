package engine

import (
	"cmp"
	"path"
	"path/filepath"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/draft/update"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Updated is the outcome of Update.
type Updated struct {
	*update.Result
	Draft *draft.Draft
	// Change is for Workspace.Apply.
	Change workspace.Change
}

// Update drafts from a plan or a codebase again, and works what is new into an earlier specification. It writes nothing.
func (e *Engine) Update(input, specification string, options GenerateOptions) (*Updated, error) {
	if e.files.Same(input, specification) {
		return nil, source.Errorf(specification, 0, "this is the input; name the specification that was generated from it")
	}
	old, err := e.files.ReadFile(specification)
	if err != nil {
		return nil, source.ErrorIn(specification, err)
	}
	target, err := e.Parse(specification, old)
	if err != nil {
		return nil, err
	}
	doc := target.Doc
	if len(doc.Requirements) == 0 {
		return nil, source.Errorf(specification, 0, "there is no requirement here to update; write a new specification with -o")
	}
	options.System = cmp.Or(options.System, update.System(doc))
	d, err := e.Generate(input, options)
	if err != nil {
		return nil, err
	}
	only := ""
	if info, err := e.files.Stat(input); err != nil || !info.IsDir() {
		only = path.Base(filepath.ToSlash(input))
	}
	result, err := update.Apply(doc, d, only)
	if err != nil {
		return nil, err
	}
	return &Updated{Result: result, Draft: d, Change: workspace.Change{Path: specification, Old: old, New: result.Data}}, nil
}
