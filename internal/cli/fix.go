package cli

import (
	"bytes"
	"errors"
	"slices"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/workspace"
)

// writeFixes saves each fixed file. If one cannot be saved, the run that it returns tells what is really on disk.
func (a *app) writeFixes(e *engine.Engine, paths []string, run *engine.Validated, v engine.Validation) (*engine.Validated, error) {
	if slices.Contains(paths, "-") {
		return nil, errors.New(`--fix takes "-" only as its one path`)
	}
	a.noteUnfixed(run)
	var failures []*source.Error
	uninterrupted(func() {
		for _, change := range run.Changes {
			if err := a.files.Apply(change); err != nil {
				failures = append(failures, source.ErrorIn(change.Path, err))
			}
		}
	})
	if run.Fixed == 0 {
		a.inform("found nothing to fix")
		return run, nil
	}
	if len(failures) == 0 {
		a.inform("fixed %s in %s", english.Counted(run.Fixed, "finding"), english.Counted(len(run.Changes), "file"))
		return run, nil
	}
	v.Fix = engine.NoFixes
	run, err := e.Validate(paths, v)
	if err == nil {
		run.Errors = append(run.Errors, failures...)
	}
	return run, err
}

// showFixes prints the fixes as a diff. The exit code is that of the files as they are.
func (a *app) showFixes(e *engine.Engine, paths []string, fixed *engine.Validated, flags *validateFlags) error {
	if err := a.emitDiff(flags.output, fixed.Changes); err != nil {
		return err
	}
	a.noteUnfixed(fixed)
	a.inform("would fix %s in %s", english.Counted(fixed.Fixed, "finding"), english.Counted(len(fixed.Changes), "file"))
	run, err := e.Validate(paths, engine.Validation{Baseline: flags.baseline})
	if err != nil {
		return err
	}
	return a.verdict(run, flags.strict)
}

// emitDiff writes changes as a patch.
func (a *app) emitDiff(output string, changes []workspace.Change) error {
	var patch []byte
	for _, change := range changes {
		patch = append(patch, change.Diff()...)
	}
	out := a.documentAt(output)
	out.IsEarlier = func(content []byte) bool { return bytes.HasPrefix(content, []byte("--- a/")) }
	return a.save(out, patch)
}

// printFixed makes "validate --fix -" a filter: the text goes out again, mended.
func (a *app) printFixed(run *engine.Validated, flags *validateFlags) error {
	for _, result := range run.Results {
		if err := a.emitBytes(flags.output, result.File.Bytes()); err != nil {
			return err
		}
		a.inform("fixed %s", english.Counted(run.Fixed, "finding"))
	}
	return a.verdict(run, flags.strict)
}
