package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// view is the data that the script reads; assets/data.js describes the same types. It is no public format.
type view struct {
	Title        string                    `json:"title"`
	Date         string                    `json:"date"`
	Version      string                    `json:"version"`
	Status       diag.Status               `json:"status"`
	Suppressed   int                       `json:"suppressed"`
	Baselined    int                       `json:"baselined"`
	Unreadable   []string                  `json:"unreadable,omitempty"`
	Unchecked    []string                  `json:"unchecked,omitempty"`
	Files        []file                    `json:"files,omitempty"`
	Requirements []requirement             `json:"requirements,omitempty"`
	Dependencies []link                    `json:"dependencies,omitempty"`
	Derivations  []link                    `json:"derivations,omitempty"`
	Machines     []machine                 `json:"machines,omitempty"`
	Rationales   map[string]string         `json:"rationales"`
	Trace        *report.TraceSummary      `json:"trace,omitempty"`
	Problems     []report.TraceProblemView `json:"problems,omitempty"`
}

type file struct {
	Path   string      `json:"path"`
	Title  string      `json:"title,omitempty"`
	Layout spec.Layout `json:"layout"`
	Status diag.Status `json:"status"`
	// Findings are those that belong to no requirement.
	Findings []finding `json:"findings,omitempty"`
}

type requirement struct {
	File      int    `json:"file"`
	ID        string `json:"id,omitempty"`
	Place     string `json:"place"`
	Title     []run  `json:"title,omitempty"`
	Statement []run  `json:"statement,omitempty"`
	// Pattern is "none" for what is not EARS.
	Pattern  string     `json:"pattern"`
	Priority string     `json:"priority,omitempty"`
	Change   string     `json:"change,omitempty"`
	Feature  string     `json:"feature,omitempty"`
	Story    string     `json:"story,omitempty"`
	Criteria []labelled `json:"criteria,omitempty"`
	Fields   []labelled `json:"fields,omitempty"`
	Cases    []testCase `json:"cases,omitempty"`
	Findings []finding  `json:"findings,omitempty"`
	Trace    *traced    `json:"trace,omitempty"`
}

// labelled is a criterion under its ID and title, or a field under its name.
type labelled struct {
	Label string `json:"label,omitempty"`
	Text  []run  `json:"text,omitempty"`
}

type finding struct {
	Rule     string `json:"rule"`
	Severity string `json:"severity"`
	Place    string `json:"place"`
	Message  string `json:"message"`
	Help     string `json:"help,omitempty"`
	// Drift marks a finding of verify: the code says something else.
	Drift bool `json:"drift,omitempty"`
	// Details are what was expected, where there is no help, and the other places concerned.
	Details []string `json:"details,omitempty"`
}

func viewContent(c Content, opts report.Options) view {
	dir, designers := newDirectory(c.Documents), designers(c.Documents)
	v := view{
		Title: "Requirements report", Date: opts.Date.Format("2 January 2006"), Version: opts.Version,
		Status: c.Run.Status(), Rationales: rationales(c.Run),
		Dependencies: dir.dependencies(), Derivations: dir.derivations(), Machines: machines(c.Documents),
	}
	if len(c.Documents) == 1 {
		v.Title = cmp.Or(c.Documents[0].Doc.Title.Plain, v.Title)
	}
	for _, err := range c.Run.Errors {
		v.Unreadable = append(v.Unreadable, err.Error())
	}
	for _, err := range c.Run.Unchecked {
		v.Unchecked = append(v.Unchecked, err.Error())
	}
	rows := v.addTrace(c.Matrix)
	for i, d := range c.Documents {
		result := c.Run.Results[i]
		v.Suppressed, v.Baselined = v.Suppressed+result.Suppressed, v.Baselined+result.Baselined
		owned, rest := share(d.Doc, result.Findings)
		v.Files = append(v.Files, file{d.Doc.File.Path, d.Doc.Title.Plain, result.Layout, result.Status(), viewFindings(d.Doc.File, rest)})
		for n, r := range d.Doc.Requirements {
			shown := viewRequirement(d, r, owned[n])
			shown.File, shown.Trace, shown.Cases = i, rows[keyOf(d.TracedAs, r)], viewCases(designers[i], r)
			v.Requirements = append(v.Requirements, shown)
		}
	}
	return v
}

// rationales says why each rule that ran matters.
func rationales(run *lint.Run) map[string]string {
	why := map[string]string{}
	for _, result := range run.Results {
		for _, check := range result.Checks {
			why[check.Rule.Name] = check.Rule.Rationale
		}
	}
	return why
}

// share gives each finding to the requirement that it stands in, or else to the one that it names.
func share(doc *spec.Document, findings []diag.Finding) (owned [][]*diag.Finding, rest []*diag.Finding) {
	owned = make([][]*diag.Finding, len(doc.Requirements))
	inOrder, named := make([]int, len(doc.Requirements)), map[string]int{}
	for i, r := range slices.Backward(doc.Requirements) {
		inOrder[i], named[r.ID.Plain] = i, i
	}
	delete(named, "")
	slices.SortStableFunc(inOrder, func(a, b int) int { return doc.Requirements[a].Span.Start - doc.Requirements[b].Span.Start })
	for i := range findings {
		f := &findings[i]
		after, _ := slices.BinarySearchFunc(inOrder, f.Span.Start+1, func(n, offset int) int {
			return doc.Requirements[n].Span.Start - offset
		})
		owner, found := named[f.Requirement]
		// A finding about the whole file stands at its start, where a requirement may start too.
		ofFile := f.Span == (source.Span{}) && !found
		if !ofFile && after > 0 && doc.Requirements[inOrder[after-1]].Span.Contains(f.Span.Start) {
			owner, found = inOrder[after-1], true
		}
		if found {
			owned[owner] = append(owned[owner], f)
		} else {
			rest = append(rest, f)
		}
	}
	return owned, rest
}

func viewRequirement(d Document, r *spec.Requirement, findings []*diag.Finding) requirement {
	shown := requirement{
		ID: r.ID.Plain, Place: place(d.Doc.File, r.Heading.Start), Title: paint(r.Title, nil, findings), Pattern: "none",
		Priority: r.Priority.Plain, Change: r.Delta, Feature: r.Feature(), Findings: viewFindings(d.Doc.File, findings),
	}
	if priority, ok := spec.ParsePriority(r.Priority.Plain); ok {
		shown.Priority = string(priority)
	}
	if r.Group != nil {
		shown.Story = r.Group.Story.Plain
	}
	if s := r.Statement; s != nil {
		shown.Statement = paint(s.Text, clauses(s.Syntax), findings)
		shown.Pattern = cmp.Or(string(d.Settings.ProfileFor(d.Doc).Pattern(s.Syntax.First())), shown.Pattern)
	}
	for i := range r.Criteria {
		c := &r.Criteria[i]
		shown.Criteria = append(shown.Criteria, labelled{
			strings.TrimSpace(c.ID.Plain + " " + c.Title.Plain), paint(c.Text, keywords(c), findings),
		})
	}
	field := func(name string, text source.Text) {
		if !text.Empty() {
			shown.Fields = append(shown.Fields, labelled{name, paint(text, nil, findings)})
		}
	}
	if r.Verification != nil {
		field("Verification", r.Verification.Text)
	}
	for _, attribute := range r.Attributes {
		field(attribute.Name, attribute.Value)
	}
	for _, note := range r.Notes {
		field("Note", note)
	}
	return shown
}

func viewFindings(f *source.File, findings []*diag.Finding) []finding {
	var views []finding
	for _, found := range findings {
		shown := finding{
			Rule: found.Rule, Severity: found.Severity.String(),
			Place: place(f, found.Span.Start), Message: found.Message, Help: found.Help,
		}
		shown.Drift = found.Category == diag.Code
		if found.Expected != "" && found.Help == "" {
			shown.Details = append(shown.Details, "expected: "+found.Expected)
		}
		for _, related := range found.Related {
			other := cmp.Or(related.File, f)
			where := place(other, related.Span.Start)
			if other != f {
				where = other.Path + ", " + where
			}
			shown.Details = append(shown.Details, where+": "+related.Message)
		}
		views = append(views, shown)
	}
	return views
}

// place returns a line, or the cell or paragraph of an office file.
func place(f *source.File, offset int) string {
	if f.Composed() {
		if name := f.Position(offset).Place; name != "" {
			return name
		}
	}
	return "line " + strconv.Itoa(f.Line(offset))
}
