package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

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

// plansIn returns the Markdown files that stand right in a folder, with its index first. A README is none.
func (e *Engine) plansIn(folder string) []string {
	paths, _ := e.files.Walk(folder, func(name string, isDir bool) bool {
		return !isDir && extension(name) == ".md" && !strings.EqualFold(path.Base(name), "readme.md")
	})
	if at := slices.Index(paths, path.Join(folder, "index.md")); at > 0 {
		paths = slices.Concat(paths[at:at+1], paths[:at], paths[at+1:])
	}
	return paths
}

// draftFromPlan reads a plan that is in one file or several. The first of them names the system.
func (e *Engine) draftFromPlan(origin string, inputs []string, options GenerateOptions) (*draft.Draft, error) {
	parts, files := make([]*plan.Plan, len(inputs)), make([]*source.File, len(inputs))
	for i, input := range inputs {
		name, data, err := e.Read(input)
		if err != nil {
			return nil, source.ErrorIn(name, err)
		}
		if parts[i], files[i], err = e.readPlan(name, data); err != nil {
			return nil, err
		}
		origin = cmp.Or(origin, path.Base(name))
	}
	system, guessedFrom := parts[0].System()
	d := newDraft(system, guessedFrom, options)
	d.Origin = origin
	plan.Describe(d, parts...)
	if options.Refine != nil {
		options.Refine(e.planJudge(files, d))
	}
	return d, nil
}
