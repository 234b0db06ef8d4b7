package codebase

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
)

func read(name, text string) *File { return Read(source.FromString(name, text), name) }

func TestDeclarationsInManyLanguages(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"a.py":    {"class Cart:\n    '''A cart.'''\n\n    @cached\n    def total(\n        self,\n    ):\n        return 1\n\ndef pay():\n    pass\n", "Cart:1 Cart > total:5 pay:10"},
		"a.go":    {"package a\n\ntype Cart struct {\n}\n\nfunc (c *Cart) Total() int {\n\tif ok(c) {\n\t}\n}\n", "Cart:3 Total:6"},
		"a.tsx":   {"const Cart = () => {\n  return <p>Don't {x}</p>;\n};\nclass B {\n  async pay(n: number): Promise<void> {\n    /[{]/.test(n);\n  }\n}\n", "Cart:1 B:4 B > pay:5"},
		"a.ts":    {"const api = {\n  pay: async (n: number): Promise<void> => {\n  },\n};\n", "pay:2"},
		"A.java":  {"interface A {\n  int size();\n}\nclass B {\n  void run() throws E {\n    return go();\n  }\n}\n", "A:1 A > size:2 B:4 B > run:5"},
		"a.swift": {"struct Cart {\n    func total() -> Int {\n        0\n    }\n}\n", "Cart:1 Cart > total:2"},
		"a.rs":    {"fn lock<'a>(door: &'a Door) {\n}\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn locks() {\n    }\n    fn mock() {\n    }\n}\n", "lock:1 locks:6"},
	} {
		for _, end := range []string{"\n", "\r\n"} {
			var got []string
			for _, b := range read(name, strings.ReplaceAll(c.text, "\n", end)).Blocks[1:] {
				got = append(got, fmt.Sprintf("%s:%d", b.Title(), b.Line))
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("%s: got %q, want %s", name, got, c.want)
			}
		}
	}
}

func TestFiguresHaveTheirLabelsAndUnits(t *testing.T) {
	for text, want := range map[string]string{
		"const TIMEOUT_MS = 45_000;":            "TIMEOUT_MS 45 time",
		"const wait = 2 * time.Minute":          "wait 120 time",
		"ttl = timedelta(hours=2)":              "ttl 7200 time",
		"let limit: usize = 10 << 20;":          "limit 1.048576e+07 size",
		"MAX = 5 * 1024 * 1024":                 "MAX 5.24288e+06 size",
		`expiresIn: "15m",`:                     "expiresIn 900 time",
		"try await sleep(for: .seconds(5))":     "sleep 5 time",
		"if (name.length > 40) {":               "name.length 0 ",
		"if (name.trim().length > 40) {":        "name.length 0 ",
		"if len(name) > 40 {":                   "len(name) 0 ",
		"def keep(hours: int = 2):":             "hours 7200 time",
		`option("--wait-ms", default=500)`:      "--wait-ms 0.5 time",
		`retries = getenv("MAX_RETRIES", 3)`:    "MAX_RETRIES 0 ",
		"#define POLL_INTERVAL_MS 250 // quick": "POLL_INTERVAL_MS 0.25 time",
	} {
		figures := read("a.c", text).Figures
		if len(figures) != 1 || fmt.Sprintf("%s %g %s", figures[0].Label, figures[0].Value*figures[0].Scale, figures[0].Dimension) != want {
			t.Errorf("%s: got %+v, want %s", text, figures, want)
		}
	}
}

func TestInflectionsAndSpellingsShareTerms(t *testing.T) {
	var v Vocabulary
	if a, b := v.Terms("the sessions are sent when validation fails"), v.Terms("SESSION_send(validateFailing)"); !slices.Equal(a, b) {
		t.Errorf("got %v and %v", a, b)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("class A { f(x = 1 << 2) { return `a${b}` / 2; } }\n@x\ndef g(): '''\n<p>it's</p> #define N 1\nx: '5s'")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{"a.py", "a.tsx", "a.go", "a.yaml", "test_a.py", "a.robot"} {
			file := read(name, text)
			NewIndex([]*File{file})
			for _, b := range file.Blocks {
				if b.Lead(); b.Start > b.End || b.End > len(file.Text) {
					t.Fatalf("%s: block %q is at %v", name, b.Name, b.Span)
				}
			}
			for _, figure := range file.Figures {
				file.Slice(figure.Span)
			}
		}
	})
}
