package outline

import (
	"reflect"
	"testing"

	"github.com/earsmith/earsmith/internal/source"
)

// build lays runs end to end, with a Break for each that is "\n".
func build(runs ...Run) Text {
	var b TextBuilder
	at := 0
	for _, run := range runs {
		run.From = source.Span{Start: at, End: at + len(run.Text)}
		if at = run.From.End; run.Text == "\n" {
			b.Break(run.From)
		} else {
			b.Add(run)
		}
	}
	return b.Text()
}

func TestLooksNeverChangeAFigure(t *testing.T) {
	for want, runs := range map[string][]Run{
		"within 2 seconds": {{Text: "within "}, {Text: "5", Look: Struck}, {Text: "2 seconds"}},
		"10⁶ cycles":       {{Text: "10"}, {Text: "6 ", Look: Superscript}, {Text: "cycles"}},
		"10⁻⁹":             {{Text: "10"}, {Text: "-9", Look: Superscript}},
		"2^(n+1)":          {{Text: "2"}, {Text: "n+1", Look: Superscript}},
		"the 1st":          {{Text: "the 1"}, {Text: "st", Look: Superscript}},
		"40 °C":            {{Text: "40 "}, {Text: "o", Look: Superscript}, {Text: "C"}},
		"CO₂":              {{Text: "CO"}, {Text: "2", Look: Subscript}},
		"50 µs":            {{Text: "50 "}, {Text: "m", Look: SymbolFont}, {Text: "s"}},
		"≤ 5 Ω ±":          {{Text: "\uF0A3 5 W \uF0B1", Look: SymbolFont}},
	} {
		if got := build(runs...).Plain; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMarksCoverTheirWords(t *testing.T) {
	text := build(Run{Text: "Stop."}, Run{Text: "\n"}, Run{Text: "Prio", Look: Bold}, Run{Text: "rity:", Look: Bold},
		Run{Text: " Must "}, Run{Text: "Could", Look: Struck})
	want := []Mark{
		{Kind: Break, Span: source.Span{Start: 6, End: 6}},
		{Kind: Strong, Span: source.Span{Start: 6, End: 15}},
		{Kind: Deletion, Span: source.Span{Start: 20, End: 20}, Value: "Could"},
	}
	if text.Plain != "Stop. Priority: Must" || !reflect.DeepEqual(text.Marks, want) {
		t.Errorf("got %q with %+v", text.Plain, text.Marks)
	}
}
