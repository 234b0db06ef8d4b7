package engine

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
	sets := e.group(inputs)
	out, errs := &Validated{Recorded: baseline.Baseline{}}, asErrors(walkErrs)
	var files []checked
	var mu sync.Mutex
	parallel(len(sets), func(i int) {
		s := sets[i]
		e.loadSet(s)
		done, fixed := e.checkAndFix(s, v)
		entries := e.applyBaseline(s, done, v, accepted)
		for _, file := range done {
			if v.ShowSplits {
				attachSplits(file.target, file.result)
			}
		}
		sets[i] = nil

		mu.Lock()
		defer mu.Unlock()
		for _, file := range done {
			if !v.KeepDocuments {
				file.target = lint.Target{}
			}
			files = append(files, file)
		}
		for _, entry := range entries {
			out.Recorded[entry]++
		}
		out.Skipped, out.Fixed, errs = append(out.Skipped, s.skipped...), out.Fixed+fixed, append(errs, s.errs...)
	})
	out.collect(files)
	slices.Sort(out.Skipped)
	out.Missed, err = e.outcome(paths, len(files), len(out.Skipped), errs)
	return out, err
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
	return e.check(targets)[slices.Index(targets, target)], targets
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

// applyBaseline takes the accepted findings out of the results. When recording, it accepts and returns them all.
func (e *Engine) applyBaseline(s *set, files []checked, v Validation, accepted baseline.Baseline) []baseline.Entry {
	if v.Baseline == "" {
		return nil
	}
	folder := path.Dir(e.files.Key(v.Baseline))
	matcher := baseline.NewSet(s.targets, func(name string) string {
		if relative, err := filepath.Rel(folder, e.files.Key(name)); err == nil {
			return filepath.ToSlash(relative)
		}
		return name
	})
	var recorded []baseline.Entry
	for _, file := range files {
		if v.Record {
			entries := matcher.Entries(file.result)
			recorded, accepted = append(recorded, entries...), baseline.Baseline{}
			for _, entry := range entries {
				accepted.Accept(entry)
			}
		}
		matcher.Remove(file.result, accepted)
	}
	return recorded
}
