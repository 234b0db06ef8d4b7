package engine

import (
	"path"
	"slices"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/draft/plan"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/source"
)

// isPlan reports whether a path names a document, or is of a kind that will be refused by name.
func isPlan(input string) bool {
	if kind := format.ByExtension(input); kind != nil {
		return !slices.Contains([]format.Name{format.EARS, format.Gherkin, format.Sheet, format.ReqIF}, kind.Name)
	}
	return slices.Contains([]string{"", ".text", ".doc"}, extension(input)) || format.Marker(input) != ""
}

func (e *Engine) readPlan(name string, data []byte) (*plan.Plan, *source.File, error) {
	options, err := e.Settings(name)
	if err != nil {
		return nil, nil, err
	}
	if found, err := readOutline(name, data, options); err != nil {
		return nil, nil, err
	} else if found != nil {
		found.Blocks = markup.Prose(found.Blocks)
		return plan.FromOutline(found), found.File, nil
	}
	file, err := options.Encoding.Decode(name, data)
	if err != nil {
		return nil, nil, err
	}
	p, err := plan.Read(file)
	return p, file, err
}

func (e *Engine) draftFromPlan(input string, options GenerateOptions) (*draft.Draft, error) {
	name, data, err := e.Read(input)
	if err != nil {
		return nil, source.ErrorIn(name, err)
	}
	p, file, err := e.readPlan(name, data)
	if err != nil {
		return nil, err
	}
	system, guessedFrom := p.System()
	d := newDraft(system, guessedFrom, options)
	d.Origin = path.Base(name)
	p.Describe(d)
	if options.Refine != nil {
		options.Refine(e.planJudge(file, d))
	}
	return d, nil
}
