package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/report"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/suggest"
	"github.com/earsmith/earsmith/internal/workspace"
)

// Finding says which requirements to find. What it gives must all hold.
type Finding struct {
	// Words are a topic, or IDs.
	Words []string
	// For has files and folders of code, and Since a git revision, from which on files have changed.
	For   []string
	Since string
	// Search says where the code is.
	Search
	Progress Progress
}

// Found is the outcome of Find.
type Found struct {
	// Matches come best first.
	Matches []report.Match
	lint.Missed
}

// Find returns the requirements at some paths that are on a topic, or govern some code. Paths and the error are as for Load.
func (e *Engine) Find(paths []string, f Finding) (*Found, error) {
	find := e.findGoverning
	if len(f.For) == 0 && f.Since == "" {
		find = e.findAll
	}
	loaded, matches, err := find(paths, f)
	if err != nil {
		return nil, err
	}
	if len(f.Words) > 0 {
		if err := loaded.scoreByWords(matches, f.Words); err != nil {
			return nil, err
		}
	}
	matches = slices.DeleteFunc(matches, func(m report.Match) bool { return m.Score == 0 })
	slices.SortStableFunc(matches, func(a, b report.Match) int { return cmp.Compare(b.Score, a.Score) })
	return &Found{matches, loaded.Missed}, nil
}

func (e *Engine) findAll(paths []string, f Finding) (*Loaded, []report.Match, error) {
	if strings.TrimSpace(strings.Join(f.Words, "")) == "" {
		return nil, nil, errors.New("give some words, an ID, --for or --changed-since")
	}
	loaded, err := e.Load(paths)
	if err != nil {
		return nil, nil, err
	}
	var matches []report.Match
	for _, q := range queriesOf(loaded.Targets) {
		matches = append(matches, report.Match{Query: q, Score: 1})
	}
	return loaded, matches, nil
}

// findGoverning returns a match for every requirement, with a score of 0 for one that governs none of the code.
func (e *Engine) findGoverning(paths []string, f Finding) (*Loaded, []report.Match, error) {
	for _, name := range f.For {
		if _, err := e.files.Stat(name); err != nil {
			return nil, nil, source.ErrorIn(name, err)
		}
	}
	change, err := e.changeSince(f.Since, f.Search)
	if err != nil {
		return nil, nil, err
	}
	defer change.close()
	s, err := e.survey(paths, f.Search, f.Progress)
	if err != nil {
		return nil, nil, err
	}
	s.Errors = append(s.Errors, s.code.unreadable...)
	project := e.verifyProject(s.code, f.In)
	if change != nil {
		project.Before = change.project()
	}
	verdicts := project.Check(s.subjects).Verdicts
	isNamed := func(file *codebase.File) bool {
		return slices.ContainsFunc(f.For, func(name string) bool {
			_, below := workspace.Below(e.files.Key(name), e.files.Key(file.Path))
			return below || e.files.Key(name) == e.files.Key(file.Path)
		})
	}
	matches := make([]report.Match, len(s.subjects))
	for i := range s.subjects {
		subject, m := &s.subjects[i], &matches[i]
		if m.Query, m.Score = subject.Query, 1; len(f.For) > 0 {
			m.Score, m.Reason = subject.Governs(verdicts[subject.Requirement], isNamed)
		}
		if change != nil && m.Score > 0 {
			m.Score, m.Reason = change.touches(subject, verdicts[subject.Requirement])
		}
	}
	return s.Loaded, matches, nil
}

// scoreByWords weighs the matches, one for each requirement, by a topic. It drops those far below the best.
func (l *Loaded) scoreByWords(matches []report.Match, words []string) error {
	ids := strings.FieldsFunc(strings.Join(words, " "), func(r rune) bool { return r == ' ' || r == ',' })
	if len(ids) > 0 && !slices.ContainsFunc(ids, func(word string) bool { return !l.mayBeID(word) }) {
		wanted, err := l.withIDs(ids)
		for i := range matches {
			if err == nil && !wanted(matches[i].Requirement) {
				matches[i].Score = 0
			}
		}
		return err
	}
	scores := suggest.Topic(queriesOf(l.Targets), strings.Join(words, " "))
	best := slices.Max(append(scores, 0))
	for i := range matches {
		if matches[i].Score *= scores[i]; scores[i] < best/2 {
			matches[i].Score = 0
		}
	}
	return nil
}

// mayBeID reports a word in the form of the specifications' own IDs. "SHA-256" and "404" are topics.
func (l *Loaded) mayBeID(word string) bool {
	id, isID := spec.ParseID(strings.ToUpper(word))
	return slices.ContainsFunc(l.Targets, func(target lint.Target) bool {
		return slices.ContainsFunc(target.Doc.Requirements, func(r *spec.Requirement) bool {
			if !isID {
				return r.ID.Plain == word
			}
			own, ok := spec.ParseID(r.ID.Plain)
			return ok && own.Kind() == id.Kind() && (id.Prefix != "" || strings.Contains(word, "."))
		})
	})
}
