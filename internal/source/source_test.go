package source

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"
)

func utf16Bytes(text string, bigEndian bool) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

// Verifies ESM-32.
func TestEditsKeepEncodingAndLineEnds(t *testing.T) {
	for name, c := range map[string]struct {
		before, after string
		encoding      Encoding
	}{
		"LF":             {"café\nold\nend", "café\nné\nw\nend", ""},
		"CRLF":           {"café\r\nold\r\nend", "café\r\nné\r\nw\r\nend", ""},
		"CR":             {"café\rold\rend", "café\rné\rw\rend", ""},
		"mixed":          {"café\r\nold\nend", "café\r\nné\r\nw\nend", ""},
		"BOM":            {"\ufeffcafé\nold\nend", "\ufeffcafé\nné\nw\nend", "windows-1252"},
		"Windows-1252":   {"caf\xe9\r\nold\r\nend", "caf\xe9\r\nn\xe9\r\nw\r\nend", "windows-1252"},
		"UTF-16LE":       {utf16Bytes("\ufeffcafé\r\nold\r\nend", false), utf16Bytes("\ufeffcafé\r\nné\r\nw\r\nend", false), ""},
		"UTF-16BE":       {utf16Bytes("\ufeffcafé\nold\nend", true), utf16Bytes("\ufeffcafé\nné\nw\nend", true), ""},
		"UTF-16, no BOM": {utf16Bytes("café\nold\nend", false), utf16Bytes("café\nné\nw\nend", false), "utf-16le"},
	} {
		file, err := c.encoding.Decode("a.md", []byte(c.before))
		if err != nil || file.Text != "café\nold\nend" {
			t.Fatalf("%s: read %+v, %v", name, file, err)
		}
		at := strings.Index(file.Text, "old")
		if got, err := file.Apply([]Edit{{Span{at, at + 3}, "né\nw"}}); err != nil || string(got) != c.after {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.after)
		}
	}
}

func TestNoEncodingIsGuessed(t *testing.T) {
	for _, c := range []struct {
		data     string
		encoding Encoding
		want     string
	}{
		{"one\r\n4 °C \ufffd\r\n\x93cold\x94", "", "a.md:3: this line is not UTF-8 text"},
		{"a\n\x92 b\nc\n\xa1\n\x92", "", "a.md:2: this line is not UTF-8 text (also at line 4, 5); retype"},
		{"\ufeffone\ncaf\xe9", "windows-1252", "a.md:2: this line is not UTF-8 text"},
		{"\xff\xfea\x00\n\x00b", "", "a.md:2: this line is not UTF-16LE text"},
		{"one\n\x95\x5c\n\x95", "shift_jis", "a.md:3: this line is not SHIFT_JIS text"},
	} {
		if _, err := c.encoding.Decode("a.md", []byte(c.data)); !errors.Is(err, ErrEncoding) || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %s", c.data, err, c.want)
		}
	}
	for _, data := range []string{"a \ufffd", "\ufeffa \ufffd", utf16Bytes("\ufeffa \ufffd", true)} {
		if file, err := Decode("a.md", []byte(data)); err != nil || file.Text != "a \ufffd" {
			t.Errorf("%q is valid, but gave %v", data, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	if _, err := Decode("a.png", []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR")); !errors.Is(err, ErrBinary) {
		t.Errorf("a picture: %v", err)
	}
	twoCodes, _ := Encoding("shift_jis").Decode("a.md", []byte("a \x87\x90"))
	if _, err := twoCodes.Apply([]Edit{Insert(0, "b")}); err == nil {
		t.Error("a character outside the edit got another code")
	}
	file, _ := Encoding("windows-1252").Decode("a.md", []byte("one\ncaf\xe9"))
	if _, err := file.Apply([]Edit{Insert(4, "→")}); err == nil || !strings.HasPrefix(err.Error(), "a.md:2: the file is windows-1252") {
		t.Errorf("a character that the encoding lacks: %v", err)
	}
	if _, err := file.Apply([]Edit{{Span{0, 2}, "a"}, {Span{1, 3}, "b"}}); err == nil {
		t.Error("overlapping edits were applied")
	}
}

func TestPositionsCountCharacters(t *testing.T) {
	file := FromString("a.md", "first\n网店 🚫 here")
	if got, want := file.Position(strings.Index(file.Text, "here")), (Position{Line: 2, Column: 6}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	var sheet Composer
	sheet.Add("ID", 1, "Reqs!A1")
	cell := sheet.Add("two\nlines", 14, "Reqs!C14")
	if got, want := sheet.File("a.xlsx", nil).Position(cell.Start+4), (Position{14, 5, "Reqs!C14"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTextMapsBackToTheFile(t *testing.T) {
	file := FromString("a.md", "  **WHEN** a\u00a0 b &amp;\n  c ")
	var b TextBuilder
	b.Copy("WHEN", 4)
	b.Copy(" a\u00a0 b ", 10)
	b.Replace("&", Span{17, 22})
	b.Copy("\n  c ", 22)
	text := b.Text()
	if text.Plain != "WHEN a b & c" {
		t.Fatalf("got %q", text.Plain)
	}
	for _, c := range []struct {
		plain    Span
		want     string
		unmarked bool
	}{{Span{0, 4}, "WHEN", true}, {Span{0, 6}, "WHEN** a", false}, {Span{5, 8}, "a\u00a0 b", true}, {Span{9, 12}, "&amp;\n  c", false}} {
		if got := file.Slice(text.Locate(c.plain)); got != c.want || text.Unmarked(file, c.plain) != c.unmarked {
			t.Errorf("%v: got %q, want %q, unmarked %v", c.plain, got, c.want, c.unmarked)
		}
		if got := file.Slice(text.Slice(c.plain).Whole()); got != c.want {
			t.Errorf("slice %v: got %q, want %q", c.plain, got, c.want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb\rc", "\xff\xfea\x00\x00\xd8", "caf\xe9 \x81", "\ufeff\ufeff a  b"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Decode("a", data)
		if err != nil {
			return
		}
		same, err := file.Apply([]Edit{Insert(len(file.Text), "")})
		if err != nil || !bytes.Equal(same, data) || !utf8.ValidString(file.Text) {
			t.Fatalf("got %q, %v", same, err)
		}
		if text := file.TextOf(Span{0, len(file.Text)}); !text.Empty() && !text.Unmarked(file, Span{0, len(text.Plain)}) {
			t.Fatalf("%q does not map back", text.Plain)
		}
	})
}

func TestWhiteSpaceIsCollapsedWhereverItFalls(t *testing.T) {
	const words = "abcdefghijklmnopqrstuvwxyz"
	for _, gap := range []string{" ", "  ", "\t", " \u00a0", "\n   "} {
		for at := range len(words) + 1 {
			text := words[:at] + gap + words[at:]
			if got, want := Unplaced(text).Plain, strings.Join(strings.Fields(text), " "); got != want {
				t.Errorf("%q: got %q", text, got)
			}
		}
	}
}
