package mcp

import (
	"errors"
	"fmt"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/author"
	"github.com/earsmith/earsmith/internal/engine"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func authorTool() *sdk.Tool {
	return &sdk.Tool{
		Name: "author", Title: "Author a requirement", Annotations: adds(),
		Description: "Write one requirement, with acceptance criteria, by interview. Start with idea; the answer has the next question and the draft so far. " +
			"The server remembers nothing: call again with the same arguments and one more entry in answers, until done. " +
			"If you know the parts already, give shall and its conditions instead of idea, with finish. " +
			"The result gets the next ID and the style of file, and is added to it only with write.",
	}
}

type authorInput struct {
	Idea    string   `json:"idea,omitempty" jsonschema:"what is wanted, in any words"`
	Answers []string `json:"answers,omitempty" jsonschema:"all answers so far, in order: text, or a choice's key; an empty one takes the default, and - declines an optional question"`
	Finish  bool     `json:"finish,omitempty" jsonschema:"take the default for every question that is left, and keep the wording despite warnings"`
	File    string   `json:"file,omitempty" jsonschema:"the Markdown or .ears specification that it is for, which need not exist"`
	Write   bool     `json:"write,omitempty" jsonschema:"add the result to file if the interview is done; each such call adds it again"`

	Where         string        `json:"where,omitempty" jsonschema:"the optional feature that it needs"`
	While         string        `json:"while,omitempty" jsonschema:"the state in which it holds"`
	When          string        `json:"when,omitempty" jsonschema:"the event that triggers it"`
	If            string        `json:"if,omitempty" jsonschema:"the fault that triggers it"`
	System        string        `json:"system,omitempty" jsonschema:"what acts, as in: the washer"`
	Shall         string        `json:"shall,omitempty" jsonschema:"what it does, as in: stop the drum within 2 s"`
	Title         string        `json:"title,omitempty" jsonschema:"a short name for it"`
	Priority      spec.Priority `json:"priority,omitempty" jsonschema:"how much it matters"`
	NonFunctional bool          `json:"non_functional,omitempty" jsonschema:"file it as a non-functional requirement"`
	Requirement   string        `json:"requirement,omitempty" jsonschema:"the number of the Kiro requirement to add it to, as a criterion"`
	Guided        bool          `json:"guided,omitempty" jsonschema:"ask every step, and not only what is missing"`
}

type authorOutput struct {
	Done     bool            `json:"done"`
	Draft    string          `json:"draft" jsonschema:"the statement so far, with a placeholder for each part that is missing"`
	Pattern  syntax.Pattern  `json:"pattern"`
	Warnings []draftWarning  `json:"warnings"`
	Step     *step           `json:"step,omitempty" jsonschema:"the next question, until done"`
	Result   *authoredResult `json:"result,omitempty" jsonschema:"present when done"`
}

type step struct {
	Name     string   `json:"name"`
	Question string   `json:"question"`
	Help     []string `json:"help,omitempty"`
	Lead     string   `json:"lead,omitempty" jsonschema:"the words that the answer completes"`
	Choices  []choice `json:"choices,omitempty" jsonschema:"absent where the answer is free text"`
	Several  bool     `json:"several,omitempty" jsonschema:"the answer may be several keys, between commas"`
	Default  string   `json:"default,omitempty"`
	Optional bool     `json:"optional,omitempty"`
	Criteria []string `json:"criteria,omitempty" jsonschema:"the acceptance criteria so far"`
	Preview  string   `json:"preview,omitempty" jsonschema:"the requirement to confirm"`
}

type choice struct {
	Key    string   `json:"key"`
	Label  string   `json:"label"`
	Detail []string `json:"detail,omitempty"`
}

type draftWarning struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	Help    string `json:"help,omitempty"`
	Blocks  bool   `json:"blocks,omitempty" jsonschema:"the statement is not valid until this is mended"`
}

type authoredResult struct {
	IDs      []string             `json:"ids"`
	Written  bool                 `json:"written"`
	Markdown string               `json:"markdown,omitempty" jsonschema:"the requirements in the canonical layout, if there is no file"`
	Diff     string               `json:"diff,omitempty" jsonschema:"the change to file"`
	Losses   []string             `json:"losses,omitempty" jsonschema:"what the file's layout has no room for"`
	Findings []report.FindingView `json:"findings" jsonschema:"what validate says of the new requirements"`
}

func (s *server) author(in authorInput) (out authorOutput, err error) {
	switch {
	case in.Write && in.File == "":
		return out, errors.New("write needs a file to add the requirement to")
	case in.Idea != "" && in.Shall != "":
		return out, errors.New("give idea or shall, not both")
	}
	end, err := s.beginWrite(in.Write, pageInput{})
	if err != nil {
		return out, err
	}
	defer end()
	authoring := engine.New(s.files, engine.Options{}).Author(in.File)
	setup, err := authoring.Setup()
	if err != nil {
		return out, err
	}
	interview, err := in.replay(setup)
	if err != nil {
		return out, err
	}
	next := interview.Step()
	out = authorOutput{Done: interview.Done(), Draft: next.Sentence, Pattern: next.Pattern, Warnings: []draftWarning{}}
	for _, w := range next.Warnings {
		out.Warnings = append(out.Warnings, draftWarning{w.Rule, w.Message, w.Help, w.Blocks})
	}
	if !out.Done {
		out.Step = viewStep(&next)
		return out, nil
	}
	add := authoring.Plan
	if in.Write {
		add = authoring.Add
	}
	authored, err := add(interview.Requirements())
	if err == nil {
		out.Result = viewAuthored(authored, in.Write)
	}
	return out, err
}

func (in *authorInput) replay(setup author.Setup) (*author.Interview, error) {
	setup.Given = author.Given{
		Where: in.Where, While: in.While, When: in.When, If: in.If,
		System: in.System, Shall: in.Shall, Title: in.Title, Priority: in.Priority, NonFunctional: in.NonFunctional, Guided: in.Guided,
	}
	if in.Requirement != "" {
		var err error
		if setup.Given.Group, err = setup.GroupNumbered(in.Requirement); err != nil {
			return nil, err
		}
	}
	interview := author.New(setup)
	if in.Idea != "" {
		if err := interview.Answer(in.Idea); err != nil {
			return nil, fmt.Errorf("idea: %w", err)
		}
	}
	for i, answer := range in.Answers {
		if err := interview.Answer(answer); err != nil {
			return nil, fmt.Errorf("answer %d (%s): %w", i+1, interview.Step().Name, err)
		}
	}
	if in.Finish {
		return interview, interview.Finish()
	}
	return interview, nil
}

func viewStep(s *author.Step) *step {
	view := &step{
		Name: s.Name, Question: s.Question, Help: s.Help, Lead: s.Lead, Several: s.Several,
		Default: s.Default, Optional: s.Optional, Criteria: s.Criteria, Preview: s.Result,
	}
	for _, c := range s.Choices {
		view.Choices = append(view.Choices, choice(c))
	}
	return view
}

func viewAuthored(authored *engine.Authored, written bool) *authoredResult {
	view := &authoredResult{IDs: authored.IDs, Written: written, Losses: spec.KindsOfLoss(authored.Losses), Findings: []report.FindingView{}}
	if authored.Change.Path == "" {
		view.Markdown = authored.Blocks
	} else {
		view.Diff = authored.Change.Diff()
	}
	for i := range authored.Findings {
		view.Findings = append(view.Findings, report.ViewFinding(authored.File, &authored.Findings[i]))
	}
	return view
}
