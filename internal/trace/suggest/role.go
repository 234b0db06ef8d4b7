package suggest

import (
	_ "embed" // for the word lists
	"path"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/trace/codebase"
)

//go:embed data/words.txt
var wordData string

var (
	showing     = english.NewWordList(&wordData, "showing")
	offering    = english.NewWordList(&wordData, "offering")
	documenting = english.NewWordList(&wordData, "documenting")
	views       = english.NewWordList(&wordData, "views")
	navigation  = english.NewWordList(&wordData, "navigation")
	unseen      = english.NewWordList(&wordData, "unseen")
	typeFolders = english.NewWordList(&wordData, "type-folders")
)

// canDo reports whether a block is of a sort that can do what the response asks. A type, a validator or a handler has
// the words of what is shown, and a page those of the way to it, but neither does the showing or the leading.
func (r *Ranking) canDo(b *codebase.Block) bool {
	response := r.query.Statement.Syntax.First().Response
	var said []string
	for _, t := range response.Tokens[:min(len(response.Tokens), 6)] {
		said = append(said, t.Lower)
	}
	if len(said) == 0 {
		return true
	}
	isOffered := offering.Has(said[0]) && slices.ContainsFunc(said, views.Has)
	leads := navigation.Has(said[0]) || isOffered && slices.ContainsFunc(said, navigation.Has)
	switch name := words.Split(b.Name); {
	case b.Container && name.Last() == "props", documenting.Has(said[0]):
		return false
	case !leads && !isOffered && !showing.Has(said[0]), len(name) == 0:
		return true
	case isData(b):
		return false
	case leads:
		_, destination, _ := strings.Cut(response.Text, " to ")
		return r.share(r.index.Bags[b.Number].Name, r.index.Terms(destination)) < 0.6
	default:
		return isOffered || b.Container || !unseen.Has(name[0])
	}
}

// isData reports an interface, alias or enumeration, or a type or file that stands among the project's types.
func isData(b *codebase.Block) bool {
	if !b.Container {
		return false
	}
	line := b.File.Slice(b.File.LineSpan(b.Line))
	declares := func(keyword string) bool { return strings.Contains(line, keyword+" "+b.Name) }
	return b.Parent != nil && slices.ContainsFunc([]string{"interface", "type", "enum"}, declares) ||
		typeFolders.Has(path.Base(path.Dir(b.File.Path))) || typeFolders.Has(words.Split(b.File.Blocks[0].Name).Last())
}

// callers says, for each block by its number, whether the product names it and whether a test does.
type callers []struct{ product, tests bool }

func callersIn(index *codebase.Index) callers {
	all := make(callers, len(index.Blocks))
	for _, b := range index.Blocks {
		for _, used := range index.Bags[b.Number].Uses {
			if b.Test != nil || b.File.Role == codebase.Tests {
				all[used.Number].tests = true
			} else {
				all[used.Number].product = true
			}
		}
	}
	return all
}

// hasTwinInUse reports a best candidate that only tests call, while the product calls one of nearly the same name.
// Without the twin, it may well be what a library exports.
func (r *Ranking) hasTwinInUse(callers callers) bool {
	best := r.Code[0]
	isRegistered := strings.HasPrefix(strings.TrimSpace(best.File.Slice(best.Span)), "@") // a framework calls it
	if by := callers[best.Number]; by.product || !by.tests || best.Container || isRegistered {
		return false
	}
	name := r.index.Bags[best.Number].Name
	isTwin := func(b *codebase.Block) bool {
		other := r.index.Bags[b.Number].Name
		return !b.Container && callers[b.Number].product && min(r.share(name, other), r.share(other, name)) >= 0.55
	}
	return slices.ContainsFunc(r.Code[1:min(len(r.Code), 5)], func(c Candidate) bool { return slices.ContainsFunc(c.File.Blocks, isTwin) })
}
