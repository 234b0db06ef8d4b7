// Package plan drafts requirements from a plan: a product brief, a design document or a checklist.
//
// It walks the outline, sorts each line by its section and its tree, and spells out shorthand. Package transform makes frames
// of the result. A line about which any doubt remains is not stated, and is listed with its place.
package plan

import (
	_ "embed" // for the word lists
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/format/markdown"
	"github.com/earsmith/earsmith/internal/format/plain"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

//go:embed data/words.txt
var wordData string

func list(name string) *english.WordList { return english.NewWordList(&wordData, name) }

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

type (
	words = english.Words
	node  = english.Node
)

var (
	say  = english.Say
	join = english.Join
)

// Plan is a plan that has been divided into blocks.
type Plan struct {
	file   *source.File
	title  string
	blocks []outline.Block
}

var markup = pattern("(?m)^(?:#{1,6} |```|\\|? *:?-{3,}:? *\\|)")

// Read divides a plan in Markdown or plain text into blocks.
func Read(f *source.File) (*Plan, error) {
	if !markup().MatchString(f.Text) {
		return FromOutline(&outline.Document{File: f, Blocks: textOutline(f)}), nil
	}
	doc, err := markdown.Read(f)
	if err != nil {
		return nil, err
	}
	return FromOutline(doc), nil
}

// FromOutline reads a plan in any format. It takes over the outline's blocks.
func FromOutline(doc *outline.Document) *Plan {
	p := &Plan{file: doc.File, blocks: slices.DeleteFunc(doc.Blocks, func(b outline.Block) bool {
		return b.Hidden != "" || b.Kind == outline.Comment || b.Kind == outline.Rule || b.Kind == outline.Paragraph && b.Empty()
	})}
	if len(p.blocks) > 0 && p.blocks[0].Kind == outline.Heading && p.isTitle(&p.blocks[0]) {
		p.title, p.blocks = p.blocks[0].Plain, p.blocks[1:]
	}
	return p
}

// isTitle tells a title from the first of several sections.
func (p *Plan) isTitle(first *outline.Block) bool {
	title := wordsOf(first.Plain)
	if len(title) <= 2 && roleOf(title) != neutral && len(nameIn(title)) == len(title) || len(title) == 1 && roleOf(title) == required {
		return false
	}
	hasPeer := slices.ContainsFunc(p.blocks[1:], func(b outline.Block) bool { return b.Kind == outline.Heading && b.Level <= first.Level })
	return first.Level == 1 || !hasPeer || title.Has("prd", "document", "spec", "specification")
}

// textOutline divides plain text, in which a heading is a short line that is no sentence.
func textOutline(f *source.File) []outline.Block {
	var blocks []outline.Block
	for i, b := range plain.Read(f).Blocks {
		block, w := outline.Block{Text: b.Text, Span: b.Whole()}, wordsOf(b.Plain)
		line := f.Line(block.Span.Start)
		apart := line == 1 || strings.TrimSpace(f.Slice(f.LineSpan(line-1))) == ""
		isPhrase := len(w) <= 10 && !strings.HasSuffix(b.Plain, ".") && !isClause(w)
		isCaption := isPhrase && apart && len(withoutColon(w)) <= 4 && !english.HasNumber(w) && !withoutColon(w).Has("?", ":", ">", arrow)
		switch {
		case b.Kind == outline.Item && (!isCaption || b.Plain != strings.ToUpper(b.Plain) && roleOf(w) == neutral):
			block.Kind, block.Depth, block.Number = outline.Item, b.Depth, b.Number
		case i == 0 && isPhrase:
			block.Kind, block.Level = outline.Heading, 1
		case b.Kind == outline.Heading || isCaption && !leadsIn(w):
			block.Kind, block.Level = outline.Heading, 2
		}
		blocks = append(blocks, block)
	}
	return blocks
}

// count returns how many blocks have a text.
func (p *Plan) count(text string) (n int) {
	for i := range p.blocks {
		n += min(strings.Count(p.blocks[i].Plain, text), 1)
	}
	return n
}

// reader fills a draft from one plan.
type reader struct {
	*Plan
	ledger
	draft *draft.Draft
	// system is the subject of the statements, and name the same without its article.
	system, name words
	// role is that of the last story, which is who "can" in the criteria after it.
	role words
	// hasUsers says that many stories are a plain user's, so that a developer's is about building the product.
	hasUsers bool
	// counted are the words that the plan has with a closing "s".
	counted map[string]bool
}

// Describe adds to a draft the requirements, units, notes and recommended additions of a plan, which may be in several files.
func Describe(d *draft.Draft, parts ...*Plan) {
	for _, p := range parts {
		r := &reader{Plan: p, draft: d, system: english.NounsOf(d.Subject).Borrowed(), name: english.Tokenize(d.System)}
		r.counted = countedIn(p.blocks)
		r.hasUsers = 2*p.count("As a user") > p.count("As a developer")+1
		r.sections()
		r.noteWhatWasPassedOver()
	}
	if !parts[0].file.Composed() {
		d.ExcerptOf = func(s draft.Source) (lines string) {
			for _, p := range parts {
				lines += p.linesOf(s)
			}
			return lines
		}
	}
	recommend(d)
}

// countedIn returns the nouns that a plan has in the plural, and so can be counted.
func countedIn(blocks []outline.Block) map[string]bool {
	counted := map[string]bool{}
	for i := range blocks {
		for word := range strings.FieldsSeq(blocks[i].Plain) {
			if word = strings.TrimRight(word, ".,;:)"); len(word) > 3 && word[len(word)-1] == 's' {
				counted[word] = true
			}
		}
	}
	return counted
}
