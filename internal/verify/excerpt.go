package verify

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/earsmith/earsmith/internal/codescan/words"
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

// reach returns the sources of a unit, and then the code that they use, nearest first.
func (p *Project) reach(u *draft.Unit) []draft.Source {
	const most = 30
	sources := slices.Clone(u.Sources[:min(len(u.Sources), most)])
	for i := 0; i < len(sources) && u.Kind != draft.Section; i++ {
		from, err := p.cited(Citation{Source: sources[i]})
		if err != nil {
			continue
		}
		// A handler is shown whole, though the unit may have only its first lines.
		if b := from.file.BlockAt(from.End - 1); i == 0 && !b.Container && b.Line == sources[0].Line && b.End > from.End {
			from.End, sources[0].EndLine = b.End, p.sourceOf(b.File, b.Span).EndLine
		}
		for _, used := range p.usedIn(from) {
			s := p.sourceOf(used.file, used.Span)
			isKnown := slices.ContainsFunc(sources, func(known draft.Source) bool {
				return known.Path == s.Path && known.Line <= s.EndLine && s.EndLine <= known.EndLine
			})
			if !isKnown && len(sources) < most {
				sources = append(sources, s)
			}
		}
	}
	return sources
}

// usedIn returns the functions, small types and constants that some lines name. It knows no types, so it takes one only
// if it is in the same file, if the name before the dot points to its file or type, or if its name is like no other.
func (p *Project) usedIn(from passage) []passage {
	var used []passage
	text, before := from.file.Slice(from.Span), ""
	for offset, name := range codebase.Atoms(text) {
		qualifier := ""
		if offset > 0 && text[offset-1] == '.' && before != "this" && before != "self" {
			qualifier = before
		}
		if before = name; from.file.InComment(from.Start + offset) {
			continue
		}
		declared := slices.DeleteFunc(p.declared(name), from.overlaps)
		isPlain := len(words.Split(name)) == 1 && name[0] >= 'a'
		near := slices.DeleteFunc(slices.Clone(declared), func(d passage) bool {
			if qualifier != "" {
				home := p.Index.Terms(path.Base(d.file.Path) + " " + d.file.BlockAt(d.End-1).Title())
				return slices.ContainsFunc(p.Index.Terms(qualifier), func(t codebase.Term) bool { return !slices.Contains(home, t) })
			}
			return d.file != from.file || isPlain && !strings.HasPrefix(text[offset+len(name):], "(")
		})
		if len(near) == 0 && len(declared) == 1 && (!isPlain || qualifier == "" && strings.HasPrefix(text[offset+len(name):], "(")) {
			near = declared
		}
		if len(near) <= 2 {
			used = append(used, near...)
		}
	}
	return used
}

// declared returns the functions, small types and constants of the product that have a name.
func (p *Project) declared(name string) []passage {
	const smallType = 1500
	var found []passage
	for _, b := range p.Index.Declarations(name) {
		if !b.Container || b.End-b.Start <= smallType {
			found = append(found, passage{b.File, b.Span})
		}
	}
	for _, d := range p.Index.Definitions(name) {
		text := d.File.Slice(d.Span)
		isAssigned := strings.Contains(text[:min(len(text), len(name)+40)], "=") && !strings.Contains(text, "require(")
		if d.File.Role == codebase.Product && d.File.BlockAt(d.Start).Parent == nil && isAssigned {
			found = append(found, passage{d.File, d.Span})
		}
	}
	return found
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
	lacksLines := slices.ContainsFunc(citations, func(c Citation) bool { return c.Line == 0 })
	if lacksLines || len(citations) == 0 && (written != "" || len(sources) == 0) {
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
	stated := p.Index.Terms(strings.Join(strings.FieldsFunc(item.Text(), unicode.IsDigit), " "))
	for i, s := range p.reach(u) {
		if i >= len(u.Sources) && !p.isOnTopic(s, stated) {
			continue
		}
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

// isOnTopic reports whether some lines have two of a statement's terms. Any code has some figures, so one alone shows nothing.
func (p *Project) isOnTopic(s draft.Source, stated []codebase.Term) bool {
	lines, err := p.cited(Citation{Source: s})
	if err != nil {
		return false
	}
	shared := slices.DeleteFunc(p.Index.Terms(lines.file.Slice(lines.Span)), func(t codebase.Term) bool {
		return !slices.Contains(stated, t)
	})
	return slices.ContainsFunc(shared, func(t codebase.Term) bool { return t != shared[0] })
}
