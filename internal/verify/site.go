package verify

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify/fact"
)

// site is a figure of the code, with the words that say what it is a figure of.
type site struct {
	*codebase.Figure
	// label has the terms of its name, statement those of its line and comment, and around those of its block and file.
	label, statement, around []codebase.Term
}

// isConstant reports a figure that is given to a name outside any function, and not to a field of some sample.
func (s *site) isConstant() bool {
	return s.Use == codebase.Named && s.File.BlockAt(s.Start).Container &&
		(s.File.Role == codebase.Data || strings.Contains(s.File.Slice(s.Statement), "=") || s.Label == strings.ToUpper(s.Label))
}

// isBeside reports whether two sites stand as close as the settings of one mechanism do.
func (s *site) isBeside(other *site) bool {
	const lines = 6
	return s.File == other.File && max(s.File.Line(s.Start)-s.File.Line(other.Start), s.File.Line(other.Start)-s.File.Line(s.Start)) <= lines
}

// hasOtherFigure reports whether the statement has a site's value elsewhere.
func (cl *claim) hasOtherFigure(s *site) bool {
	return slices.ContainsFunc(cl.Facts, func(f fact.Fact) bool {
		return f.Kind == fact.Figure && (s.Agrees(f.Quantity.Value, f.Quantity) || s.Agrees(f.Quantity.Upper, f.Quantity))
	}) || slices.ContainsFunc(cl.Statement.Syntax.Tokens, func(t english.Token) bool {
		return strings.TrimRight(t.Lower, "stndrh") == strconv.FormatFloat(s.Value, 'f', -1, 64) // "5th"
	})
}

func (p *Project) newFigureChecker() *figureChecker {
	c := &figureChecker{
		Project: p, byTerm: map[codebase.Term][]*site{}, byFile: map[*codebase.File][]*site{}, generic: map[codebase.Term]string{},
		spokenFor: map[*site]float64{}, anchors: map[*Subject][]*site{},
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
			block := f.BlockAt(figure.Start)
			s := &site{Figure: figure, label: p.Index.Terms(figure.Label), statement: p.Index.Terms(f.Slice(figure.Statement))}
			if arounds[block] == nil {
				arounds[block] = p.Index.Terms(describeBlock(block))
			}
			s.around = arounds[block]
			c.byFile[f] = append(c.byFile[f], s)
			for _, term := range s.label {
				if c.generic[term] == "" {
					c.byTerm[term] = append(c.byTerm[term], s)
				}
			}
		}
	}
	return c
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

func (cl *claim) agrees(s *site) bool {
	q := cl.Quantity
	if cl.isDefault && s.Use != codebase.Fallback && s.Use != codebase.Named && s.Use != codebase.Argument {
		return false
	}
	return s.Agrees(q.Value, q) || q.Upper != 0 && s.Agrees(q.Upper, q)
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
	if b := s.File.BlockAt(s.Start); kind == "count" && bound == "" && b.Container && b.Parent != nil {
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
