package trace

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/source/ascii"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/trace/cite"
	"github.com/earsmith/earsmith/internal/trace/codebase"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

// Index finds and resolves the citations of a project's specifications. It may be shared between goroutines.
type Index struct {
	Specs []*Spec

	vocabulary cite.Vocabulary
	// held caches holders.
	held     sync.Map
	byStem   map[string][]*Spec
	byName   map[string][]*Spec
	byFolder map[string][]*Spec
	// byChange has the specifications of each OpenSpec change, under its folder.
	byChange map[string][]*Spec
	// numbered is true where specifications are called "007-checkout", as in Spec Kit.
	numbered bool
	shapes   shapes
}

// NewIndex indexes specifications, which are sorted by path.
func NewIndex(specs []*Spec) *Index {
	x := &Index{
		Specs: specs, byStem: map[string][]*Spec{},
		byName: map[string][]*Spec{}, byFolder: map[string][]*Spec{}, byChange: map[string][]*Spec{},
	}
	for _, s := range specs {
		if s.Layout == spec.Canonical && s.stems["FR"] {
			// These kinds exist even when the last of them has been deleted.
			for _, id := range [...]string{"NFR-1", "AC-1.1", "AC-NFR-1.1"} {
				x.vocabulary.Add(id)
				s.stems[cite.Parse(id).Stem] = true
			}
		}
		x.learn(s)
		for stem := range s.stems {
			x.byStem[stem] = append(x.byStem[stem], s)
		}
		for _, name := range namesOf(s) {
			x.byName[name] = append(x.byName[name], s)
			x.shapes.add(name)
			x.numbered = x.numbered || isNumber(name)
		}
		if s.change.Folder != "" {
			x.byChange[s.change.Folder] = append(x.byChange[s.change.Folder], s)
		}
		x.byFolder[path.Dir(s.Path())] = append(x.byFolder[path.Dir(s.Path())], s)
	}
	x.linkLevels()
	return x
}

// holders returns the specifications that have an ID.
func (x *Index) holders(id cite.ID) []*Spec {
	if known, ok := x.held.Load(id); ok {
		return known.([]*Spec)
	}
	holders := slices.DeleteFunc(slices.Clone(x.byStem[stemOf(id)]), func(s *Spec) bool { return s.Find(id) == nil })
	x.held.Store(id, holders)
	return holders
}

func (x *Index) learn(s *Spec) {
	for _, item := range s.Items {
		if item.ID.Name != "" && item.Written.Empty() {
			x.vocabulary.AddName(item.Name)
		} else if item.Citable() {
			x.vocabulary.Add(item.Name)
		}
	}
}

// Kind says what sort of place cites a requirement.
type Kind string

// The kinds. A document, such as a design, is shown but proves nothing.
const (
	InDocument Kind = "document"
	InTask     Kind = "task"
	InCode     Kind = "code"
	InTest     Kind = "test"
	// InFile is a file that a ticked task names. It shows that something was built, and not that it is tested.
	InFile Kind = "file"
)

// Fault says why a citation leads nowhere, or not all the way.
type Fault string

// The faults.
const (
	// Unknown is a reference to nothing.
	Unknown   Fault = "unknown"
	Ambiguous Fault = "ambiguous"
	// Vague is a task's "_Requirements: all_".
	Vague Fault = "vague"
	// Unread is no citation, but text that may be a requirement and is missing from the matrix.
	Unread Fault = "unread"
	// NoResult is a test that cites a requirement and is missing from the results.
	NoResult Fault = "no-result"
	// Unmatched is a failure in the results that may concern a requirement, and counts for none.
	Unmatched Fault = "unmatched"
	// Gone is a file that a ticked task names, or an accepted link, that the project no longer has.
	Gone Fault = "gone"
)

// Reference is a citation with its place and meaning.
type Reference struct {
	cite.Citation
	File *source.File
	Kind Kind
	// Task or Test holds the citation, where Kind says so.
	Task *outline.Task
	Test *outline.Test
	// Specs has the specification meant; or, when that is not known, all that could be.
	Specs []*Spec
	// Targets are the items named. A range whose end is unknown has both targets and a fault.
	Targets []*Item
	Fault   Fault
	// absent is the name that the citation stands under, where no specification has it.
	absent string
	// accepted is set for a link from the lock file, which cites nothing.
	accepted *codebase.Block
	// files are those that its task names.
	files []string
}

// Line returns where the reference stands.
func (r *Reference) Line() int {
	if r.accepted != nil {
		return r.accepted.Line
	}
	return r.File.Line(r.Span().Start)
}

// Written returns the citation as it stands in the file.
func (r *Reference) Written() string {
	if r.accepted != nil {
		return r.Targets[0].Name
	}
	return r.File.Slice(r.Span())
}

// Selected reports whether the reference could be to a selected specification.
func (r *Reference) Selected() bool {
	return slices.ContainsFunc(r.Specs, func(s *Spec) bool { return s.Selected })
}

// References returns the citations of a file, in order. A line that says "earsmith-ignore trace" has none.
func (x *Index) References(f *source.File) []*Reference { return x.ReferencesExcept(f, nil) }

// ReferencesExcept is References without the IDs that end at some offsets.
func (x *Index) ReferencesExcept(f *source.File, ends map[int]bool) []*Reference {
	document := x.isDocument(f)
	if len(x.Specs) == 0 || document && IsReport(f.Text) {
		return nil
	}
	name, text := x.belowSpecs(f.Path), plainSpaces(f.Text)
	tests := sync.OnceValue(func() *outline.Test { return outline.ReadTests(name, text) })
	context := cite.Context{Prose: document}
	if !document {
		context.InTestName = func(offset int) bool { return tests().InName(offset) }
	}
	citations := slices.DeleteFunc(x.vocabulary.Scan(text, context), func(c cite.Citation) bool { return ends[c.First.Number.End] })
	change := x.changeOfTasks(f.Path)
	if len(citations) == 0 && change == nil {
		return nil
	}
	var tasks outline.Tasks
	if document {
		tasks = outline.ReadTasks(name, text)
	}
	place, ignored, testFile := x.placeOf(f, document), ignoredLines(f), outline.IsTestFile(name)
	references := make([]*Reference, 0, len(citations))
	for _, citation := range citations {
		r := &Reference{Citation: citation, File: f, Kind: InCode}
		if len(ignored) > 0 && ignored[r.Line()] || x.isInFolder(text, citation) {
			continue
		}
		if offset := citation.Span().Start; document {
			if r.Kind, r.Task = InDocument, tasks.At(offset); r.Task != nil {
				r.Kind = InTask
			}
		} else if test := tests().At(offset); testFile || test.Parent != nil {
			r.Kind, r.Test = InTest, test
		}
		place.resolve(r)
		references = append(references, r)
	}
	return append(references, changeTasks(f, tasks, references, change)...)
}

// Tests returns the tests of a file, or nil if it has none.
func (x *Index) Tests(f *source.File) *outline.Test {
	if x.isDocument(f) {
		return nil
	}
	if tests := outline.ReadTests(x.belowSpecs(f.Path), plainSpaces(f.Text)); len(tests.Children) > 0 {
		return tests
	}
	return nil
}

// plainSpaces puts two spaces for a no-break space. They take as many bytes, so every offset holds.
func plainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", "  ") }

// isInFolder tells the path "drawings/FR-1" from "checkout/FR-1", which names a specification.
func (x *Index) isInFolder(text string, c cite.Citation) bool {
	before, ok := strings.CutSuffix(text[:c.Span().Start], "/")
	if !ok {
		return false
	}
	start := len(before)
	for start > 0 && (inName(before[start-1]) || before[start-1] == '.') {
		start--
	}
	folder := before[start:]
	return folder != "" && ascii.IsLower(folder[0]) && !strings.ContainsAny(folder, "0123456789") && x.byName[folder] == nil &&
		!ownsFolder(folder)
}

// belowSpecs returns a path less the folders that also hold the specifications:
// a project that is kept in a folder named "test" is not all tests.
func (x *Index) belowSpecs(name string) string {
	shared := name
	for _, s := range [...]*Spec{x.Specs[0], x.Specs[len(x.Specs)-1]} {
		for !strings.HasPrefix(s.Path(), shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return name[strings.LastIndexByte(shared, '/')+1:]
}

// ignoredLines returns the lines that a suppression covers: its own, and the next if it has a line to itself.
func ignoredLines(f *source.File) map[int]bool {
	const marker = "earsmith-ignore trace"
	if !strings.Contains(f.Text, marker) {
		return nil
	}
	ignored, number := map[int]bool{}, 0
	for line := range strings.Lines(f.Text) {
		number++
		before, after, found := strings.Cut(line, marker)
		if found && !strings.HasPrefix(after, "ability") {
			ignored[number], ignored[number+1] = true, strings.Trim(before, " \t/*#<!-;%") == ""
		}
	}
	return ignored
}
