package engine

import (
	"path"
	"slices"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/draft/plan"
	"github.com/earsmith/earsmith/internal/source"
)

// isPlan reports whether a path names a plan: Markdown, text or Word.
func isPlan(input string) bool {
	return slices.Contains([]string{"", ".md", ".markdown", ".mdx", ".txt", ".text", ".rst", ".docx", ".doc"}, extension(input))
}

func (e *Engine) draftFromPlan(input string, options GenerateOptions) (*draft.Draft, error) {
	name, data, err := e.Read(input)
	if err != nil {
		return nil, source.ErrorIn(name, err)
	}
	file, err := e.readProse(name, data)
	if err != nil {
		return nil, err
	}
	p, err := plan.Read(file)
	if err != nil {
		return nil, err
	}
	system, guessedFrom := p.System()
	d := newDraft(system, guessedFrom, options)
	d.Origin = path.Base(name)
	p.Describe(d)
	if options.Refine != nil {
		options.Refine(d, func(string) ([]byte, error) { return []byte(file.Text), nil })
	}
	return d, nil
}
