// Package fact finds what a statement says that code can bear out: its messages, routes, flags, settings, names and figures.
package fact

import (
	_ "embed" // for the word list
	"net/http"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
)

// Kind says what sort of fact it is. It is the word that messages use.
type Kind string

// The kinds of fact.
const (
	Message Kind = "message"
	Route   Kind = "route"
	Flag    Kind = "flag"
	Setting Kind = "setting"
	Name    Kind = "name"
	File    Kind = "file"
	Figure  Kind = "figure"
	Status  Kind = "status"
)

// Fact is one thing that a statement says.
type Fact struct {
	Kind Kind
	// Text has no quotation marks, and for a route no method.
	Text string
	// Span is within the statement, and Token the index of the token at which the fact stands.
	source.Span
	Token int
	// Method is a route's, if the statement gives one.
	Method string
	// Quantity is set for a figure or status.
	Quantity english.Quantity
	// Loose marks an example, something that is ruled out, another program's flag, or a word that only looks like a name.
	// The code need not have it.
	Loose bool
	// Example marks the first of those.
	Example bool
}

//go:embed data/words.txt
var wordData string

var (
	cues          = english.NewWordList(&wordData, "cues")
	contrasts     = english.NewWordList(&wordData, "contrasts")
	numbered      = english.NewWordList(&wordData, "numbered")
	keywords      = english.NewWordList(&wordData, "keywords")
	commands      = english.NewWordList(&wordData, "commands")
	tools         = english.NewWordList(&wordData, "tools")
	launchers     = english.NewWordList(&wordData, "launchers")
	launches      = english.NewWordList(&wordData, "launches")
	systemFolders = english.NewWordList(&wordData, "system-folders")
	extensions    = english.NewWordList(&wordData, "extensions")
)

// Of returns the facts among a statement's tokens, in order.
func Of(text string, tokens []english.Token) []Fact {
	var facts []Fact
	for i := range tokens {
		switch t := &tokens[i]; t.Kind {
		case english.Quoted:
			facts = appendQuoted(facts, tokens, i)
		case english.Word:
			if f, ok := bare(text, tokens, i); ok {
				facts = append(facts, f)
			}
		}
	}
	for _, q := range english.Quantities(tokens) {
		within := func(f Fact) bool { return f.Contains(tokens[q.Figure].Start) }
		if f, ok := figure(text, tokens, q); ok && !slices.ContainsFunc(facts, within) {
			facts = append(facts, f)
		}
	}
	slices.SortStableFunc(facts, func(a, b Fact) int { return a.Start - b.Start })
	for i := range facts {
		if f := &facts[i]; f.Kind == Route && commands.Has(english.LowerAt(tokens, f.Token+1)) {
			f.Kind = Name
		} else if f.Kind == Flag && tools.Has(strings.TrimSuffix(strings.Trim(english.LowerAt(tokens, f.Token-1), "`"), "'s")) {
			f.Loose = true
		}
	}
	markLoose(facts, tokens)
	return facts
}

// IsTool reports the name of a program that projects use, and whose flags are its own.
func IsTool(word string) bool { return tools.Has(word) }

func figure(text string, tokens []english.Token, q english.Quantity) (Fact, bool) {
	t := &tokens[q.Figure]
	f := Fact{Kind: Figure, Span: source.Span{Start: t.Start, End: tokens[q.End-1].End()}, Token: q.Figure, Quantity: q}
	if isStatus(tokens, q.Figure) {
		f.Kind, f.End = Status, t.End()
	}
	f.Text = text[f.Start:f.End]
	if f.Kind == Status {
		return f, true
	}
	// "RFC 3339", "Python 3.11" and "step 2" name things, and measure nothing.
	before, isBare := tokens[max(q.Figure-1, 0)], q.Dimension == "" || q.Dimension == english.Count
	isName := q.Figure > 1 && before.Kind == english.Word && before.Text != before.Lower && !keywords.Has(before.Lower)
	if isBare && (isName || numbered.Has(before.Lower)) {
		return f, false
	}
	return f, ascii.IsDigit(t.Text[0]) || q.Dimension != english.Count && q.Dimension != "" || q.Comparator != "" && q.Value > 1
}

func isStatus(tokens []english.Token, i int) bool {
	code := statusCode(tokens[i].Text)
	if code == 0 {
		return false
	}
	phrase, _, _ := strings.Cut(strings.ToLower(http.StatusText(code)), " ")
	for j := max(i-3, 0); j < min(i+3, len(tokens)); j++ {
		switch word := tokens[j].Lower; {
		case word == "status", word == "http", j > i && word == phrase, j == i+1 && (word == "response" || word == "error"):
			return true
		case j < i && code > 200 && code != 300 && code != 500 && (strings.HasPrefix(word, "return") || strings.HasPrefix(word, "respond")):
			return true
		}
	}
	return false
}

// statusCode returns the HTTP status that a text is, or 0.
func statusCode(text string) int {
	if len(text) != 3 || strings.Trim(text, "0123456789") != "" {
		return 0
	}
	if code := int(text[0]-'0')*100 + int(text[1]-'0')*10 + int(text[2]-'0'); code >= 200 && http.StatusText(code) != "" {
		return code
	}
	return 0
}

// markLoose applies each cue to the facts after it, within its brackets and its clause.
func markLoose(facts []Fact, tokens []english.Token) {
	for cue := range cues.All(tokens) {
		depth, end := tokens[cue.Start].Depth, cue.End
		for end < len(tokens) && tokens[end].Depth >= depth && !endsReach(tokens, end, cue.Label) {
			end++
		}
		start := cue.End
		if word := english.LowerAt(tokens, cue.Start-1); cue.Label == "absent" && (word == "be" || word == "shall" || word == "must") {
			// "`x` shall be removed"
			for start = cue.Start; start > 0 && tokens[start-1].Lower != "," && tokens[start-1].Lower != ";"; {
				start--
			}
		}
		for i := range facts {
			f := &facts[i]
			isBound := f.Kind == Figure && cue.Label == "absent" && !contrasts.Opens(tokens[cue.Start:])
			if start <= f.Token && f.Token < end && !isBound {
				f.Loose, f.Example = true, f.Example || cue.Label == "example"
			}
		}
	}
}

func endsReach(tokens []english.Token, i int, cue string) bool {
	switch tokens[i].Lower {
	case ";", ".", "then", "shall", "must":
		return true
	case ",":
		next := english.LowerAt(tokens, i+1)
		return cue == "absent" && (next == "the" || next == "and" && english.LowerAt(tokens, i+2) == "the")
	}
	return false
}

// String returns the fact as a message quotes it.
func (f Fact) String() string {
	switch f.Kind {
	case Figure, Status:
		return f.Text
	case Message:
		return `"` + f.Text + `"`
	}
	return "`" + strings.TrimSpace(f.Method+" "+f.Text) + "`"
}
