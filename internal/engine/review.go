package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/format"
	"github.com/earsmith/earsmith/internal/format/docx"
	"github.com/earsmith/earsmith/internal/format/sheet"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/rewrite"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// ReviewWorkbook returns a workbook with a row for each requirement of a run that kept its documents.
// Info findings are left out unless verbose.
func (v *Validated) ReviewWorkbook(verbose bool) ([]byte, error) {
	var rows []sheet.ReviewRow
	for _, failure := range v.Errors {
		rows = append(rows, sheet.ReviewRow{File: failure.Path, Status: diag.Fail, Findings: []string{"not read: " + failure.Err.Error()}})
	}
	for _, note := range v.Unchecked {
		rows = append(rows, sheet.ReviewRow{File: note.Path, Status: diag.Warnings, Findings: []string{"not checked: " + note.Err.Error()}})
	}
	for i, target := range v.Targets {
		rows = append(rows, reviewRows(target, shownFindings(v.Results[i], verbose))...)
	}
	return sheet.WriteReview(rows)
}

// ReviewedCopy returns the one Word file of a run with a comment for each finding.
func (v *Validated) ReviewedCopy(verbose bool) ([]byte, error) {
	if len(v.Results) != 1 || kindOf(v.Results[0].File.Path, v.Results[0].File.Bytes()) != format.Word {
		return nil, errors.New(`--format docx comments on one Word file; for other files use --format xlsx, or first "earsmith convert --to docx"`)
	}
	var comments []docx.Comment
	for _, finding := range shownFindings(v.Results[0], verbose) {
		comments = append(comments, docx.Comment{Span: finding.Span, Text: describe(finding, "\n") + "\n(" + finding.Rule + ")"})
	}
	return docx.Annotate(v.Results[0].File, comments)
}

func shownFindings(result *lint.Result, verbose bool) []diag.Finding {
	return slices.DeleteFunc(slices.Clone(result.Findings), func(f diag.Finding) bool { return f.Severity == diag.Info && !verbose })
}

func describe(finding diag.Finding, beforeHelp string) string {
	text := finding.Severity.String() + ": " + finding.Message
	if finding.Help != "" {
		text += beforeHelp + "help: " + finding.Help
	}
	return text
}

// reviewRows gives each finding that belongs to no requirement a row of its own, ahead of the requirements.
func reviewRows(target lint.Target, findings []diag.Finding) []sheet.ReviewRow {
	doc := target.Doc
	var rows []sheet.ReviewRow
	owned := map[*spec.Requirement][]diag.Finding{}
	for _, finding := range findings {
		if r := doc.RequirementAt(finding.Span.Start); r != nil && (finding.Category != diag.Schema || finding.Span != source.Span{}) {
			owned[r] = append(owned[r], finding)
		} else {
			rows = append(rows, reviewRow(doc.File, finding.Span, []diag.Finding{finding}, ""))
		}
	}
	profile, keywords := target.Settings.ProfileFor(doc), layout.KeywordCase(doc)
	for _, r := range doc.Requirements {
		at, rewritten := r.Heading, ""
		if r.Statement != nil {
			at, rewritten = r.Statement.Text.Whole(), suggestion(r.Statement, owned[r], keywords)
		}
		row := reviewRow(doc.File, at, owned[r], rewritten)
		if row.ID = r.Name(); r.Statement != nil {
			row.Statement, row.Pattern = r.Statement.Text.Plain, profile.Pattern(r.Statement.Syntax.First()).Title()
		}
		rows = append(rows, row)
	}
	return rows
}

func reviewRow(file *source.File, at source.Span, findings []diag.Finding, rewritten string) sheet.ReviewRow {
	var counts diag.Counts
	counts.Add(findings)
	position := file.Position(at.Start)
	row := sheet.ReviewRow{File: file.Path, Place: cmp.Or(position.Place, fmt.Sprintf("line %d", position.Line)), Status: counts.Status(), Rewrite: rewritten}
	for _, finding := range findings {
		if rewritten != "" && strings.HasPrefix(finding.Help, "write") {
			finding.Help = "" // the next column shows it
		}
		row.Findings = append(row.Findings, describe(finding, "; "))
		if !slices.Contains(row.Rules, finding.Rule) {
			row.Rules = append(row.Rules, finding.Rule)
		}
	}
	return row
}

// suggestion returns the rewrite of a statement whose syntax or wording is at fault, if that changes anything.
func suggestion(statement *spec.Statement, findings []diag.Finding, keywords syntax.Case) string {
	whole := statement.Text.Whole()
	if !slices.ContainsFunc(findings, func(f diag.Finding) bool {
		return (f.Category == diag.Syntax || f.Category == diag.Wording) && whole.Contains(f.Span.Start)
	}) {
		return ""
	}
	split := slices.ContainsFunc(findings, func(f diag.Finding) bool { return f.Rule == "compound-response" })
	conversion := rewrite.Sentence(statement.Text.Plain, rewrite.Options{Split: split, Terse: true})
	if !conversion.Checks.Passed() && statement.Syntax.First().Problem(syntax.NoModal) != nil {
		return ""
	}
	if text := strings.Join(conversion.Tagged(keywords), "\n"); strings.TrimSuffix(text, ".") != strings.TrimSuffix(statement.Text.Plain, ".") {
		return text
	}
	return ""
}
