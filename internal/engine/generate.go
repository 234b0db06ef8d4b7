package engine

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/earsmith/earsmith/internal/codescan"
	"github.com/earsmith/earsmith/internal/convert"
	"github.com/earsmith/earsmith/internal/draft"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

// GenerateOptions are the choices of one run of Generate. The zero value holds the defaults.
type GenerateOptions struct {
	// System and Prefix replace the name that the source gives, and the start of each ID.
	System, Prefix string
	Date           time.Time
	// Confirm, if set, is asked about a system's name that is only a guess. It returns the name to use, or "" to leave it a guess.
	Confirm func(guess string) string
	// Progress, if set, is told of each file that has been parsed, by one goroutine at a time.
	Progress func(done, total int)
	// Refine, if set, may add to the judge's draft before its items are ordered and numbered.
	Refine func(*Judge)
}

// Generate drafts a specification from a plan, a folder of source code or one source file.
func (e *Engine) Generate(input string, options GenerateOptions) (*draft.Draft, error) {
	if err := draft.CheckPrefix(options.Prefix); err != nil {
		return nil, err
	}
	d, err := e.draftFrom(path.Clean(filepath.ToSlash(input)), options)
	if err != nil {
		return nil, err
	}
	d.Prefix, d.Date = options.Prefix, options.Date
	d.Finish()
	return d, nil
}

func (e *Engine) draftFrom(input string, options GenerateOptions) (*draft.Draft, error) {
	if input == "-" {
		return e.draftFromPlan("", []string{input}, options)
	}
	switch info, err := e.files.Stat(input); {
	case err != nil:
		return nil, source.ErrorIn(input, err)
	case info.IsDir() || codescan.IsSource(input) || codescan.IsOpenAPI(input, e.readAsUTF8):
		return e.draftFromCode(input, info.IsDir(), options)
	case isPlan(input):
		return e.draftFromPlan("", []string{input}, options)
	}
	return nil, source.Errorf(input, 0, "this is no folder, source code or plan (Markdown, text or Word)")
}

// newDraft starts a draft with the name that the user chose, or else the one that was found.
// guessedFrom says where a name that is only a guess came from, and is empty for one that is sure.
func newDraft(found, guessedFrom string, options GenerateOptions) *draft.Draft {
	chosen := strings.TrimSpace(options.System)
	if chosen == "" && guessedFrom != "" && options.Confirm != nil {
		chosen = strings.TrimSpace(options.Confirm(found))
	}
	if chosen != "" {
		return draft.New(chosen)
	}
	d := draft.New(found)
	if guessedFrom != "" {
		d.Note(draft.Assumption, fmt.Sprintf("The system's name, %q, is a guess from %s. Choose another with --system.", d.System, guessedFrom))
	}
	return d
}

func (e *Engine) draftFromCode(input string, isDir bool, options GenerateOptions) (*draft.Draft, error) {
	folder, paths := path.Dir(input), []string{input}
	relative := func(name string) string { return strings.TrimPrefix(name, strings.TrimSuffix(folder, "/")+"/") }
	var unlisted []*source.Error
	if isDir {
		folder = input
		paths, unlisted = e.files.Walk(folder, func(name string, isDir bool) bool { return codescan.Wants(relative(name), isDir) })
	}
	if len(paths) == 0 {
		if len(unlisted) > 0 {
			return nil, unlisted[0]
		} else if plans := e.plansIn(folder); len(plans) > 0 {
			return e.draftFromPlan(path.Base(e.files.Key(folder)), plans, options)
		}
		return nil, source.Errorf(input, 0, "there is no source code here, apart from tests and files that are ignored, vendored or generated")
	}
	beside := func(name string) ([]byte, error) { return e.files.ReadFound(path.Join(folder, name)) }
	name, manifest := codescan.SystemName(path.Base(e.files.Key(folder)), beside)
	guessedFrom := ""
	if manifest == "" {
		guessedFrom = "the name of the folder"
	}
	d := newDraft(name, guessedFrom, options)
	d.Note(draft.Assumption, "These requirements say what the code does. Confirm that each is also what it is meant to do.")
	for _, err := range unlisted {
		d.Note(draft.NotRead, fmt.Sprintf("The folder %s was left out: %v.", relative(err.Path), err.Err))
	}
	read := codescan.Describe(append(e.parseCode(paths, relative, options.Progress), codescan.Manifest(beside)), d)
	if read == "" {
		return nil, source.Errorf(input, 0, "no source file could be read%s", cmp.Or(unreadNotes(d), "; generated and minified files are left out"))
	}
	d.Origin = path.Base(e.files.Key(input)) + " (" + read + ")"
	if options.Refine != nil {
		judge, err := e.Judge(input, d)
		if err != nil {
			return nil, err
		}
		options.Refine(judge)
	}
	return d, nil
}

func (e *Engine) parseCode(paths []string, relative func(string) string, progress func(done, total int)) []codescan.File {
	files := make([]codescan.File, len(paths))
	var reporting sync.Mutex
	done := 0
	parallel(len(paths), func(i int) {
		files[i] = codescan.Parse(relative(paths[i]), func() ([]byte, error) { return e.readAsUTF8(paths[i]) })
		if progress != nil {
			reporting.Lock()
			defer reporting.Unlock()
			done++
			progress(done, len(paths))
		}
	})
	return files
}

func unreadNotes(d *draft.Draft) (text string) {
	for _, line := range d.Unread() {
		text += "\n" + line
	}
	return text
}

// WriteDraft returns a draft in one of convert's formats. Its JSON is the draft's own, with sources and recommendations.
func WriteDraft(d *draft.Draft, format, output string) ([]byte, []spec.Loss, error) {
	if format == "json" {
		data, err := d.JSON()
		return data, nil, err
	}
	target, err := convert.TargetNamed(format)
	if err != nil {
		return nil, nil, err
	}
	return target.Dated(d.Date).At(output).Write(d.Document())
}
