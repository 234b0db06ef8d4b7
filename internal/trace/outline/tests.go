package outline

import (
	"iter"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/earsmith/earsmith/internal/source"
)

// Test is a test, or a group of them: a class, a describe block, a Gherkin feature, or the file.
type Test struct {
	Name string
	// Alias is a display name, which some runners report in place of Name.
	Alias string
	// Span includes the comments, tags and annotations right above the declaration.
	Span, NameSpan source.Span
	Group          bool
	Parent         *Test
	Children       []*Test

	indent int
}

// At returns the innermost test or group that holds an offset.
func (t *Test) At(offset int) *Test {
	i := sort.Search(len(t.Children), func(i int) bool { return t.Children[i].Span.Start > offset })
	if i > 0 && offset < t.Children[i-1].Span.End {
		return t.Children[i-1].At(offset)
	}
	return t
}

// InName reports whether an offset is in the name of a test or group.
func (t *Test) InName(offset int) bool {
	name := t.At(offset).NameSpan
	return name.Start <= offset && offset < name.End
}

// Path returns the test and the groups around it, outermost first, without the file.
func (t *Test) Path() []*Test {
	var tests []*Test
	for ; t.Parent != nil; t = t.Parent {
		tests = append(tests, t)
	}
	slices.Reverse(tests)
	return tests
}

// Runnable returns the test itself, or the tests of a group.
func (t *Test) Runnable() []*Test {
	if !t.Group {
		return []*Test{t}
	}
	var tests []*Test
	for _, child := range t.Children {
		tests = append(tests, child.Runnable()...)
	}
	return tests
}

// line is a line without the white space at its ends.
type line struct {
	text string
	// start is the offset of text.
	start, indent int
}

func (l line) end() int { return l.start + len(l.text) }

func lines(text string) iter.Seq[line] {
	return func(yield func(line) bool) {
		offset := 0
		for whole := range strings.Lines(text) {
			l := line{start: offset}
			for _, c := range []byte(whole) {
				if c == '\t' {
					l.indent += 3
				} else if c != ' ' {
					break
				}
				l.indent++
				l.start++
			}
			l.text = strings.TrimRight(whole[l.start-offset:], " \t\n")
			if offset += len(whole); !yield(l) {
				return
			}
		}
	}
}

// maxDepth keeps the work for a citation bounded, however a file is indented.
const maxDepth = 32

type reader struct {
	text, extension string
	testFile        bool
	open            *Test
	depth           int
	// lead is where the comments and annotations above this line start, or -1.
	lead int
	// unclosed counts the brackets that an annotation on several lines has left open.
	unclosed int
	// annotated is true after @Test or the like, and alias is the display name that came with it.
	annotated bool
	alias     string
	// quote closes the string or comment that runs on from an earlier line.
	quote string
	// inCases is true in the part of a Robot Framework file that has its tests.
	inCases bool
}

// ReadTests returns the file as a group of tests.
func ReadTests(name, text string) *Test {
	file := &Test{Group: true, Span: source.Span{End: len(text)}, indent: -1}
	if name, isScript := strings.CutSuffix(path.Base(name), ".txtar"); isScript {
		// A testscript is one test, named for its file. The tests among its fixtures are data.
		file.Children = []*Test{{Name: name, Span: file.Span, Parent: file}}
		return file
	}
	r := reader{text: text, extension: path.Ext(name), testFile: IsTestFile(name), open: file, lead: -1}
	for l := range lines(text) {
		switch r.extension {
		case ".feature":
			r.readGherkin(l)
		case ".robot":
			r.readRobot(l)
		default:
			r.read(l)
		}
	}
	return file
}

func (r *reader) read(l line) {
	quoted := r.quote != ""
	if quoted || mayOpenQuote(l.text) {
		r.quote = openQuote(l.text, r.quote, r.extension)
	}
	switch {
	case quoted:
	case l.text == "":
		if !r.annotated {
			r.lead = -1
		}
	case r.readLead(l):
	default:
		r.readCode(l)
		r.lead, r.annotated, r.alias = -1, false, ""
	}
}

// readLead takes a line that is a comment or an annotation.
func (r *reader) readLead(l line) bool {
	annotation := r.unclosed > 0 || isAnnotation(l.text, r.extension)
	if !annotation && !isComment(l.text) {
		return false
	}
	if r.lead < 0 {
		r.lead = l.start
	}
	if !annotation {
		return true
	}
	r.annotated = r.annotated || marksTest(l.text)
	if name, ok := displayName(l.text); ok {
		r.alias = name
	}
	r.unclosed = max(r.unclosed+strings.Count(l.text, "(")-strings.Count(l.text, ")"), 0)
	if strings.Contains(l.text, "def ") || declaresAfterAnnotation(l.text) {
		r.unclosed = 0
		return false
	}
	return true
}

func (r *reader) readCode(l line) {
	switch first := l.text[0]; {
	case first == '}' || l.text == "end":
		r.closeFrom(l.indent+1, l.start)
		// "})('name', () => {" goes on with the same test.
		if !strings.HasSuffix(l.text, "{") {
			r.closeFrom(l.indent, l.end())
		}
		return
	case first == '{' || first == ')' || first == ']' || l.indent == 0 && strings.HasSuffix(l.text, ":") && r.extension == ".go":
		return
	}
	r.closeFrom(l.indent, r.startOf(l))
	if name, group, ok := r.declaration(l); ok {
		r.push(&Test{Name: r.text[name.Start:name.End], Alias: r.alias, NameSpan: name, Group: group, indent: l.indent}, l)
	}
}

func (r *reader) readGherkin(l line) {
	if l.text == "" {
		return
	}
	if l.text[0] == '@' || l.text[0] == '#' {
		if r.lead < 0 {
			r.lead = l.start
		}
		return
	}
	keyword, name, _ := strings.Cut(l.text, ":")
	if rank := gherkinRank(keyword); rank > 0 {
		name = strings.TrimSpace(name)
		r.closeFrom(rank, r.startOf(l))
		r.push(&Test{Name: name, NameSpan: source.Span{Start: l.end() - len(name), End: l.end()}, Group: rank < 3, indent: rank}, l)
	}
	r.lead = -1
}

// readRobot takes each line at the margin under "*** Test Cases ***" for a test.
func (r *reader) readRobot(l line) {
	switch {
	case l.text == "" || l.indent > 0:
		r.lead = -1
	case l.text[0] == '#':
		r.lead = r.startOf(l)
	case l.text[0] == '*':
		section := strings.ToLower(strings.Trim(l.text, "* "))
		r.closeFrom(0, l.start)
		r.inCases, r.lead = strings.HasPrefix(section, "test case") || strings.HasPrefix(section, "task"), -1
	case r.inCases && !strings.HasPrefix(l.text, "..."):
		name, _, _ := strings.Cut(strings.ReplaceAll(l.text, "\t", "  "), "  ")
		r.closeFrom(0, r.startOf(l))
		r.push(&Test{Name: name, NameSpan: source.Span{Start: l.start, End: l.start + len(name)}}, l)
		r.lead = -1
	}
}

func gherkinRank(keyword string) int {
	switch keyword {
	case "Feature":
		return 1
	case "Rule":
		return 2
	case "Scenario", "Example", "Scenario Outline", "Scenario Template":
		return 3
	}
	return 0
}

func (r *reader) startOf(l line) int {
	if r.lead >= 0 {
		return r.lead
	}
	return l.start
}

func (r *reader) push(test *Test, l line) {
	if r.depth == maxDepth {
		return
	}
	test.Span, test.Parent = source.Span{Start: r.startOf(l), End: len(r.text)}, r.open
	r.open.Children = append(r.open.Children, test)
	r.open = test
	r.depth++
}

// closeFrom ends the open tests that are indented at least so far.
func (r *reader) closeFrom(indent, end int) {
	for r.open.indent >= indent {
		r.open.Span.End = end
		r.open = r.open.Parent
		r.depth--
	}
}
