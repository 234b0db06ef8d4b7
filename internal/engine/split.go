package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/meaning"
	"github.com/earsmith/earsmith/internal/rewrite/transform"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// The fix for a compound response adds a requirement, which costs a pass over the whole file.
// So the rule does not make it; it is made here, and only for those who ask.
const compoundRule = "compound-response"

// SplitFix returns the fix for a compound-response finding: the first action stays, and the rest becomes
// a new requirement with the next free ID. It is nil for other findings, and where markup or meaning would be lost.
func SplitFix(target lint.Target, finding *diag.Finding) *diag.Fix {
	if finding.Rule != compoundRule {
		return nil
	}
	r := target.Doc.RequirementAt(finding.Span.Start)
	if r == nil {
		return nil
	}
	cut, rest := splitOf(target, r)
	if rest == nil {
		return nil
	}
	insertion, err := layout.Insert(target.Doc, rest)
	if err != nil {
		return nil
	}
	return &diag.Fix{Title: "Split off " + cmp.Or(insertion.ID, "a new requirement"), Unsafe: true, Edits: append(insertion.Edits, cut)}
}

// splitOf returns the edit that leaves a requirement with its first action, and the requirement that takes the rest, or nil.
func splitOf(target lint.Target, r *spec.Requirement) (source.Edit, *spec.Requirement) {
	if r.Statement == nil || r.Delta != "" && r.Delta != "ADDED" {
		return source.Edit{}, nil
	}
	whole := r.Statement.Syntax.First()
	parts := transform.SplitUnread(whole)
	if parts == nil || !shareClauses(whole, parts) || isPartlyRead(target.Doc, r) || !standsAlone(r.Statement.Syntax) ||
		target.Settings.ProfileFor(target.Doc).Pattern(whole) == "" {
		return source.Edit{}, nil
	}
	if r.ID.Empty() && !r.Title.Empty() || len(transform.Unlabelled(whole)) < len(whole.Tokens) {
		return source.Edit{}, nil // the new half would lose the label
	}
	if len(r.Criteria) > 0 && len(whole.Clauses) == 0 || slices.ContainsFunc(r.Criteria, func(c spec.Criterion) bool { return tellsOf(c.Text.Plain, parts[1:]) }) {
		return source.Edit{}, nil // a criterion would stay with the wrong half, or the new half would get none worth having
	}
	cut, kept := whole.Response.Span, parts[0].Response.Text
	if first := whole.Responses[0]; first.Text == kept {
		cut.Start, kept = first.Span.End, ""
	}
	if !r.Statement.Text.Unmarked(target.Doc.File, cut) {
		return source.Edit{}, nil
	}
	return source.Edit{Span: r.Statement.Text.Locate(cut), New: kept}, remainderOf(r, parts[1:], target.Doc)
}

// shareClauses reports that no part has a subject or condition of its own, which the fix would lose.
func shareClauses(whole *syntax.Sentence, parts []*syntax.Sentence) bool {
	return !slices.ContainsFunc(parts, func(part *syntax.Sentence) bool {
		return !strings.EqualFold(part.System.Text, whole.System.Text) || !slices.EqualFunc(part.Clauses, whole.Clauses,
			func(a, b syntax.Clause) bool { return strings.EqualFold(a.Body.Text, b.Body.Text) })
	})
}

// standsAlone reports a statement of one sentence, with no note or question that could be about either half.
func standsAlone(s *syntax.Statement) bool {
	return len(s.Sentences)+len(s.Notes)+len(s.Annotations) == 1
}

// tellsOf reports whether a text has the verb or the object of one of some statements.
func tellsOf(text string, statements []*syntax.Sentence) bool {
	return slices.ContainsFunc(english.Tokenize(text), func(t english.Token) bool {
		return slices.ContainsFunc(statements, func(s *syntax.Sentence) bool {
			action := meaning.Action{Words: s.Response.Tokens}
			return english.VerbLemma(t.Lower) == action.Verb().Lemma || english.Singular(t.Lower) == action.Object().Head()
		})
	})
}

// isPartlyRead reports a requirement with text that the reader could not place, such as a row with a cell too many.
func isPartlyRead(doc *spec.Document, r *spec.Requirement) bool {
	return slices.ContainsFunc(doc.Unread, func(u spec.Unread) bool { return r.Span.Start <= u.Span.Start && u.Span.Start < r.Span.End })
}

// remainderOf returns the requirement that takes the other actions of r.
func remainderOf(r *spec.Requirement, parts []*syntax.Sentence, doc *spec.Document) *spec.Requirement {
	rest := *parts[0]
	modal := r.Statement.Syntax.First().Modal.Text
	keywords, words := layout.KeywordCase(doc), []string{rest.Response.Text}
	for _, part := range parts[1:] {
		words = append(words, "and")
		if part.Negated() {
			words = append(words, modal, keywords.Spell("not", false))
		} else if rest.Negated() {
			words = append(words, modal)
		}
		words = append(words, part.Response.Text)
	}
	rest.Response.Text = strings.Join(words, " ")
	original := r.Statement.Syntax.First()
	printed := rest.PrintLike(original, keywords)
	if strings.HasSuffix(original.Text, original.Response.Text) { // the file does without full stops
		printed = strings.TrimSuffix(printed, ".")
	}
	statement := spec.NewStatement(source.Unplaced(printed))
	sentence := statement.Syntax.First()
	added := &spec.Requirement{
		ID: r.ID, Statement: statement, Priority: source.Unplaced(r.Priority.Plain), Verification: r.Verification,
		Area: r.Area, Group: r.Group, NonFunctional: r.NonFunctional,
	}
	if !r.Title.Empty() {
		added.Title = source.Unplaced(convert.Title(sentence))
	}
	if layout.HoldsCriteria(doc) {
		added.Criteria = cases.Of(sentence).Criteria()[:1]
	}
	return added
}

// attachSplits gives the first compound-response findings of a file their fixes, each to be applied alone.
func attachSplits(target lint.Target, result *lint.Result) {
	const most = 100
	made := 0
	for i := range result.Findings {
		if finding := &result.Findings[i]; finding.Rule == compoundRule && made < most {
			finding.Fix = SplitFix(target, finding)
			made++
		}
	}
}

// applySplits makes all the splits of a file in one pass, or none if the result is worse.
func (e *fixer) applySplits(target lint.Target, findings []diag.Finding) (lint.Target, int) {
	batch, err := layout.NewBatch(target.Doc)
	if err != nil {
		return target, 0
	}
	var cuts []source.Edit
	var last *spec.Requirement
	for i := range findings {
		if findings[i].Rule != compoundRule {
			continue
		}
		r := target.Doc.RequirementAt(findings[i].Span.Start)
		if r == nil || r == last {
			continue
		}
		if cut, rest := splitOf(target, r); rest != nil {
			batch.Add(rest)
			cuts, last = append(cuts, cut), r
		}
	}
	if len(cuts) == 0 {
		return target, 0
	}
	next, ok := e.edited(target, []*diag.Fix{{Edits: append(batch.Edits(), cuts...)}})
	if !ok || len(next.Doc.Requirements) != len(target.Doc.Requirements)+len(cuts) || e.errorsIn(target) < e.errorsIn(next) {
		return target, 0
	}
	return next, len(cuts)
}
