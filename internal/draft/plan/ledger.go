package plan

import (
	"fmt"
	"path"
	"slices"
	"strings"

	code "github.com/earsmith/earsmith/internal/codescan/words"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/outline"
	"github.com/earsmith/earsmith/internal/source"
)

// fate is what becomes of a line.
type fate uint8

const (
	// wanted is a line that may yet be stated.
	wanted fate = iota
	// unworded is one that may hold a requirement, which a person has to write.
	unworded
	ofWork
	ofCode
	ofToday
	ofLater
	explanation
	fates
)

// talk completes "Text on these lines was taken for …".
var talk = [fates]string{
	ofWork: "tasks, or talk of the project", ofCode: "talk of code, tools or styling", ofToday: "a description of how things are or were",
	ofLater: "what is dropped or put off", explanation: "explanation",
}

// ledger accounts for every line.
type ledger struct {
	// places are the lines of each fate; those of unworded are only the open section's.
	places [fates][]draft.Source
	// leftOut are the sections that were passed over whole.
	leftOut []string
	// span and stated are the open section's, and passed counts its other lines, save tasks.
	span   source.Span
	stated []stated
	passed int
	// explains says that it has text that is not plainly about something else.
	explains bool
}

// stated is a requirement that waits for the end of its section.
type stated struct {
	*draft.Item
	needsCompany bool
}

// place returns the lines of a span.
func (r *reader) place(span source.Span) draft.Source {
	first, last := r.file.Position(span.Start).Line, r.file.Position(max(span.Start, span.End-1)).Line
	return draft.Source{Path: path.Base(r.file.Path), Line: first, EndLine: last}
}

// book keeps the place of a line that gave no requirement. Neighbours share a citation.
func (r *reader) book(at draft.Source, why fate) {
	if r.explains = r.explains || why == explanation; why != ofWork && why != ofLater {
		r.passed++
	}
	if places := r.places[why]; len(places) > 0 && at.Line <= places[len(places)-1].EndLine+1 {
		places[len(places)-1].EndLine = max(places[len(places)-1].EndLine, at.EndLine)
		return
	}
	r.places[why] = append(r.places[why], at)
}

func (r *reader) leaveOut(heading *outline.Block) {
	r.leftOut = append(r.leftOut, fmt.Sprintf("%s (line %d)", headingName(wordsOf(heading.Plain)), r.place(heading.Span).Line))
}

func (r *reader) open(blocks []outline.Block) {
	r.span = source.Span{Start: blocks[0].Span.Start, End: max(blocks[0].Span.Start, blocks[len(blocks)-1].Span.End)}
	r.places[unworded], r.stated, r.passed, r.explains = nil, nil, 0, false
}

// settle adds the open section's requirements to the draft. Where its heading does not say that it lists them,
// a few sentences among many others are more likely remarks.
func (r *reader) settle() (items []*draft.Item) {
	const othersForEach = 2
	isSparse, seen := r.passed >= othersForEach*len(r.stated), map[*draft.Item]bool{}
	for _, s := range r.stated {
		if s.needsCompany && isSparse {
			r.places[unworded] = append(r.places[unworded], s.Sources[0])
		} else if item := r.draft.Add(s.Item); !seen[item] {
			seen[item], items = true, append(items, item)
		}
	}
	slices.SortStableFunc(r.places[unworded], func(a, b draft.Source) int { return a.Line - b.Line })
	r.places[unworded] = slices.Compact(r.places[unworded])
	return items
}

// close makes a unit of a section that may hold requirements. If only some of them were stated, the rest is a unit too.
func (r *reader) close(name string, s section) {
	items := r.settle()
	left := r.places[unworded]
	if len(items)+len(left) == 0 && (!r.explains || s.role != required && s.role != neutral || s.level == 0) {
		return
	}
	if s.area != "" && s.area != name && isGeneric(s.heading) {
		name = s.area + ": " + name
	}
	unit := &draft.Unit{Kind: draft.Section, Name: name, Sources: []draft.Source{r.place(r.span)}, Excerpt: masked(r.file.Slice(r.span))}
	unit.Items = items
	r.draft.Units = append(r.draft.Units, unit)
	if len(items) > 0 && len(left) > 0 {
		rest := &draft.Unit{Kind: draft.Section, Name: name + ", in part", Sources: left, Excerpt: unit.Excerpt}
		if !r.file.Composed() {
			rest.Excerpt = r.linesOf(left[0])
		}
		r.draft.Units = append(r.draft.Units, rest)
	}
}

// linesOf returns some lines of the plan, with credentials masked.
func (p *Plan) linesOf(s draft.Source) string {
	last := p.file.Line(len(p.file.Text))
	if path.Base(s.Path) != path.Base(p.file.Path) || s.Line < 1 || s.Line > last {
		return ""
	}
	end := p.file.LineSpan(min(max(s.EndLine, s.Line), last)).End
	return masked(p.file.Slice(source.Span{Start: p.file.LineSpan(s.Line).Start, End: end}))
}

func (r *reader) noteWhatWasPassedOver() {
	if len(r.leftOut) > 0 {
		r.draft.Note(draft.Assumption, "These sections were taken to ask nothing of the product: "+strings.Join(r.leftOut, "; ")+".")
	}
	for why := ofWork; why < fates; why++ {
		if places := r.places[why]; len(places) > 0 {
			r.draft.Note(draft.Assumption, "Text on these lines was taken for "+talk[why]+".", places...)
		}
	}
}

// keep puts an open question or an assumption into the notes, in the plan's own words.
func (r *reader) keep(as role, text string, at draft.Source) {
	kind, w := draft.OpenQuestion, wordsOf(text)
	if as == assumptions {
		kind = draft.Assumption
	}
	if len(w) > 1 && w[0].Placed() {
		text = text[w[0].Start:]
	}
	if len(w) > 1 && !r.withholds(text, at) {
		r.draft.Note(kind, english.Capitalise(text), at)
	}
}

// withholds reports whether a text may hold a secret, and notes that it was left out.
func (r *reader) withholds(text string, at draft.Source) bool {
	found := holdsSecret(text)
	if found {
		r.draft.Note(draft.NotRead, "A line that may hold a secret was left out.", at)
	}
	return found
}

var givesSecret = pattern("(?i)(?:password|passphrase|secret|token|api[ _-]?key)[`*]*\\s*(?:=|:|is)?[\\s*]*[\"'`]?[a-z_!@#$%-]{3,}\\d")

// standards are the names that follow "token" or "password" and have a digit, like a value.
var standards = pattern(`(?i)\b(?:oauth2|argon2(?:id)?|pbkdf2|base64|sha256|sha512|aes256)\b`)

func holdsSecret(text string) bool {
	// Each kind of secret has a sign, or a digit right after a letter or in a long word. Most lines have neither.
	mayHold, length := strings.ContainsAny(text, "=@?") || strings.Contains(text, "PRIVATE KEY"), 0
	for i := 0; i < len(text) && !mayHold; i++ {
		if length++; text[i] == ' ' {
			length = 0
		}
		mayHold = length > 3 && '0' <= text[i] && text[i] <= '9' || length >= 16
	}
	return mayHold && (givesSecret().MatchString(standards().ReplaceAllString(text, "")) || code.LooksSecret(text))
}

// masked returns a text, line for line, without the lines that may hold a secret.
func masked(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if holdsSecret(line) {
			lines[i] = "[a line that may hold a secret]"
		}
	}
	return strings.Join(lines, "\n")
}
