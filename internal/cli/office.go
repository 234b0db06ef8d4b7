package cli

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/source"
)

// reviewFormats are the formats of validate that are documents for reviewers, not reports.
func reviewFormats() []string { return []string{"xlsx", "docx"} }

// planOutput settles what validate writes, before anything is read. It moves the -o that names a fixed copy to flags.copy.
func (a *app) planOutput(paths []string, flags *validateFlags, v *engine.Validation) error {
	output := strings.ToLower(path.Ext(flags.output))
	// With --diff, or --fix on one file of its kind, -o names the patch or the copy, and not a report.
	copies := flags.fix && len(paths) == 1 && !flags.SkipNonSpecs && !flags.chosen &&
		(paths[0] == "-" || output != "" && strings.EqualFold(output, path.Ext(paths[0])))
	if flags.diff || copies {
		flags.format = "text"
	}
	v.KeepDocuments = v.KeepDocuments || slices.Contains(reviewFormats(), flags.format)
	if err := a.protectTerminal(flags.format, flags.output); err != nil && slices.Contains(reviewFormats(), flags.format) {
		return err
	}
	if !flags.fix || flags.diff || len(paths) != 1 || flags.SkipNonSpecs {
		return nil
	}
	input := paths[0]
	switch kind := cmp.Or(format.ByExtension(input), format.Named(format.Text)); {
	case input == "-":
		v.CopySheets = true
	case kind.Editable && copies:
		flags.copy, flags.output = flags.output, ""
	case kind.Editable:
	case kind.Name != format.Sheet:
		return source.Errorf(input, 0, "--fix never rewrites this kind of file; --format xlsx -o FILE lists suggested rewrites")
	case flags.format == "xlsx" || !strings.EqualFold(output, path.Ext(input)):
		return source.Errorf(input, 0, "--fix never rewrites a sheet in place; name a copy with -o, such as -o fixed%s", path.Ext(input))
	default:
		v.CopySheets, flags.copy, flags.output = true, flags.output, ""
	}
	return nil
}

// writeCopy saves the fixed copy of a file. The findings that are left are reported as the copy's.
func (a *app) writeCopy(run *engine.Validated, name string) error {
	for _, result := range run.Results {
		if err := a.emitBytes(name, result.File.Bytes()); err != nil {
			return err
		}
		result.File.Path = name
		a.inform("fixed %s in %s", english.Counted(run.Fixed, "finding"), name)
	}
	return nil
}

// noteUnfixed names the sheets, Word and ReqIF files that have fixes which were not made.
func (a *app) noteUnfixed(run *engine.Validated) {
	for _, name := range run.Unfixed() {
		a.inform("%s was left as it is: sheets, Word and ReqIF files are never rewritten in place", name)
	}
}

// writeReview saves the review workbook, or the Word file with comments.
func (a *app) writeReview(run *engine.Validated, flags *validateFlags) error {
	write := run.ReviewWorkbook
	if flags.format == "docx" {
		if write = run.ReviewedCopy; len(run.Errors) > 0 {
			return a.complainOfAll(run.Errors)
		}
	}
	data, err := write(flags.verbose)
	if err == nil {
		err = a.save(a.reportAt(flags.output), data)
	}
	return err
}
