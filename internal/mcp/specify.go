package mcp

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/verify"
)

func specifyTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "specify", Title: "Specify code or a plan, unit by unit", Annotations: revises(),
		Description: "Write a whole specification of a codebase or a plan. Each call returns the next units (routes, commands, jobs, limits, " +
			"options, states, or a plan's sections) that the file does not cover yet, with their code. Hand back EARS statements for them: " +
			"each is validated, its figures, statuses, quotations and routes are checked against the code, and with write those that " +
			"pass are added to the file. Repeat until left is 0. To reword one that was accepted, hand it back with revises. " +
			"The check is of facts, not logic.",
	}
}

type specifyInput struct {
	Path       string           `json:"path" jsonschema:"a folder of code, a source file or a plan; . is the whole project"`
	File       string           `json:"file" jsonschema:"the specification, a Markdown file; it is created by the first statement"`
	System     string           `json:"system,omitempty" jsonschema:"what to call the system in a new file; leave out to take the source's name for it"`
	Statements []statementInput `json:"statements,omitempty" jsonschema:"what you have written for the last units"`
	Dismiss    []dismissalInput `json:"dismiss,omitempty" jsonschema:"units that need no requirement"`
	Write      bool             `json:"write,omitempty" jsonschema:"add what passes to the file; leave out to get the verdicts only"`
	Units      []string         `json:"units,omitempty" jsonschema:"show these units instead of the next ones, covered or not"`
	Read       []string         `json:"read,omitempty" jsonschema:"show more code instead of units: the name of a function, type or constant, or a place such as app.py:10-60"`
}

type statementInput struct {
	Text    string `json:"text" jsonschema:"one EARS sentence with one shall; [CLARIFY: question] may follow"`
	Unit    string `json:"unit,omitempty" jsonschema:"the name of the unit that it is about"`
	Sources string `json:"sources,omitempty" jsonschema:"more lines that show it, as in a.go:3-5, 9; b.go:7. Needed if there is no unit"`
	Area    string `json:"area,omitempty" jsonschema:"the feature that it belongs to, as a user would call it"`
	Revises string `json:"revises,omitempty" jsonschema:"the ID of a requirement in the file whose statement this one replaces"`
	Keep    bool   `json:"keep,omitempty" jsonschema:"add it in spite of warnings that you have read; faults always keep it out"`
}

type dismissalInput struct {
	Unit   string `json:"unit"`
	Reason string `json:"reason" jsonschema:"why nobody outside the code would notice it"`
}

type specifyOutput struct {
	System       string           `json:"system" jsonschema:"the subject to give each statement"`
	Written      bool             `json:"written" jsonschema:"whether this call changed the file"`
	Requirements int              `json:"requirements" jsonschema:"how many the file has"`
	Total        int              `json:"total" jsonschema:"the number of units"`
	Left         int              `json:"left" jsonschema:"the number of units that are neither covered nor dismissed"`
	Verdicts     []verdict        `json:"verdicts" jsonschema:"one for each statement, in order"`
	NotRead      []string         `json:"not_read,omitempty" jsonschema:"input that gave no units because it could not be read"`
	Next         []nextUnit       `json:"next"`
	Read         []verify.Excerpt `json:"read,omitempty"`
}

type verdict struct {
	Accepted bool   `json:"accepted"`
	ID       string `json:"id,omitempty"`
	// Text is repeated only for a statement that has to come back.
	Text     string   `json:"text,omitempty"`
	Faults   []string `json:"faults,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

type nextUnit struct {
	Kind      draft.UnitKind   `json:"kind"`
	Name      string           `json:"name"`
	Also      []string         `json:"also,omitempty" jsonschema:"other paths to the same handler; a statement about one covers all"`
	Drafts    []string         `json:"drafts,omitempty" jsonschema:"what earsmith's rules say of it; hand back those worth keeping, and add what they miss"`
	Constants []string         `json:"constants,omitempty"`
	Excerpts  []verify.Excerpt `json:"excerpts" jsonschema:"its own lines first, then code that it uses; one with no text can be had with read"`

	unit *draft.Unit
}

func (s *server) specify(in specifyInput) (out specifyOutput, err error) {
	if in.Path == "" || in.Path == "-" || in.File == "" {
		return out, errors.New("give the path of the code or plan, and the file to write")
	}
	end, err := s.beginWrite(in.Write, pageInput{})
	if err != nil {
		return out, err
	}
	defer end()
	files := s.files.ForJob()
	work, err := engine.New(files, engine.Options{}).Specify(in.Path, in.File, engine.GenerateOptions{System: in.System, Date: s.now()})
	if err != nil {
		return out, err
	}
	if out.Verdicts, err = in.handBack(work); err != nil {
		return out, err
	}
	if out.Next, out.Read, err = in.show(work); err != nil {
		return out, err
	}
	if out.Written = in.Write && !bytes.Equal(work.Change.Old, work.Change.New); out.Written {
		if err := files.Apply(work.Change); err != nil {
			return out, err
		}
	}
	d := work.Draft()
	out.System, out.Requirements, out.Total, out.Left = d.Subject, work.Requirements(), len(d.Units), len(work.Open())
	if len(in.Statements)+len(in.Read) == 0 {
		out.NotRead = d.Unread()
	}
	return out, nil
}

func (in specifyInput) handBack(work *engine.Specifying) ([]verdict, error) {
	verdicts := []verdict{}
	// Units are looked up first, since covering one changes which of its namesakes is open.
	units := make([]*draft.Unit, len(in.Statements))
	for i, statement := range in.Statements {
		var err error
		if units[i], err = work.Unit(statement.Unit); err != nil && statement.Unit != "" {
			return nil, err
		}
	}
	for i, statement := range in.Statements {
		proposed := engine.Proposal{Unit: units[i], Text: statement.Text, Sources: statement.Sources, Area: statement.Area}
		add := work.Add
		if statement.Revises != "" {
			add = func(p engine.Proposal, strict bool) (string, engine.Ruling, error) {
				return work.Revise(statement.Revises, p, strict)
			}
		}
		id, ruling, err := add(proposed, !statement.Keep)
		if err != nil {
			return nil, err
		}
		v := verdict{Accepted: id != "", ID: id, Faults: ruling.Faults, Warnings: ruling.Warnings}
		if !v.Accepted {
			v.Text = statement.Text
		}
		verdicts = append(verdicts, v)
	}
	for _, dismissal := range in.Dismiss {
		u, err := work.Unit(dismissal.Unit)
		if err == nil {
			err = work.Dismiss(u, dismissal.Reason)
		}
		if err != nil {
			return nil, err
		}
	}
	return verdicts, nil
}

// show returns what was asked for, or else as many open units as fill a page, entry points first.
func (in specifyInput) show(work *engine.Specifying) (next []nextUnit, read []verify.Excerpt, err error) {
	const mostUnits = 12
	next = []nextUnit{}
	for _, what := range in.Read {
		excerpts, err := work.Read(what, max(pageBytes/len(in.Read), 1000))
		if err != nil {
			return nil, nil, err
		}
		read = append(read, excerpts...)
	}
	var units []*draft.Unit
	for _, name := range in.Units {
		u, err := work.Unit(name)
		if err != nil {
			return nil, nil, err
		}
		units = append(units, u)
	}
	if len(in.Units)+len(in.Read) == 0 {
		units = work.Open()
		slices.SortStableFunc(units, func(a, b *draft.Unit) int { return cmp.Compare(rank(a.Kind), rank(b.Kind)) })
	}
	p, shown, isFull := pageInput{}.pager(), map[string]bool{}, false
	for _, u := range units {
		if at := slices.IndexFunc(next, func(view nextUnit) bool { return verify.AreAliases(view.unit, u) }); at >= 0 {
			next[at].Also = append(next[at].Also, u.Name)
			continue
		}
		if isFull {
			continue
		}
		view := viewUnit(u, work, shown)
		if isFull = len(in.Units) == 0 && (!p.keeps(view) || len(next) == mostUnits); !isFull {
			next = append(next, view)
		}
	}
	return next, read, nil
}

func rank(kind draft.UnitKind) int {
	return -slices.Index([]draft.UnitKind{draft.Job, draft.Command, draft.Route}, kind)
}

// viewUnit gives an excerpt or a draft only the first time that an answer has it.
func viewUnit(u *draft.Unit, work *engine.Specifying, shown map[string]bool) nextUnit {
	view := nextUnit{Kind: u.Kind, Name: u.Name, Excerpts: []verify.Excerpt{}, unit: u}
	for _, excerpt := range work.Excerpts(u, pageBytes/2) {
		if shown[excerpt.Source] {
			excerpt.Text = "(above)"
		}
		view.Excerpts, shown[excerpt.Source] = append(view.Excerpts, excerpt), excerpt.Text != ""
	}
	for _, item := range u.Items {
		if text := item.Tagged(); !shown[text] && !work.Has(text) {
			view.Drafts, shown[text] = append(view.Drafts, text), true
		}
	}
	for _, constant := range u.Constants {
		view.Constants = append(view.Constants, constant.Name+" = "+constant.Value)
	}
	return view
}
