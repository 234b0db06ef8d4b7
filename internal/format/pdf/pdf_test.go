package pdf

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/format/pdf/pdftest"
	"github.com/earsmith/earsmith/internal/source"
)

var text = pdftest.Text

const (
	full    = "When the lid opens while the drum turns at any speed above the least, the washer shall"
	heading = "BT /B 16 Tf 50 700 Td (1 Safety) Tj ET\n"
)

func framed(n int, body string) string {
	return text(50, 770, "Washer specification") + body + text(280, 30, fmt.Sprintf("Page %d of 3", n))
}

// grid draws the lines of a table.
func grid(xs, ys []int) (lines string) {
	for _, x := range xs {
		lines += fmt.Sprintf("%d %d m %[1]d %[3]d l S\n", x, ys[0], ys[len(ys)-1])
	}
	for _, y := range ys {
		lines += fmt.Sprintf("%d %d %d 0.5 re f\n", xs[0], y, xs[len(xs)-1]-xs[0])
	}
	return lines
}

var cases = map[string]struct {
	pages []string
	want  string
}{
	"a sentence over a page's end": {
		[]string{framed(1, heading+text(50, 80, full)), framed(2, text(50, 700, "stop it.", "R-2: It shall wait.")), framed(3, "")},
		"# 1 Safety\n" + full + " stop it.\nR-2: It shall wait.\n(in a running head or foot) Washer specification",
	},
	"a list": {
		[]string{text(50, 600, full, "show:") + text(60, 576, `a\)`) + text(85, 576, "the time") + text(90, 564, `\225 in hours`)},
		full + " show:\n-a the time\n  - in hours",
	},
	"figures keep their look": {
		[]string{"BT /R 10 Tf 50 600 Td (52 or 10) Tj /R 7 Tf 4 Ts (6) Tj 0 Ts /S 10 Tf ( m) Tj /R 10 Tf (s) Tj ET 50 603 5.5 0.5 re f"},
		"2 or 10⁶ µs",
	},
	"a ruled table over two pages": {
		[]string{
			grid([]int{50, 100, 300}, []int{400, 380, 360, 340}) + text(52, 386, "ID") + text(102, 386, "Text") +
				text(52, 366, "R-1") + text(102, 366, "It shall go.") + text(52, 346, "R-2") + text(102, 346, "It shall stop and"),
			grid([]int{50, 100, 300}, []int{600, 580, 560}) + text(102, 586, "wait.") + text(52, 566, "R-3") + text(102, 566, "It shall ring."),
		},
		"|ID|Text| |R-1|It shall go.| |R-2|It shall stop and wait.| |R-3|It shall ring.|",
	},
	"a table with no rules, and IDs in the middle of their rows": {
		[]string{text(50, 594, "R-1") + text(100, 600, "The washer shall stop the drum and", "ring.") + text(400, 594, "High") +
			text(50, 564, "R-2") + text(100, 570, "The washer shall lock the door and", "wait.") + text(400, 564, "Low")},
		"|R-1|The washer shall stop the drum and ring.|High| |R-2|The washer shall lock the door and wait.|Low|",
	},
	"two columns": {
		[]string{text(50, 600, strings.Split(strings.Repeat("all of the words that stand on the left go first and\n", 8)+"end.", "\n")...) +
			text(320, 600, strings.Split(strings.Repeat("All of the words that stand on the right follow the\n", 3)+"rest.", "\n")...)},
		strings.Repeat("all of the words that stand on the left go first and ", 8) + "end.\n" +
			strings.Repeat("All of the words that stand on the right follow the ", 3) + "rest.",
	},
	"a page on its side, with a watermark": {
		[]string{"q 0 1 -1 0 600 0 cm " + text(50, 400, full, "stop.") + "Q q 1 1 -1 1 300 200 cm " + text(0, 0, "DRAFT") + "Q"},
		full + " stop.",
	},
}

func TestRead(t *testing.T) {
	for name, c := range cases {
		doc, err := Read("a.pdf", pdftest.File(c.pages...))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := strings.ReplaceAll(markuptest.Sketch(doc.Blocks), "μ", "µ"); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
		markuptest.CheckPlaces(t, doc.File, doc.Blocks)
	}
}

func TestThePlaceIsThePage(t *testing.T) {
	doc, err := Read("a.pdf", pdftest.File(cases["a sentence over a page's end"].pages...))
	if err != nil {
		t.Fatal(err)
	}
	sentence := doc.Blocks[1].Text
	for word, want := range map[string]string{"When": "page 1", "stop": "page 2"} {
		at := strings.Index(sentence.Plain, word)
		if got := doc.File.Position(sentence.Locate(source.Span{Start: at, End: at + 4}).Start); got.Place != want {
			t.Errorf("%s is on %+v, want %s", word, got, want)
		}
	}
}

const scan = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI"

func TestAScannedPageIsNamed(t *testing.T) {
	doc, err := Read("a.pdf", pdftest.File(text(50, 600, full), scan, text(50, 600, "stop.")))
	if err != nil || len(doc.Unread) != 1 || doc.File.Position(doc.Unread[0].Span.Start).Place != "page 2" {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	whole := pdftest.File(text(50, 600, full))
	const encrypted = "/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(01234567890123456789012345678901)/U(01234567890123456789012345678901)>>/ID[(a)(a)]/Root"
	for want, data := range map[string][]byte{
		"it is a scan":           pdftest.File(scan),
		"locked with a password": bytes.Replace(whole, []byte("/Root"), []byte(encrypted), 1),
		"cut off":                whole[:len(whole)-40],
		"but is none":            []byte("<html>Sign in</html>"),
		"100,000 on one page":    pdftest.File(strings.Repeat(text(50, 600, full, "a", full, "b", full, "c", full, "d", full, "e", full, "f"), 250)),
	} {
		if _, err := Read("a.pdf", data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(strings.Join(c.pages, "\f"))
	}
	f.Fuzz(func(t *testing.T, pages string) {
		if doc, err := Read("a.pdf", pdftest.File(strings.Split(pages, "\f")...)); err == nil {
			markuptest.CheckPlaces(t, doc.File, doc.Blocks)
		}
	})
}
