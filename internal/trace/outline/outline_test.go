package outline

import (
	"fmt"
	"strings"
	"testing"
)

// Each "§" is in the test that want names, in order.
var outlines = []struct{ name, text, want string }{
	{"a_test.go", "// §\npackage a\n\n// §\nfunc TestA(t *T) {\n\tx := `\n}\n`\nloop:\n\tt.Run(\"b c\", func() {\n\t\t// §\n\t})\n\t// §\n}\n\n// §\nfunc helper() {}\nfunc (s *Suite) TestD() { /* § */ }\n", ",TestA,TestA>b c,TestA,,TestD"},
	{"test_a.py", "class TestA:\n    # §\n    @mark(\n        1,\n    )\n    async def test_b(\n        self,\n    ) -> None:\n        '''\nx §\n'''\n\n    # §\n    def test_c(self): pass\n\ndef helper(): pass # §\n", "TestA>test_b,TestA>test_b,TestA>test_c,"},
	{"a.spec.ts", "test.describe('a', () => {\n  // §\n  it.each([\n    [1],\n  ])('b %i', () => {\n    // §\n  });\n  // §\n\n  test.skip(\"c\", () => { /* § */ })\n})\n", "a>b %i,a>b %i,a,a>c"},
	{"lib.rs", "fn a() {} // §\nmod tests {\n    /// §\n    #[tokio::test]\n    async fn b() {\n        // §\n    }\n}\n", ",b,b"},
	{"ATests.cs", "public class ATests\n{\n    // §\n    [Fact]\n    public async Task B()\n    {\n        // §\n    }\n}\n", "ATests>B,ATests>B"},
	{"ATest.kt", "class ATest {\n    @Test\n    fun `opens the door`() {\n        // §\n    }\n}\n", "ATest>opens the door"},
	{"a_spec.rb", "RSpec.describe 'a' do\n  it 'b' do\n    # §\n  end\n  # §\nend\n", "a>b,a"},
	{"a_test.cc", "// §\nTEST_F(Door, Opens) {\n}\n", "Opens"},
	{"a.feature", "@§\nFeature: A\nScenario: B\nGiven §\n@§\nRule: C\n@§\nExample: D\n", "A,A>B,A>C,A>C>D"},
}

func TestReadTests(t *testing.T) {
	for _, c := range outlines {
		file := ReadTests(c.name, c.text)
		var got []string
		for offset, r := range c.text {
			if r == '§' {
				var names []string
				for _, test := range file.At(offset).Path() {
					names = append(names, test.Name)
				}
				got = append(got, strings.Join(names, ">"))
			}
		}
		if strings.Join(got, ",") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestReadTasks(t *testing.T) {
	const text = "§\n- [x] a\n  - [ ]* b\n\n    - §\n  - §\n- plain §\n1. [-] c\n§\n\n§\n## d\n_Requirements: §\n"
	tasks := ReadTasks("tasks.md", text)
	var got []string
	for offset, r := range text {
		if r == '§' {
			if task := tasks.At(offset); task == nil {
				got = append(got, "<nil>")
			} else {
				got = append(got, fmt.Sprintf("&{%s %v %v}", task.Title, task.Done, task.Optional))
			}
		}
	}
	if want := "<nil> &{b false true} &{a true false} <nil> &{c false false} <nil> &{d false false}"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if task := ReadTasks("checklist.md", "- [x] FR-1 is clear").At(8); task != nil {
		t.Errorf("a checklist has the task %v", task)
	}
}

func TestIsTestFile(t *testing.T) {
	for name, want := range map[string]bool{
		"a_test.go": true, "test/helper.go": false, "src/test/java/A.java": true, "DoorTests/A.swift": true,
		"a.test.ts": true, "spec.ts": false, "latest.py": false, "contest/a.py": false, "test_a.py": true,
	} {
		if IsTestFile(name) != want {
			t.Errorf("IsTestFile(%q) is not %v", name, want)
		}
	}
}

func FuzzOutline(f *testing.F) {
	for _, c := range outlines {
		f.Add(c.name, c.text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		ReadTasks("tasks.md", text).At(len(text))
		for _, test := range ReadTests(name, text).Runnable() {
			if text[test.NameSpan.Start:test.NameSpan.End] != test.Name || test.Span.End < test.Span.Start {
				t.Fatalf("%q has the test %+v", text, test)
			}
		}
	})
}
