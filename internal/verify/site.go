package verify

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

// site is a figure of the code, with the words that say what it is a figure of.
type site struct {
	*codebase.Figure
	block *codebase.Block
	// topic has the terms of its name that say what it is a figure of, and sort those that any figure may have: "max", "timeout".
	topic, sort []codebase.Term
	// kind is what it measures, bound is "most" or "least" for a limit, and purpose says what a time is for.
	kind, bound, purpose string
	// isOnlyOne says that its file has no other value of its kind and purpose.
	isOnlyOne bool
}

// isConstant reports a figure that is given to a name outside any function, and not to a field of some sample.
func (s *site) isConstant() bool {
	return s.Use == codebase.Named && s.block.Container &&
		(s.File.Role == codebase.Data || s.Label == s.Subject || s.Label == strings.ToUpper(s.Label))
}

// isField reports a figure that stands in an object, which may be one of many.
func (s *site) isField() bool {
	isAssigned := strings.Contains(s.File.Slice(s.File.LineAt(s.Start)), "=")
	return s.File.Role != codebase.Data && s.Label != strings.ToUpper(s.Label) && !isAssigned
}

func (p *Project) newFigureChecker() *figureChecker {
	c := &figureChecker{
		Project: p, byTerm: map[codebase.Term][]*site{}, byFile: map[*codebase.File][]*site{}, generic: map[codebase.Term]string{},
		spokenFor: map[*site]int{},
	}
	for word, term := range p.Index.Words(wordData) {
		if label := figureNames.Value(word); label != "" {
			c.generic[term] = label
		}
	}
	for _, f := range p.Index.Files {
		if !isSample(f) {
			c.addSites(f)
		}
	}
	return c
}

func (c *figureChecker) addSites(f *codebase.File) {
	values := map[string][]float64{}
	for i := range f.Figures {
		figure := &f.Figures[i]
		if figure.Value == 0 || f.IsTest(figure.Start) {
			continue
		}
		s := c.newSite(figure)
		c.byFile[f] = append(c.byFile[f], s)
		for _, term := range s.topic {
			c.byTerm[term] = append(c.byTerm[term], s)
		}
		if known := values[s.kind+s.purpose]; len(known) < 2 && !slices.Contains(known, s.Value) {
			values[s.kind+s.purpose] = append(known, s.Value)
		}
	}
	for _, s := range c.byFile[f] {
		s.isOnlyOne = len(values[s.kind+s.purpose]) == 1
	}
}

func (c *figureChecker) newSite(figure *codebase.Figure) *site {
	s := &site{Figure: figure, block: figure.File.BlockAt(figure.Start), kind: "count"}
	name := c.nameOf(figure)
	for _, term := range c.termSet(name) {
		switch c.generic[term] {
		case "":
			s.topic = append(s.topic, term)
		case "filler":
		default:
			s.sort = append(s.sort, term)
		}
	}
	measured, _, _ := strings.Cut(words.Split(name).String(), " per ")
	for _, term := range c.Index.Terms(measured) {
		switch label, purpose, _ := strings.Cut(c.generic[term], ":"); label {
		case "", "any", "filler":
		case "most", "least":
			s.bound = label
		default:
			s.kind, s.purpose = label, cmp.Or(purpose, s.purpose)
		}
	}
	if s.Label == "setTimeout" {
		s.purpose = "" // it serves for any
	}
	if s.Use == codebase.Cut {
		s.kind = "characters"
	}
	if codebase.IsMeasure(s.Dimension) {
		s.kind = string(s.Dimension)
	}
	return s
}

// nameOf returns the part of a figure's label that tells what it is a figure of, or else adds what its line declares.
func (c *figureChecker) nameOf(f *codebase.Figure) string {
	tells := func(name string) bool {
		return slices.ContainsFunc(c.termSet(name), func(term codebase.Term) bool { return c.generic[term] == "" })
	}
	_, member, _ := strings.Cut(f.Label, ".")
	switch {
	case f.Use == codebase.Cut && tells(f.Subject):
		return f.Subject
	case member != "" && (tells(member) || f.Use == codebase.Fallback && len(words.Split(member)) > 1):
		return member
	case tells(f.Label), f.Label == "setTimeout", f.Label == "setInterval":
		return f.Label
	}
	return f.Subject + " " + f.Label
}

// termSet returns the terms of a text's words, without those of its numbers.
func (c *figureChecker) termSet(text string) []codebase.Term {
	var terms []codebase.Term
	for _, atom := range codebase.Atoms(text) {
		if !ascii.IsDigit(atom[0]) {
			terms = append(terms, c.Index.Terms(atom)...)
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

// isSample reports a file whose figures set nothing now: records, sample data, styles, a past schema, a bundled library,
// or the settings of a tool.
func isSample(f *codebase.File) bool {
	name := strings.ToLower(f.Path)
	has := func(part string) bool { return strings.Contains("/"+name, part) }
	switch {
	case has("/dist/"), has("/migrations/"), strings.HasSuffix(name, "css"), path.Base(name)[0] == '.' && !has("/.env"):
		return true
	case codebase.IsSource(name):
		return f.Role == codebase.Data || slices.ContainsFunc(words.Split(f.Blocks[0].Name), samples.Has)
	}
	return (strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".xml")) && !has("config") && !has("settings")
}
