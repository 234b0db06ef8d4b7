package engine

import (
	"errors"
	"path"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// A walk also finds requirements that nobody keeps up as a specification: samples, old copies, saved chats, the notes around
// a feature, and lists in plain prose. Findings on those would be left as they are, so such a file is named as not checked.

const remedy = "; name it to check it"

// passesOver reports a found file of that kind, and notes it. doc is nil if the file could not be read.
func (e *Engine) passesOver(in input, doc *spec.Document) bool {
	if p, _ := e.within(in.path); !in.optional || p.config.HasInclude() || doc != nil && doc.Layout == spec.Gherkin {
		return false
	}
	key := e.files.Key(in.path)
	below, ok := strings.CutPrefix(key, strings.TrimSuffix(in.root, "/")+"/")
	if !ok || in.root == "" {
		below = e.files.Relative(in.path)
	}
	if inner, ok := belowSideFolder(below); ok {
		folder := e.files.Relative(strings.TrimSuffix(key, "/"+inner))
		e.noteUnchecked(folder, errors.New("this folder is taken for samples or old copies"+remedy))
		return true
	}
	switch {
	case doc == nil && extension(key) == ".md" && isCompanion(key):
		e.noteUnchecked(in.path, errors.New("this could not be read, and is taken for notes"+remedy))
	case doc == nil, doc.Layout == spec.Plain, doc.Layout == spec.Canonical,
		isOpenSpecFile(key), doc.Layout == spec.SpecKit && e.isSlot(in.path):
		return false
	case isCompanion(key) || !e.isSlot(in.path) && layout.IsDerivedName(in.path):
		e.noteUnchecked(in.path, errors.New("this is taken for a copy of requirements, or for notes on them"+remedy))
	case doc.Layout != spec.Kiro && !e.isMeant(in.path) && isTranscript(doc.File.Text):
		e.noteUnchecked(in.path, errors.New("this is taken for a saved chat"+remedy))
	case isAmongOtherText(doc) && !e.isMeant(in.path) && !namesSpec(doc.Title.Plain):
		e.noteUnchecked(in.path, errors.New("this is mostly other text than requirements"+remedy))
	case isMostlyProse(doc):
		e.noteUnchecked(in.path, errors.New(`most of its requirements are prose with no "shall", which "earsmith convert" rewrites`+remedy))
	default:
		return false
	}
	return true
}

// belowSideFolder returns the rest of a path that leads through a folder of samples or old copies.
// Under "specs", a folder such as "history" or "templates" is a feature.
func belowSideFolder(name string) (rest string, ok bool) {
	inSpecs := false
	for folder, rest, more := strings.Cut(name, "/"); more; folder, rest, more = strings.Cut(rest, "/") {
		holdsFeatures := strings.Contains(strings.ToLower(folder), "archive") &&
			strings.Contains(rest, "/") && !strings.HasPrefix(rest, "specs/")
		isFeature := inSpecs && !holdsFeatures && folder != "TEMPLATE" && folder != "_template"
		if !isFeature && layout.IsSideFolder(folder) {
			return rest, true
		}
		inSpecs = inSpecs || isSpecWord(folder) || folder == "changes"
	}
	return "", false
}

// isCompanion reports a file that Kiro, Spec Kit or OpenSpec keeps beside a specification, such as a data model or a proposal.
func isCompanion(key string) bool {
	_, inChange, _ := strings.Cut(key, "openspec/changes/")
	_, inKiro, _ := strings.Cut(key, ".kiro/specs/")
	_, inSpecs, _ := strings.Cut(key, "specs/")
	isBeside := strings.Contains(inChange, "/") && !strings.Contains(inChange, "specs/") ||
		strings.Contains(inKiro, "/") || isInFeature(key) && strings.Contains(inSpecs, "/")
	return isBeside && extension(key) == ".md" && !namesSpec(stem(key)) && path.Base(key) != "bugfix.md"
}

// isTranscript reports a text in which a person and a language model take several turns, each under a line that names the speaker.
func isTranscript(text string) bool {
	const longestLabel, fewestTurns = 48, 3
	asked, answered := 0, 0
	for line := range strings.Lines(text) {
		if len(line) > longestLabel {
			continue
		}
		label, _, _ := strings.Cut(line[strings.IndexByte(line, ']')+1:], "(") // "> [!NOTE] User", "Assistant (Analyst):"
		switch strings.TrimSuffix(strings.Trim(label, "#>*_\": \r\n"), " said") {
		case "User", "Human", "You", "Prompt":
			asked++
		case "Assistant", "AI", "LLM", "Agent", "ChatGPT", "Claude", "Copilot", "Cursor", "Gemini":
			answered++
		}
	}
	return min(asked, answered) >= fewestTurns
}

// longText is the number of bytes from which a document is long.
const longText = 2000

// isAmongOtherText reports free prose of some length, of which under a tenth is statements.
func isAmongOtherText(doc *spec.Document) bool {
	stated := 0
	for _, r := range doc.Requirements {
		stated += r.Span.End - r.Span.Start
	}
	return doc.Layout == spec.Freeform && stated > 0 && len(doc.File.Text) > longText && 10*stated < len(doc.File.Text)
}

// isMostlyProse reports a long list of requirements of which under a third say "shall" or "must", in English.
func isMostlyProse(doc *spec.Document) bool {
	const long = 8
	all, formal := len(doc.Requirements), 0
	for _, r := range doc.Requirements {
		if r.Statement == nil {
			continue
		}
		modal := english.Words(r.Statement.Syntax.First().Modal.Tokens)
		if modal.OpensWith("shall", "must") || !english.IsEnglish(r.Statement.Syntax.Tokens) {
			if formal++; 3*formal >= all {
				return false
			}
		}
	}
	return (all >= long || all > 0 && len(doc.File.Text) > longText) ||
		all == 0 && (len(doc.Groups) > 1 || len(doc.Groups) == 1 && len(doc.File.Text) > longText)
}
