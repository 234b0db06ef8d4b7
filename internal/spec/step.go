package spec

import (
	"strings"

	"github.com/earsmith/earsmith/internal/english"
)

// Step is one part of a criterion. Keyword is Given, When, Then, And or But;
// it is empty for words that stand before the first keyword.
type Step struct{ Keyword, Text string }

// Steps splits the criterion's text at its keywords.
// A keyword in lower case counts only at the start of a phrase, so "record when it opened" is one step.
func (c *Criterion) Steps() []Step {
	text := c.Text.Plain
	var buffer [96]english.Token
	tokens := english.AppendTokens(buffer[:0], text)
	var steps []Step
	keyword, start := "", 0
	flush := func(end int) {
		if body := strings.Trim(text[start:end], " ,;:"); body != "" {
			steps = append(steps, Step{keyword, body})
		}
	}
	for i := range tokens {
		if opensStep(tokens, i, keyword) {
			flush(tokens[i].Start)
			keyword, start = strings.ToUpper(tokens[i].Lower[:1])+tokens[i].Lower[1:], tokens[i].End()
		}
	}
	flush(len(text))
	return steps
}

// opensStep reports whether a token is a step's keyword, given the keyword of the step before.
func opensStep(tokens []english.Token, i int, current string) bool {
	token := &tokens[i]
	if token.Kind != english.Word || token.Depth > 0 || i == len(tokens)-1 {
		return false
	}
	capital := token.Text != token.Lower
	opening := i == 0 || tokens[i-1].Lower == "," || tokens[i-1].Lower == ";"
	switch token.Lower {
	case "and", "but":
		return capital && current != ""
	case "given":
		return capital || i == 0
	case "when":
		return capital || opening && current != "Then"
	case "then":
		return capital || current != "" && current != "Then" && (opening || !laterThen(tokens[i+1:]))
	}
	return false
}

// laterThen reports whether the next "then" follows a comma, which makes it the better keyword.
func laterThen(tokens []english.Token) bool {
	for i := 1; i < len(tokens); i++ {
		if tokens[i].Lower == "then" {
			return tokens[i-1].Lower == ","
		}
	}
	return false
}

// JoinSteps writes steps as a criterion's text, from which Steps gets them back.
func JoinSteps(steps []Step) string {
	var parts []string
	current := ""
	for i, step := range steps {
		keyword := step.Keyword
		switch {
		case i == 0:
		case keyword == "And" || keyword == "But":
			keyword = strings.ToUpper(keyword)
		case keyword != "Given" && current != "Then" && current != "":
			keyword = strings.ToLower(keyword)
		}
		current = step.Keyword
		parts = append(parts, strings.TrimSpace(keyword+" "+step.Text))
	}
	return strings.Join(parts, ", ")
}
