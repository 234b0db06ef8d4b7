// Package draft is a generated specification: what a plan or a codebase was found to require, and where it says so.
package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/earsmith/earsmith/internal/cases"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Draft is filled with Add, Recommend and Note, and then put in order with Finish.
type Draft struct {
	// System is the system's name without an article, and Subject the way a statement names it: "the washer".
	System, Subject string
	// Origin says what the draft was made from.
	Origin string
	Date   time.Time
	// Prefix starts every ID. Finish derives one from System if it is empty.
	Prefix          string
	Items           []*Item
	Recommendations []Recommendation
	Notes           []Note
	// Units is the inventory: all that was found to specify.
	Units []*Unit
	// ConstantsIn returns the named values that some lines of the code use. It is nil for a plan.
	ConstantsIn func(Source) []Constant
	// ExcerptOf returns some lines of the code, with credentials masked. It is nil for a plan.
	ExcerptOf func(Source) string

	// items and recommended find a repeat by its words.
	items       map[string]*Item
	recommended map[string]int
}

// Item is one requirement.
type Item struct {
	// ID is empty until Finish, which keeps one that is set.
	ID       string
	Area     string
	Sentence *syntax.Sentence
	// Clarify holds the open questions, without "[CLARIFY: " and "]".
	Clarify []string
	// Verification is derived from the sentence by Finish if it has no Description.
	Verification cases.Verification
	// Sources starts with the lines that say most.
	Sources []Source
	// Model names the language model that wrote the Sentence, if one did.
	Model string
}

// Source is a run of lines in a file. Path is relative to the input folder, with forward slashes.
type Source struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
}

func (s Source) String() string {
	if s.EndLine > s.Line {
		return fmt.Sprintf("%s:%d-%d", s.Path, s.Line, s.EndLine)
	}
	return fmt.Sprintf("%s:%d", s.Path, s.Line)
}

// Recommendation is behaviour that the source lacks and probably needs. Its Text is one or two whole sentences.
type Recommendation struct {
	Text    string   `json:"text"`
	Sources []Source `json:"sources"`
}

// NoteKind says under which heading a note stands.
type NoteKind string

// The kinds of note, in the order in which they are written.
const (
	Assumption   NoteKind = "assumption"
	OpenQuestion NoteKind = "question"
	// NotRead names input that gave no requirements because it could not be read.
	NotRead NoteKind = "not-read"
)

// Note is something that the reader of the draft should know.
type Note struct {
	Kind    NoteKind `json:"kind"`
	Text    string   `json:"text"`
	Sources []Source `json:"sources"`
}

// New returns an empty draft. The system's name may start with "the".
// One in lower case gets that article anyway, and a proper name does not.
func New(system string) *Draft {
	system = strings.Join(strings.Fields(system), " ")
	d := &Draft{System: system, Subject: system, items: map[string]*Item{}, recommended: map[string]int{}}
	if article, name, ok := strings.Cut(system, " "); ok && strings.EqualFold(article, "the") {
		d.System, d.Subject = name, "the "+name
	} else if last := system[strings.LastIndexByte(system, ' ')+1:]; last == strings.ToLower(last) {
		d.Subject = "the " + system
	}
	return d
}

// Text returns the statement, without its questions.
func (i *Item) Text() string { return i.Sentence.Print(syntax.SentenceCase) }

// Tagged returns the statement followed by its [CLARIFY: …] tags.
func (i *Item) Tagged() string {
	text := i.Text()
	for _, question := range i.Clarify {
		text += " " + syntax.Clarify(question)
	}
	return text
}

// Add adds an item, and returns the one that the draft holds: a repeat only gives its sources and questions to the first.
func (d *Draft) Add(item *Item) *Item {
	key := strings.ToLower(item.Text())
	first, repeated := d.items[key]
	if !repeated {
		d.items[key] = item
		d.Items = append(d.Items, item)
		return item
	}
	first.Sources = append(first.Sources, item.Sources...)
	for _, question := range item.Clarify {
		if !slices.Contains(first.Clarify, question) {
			first.Clarify = append(first.Clarify, question)
		}
	}
	return first
}

// Recommend adds a recommended addition, or more sources to one with the same text.
func (d *Draft) Recommend(text string, sources ...Source) {
	at, repeated := d.recommended[text]
	if !repeated {
		at = len(d.Recommendations)
		d.recommended[text] = at
		d.Recommendations = append(d.Recommendations, Recommendation{Text: text})
	}
	d.Recommendations[at].Sources = append(d.Recommendations[at].Sources, sources...)
}

// Note adds a note.
func (d *Draft) Note(kind NoteKind, text string, sources ...Source) {
	d.Notes = append(d.Notes, Note{Kind: kind, Text: text, Sources: sources})
}

// Finish groups the items by area and then by pattern, and gives each an ID and a verification if it has none.
func (d *Draft) Finish() {
	areas := map[string]int{}
	for _, item := range d.Items {
		item.Area = cmp.Or(item.Area, "General")
		if _, seen := areas[item.Area]; !seen {
			areas[item.Area] = len(areas)
		}
		if item.Verification.Description == "" {
			item.Verification = cases.Verify(item.Sentence, item.Verification.Method)
		}
		item.Sources = joinSources(item.Sources)
	}
	patterns := syntax.Patterns()
	slices.SortStableFunc(d.Items, func(a, b *Item) int {
		return cmp.Or(cmp.Compare(areas[a.Area], areas[b.Area]),
			cmp.Compare(slices.Index(patterns, a.Sentence.Shape()), slices.Index(patterns, b.Sentence.Shape())))
	})
	for i := range d.Recommendations {
		d.Recommendations[i].Sources = joinSources(d.Recommendations[i].Sources)
	}
	d.number()
}

// joinSources brings the sources in each file together, and drops one that lies within an earlier one.
func joinSources(sources []Source) (kept []Source) {
	const compared = 16 // only the first few, so that time stays linear
	var paths []string
	byPath := map[string][]Source{}
	seen := make(map[Source]bool, len(sources))
	for _, s := range sources {
		s.EndLine = max(s.EndLine, s.Line)
		earlier := byPath[s.Path]
		if seen[s] || slices.ContainsFunc(earlier[:min(len(earlier), compared)], func(e Source) bool { return e.Line <= s.Line && s.EndLine <= e.EndLine }) {
			continue
		}
		if len(earlier) == 0 {
			paths = append(paths, s.Path)
		}
		seen[s], byPath[s.Path] = true, append(earlier, s)
	}
	for _, path := range paths {
		kept = append(kept, byPath[path]...)
	}
	return kept
}
