package cases

import (
	_ "embed" // for the recipes
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/spec"
)

//go:embed data/recipes.txt
var recipeData string

// recipe says how to test the responses of one shape. data/recipes.txt has the notation.
type recipe struct {
	// actor is the slot that the system has to fit, or "".
	actor   string
	negated bool
	pattern []element
	steps   []spec.Step
}

// element is a slot, or else one of some words.
type element struct {
	slot     string
	words    []string
	optional bool
}

// recipes holds those of each section, in the order in which they are tried.
var recipes = sync.OnceValue(func() map[string][]recipe {
	all, section := map[string][]recipe{}, ""
	var open []recipe // the patterns that share the next steps
	for paragraph := range strings.SplitSeq(recipeData, "\n\n") {
		var steps []spec.Step
		for line := range strings.Lines(paragraph) {
			switch text := strings.TrimSpace(line); {
			case text == "" || text[0] == '#':
			case text[0] == '@':
				section = text[1:]
			case line[0] == ' ':
				keyword, template, _ := strings.Cut(text, " ")
				steps = append(steps, spec.Step{Keyword: keyword, Text: template})
			default:
				open = append(open, parsePattern(text))
			}
		}
		for _, r := range open {
			r.steps = steps
			all[section] = append(all[section], r)
		}
		open = nil
	}
	return all
})

func parsePattern(text string) (r recipe) {
	for field := range strings.FieldsSeq(text) {
		field, optional := strings.CutSuffix(field, "?")
		switch slot := strings.Trim(field, "<>:"); {
		case field == "NOT":
			r.negated = true
		case strings.HasSuffix(field, ">:"):
			r.actor = slot
		case field[0] == '<':
			r.pattern = append(r.pattern, element{slot: slot, optional: optional})
		default:
			r.pattern = append(r.pattern, element{words: strings.Split(field, "|"), optional: optional})
		}
	}
	return r
}

// filling has the words of each slot.
type filling map[string]english.Words

// match returns the slots of a pattern that covers all the words, or nil. Each slot is as short as it can be.
func match(pattern []element, w english.Words) filling {
	if len(pattern) == 0 {
		if len(w) > 0 {
			return nil
		}
		return filling{}
	}
	e := &pattern[0]
	if e.slot == "" && slices.Contains(e.words, w.At(0)) {
		if f := match(pattern[1:], w[1:]); f != nil {
			return f
		}
	}
	for end := 1; e.slot != "" && end <= len(w); end++ {
		if end < len(w) && w.At(end) != "(" && (w[end].Depth > 0 || w[end-1].End() == w[end].Start) { // in brackets, or within "/users/:id"
			continue
		}
		if f := match(pattern[1:], w[end:]); f != nil && fits(e.slot, w[:end]) {
			f[e.slot] = w[:end]
			return f
		}
	}
	if e.optional {
		return match(pattern[1:], w)
	}
	return nil
}

// fill puts a step into words. ok is false if a slot has no such form as the step asks for.
func (f filling) fill(template string) (step english.Words, ok bool) {
	for template != "" {
		open := strings.IndexAny(template, "{[")
		if open < 0 {
			return english.Join(step, english.Say(template)), true
		}
		end := strings.IndexAny(template, "}]")
		step = english.Join(step, english.Say(template[:open]))
		if inner := template[open+1 : end]; template[open] == '[' {
			step = english.Finite(step, strings.Replace(inner, "~", f["verb"].At(0), 1))
		} else if form, slot, isFormed := strings.Cut(inner, " "); !isFormed {
			step = english.Join(step, f[inner])
		} else if formed := f.form(form, f[slot]); formed != nil {
			step = english.Join(step, formed)
		} else {
			return nil, false
		}
		template = template[end+1:]
	}
	return step, true
}
