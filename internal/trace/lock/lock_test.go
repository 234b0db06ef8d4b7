package lock

import (
	"reflect"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"WHEN it opens, log-in.", "when it opens  login", true},
		{"show “done” in `red`", `show "done" in red`, true},
		{"1,000 ms", "1000ms", true},
		{"caf\u00e9", "cafe\u0301", true},
		{"1–5", "1-5", true},
		{"1.5 s", "15 s", false},
		{"1,5 s", "15 s", false},
		{"below -5", "below 5", false},
		{"x < 5", "x > 5", false},
		{"x != 5", "x = 5", false},
		{"5%", "5", false},
		{"$5", "€5", false},
		{"lock", "locks", false},
		{"5 mW", "5 MW", false},
		{"100Mb/s", "100MB/s", false},
		{"5 ms", "5 mS", false},
		{"9 nm", "9 Nm", false},
		{"the power in mW", "the power in MW", false},
		{"4 kB for 3 Days", "4 KB for 3 days", true},
	} {
		if Same(c.a, c.b) != c.want {
			t.Errorf("Same(%q, %q) is not %v", c.a, c.b, c.want)
		}
	}
}

const head, line = "{\"earsmith_lock\":1}\n", "{\"spec\":\"a.md\",\"id\":\"FR-1\",\"text\":\"x\"}\n"

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "l:1: the lock file is empty",
		line:                               "l:1: this is not an earsmith lock file",
		`{"earsmith_lock":3}`:              "l:1: the lock file has version 3",
		head + "\n<<<<<<< HEAD\n":          "l:3: a merge conflict",
		head + `{"spec":"a.md","id":"1"}`:  "l:2: this line is not an entry",
		head + line + line[:35] + "y\"}\n": "l:3: FR-1 of a.md is recorded twice",
	} {
		if _, err := Read(source.FromString("l", text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestBytesSortsByNumber(t *testing.T) {
	text := string(Lock{{"a.md", "FR-10"}: {}, {"a.md", "FR-2"}: {}}.Bytes())
	if strings.Index(text, "FR-2") > strings.Index(text, "FR-10") {
		t.Errorf("FR-10 comes first in\n%s", text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(head + line + line)
	f.Fuzz(func(t *testing.T, text string) {
		Essence(text)
		first, err := Read(source.FromString("l", text))
		if err != nil {
			return
		}
		if second, err := Read(source.FromString("l", string(first.Bytes()))); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("%v is read back as %v, %v", first, second, err)
		}
	})
}
