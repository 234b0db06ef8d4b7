package verify

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// Excerpt is some lines for a writer to read, with credentials masked.
type Excerpt struct {
	// Source is the way to cite them.
	Source string `json:"source"`
	// Text has each line after its number. It is empty where there was no room.
	Text string `json:"text,omitempty"`
}

// Excerpts returns the sources of a unit, and then the functions and types that those use, in about so many bytes.
func (p *Project) Excerpts(u *draft.Unit, size int) []Excerpt {
	const mostNamed = 6
	var excerpts []Excerpt
	named := 0
	for i, s := range p.reach(u) {
		text := p.numbered(s, size)
		if fits := i == 0 || !strings.HasSuffix(text, "…\n"); !fits && named == mostNamed {
			break
		} else if !fits {
			text, named = "", named+1
		}
		excerpts, size = append(excerpts, Excerpt{s.String(), text}), size-len(text)
	}
	return excerpts
}

// reach returns the sources of a unit, and then the blocks that they use, nearest first.
func (p *Project) reach(u *draft.Unit) []draft.Source {
	const most = 30
	sources := slices.Clone(u.Sources[:min(len(u.Sources), most)])
	for i := 0; i < len(sources) && len(sources) < most && u.Kind != draft.Section; i++ {
		from, err := p.cited(Citation{Source: sources[i]})
		if err != nil {
			continue
		}
		for _, b := range p.usedIn(from) {
			s := p.sourceOf(b.File, b.Span)
			isKnown := slices.ContainsFunc(sources, func(known draft.Source) bool {
				return known.Path == s.Path && known.Line <= b.Line && s.EndLine <= known.EndLine
			})
			if !isKnown && len(sources) < most {
				sources = append(sources, s)
			}
		}
	}
	return sources
}

// usedIn returns the functions and small types that some lines name. Of namesakes it takes the one in the same file,
// or else the one whose type or file the name before the dot points to.
func (p *Project) usedIn(from passage) []*codebase.Block {
	const smallType = 1500
	var blocks []*codebase.Block
	text, before := from.file.Slice(from.Span), ""
	for offset, name := range codebase.Atoms(text) {
		qualifier := ""
		if offset > 0 && text[offset-1] == '.' && before != "this" && before != "self" {
			qualifier = codebase.Key(before)
		}
		before = name
		isCall := strings.HasPrefix(text[offset+len(name):], "(")
		found := slices.DeleteFunc(slices.Clone(p.Index.Declarations(name)), func(b *codebase.Block) bool {
			isSelf := b.File == from.file && b.Start < from.End && from.Start < b.End
			return isSelf || b.Container && b.End-b.Start > smallType || !b.Container && !isCall && len(name) < 6 || from.file.InComment(from.Start+offset)
		})
		if len(found) > 1 {
			found = slices.DeleteFunc(found, func(b *codebase.Block) bool {
				if qualifier == "" {
					return b.File != from.file
				}
				return !strings.Contains(codebase.Key(strings.NewReplacer("/", "", ".", "").Replace(b.File.Path)+b.Title()), qualifier)
			})
		}
		if len(found) <= 2 {
			blocks = append(blocks, found...)
		}
	}
	return blocks
}

func (p *Project) sourceOf(f *codebase.File, span source.Span) draft.Source {
	return draft.Source{Path: p.CitedAs(f.Path), Line: f.Line(span.Start), EndLine: f.Line(max(span.End-1, span.Start))}
}

// numbered returns as many of some lines as fit, and "…" for the rest.
func (p *Project) numbered(s draft.Source, size int) string {
	const longestLine = 400
	cited, err := p.cited(Citation{Source: s})
	if err != nil {
		return ""
	}
	var out strings.Builder
	number := cited.file.Line(cited.Start)
	for line := range strings.Lines(p.masked(s, cited)) {
		if line = strings.TrimSpace(line); out.Len()+min(len(line), longestLine) > size && out.Len() > 0 || size <= 0 {
			return out.String() + "…\n"
		}
		if line != "" {
			fmt.Fprintf(&out, "%d %.*s\n", number, longestLine, line)
		}
		number++
	}
	return out.String()
}

// masked returns the lines of a plan as they are, and those of code only as the inventory has masked them.
func (p *Project) masked(s draft.Source, cited passage) string {
	if excerptOf := p.Inventory().ExcerptOf; excerptOf != nil {
		return excerptOf(s)
	}
	if p.Inventory().ConstantsIn != nil || codebase.IsSource(s.Path) {
		return ""
	}
	return cited.file.Slice(cited.Span)
}

// Read returns the lines of source code that a citation names, or else the declarations and constants that have a name.
func (p *Project) Read(what string, size int) ([]Excerpt, error) {
	const mostNamesakes = 5
	var sources []draft.Source
	for _, c := range parseCitations(source.Unplaced(what)) {
		cited, err := p.cited(Citation{Source: draft.Source{Path: c.Path}})
		if err != nil {
			return nil, err
		}
		last := p.sourceOf(cited.file, cited.Span).EndLine
		sources = append(sources, draft.Source{Path: c.Path, Line: min(max(c.Line, 1), last), EndLine: min(cmp.Or(c.EndLine, last), last)})
	}
	for _, b := range p.Index.Declarations(what) {
		sources = append(sources, p.sourceOf(b.File, b.Span))
	}
	for _, d := range p.Index.Definitions(what) {
		if d.File.Role == codebase.Product && d.File.BlockAt(d.Start).Container {
			sources = append(sources, p.sourceOf(d.File, d.Span))
		}
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("%q is no place such as app.py:10-40, and nothing is declared by that name", what)
	}
	excerpts := make([]Excerpt, min(len(sources), mostNamesakes))
	for i := range excerpts {
		excerpts[i] = Excerpt{sources[i].String(), p.numbered(sources[i], size/len(excerpts))}
	}
	if !slices.ContainsFunc(excerpts, func(e Excerpt) bool { return e.Text != "" }) {
		return nil, fmt.Errorf("%s is not among the source code that was read", sources[0].Path)
	}
	return excerpts, nil
}

// Sources returns what a statement about a unit cites: the unit's own lines, and those that its writer gave. u may be nil.
func (p *Project) Sources(u *draft.Unit, written string) ([]draft.Source, error) {
	var sources []draft.Source
	if u != nil && len(u.Sources) > 0 {
		sources = append(sources, u.Sources[0])
	}
	citations := parseCitations(source.Unplaced(written))
	if len(citations) == 0 && (written != "" || len(sources) == 0) || slices.ContainsFunc(citations, func(c Citation) bool { return c.Line == 0 }) {
		return nil, errors.New("name the statement's unit, or cite its lines as in app.py:21-24")
	}
	for _, c := range citations {
		sources = append(sources, c.Source)
	}
	return sources, nil
}

// Support checks an item against its sources. Where other code of its unit bears out more of it, it cites that too.
func (p *Project) Support(item *draft.Item, u *draft.Unit) []diag.Finding {
	findings := p.CheckCited(item.Requirement()).Findings
	if u == nil || len(findings) == 0 {
		return findings
	}
	for _, s := range p.reach(u) {
		item.Sources = append(item.Sources, s)
		if fewer := p.CheckCited(item.Requirement()).Findings; len(fewer) < len(findings) {
			findings = fewer
		} else {
			item.Sources = item.Sources[:len(item.Sources)-1]
		}
		if len(findings) == 0 {
			break
		}
	}
	return findings
}
