package verify

import (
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
	// topic has the terms of its label that say what it is a figure of, and sort those that any figure may have: "max", "timeout".
	topic, sort []codebase.Term
	// line has the terms of its line and comment, nearby those of the lines around, and around those of its block and file.
	line, nearby, around []codebase.Term
	// kind is what it measures, and bound is "most" or "least" for a limit.
	kind, bound string
}

// isConstant reports a figure that is given to a name outside any function, and not to a field of some sample.
func (s *site) isConstant() bool {
	return s.Use == codebase.Named && s.block.Container &&
		(s.File.Role == codebase.Data || strings.Contains(s.File.Slice(s.Statement), "=") || s.Label == strings.ToUpper(s.Label))
}

func (p *Project) newFigureChecker() *figureChecker {
	c := &figureChecker{
		Project: p, byTerm: map[codebase.Term][]*site{}, byFile: map[*codebase.File][]*site{}, generic: map[codebase.Term]string{},
		spokenFor: map[*site]float64{},
	}
	for word, term := range p.Index.Words(wordData) {
		if label := figureNames.Value(word); label != "" {
			c.generic[term] = label
		}
	}
	for _, f := range p.Index.Files {
		if isSample(f) {
			continue
		}
		arounds := map[*codebase.Block][]codebase.Term{}
		for i := range f.Figures {
			figure := &f.Figures[i]
			if figure.Value == 0 || f.IsTest(figure.Start) {
				continue
			}
			s := c.newSite(figure)
			if arounds[s.block] == nil {
				arounds[s.block] = c.termSet(describeBlock(s.block))
			}
			s.around, c.byFile[f] = arounds[s.block], append(c.byFile[f], s)
			for _, term := range s.topic {
				c.byTerm[term] = append(c.byTerm[term], s)
			}
		}
	}
	return c
}

func (c *figureChecker) newSite(figure *codebase.Figure) *site {
	s := &site{Figure: figure, block: figure.File.BlockAt(figure.Start)}
	for _, term := range c.termSet(figure.Label) {
		if c.generic[term] == "" {
			s.topic = append(s.topic, term)
		} else {
			s.sort = append(s.sort, term)
		}
	}
	s.kind, s.bound = c.kindOf(s)
	return s
}

// readAround fills in the words around a site, which only one that some claim considers needs.
func (c *figureChecker) readAround(s *site) {
	const reach = 160
	if s.nearby != nil {
		return
	}
	start, end := max(s.Statement.Start-reach, s.block.Start), min(s.Statement.End+reach, s.block.End)
	s.line = c.termSet(s.File.Slice(s.Statement))
	s.nearby = append([]codebase.Term{}, c.termSet(s.File.Text[min(start, s.Start):max(end, s.End)])...)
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

// isSample reports a file of records, whose figures set nothing.
func isSample(f *codebase.File) bool {
	name := strings.ToLower(f.Path)
	isRecords := strings.HasSuffix(name, ".json") || strings.HasSuffix(name, ".xml")
	return isRecords && !strings.Contains(name, "config") && !strings.Contains(name, "settings") ||
		f.Role == codebase.Product && slices.ContainsFunc(words.Split(path.Base(f.Path)), samples.Has)
}

// describeBlock returns the names of a block and its file, with the comments on it and on a small type around it.
func describeBlock(block *codebase.Block) string {
	const smallType = 1000
	text := block.Title() + " " + block.File.Blocks[0].Name
	for b := block; b.Parent != nil; b = b.Parent {
		if !b.Container || b.End-b.Start < smallType {
			text += " " + b.Lead()
		}
	}
	return text
}

// kindOf returns what a site measures, by its unit or its label, and whether it is a bound.
func (c *figureChecker) kindOf(s *site) (kind, bound string) {
	kind = "count"
	measured, _, _ := strings.Cut(words.Split(s.Label).String(), " per ")
	for _, term := range c.Index.Terms(measured) {
		switch label := c.generic[term]; label {
		case "", "any":
		case "most", "least":
			bound = label
		default:
			kind = label
		}
	}
	// A field of CacheTTLs or Timeouts is a time, whatever it is called.
	if b := s.block; kind == "count" && bound == "" && b.Container && b.Parent != nil {
		if terms := c.Index.Terms(strings.TrimSuffix(b.Name, "s")); len(terms) > 0 && c.generic[terms[len(terms)-1]] == "time" {
			kind = "time"
		}
	}
	if s.Use == codebase.Cut {
		kind = "characters"
	}
	if codebase.IsMeasure(s.Dimension) {
		kind = string(s.Dimension)
	}
	return kind, bound
}
