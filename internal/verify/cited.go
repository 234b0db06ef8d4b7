package verify

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/rules/code"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// passage is some lines of a file.
type passage struct {
	file *codebase.File
	source.Span
}

func (p passage) overlaps(other passage) bool {
	return p.file == other.file && p.Start < other.End && other.Start < p.End
}

// evidence is the lines that a requirement cites, and all that follows from them.
type evidence struct {
	// passages has the cited lines, and then the definitions of the constants that they use.
	passages []passage
	// derived has what generate works out from those lines: the values of constants, and its own statements.
	derived []string
	routes  []string
}

// CheckCited checks a requirement against the sources that it cites.
func (p *Project) CheckCited(r *spec.Requirement) *Verdict {
	verdict, e := new(Verdict), new(evidence)
	citations := Citations(r)
	for _, c := range citations {
		cited, err := p.cited(c)
		if err != nil {
			verdict.Findings = append(verdict.Findings, diag.Finding{
				Rule: code.MissingSource, Span: c.Span, Message: err.Error(), Help: "cite the lines that say so, or drop the requirement",
			})
			continue
		}
		e.passages, verdict.Files = append(e.passages, cited), append(verdict.Files, cited.file)
	}
	if len(verdict.Findings) > 0 {
		return verdict
	}
	e.addConstants(p.Index)
	e.addInventory(p.Inventory(), citations)
	for _, f := range fact.Of(r.Statement.Text.Plain, r.Statement.Syntax.Tokens) {
		switch {
		case p.bearsOut(e, f):
			verdict.confirm(nil)
		case f.Example, f.Loose && r.Statement.Text.Plain[f.Start] != '"' && f.Kind != fact.Status && f.Kind != fact.Route:
			verdict.Unplaced++
		default:
			verdict.report(r, f, e.unsupported(f, citations[0]))
		}
	}
	return verdict
}

func (p *Project) cited(c Citation) (passage, error) {
	f, err := p.Open(c.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return passage{}, fmt.Errorf("the source %s does not exist", c.Path)
	} else if err != nil {
		return passage{}, fmt.Errorf("the source %s cannot be read: %w", c.Path, source.ErrorIn(c.Path, err).Err)
	}
	if c.Line == 0 || f.Composed() {
		return passage{f, source.Span{End: len(f.Text)}}, nil
	}
	if lines := f.Line(max(len(f.Text)-1, 0)); c.EndLine > lines || c.EndLine < c.Line {
		return passage{}, fmt.Errorf("the source %s does not exist: the file has %s", c, english.Counted(lines, "line"))
	}
	return passage{f, source.Span{Start: f.LineSpan(c.Line).Start, End: f.LineSpan(c.EndLine).End}}, nil
}

// addConstants follows each name to its definition outside any function, and the names there once more.
func (e *evidence) addConstants(index *codebase.Index) {
	const depth = 2
	seen, start := map[string]bool{}, 0
	for range depth {
		level := e.passages[start:]
		start = len(e.passages)
		for _, from := range level {
			text := from.file.Slice(from.Span)
			for offset, name := range codebase.Atoms(text) {
				// Of "settings.PORT", only the member is used.
				if rest := text[offset+len(name):]; !seen[name] && (!strings.HasPrefix(rest, ".") || name == strings.ToUpper(name)) {
					seen[name], e.passages = true, append(e.passages, definitionsOf(index, name, from.file)...)
				}
			}
		}
	}
}

// definitionsOf returns a name's definitions in the file that uses it, or else elsewhere if they are few and the name is no plain word.
func definitionsOf(index *codebase.Index, name string, user *codebase.File) []passage {
	const mostNamesakes = 3
	var own, others []passage
	for _, d := range index.Definitions(name) {
		switch {
		case !d.File.BlockAt(d.Start).Container || d.File.Role == codebase.Tests:
		case d.File == user:
			own = append(own, passage{d.File, d.Span})
		default:
			others = append(others, passage{d.File, d.Span})
		}
	}
	if isPlain := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz") == ""; len(own) > 0 || isPlain || len(others) > mostNamesakes {
		return own
	}
	return others
}

func (e *evidence) addInventory(d *draft.Draft, citations []Citation) {
	if d == nil {
		return
	}
	isCited := func(s draft.Source) bool {
		return slices.ContainsFunc(citations, func(c Citation) bool { return c.overlaps(s) })
	}
	for _, c := range citations {
		if d.ConstantsIn == nil {
			break
		}
		for _, constant := range d.ConstantsIn(c.Source) {
			e.derived = append(e.derived, constant.Value)
		}
	}
	for _, item := range d.Items {
		if item.Model == "" && len(item.Sources) > 0 && isCited(item.Sources[0]) {
			e.derived = append(e.derived, item.Text())
		}
	}
	for _, u := range d.Units {
		if u.Kind == draft.Route && slices.ContainsFunc(u.Sources, isCited) {
			e.routes = append(e.routes, u.Name)
		}
	}
}

func (e *evidence) anyText(has func(text string) bool) bool {
	return slices.ContainsFunc(e.derived, has) || slices.ContainsFunc(e.passages, func(p passage) bool { return has(p.file.Slice(p.Span)) })
}

func (p *Project) bearsOut(e *evidence, f fact.Fact) bool {
	switch f.Kind {
	case fact.Figure:
		q := f.Quantity
		return isTrivial(q) || e.hasFigure(q.Value, q) && (q.Upper == 0 || e.hasFigure(q.Upper, q))
	case fact.Status:
		return f.Quantity.Value == http.StatusOK || e.anyText(func(text string) bool { return hasStatus(text, int(f.Quantity.Value)) })
	case fact.Message:
		isFilled := fills(f.Text)
		return e.anyText(func(text string) bool { return says(allWordsOf(text), f.Text) }) ||
			slices.ContainsFunc(e.texts(), func(t codebase.Text) bool { return isFilled(templateOf(t)) })
	case fact.Route:
		return e.hasRoute(f)
	}
	inText := e.anyText(func(text string) bool { return strings.Contains(codebase.Key(text), codebase.Key(f.Text)) })
	return inText || p.find(f) != nil
}

// hasRoute trusts the inventory, which knows a route's method and prefix, where it has a route at the cited lines.
func (e *evidence) hasRoute(f fact.Fact) bool {
	inText := func(text string) bool { return strings.Contains(routeKey(text), routeKey(f.Text)) }
	switch {
	case slices.ContainsFunc(e.routes, func(name string) bool { return namesRoute(f, name) }):
		return true
	case len(e.routes) > 0 && f.Method != "":
		return slices.ContainsFunc(e.derived, func(text string) bool { return strings.Contains(text, f.Method+" "+f.Text+"`") })
	}
	return e.anyText(inText)
}

func hasStatus(text string, status int) bool {
	for _, atom := range codebase.Atoms(text) {
		if strings.Contains(atom, strconv.Itoa(status)) && strings.Trim(atom, "0123456789") != "" || atom == strconv.Itoa(status) {
			return true
		}
	}
	letters := func(text string) string { return strings.ReplaceAll(codebase.Key(text), " ", "") }
	alias := statusNames.Value(strconv.Itoa(status))
	return strings.Contains(letters(text), letters(http.StatusText(status))) || alias != "" && strings.Contains(letters(text), alias)
}

func (e *evidence) texts() []codebase.Text {
	var texts []codebase.Text
	for _, p := range e.passages {
		texts = append(texts, p.file.TextsIn(p.Span)...)
	}
	return texts
}

func (e *evidence) figures() []codebase.Figure {
	var figures []codebase.Figure
	for _, p := range e.passages {
		figures = append(figures, p.file.FiguresIn(p.Span)...)
	}
	return figures
}

// hasFigure looks among the code's figures, and then among the words of its strings and comments, or of a plan.
func (e *evidence) hasFigure(value float64, q english.Quantity) bool {
	if slices.ContainsFunc(e.figures(), func(c codebase.Figure) bool { return c.Agrees(value, q) }) {
		return true
	}
	prose := slices.Clone(e.derived)
	for _, p := range e.passages {
		if p.file.Role != codebase.Product {
			prose = append(prose, p.file.Slice(p.Span))
		}
	}
	for _, t := range e.texts() {
		prose = append(prose, t.String())
	}
	return slices.ContainsFunc(prose, func(text string) bool { return states(text, value, q) })
}

func (e *evidence) unsupported(f fact.Fact, c Citation) diag.Finding {
	finding := diag.Finding{
		Rule:    code.UnsupportedFact,
		Message: fmt.Sprintf("the %s %s is not in the cited lines, or in the constants that they use", f.Kind, f),
		Help:    "say what the code says, or cite the lines that have it",
		Related: related(e.passages[0].file, e.passages[0].Span, "cited as "+c.String()),
	}
	switch f.Kind {
	case fact.Route:
		if len(e.routes) > 0 {
			finding.Related[0].Message = "the route here is " + english.List(e.routes[:min(len(e.routes), 3)], "or")
		}
	case fact.Figure:
		if at := slices.IndexFunc(e.figures(), func(c codebase.Figure) bool { return c.Dimension == f.Quantity.Dimension }); at >= 0 {
			rival := e.figures()[at]
			finding.Related = related(rival.File, rival.Span, describe(rival))
		}
	}
	return finding
}
