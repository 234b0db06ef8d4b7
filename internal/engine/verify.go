package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/baseline"
	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/english"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/verify"
)

// Verification says what code to check against, and which requirements.
type Verification struct {
	Search
	// Baseline and Record are as in Validation.
	Baseline string
	Record   bool
	// Since names a git revision. Only what has changed since then is checked.
	Since string
	// IDs, if there are any, are those of the requirements to check.
	IDs      []string
	Progress Progress
}

var errNoCode = errors.New("there is no code here to check against; name its folder with --in")

// Verify checks the facts in the specifications at some paths against code. Paths and the error are as for Load.
func (e *Engine) Verify(paths []string, v Verification) (*Validated, error) {
	validation := Validation{Baseline: v.Baseline, Record: v.Record}
	accepted, err := e.readBaseline(validation)
	if err != nil {
		return nil, err
	}
	change, err := e.changeSince(v.Since, v.Search)
	if err != nil {
		return nil, err
	}
	defer change.close()
	s, err := e.survey(paths, v.Search, v.Progress)
	if err != nil {
		return nil, err
	}
	project := e.verifyProject(s.code, v.In)
	if change != nil {
		project.Before = change.project()
	}
	outcome := project.Check(s.subjects)
	if len(s.code.Files)+len(s.code.unreadable)+outcome.Citing == 0 && len(s.Targets) > 0 {
		return nil, source.ErrorIn(firstRoot(v.In), errNoCode)
	}
	if err := narrow(outcome, s, v.IDs, change); err != nil {
		return nil, err
	}
	targets := slices.Concat(s.Targets, outcome.Targets(s.Targets))
	out := &Validated{Recorded: baseline.Baseline{}}
	files, matcher := make([]checked, len(targets)), e.baselineMatcher(targets, validation)
	for i, result := range lint.CheckSet(outcome.Rules(e.rules), targets) {
		result.Requirements = outcome.Checked(targets[i].Doc)
		files[i].result = result
		if v.IDs != nil || change != nil { // an ignore may be for a requirement that was left out
			result.Findings = slices.DeleteFunc(result.Findings, func(f diag.Finding) bool { return f.Rule == lint.UnusedIgnore.Name })
		}
		if matcher != nil {
			for _, entry := range applyBaseline(matcher, result, v.Record, accepted) {
				out.Recorded[entry]++
			}
		}
	}
	out.collect(files)
	out.Missed, out.Scope = s.Missed, scopeOf(outcome, s.code)
	out.Errors = append(out.Errors, s.code.unreadable...)
	return out, nil
}

// narrow keeps the verdicts that were asked for. All were worked out, since each requirement helps to place the others.
func narrow(outcome *verify.Outcome, s *survey, ids []string, change *change) error {
	wanted, err := s.withIDs(ids)
	if err != nil {
		return err
	}
	for i := range s.subjects {
		subject := &s.subjects[i]
		touched := 1.0
		if change != nil {
			touched, _ = change.touches(subject, outcome.Verdicts[subject.Requirement])
		}
		if !wanted(subject.Requirement) || touched == 0 {
			delete(outcome.Verdicts, subject.Requirement)
		}
	}
	outcome.Uncovered = slices.DeleteFunc(outcome.Uncovered, func(u *draft.Unit) bool {
		return len(ids) > 0 || change != nil && !change.has(outcome.FileOf(u))
	})
	return nil
}

// scopeOf says how far a pass goes.
func scopeOf(outcome *verify.Outcome, code *indexed) string {
	confirmed, unplaced := 0, 0
	for _, verdict := range outcome.Verdicts {
		confirmed, unplaced = confirmed+verdict.Confirmed, unplaced+verdict.Unplaced
	}
	note := fmt.Sprintf("This checks facts, not logic: %s found in %s",
		english.Counted(confirmed, "fact"), english.Counted(len(code.Files), "file"))
	if unplaced > 0 {
		note += fmt.Sprintf(", and %d not judged, being unbuilt or hard to place", unplaced)
	}
	return note + "."
}

// verifyProject gives verify the code, with the first of some folders as the one that cited paths start from.
func (e *Engine) verifyProject(code *indexed, roots []string) *verify.Project {
	root := e.traceName(firstRoot(roots))
	folder := root
	if info, err := e.files.Stat(root); err == nil && !info.IsDir() {
		folder = path.Dir(root)
	}
	opened := map[string]*codebase.File{}
	return &verify.Project{
		Index: code.Index, Paths: code.paths,
		Inventory: sync.OnceValue(func() *draft.Draft {
			d, _ := e.Generate(root, GenerateOptions{}) // where nothing can be drafted, the cited lines speak for themselves
			return d
		}),
		CitedAs: func(name string) string { return relativeTo(folder, name) },
		Open: func(cited string) (*codebase.File, error) {
			if !filepath.IsLocal(filepath.FromSlash(cited)) {
				return nil, fmt.Errorf("it is outside %s", folder)
			}
			name := path.Join(folder, cited)
			if f := cmp.Or(code.File(name), opened[name]); f != nil {
				return f, nil
			}
			f, err := e.citedText(name)
			if err != nil {
				return nil, err
			}
			opened[name] = codebase.Read(f, cited)
			return opened[name], nil
		},
	}
}

// citedText reads a cited file that is not in the index, such as a plan.
func (e *Engine) citedText(name string) (*source.File, error) {
	if info, err := e.files.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	if strings.EqualFold(path.Ext(name), ".docx") {
		target, err := e.load(input{path: name})
		if err != nil {
			return nil, err
		}
		return target.Doc.File, nil
	}
	return e.readText(input{path: name})
}

func firstRoot(roots []string) string { return cmp.Or(cmp.Or(roots...), ".") }
