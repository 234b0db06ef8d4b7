package engine

import (
	"errors"
	"slices"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report/page"
)

// Reported is the outcome of Report.
type Reported struct {
	page.Content
	// Traced is nil when nothing was traced.
	Traced *Traced
}

// Report checks the specifications at some paths for the HTML page, less the findings of a baseline.
// It traces and verifies them only if t names something, because a project that cites no IDs does not have a coverage of 0%.
func (e *Engine) Report(paths []string, baseline string, t Tracing) (*Reported, error) {
	run, err := e.Validate(paths, Validation{Baseline: baseline, KeepDocuments: true})
	if err != nil {
		return nil, err
	}
	r := &Reported{Content: page.Content{Run: &run.Run}}
	for _, target := range run.Targets {
		d := page.Document{Target: target, TracedAs: e.traceName(target.Doc.File.Path)}
		p, relative := e.within(target.Doc.File.Path)
		if set := p.config.SetOf(relative); set != "" {
			d.Set = p.folder + "\x00" + set
		}
		r.Documents = append(r.Documents, d)
	}
	if len(t.In)+len(t.Exclude)+len(t.Results) == 0 && t.Lock == "" {
		return r, nil
	}
	if r.Traced, err = e.Trace(paths, t); err != nil {
		return nil, err
	}
	r.Matrix = r.Traced.Matrix
	return r, e.addDrift(r.Run, paths, Verification{Search: t.Search, Baseline: baseline})
}

// addDrift adds to the results of validate what verify finds in the same files.
func (e *Engine) addDrift(run *lint.Run, paths []string, v Verification) error {
	verified, err := e.Verify(paths, v)
	if errors.Is(err, errNoCode) {
		return nil
	} else if err != nil {
		return err
	}
	results := map[string]*lint.Result{}
	for _, result := range run.Results {
		results[result.File.Path] = result
	}
	for _, found := range verified.Results {
		result := results[found.File.Path]
		if result == nil {
			continue // it is code, with a unit that no requirement covers
		}
		result.Findings = append(result.Findings, slices.DeleteFunc(found.Findings, func(f diag.Finding) bool { return f.Category != diag.Code })...)
		result.Checks = append(result.Checks, slices.DeleteFunc(found.Checks, func(c lint.Check) bool { return c.Rule.Category != diag.Code })...)
	}
	return nil
}
