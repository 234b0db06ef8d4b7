package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/escape"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/profile"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

// Listed is a document with the profile that says which of its statements are valid.
type Listed struct {
	Doc     *spec.Document
	Profile profile.Profile
}

// ListingView is the JSON form of a listing. No list in it is ever null.
type ListingView struct {
	SchemaVersion int              `json:"schema_version"`
	Files         []ListedFileView `json:"files"`
}

// ListedFileView holds the statements of one file.
type ListedFileView struct {
	Path       string          `json:"path"`
	Layout     string          `json:"layout"`
	Statements []StatementView `json:"statements"`
	SetAside   []PassageView   `json:"set_aside"`
}

// PassageView is a passage with "shall" or "must" that is no statement.
type PassageView struct {
	Line   int    `json:"line"`
	Place  string `json:"place,omitempty"`
	Text   string `json:"text"`
	Reason string `json:"reason"`
}

// StatementView is a statement as it was understood. The parts are those of its first sentence.
type StatementView struct {
	ID      string   `json:"id"`
	Title   string   `json:"title,omitempty"`
	Parents []string `json:"parents,omitempty"`
	Line    int      `json:"line"`
	Place   string   `json:"place,omitempty"`
	Text    string   `json:"text"`
	// Pattern is null where the statement is not valid EARS, and Problem then says why.
	Pattern   *syntax.Pattern `json:"pattern"`
	Problem   string          `json:"problem,omitempty"`
	Clauses   []ClauseView    `json:"clauses"`
	System    string          `json:"system"`
	Negated   bool            `json:"negated"`
	Responses []string        `json:"responses"`
}

// ClauseView is one condition, without its keyword.
type ClauseView struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// ListingFormats lists the formats of Listing, the default first.
func ListingFormats() []string { return []string{"text", "json"} }

// Listing writes how each statement was understood.
func Listing(w io.Writer, format string, files []Listed, missed lint.Missed, opts Options) error {
	out := newBuffer(w)
	switch format {
	case "text":
		for i, file := range files {
			if i > 0 {
				out.WriteByte('\n')
			}
			writeListed(out, file, opts)
		}
		for _, note := range missedNotes(missed) {
			fmt.Fprintf(out, "\n%s\n", note)
		}
	case "json":
		view := struct {
			ListingView
			MissedView
		}{ViewListing(files), ViewMissed(missed)}
		if err := escape.JSON(out, view); err != nil {
			return err
		}
	default:
		return unknownFormat(format, ListingFormats())
	}
	return out.Flush()
}

// ViewListing returns the JSON form of a listing.
func ViewListing(files []Listed) ListingView {
	view := ListingView{SchemaVersion: SchemaVersion, Files: make([]ListedFileView, len(files))}
	for i, file := range files {
		view.Files[i] = viewListed(file)
	}
	return view
}

func viewListed(file Listed) ListedFileView {
	doc := file.Doc
	view := ListedFileView{Path: doc.File.Path, Layout: string(doc.Layout), Statements: make([]StatementView, 0, len(doc.Requirements))}
	for _, r := range doc.Requirements {
		if r.Statement == nil {
			continue
		}
		s := ViewStatement(r.Statement.Syntax, file.Profile)
		at := doc.File.Position(r.Statement.Text.Whole().Start)
		s.ID, s.Title, s.Line, s.Place = r.ID.Plain, r.Title.Plain, at.Line, at.Place
		s.Parents = r.ParentIDs()
		view.Statements = append(view.Statements, s)
	}
	view.SetAside = make([]PassageView, len(doc.SetAside))
	for i, passage := range doc.SetAside {
		at := doc.File.Position(passage.Text.Whole().Start)
		view.SetAside[i] = PassageView{Line: at.Line, Place: at.Place, Text: passage.Text.Plain, Reason: passage.Reason}
	}
	return view
}

// ViewStatement returns the JSON form of a statement, without its ID and position.
func ViewStatement(statement *syntax.Statement, p profile.Profile) StatementView {
	s := statement.First()
	view := StatementView{
		Text: statement.Text, System: s.System.Text, Negated: s.Negated(),
		Clauses: make([]ClauseView, len(s.Clauses)), Responses: make([]string, len(s.Responses)),
	}
	for i, clause := range s.Clauses {
		view.Clauses[i] = ClauseView{Kind: clause.Kind.String(), Text: clause.Body.Text}
	}
	for i, response := range s.Responses {
		view.Responses[i] = response.Text
	}
	if pattern := p.Pattern(s); pattern != "" {
		view.Pattern = &pattern
		return view
	}
	for _, problem := range s.Problems {
		if p.Rejects(s, problem.Kind) {
			view.Problem = problem.Message
			break
		}
	}
	return view
}

func writeListed(out *bufio.Writer, file Listed, opts Options) {
	view := viewListed(file)
	fmt.Fprintf(out, "%s %s in the %s layout\n", opts.paint(bold, escape.Terminal(view.Path)+":"),
		english.Counted(len(view.Statements), "statement"), view.Layout)
	for i := range view.Statements {
		writeStatement(out, &view.Statements[i], opts)
	}
	for _, passage := range view.SetAside {
		name := escape.Terminal(cmp.Or(passage.Place, "line "+strconv.Itoa(passage.Line)))
		fmt.Fprintf(out, "\n%s %s\n  %s\n", opts.paint(bold, name+":"), opts.paint(faint, "set aside, as "+escape.Terminal(passage.Reason)),
			escape.Terminal(passage.Text))
	}
}

func writeStatement(out *bufio.Writer, s *StatementView, opts Options) {
	part := func(label, text string) {
		fmt.Fprintf(out, "  %s %s\n", opts.paint(faint, fmt.Sprintf("%-9s", label)), escape.Terminal(text))
	}
	name := cmp.Or(s.Place, "line "+strconv.Itoa(s.Line))
	if id := cmp.Or(s.ID, s.Title); id != "" && id != name {
		name = id + ", " + name
	}
	name = opts.paint(bold, escape.Terminal(name)+":")
	if len(s.Parents) > 0 {
		defer part("parents", strings.Join(s.Parents, ", "))
	}
	if s.Pattern == nil {
		fmt.Fprintf(out, "\n%s %s\n", name, opts.paint(red, "not EARS"))
		part("text", s.Text)
		part("problem", s.Problem)
		return
	}
	fmt.Fprintf(out, "\n%s %s\n", name, opts.paint(green, string(*s.Pattern)))
	for _, clause := range s.Clauses {
		part(strings.ToUpper(clause.Kind), clause.Text)
	}
	part("system", s.System)
	label := "SHALL"
	if s.Negated {
		label = "SHALL NOT"
	}
	for _, response := range s.Responses {
		part(label, response)
		label = ""
	}
}
