package plan

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
)

// A line seldom shows by itself whether it is a task, a name or a behaviour. The plan and the list around it do.

// isTechnical reports whether a plan says much about its code. Most commands in such a plan are to its programmers.
func isTechnical(blocks []outline.Block) bool {
	const enough, listing = 8, 2
	signs := 0
	for _, b := range blocks {
		switch {
		case b.Kind == outline.Code && b.Name != "" && !among(strings.ToLower(b.Name), "mermaid plantuml gherkin cucumber feature text"):
			signs += listing
		case b.Kind != outline.Code && namesCode(b.Text.Plain):
			signs++
		}
	}
	return signs >= enough
}

func isLong(blocks []outline.Block) bool {
	const enough = 500
	words := 0
	for _, b := range blocks {
		if b.Kind != outline.Code {
			words += wordCount(b.Text.Plain)
		}
		for _, cells := range b.Rows {
			words += wordCount(strings.Join(cellTexts(cells.Cells), " "))
		}
	}
	return words >= enough
}

// amid returns the section for the items of a list, given the blocks from its first item on.
func (s section) amid(blocks []outline.Block) section {
	var items, chores, names, commands int
	for _, b := range blocks {
		if b.Depth < blocks[0].Depth {
			break
		} else if b.Kind != outline.Item || b.Depth > blocks[0].Depth {
			continue
		}
		items++
		text := bare(b.Text.Plain)
		word, _ := firstWord(text)
		switch verb := command(text); {
		case among(verb, choreVerbs) && !isNounToo(text) || among(verb, editingVerbs) && (s.technical || strings.HasPrefix(b.Text.Plain, "[")) && !hasCondition(text):
			chores++
		case verb != "" && !isNounToo(text):
			commands++
		case verb == "" && !isClause(text) && !hasFigure(text) && !arrow().MatchString(text) && !hasCondition(text) && !strings.Contains(text, ":") && !among(word, auxiliaries+" on after needs"):
			names++
		}
	}
	if chores >= 2 && (2*chores > items || s.technical && 4*chores >= items) && (s.role == neutral || s.role == required && !s.criteria) {
		s.role = work
	}
	s.amongNames = names >= 2 && names > commands && 5*names >= 2*items
	return s
}

// isNounToo reports whether what seems a command could as well be a name: "Release notes", "Claim intake".
func isNounToo(text string) bool {
	word, rest := firstWord(text)
	next, _ := firstWord(rest)
	entry := english.Lookup(word)
	return entry.Can(english.Noun) && (entry.Verbiness() < 3 || !isBehaviour(word)) && !among(word, plainCommands) && !among(next, determiners) && (next == "" || isLetter(next[0]))
}

// opensWork knows a heading that names a change to the code: "Remove the bidding page", "`auth.py`".
func opensWork(heading string) bool {
	word, rest := firstWord(heading)
	return namesCode(heading) || rest != "" && among(word, editingVerbs+" implement refactor rename migrate integrate install upgrade setup")
}
