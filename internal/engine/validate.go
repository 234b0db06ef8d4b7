package engine

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/baseline"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Validation says what to do besides checking.
type Validation struct {
	// Baseline names a file of accepted findings, which are left out of the results.
	Baseline string
	// Record means that the baseline is made anew from this run's findings, instead of being read.
	Record bool
	// Fix says which fixes to work out. The results are then those of the fixed text. Nothing is written.
	Fix FixLevel
	// ShowSplits adds to the findings the fixes that SplitFix makes, for reports that carry fixes.
	ShowSplits bool
	// CountSuggestions spares the work of advising on Info findings, for a report that only counts them.
	CountSuggestions bool
	// CopySheets works out fixes for sheets too, for a caller that saves them under another name.
	CopySheets bool
	// KeepDocuments fills Validated.Targets. Without it a document's memory is freed as soon as it is checked.
	KeepDocuments bool
}

// Validated is the outcome of Validate.
type Validated struct {
	lint.Run
	// Targets holds the document of each result, if they were kept.
	Targets []lint.Target
	// Changes are the files that the fixes change, and Fixed counts the fixes.
	Changes []workspace.Change
	Fixed   int
	// Recorded is the new baseline.
	Recorded baseline.Baseline
}

// checked is one wanted file after the rules have run.
type checked struct {
	target lint.Target
	// index is its place in its set.
	index  int
	result *lint.Result
	change *workspace.Change
}

// Validate checks the specifications at some paths. Paths and the error are as for Load.
func (e *Engine) Validate(paths []string, v Validation) (*Validated, error) {
	accepted, err := e.readBaseline(v)
	if err != nil {
		return nil, err
	}
	e.warmUp()
	inputs, walkErrs := e.find(paths)
	out, errs := &Validated{Recorded: baseline.Baseline{}}, asErrors(walkErrs)
	var files []checked
	for _, s := range e.validateAll(e.group(inputs), func(sets ...*set) { e.validateSets(sets, v, accepted) }) {
		for _, entry := range s.recorded {
			out.Recorded[entry]++
		}
		files, errs = append(files, s.files...), append(errs, s.errs...)
		out.Skipped, out.Fixed = append(out.Skipped, s.skipped...), out.Fixed+s.fixed
	}
	out.collect(files)
	out.TellOnce()
	slices.Sort(out.Skipped)
	out.Missed, err = e.outcome(paths, len(files), len(out.Skipped), errs)
	return out, err
}

// validateSets fixes and checks some loaded sets, and then lets go of their documents.
func (e *Engine) validateSets(sets []*set, v Validation, accepted baseline.Baseline) {
	parallel(len(sets), func(i int) {
		if !sets[i].neighbour {
			(&fixer{Engine: e}).fixSet(sets[i], v)
		}
		for _, target := range sets[i].targets {
			target.Settings.CountsSuggestions = v.CountSuggestions
		}
	})
	matcher := e.baselineMatcher(e.checkTogether(sets), v)
	parallel(len(sets), func(i int) {
		s := sets[i]
		for j := range s.files {
			file := &s.files[j]
			if file.result = s.results[file.index]; matcher != nil {
				s.recorded = append(s.recorded, applyBaseline(matcher, file.result, v.Record, accepted)...)
			}
			if v.ShowSplits {
				attachSplits(file.target, file.result)
			}
			if !v.KeepDocuments {
				file.target = lint.Target{}
			}
		}
	})
	for _, s := range sets {
		for _, target := range s.targets {
			if !v.KeepDocuments {
				target.Doc.Arena.Free()
			}
		}
		s.targets, s.results = nil, nil
	}
}

func (v *Validated) collect(files []checked) {
	slices.SortFunc(files, func(a, b checked) int { return strings.Compare(a.result.File.Path, b.result.File.Path) })
	for _, file := range files {
		v.Results = append(v.Results, file.result)
		if file.target.Doc != nil {
			v.Targets = append(v.Targets, file.target)
		}
		if file.change != nil {
			v.Changes = append(v.Changes, *file.change)
		}
	}
}

// Check runs the rules on a document that is already read, such as an editor's buffer, within its set.
// The other documents of the set come back with it; those that cannot be read are left out.
func (e *Engine) Check(target lint.Target) (*lint.Result, []lint.Target) {
	targets, _ := e.setAround(target)
	return e.checkWithin(target, targets), targets
}

func (e *Engine) readBaseline(v Validation) (baseline.Baseline, error) {
	if v.Baseline == "" || v.Record {
		return nil, nil
	}
	data, err := e.files.ReadFile(v.Baseline)
	if err != nil {
		return nil, err
	}
	return baseline.Parse(v.Baseline, data)
}

// baselineMatcher returns nil if there is no baseline.
func (e *Engine) baselineMatcher(targets []lint.Target, v Validation) *baseline.Set {
	if v.Baseline == "" {
		return nil
	}
	folder := path.Dir(e.files.Key(v.Baseline))
	return baseline.NewSet(targets, func(name string) string {
		if relative, err := filepath.Rel(folder, e.files.Key(name)); err == nil {
			return filepath.ToSlash(relative)
		}
		return name
	})
}

// applyBaseline takes the accepted findings out of a result. When recording, it accepts and returns them all.
func applyBaseline(matcher *baseline.Set, result *lint.Result, record bool, accepted baseline.Baseline) (recorded []baseline.Entry) {
	if record {
		recorded, accepted = matcher.Entries(result), baseline.Baseline{}
		for _, entry := range recorded {
			accepted.Accept(entry)
		}
	}
	matcher.Remove(result, accepted)
	return recorded
}
