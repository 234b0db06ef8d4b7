package results

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/trace/outline"
)

var readings = []struct{ text, want string }{
	{"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<testsuite><testcase name=\"a\"/>\n<testcase name=\"b\"><error>\x1b[31m</error></testcase></testsuite>", "a:2:passed b:3:failed"},
	{`<testsuites><testsuite><testcase name="a"><skipped/></testcase><error/><testcase name="b" status="notrun"/></testsuite></testsuites>`, "a:1:skipped b:1:skipped :1:failed"},
	{`<testsuites errors="1"><testsuite name="s" errors="1"/></testsuites>`, ":1:failed"},
	{`<testsuites><testcase name="a"/><!-- fail 1 --></testsuites>`, "a:1:passed :1:failed"},
	{`<testsuites><testcase name="a"><failure/></testcase><!-- fail 2 --></testsuites>`, "a:1:failed :1:failed"},
	{`<testsuites><testsuite name="s"><testcase name="a"><failure/></testcase></testsuite><!-- fail 2 --></testsuites>`, "a:1:failed"},
	{`{"Action":"fail","Package":"p","FailedBuild":"p [p.test]"}`, ":1:failed"},
	{`<testsuite><testcase name="a"><flakyFailure/></testcase></testsuite>`, "a:1:passed"},
	{"<testsuite>\n<testcase name=\"a\">\n</testsuite>", "r:3: this is not well-formed XML"},
	{"<testsuite>\n<testcase name=\"a\"/>", "r:2: the XML is cut off"},
	{"\n<coverage/>", "r:2: this XML starts with <coverage>"},
	{"<testsuite>\n<testcase/></testsuite>", "r:2: this <testcase> has no name"},
	{" \n", "r:1: the results file is empty"},
	{"\nok  \tdoor\t0.1s\n", "r:2: this is neither"},
	{`{"numTotalTests":3}`, "r:1: this line is not an event"},
	{`{"Action":"run","Package":"p","Test":"A"}` + "\n" + `{"Action":"pa`, "r:2: this line is not an event"},
	{`{"Action":"run","Package":"p","Test":"A"}`, "r:1: the results stop before A ends"},
	{`{"Action":"start","Package":"p"}` + "\n" + `{"Action":"pass","Package":"p","Test":"A"}`, "r:2: the results stop before p ends"},
	{`{"Action":"run","Package":"p","Test":"A"}` + "\n" + `{"Action":"fail","Package":"p"}`, "A:1:failed"},
}

func TestRead(t *testing.T) {
	for _, c := range readings {
		found, err := Read(source.FromString("r", c.text))
		var got []string
		for _, r := range found {
			got = append(got, fmt.Sprintf("%s:%d:%s", r.Name, r.Line, r.Outcome))
		}
		if err == nil && strings.Join(got, " ") != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q gives %q and %v, want %q", c.text, got, err, c.want)
		}
	}
}

func TestOf(t *testing.T) {
	const java, python, script = "class A {\n  @Test void b() {}\n}", "def test_b(): pass", "it('opens', f)"
	for _, c := range []struct {
		file, text string
		result     Result
		want       bool
	}{
		{"ATest.java", java, Result{Class: "x.A", Name: "b(int)[1]"}, true},
		{"ATest.java", java, Result{Class: "x.A$Inner", Name: "b"}, false},
		{"ATest.java", java, Result{Class: "x.Other", Name: "b"}, false},
		{"unit/test_a.py", python, Result{Class: "tests.unit.test_a", Name: "test_b[x-1.5]"}, true},
		{"unit/test_a.py", python, Result{Class: "tests.slow.test_a", Name: "test_b"}, false},
		{"unit/test_a.py", python, Result{Class: "unit.test_a.TestC", Name: "test_b"}, false},
		{"src/a.test.js", script, Result{File: `C:\ci\src\a.test.js`, Name: "opens"}, true},
		{"src/a.test.js", script, Result{Class: "lib/a.test.js", Name: "opens"}, false},
		{"src/a.test.js", script, Result{Name: "opens twice"}, false},
		{"cmd/a/testdata/script/no_lid.txtar", "exec a", Result{Class: "m/cmd/a", Name: "TestScripts/no_lid"}, true},
		{"cmd/a/testdata/script/no_lid.txtar", "exec a", Result{Class: "m/cmd/b", Name: "TestScripts/no_lid"}, false},
		{"cmd/a/testdata/script/no_lid.txtar", "exec a", Result{Class: "m/cmd/a", Name: "TestDocs/no_lid.md"}, false},
		{"testdata/lid.txtar", "-- a_test.go --\nfunc TestB(t *T) {}", Result{Class: "m", Name: "TestScripts/lid"}, true},
		{"a.feature", "Feature: A\nScenario Outline: B", Result{Class: "A", Name: "B - Examples - #1.1"}, true},
	} {
		tests := outline.ReadTests(c.file, c.text)
		test := tests.Runnable()[0]
		if got := len(NewIndex([]Result{c.result}, []Source{{Path: "cmd/a/a_test.go"}, {c.file, tests}}).Of(c.file, test)) > 0; got != c.want {
			t.Errorf("%+v fits %s in %s: %v", c.result, test.Name, c.file, got)
		}
	}
}

func TestNamesakes(t *testing.T) {
	const rust, java, script = "#[test]\nfn b() {}", "class T {\n  @Test void b() {}\n}", "test('b', f)"
	pass, fail := Result{Name: "b", Outcome: Passed}, Result{Name: "b", Outcome: Failed}
	for _, c := range []struct {
		files, text string
		results     []Result
		want        string
	}{
		{"src/x.rs src/y.rs", rust, []Result{{Class: "crate", Name: "x::tests::b"}}, "[0][]"},
		{"src/lib.rs src/y/mod.rs", rust, []Result{{Class: "crate", Name: "y::tests::b"}, {Class: "crate", Name: "tests::b"}}, "[1][0]"},
		{"p/src/lib.rs q/src/lib.rs", rust, []Result{{Class: "q", Name: "tests::b"}}, "[][0]"},
		{"tests/x.rs tests/y.rs", rust, []Result{{Class: "crate::y", Name: "b"}}, "[][0]"},
		{"test/com/x/T.java test/com/y/T.java", java, []Result{{Class: "com.y.T", Name: "b()"}}, "[][0]"},
		{"x.test.js y.test.ts", script, []Result{{Class: "y.test.ts", Name: "b"}}, "[][0]"},
		{"x.test.js y.test.js", script, []Result{pass}, "[][]"},
		{"x.test.js y.test.js", script, []Result{pass, fail}, "[][]"},
		{"x.test.js y.test.js", script, []Result{pass, pass}, "[0 1][0 1]"},
		{"test_x.py", "def test_b(): pass", []Result{{Name: "test_b"}, {Name: "test_b (i=1)"}}, "[0 1]"},
		{"x.test.js", script, []Result{{Suites: []string{"b"}, Class: "test", Name: "at once"}}, "[0]"},
		{"test_x.py test_y.py", "def test_b(): pass", []Result{{Name: "test_y", Outcome: Failed}}, "[][0]"},
	} {
		var sources []Source
		for file := range strings.FieldsSeq(c.files) {
			sources = append(sources, Source{file, outline.ReadTests(file, c.text)})
		}
		index, got := NewIndex(c.results, sources), ""
		for _, s := range sources {
			got += fmt.Sprint(index.Of(s.Path, s.Tests.Runnable()[0]))
		}
		if got != c.want {
			t.Errorf("%s with %+v: got %s, want %s", c.files, c.results, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readings {
		f.Add(c.text, "a - #1 <b> %i")
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		found, err := Read(source.FromString("r", text))
		if cause, ok := errors.AsType[*source.Error](err); err != nil && (!ok || cause.Line < 1) {
			t.Fatalf("%q gives an error with no line: %v", text, err)
		}
		NewIndex(append(found, Result{Name: name, Class: name}), []Source{{"a.py", &outline.Test{Name: name, Parent: &outline.Test{}}}})
	})
}
