package draft

import (
	"reflect"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
	"github.com/earsmith/earsmith/internal/syntax"
)

func item(area, fault, response string, line int) *Item {
	var clauses []syntax.Clause
	if fault != "" {
		clauses = append(clauses, syntax.NewClause(syntax.If, fault))
	}
	return &Item{Area: area, Sentence: syntax.NewSentence(clauses, "the washer", false, response), Sources: []Source{{Path: "a.go", Line: line}}}
}

func TestNewNamesTheSubject(t *testing.T) {
	for system, want := range map[string][3]string{
		"parcel locker":      {"parcel locker", "the parcel locker", "PL"},
		"Photo Vault":        {"Photo Vault", "Photo Vault", "PV"},
		"The Billing Engine": {"Billing Engine", "the Billing Engine", "BE"},
		"washer":             {"washer", "the washer", "WAS"},
		"access control":     {"access control", "the access control", "SYS"},
	} {
		d := New(system)
		d.Finish()
		if got := [3]string{d.System, d.Subject, d.Prefix}; got != want {
			t.Errorf("New(%q) gives %q, want %q", system, got, want)
		}
	}
}

func TestFinishMergesOrdersAndNumbers(t *testing.T) {
	d := New("washer")
	d.Add(item("Drum", "the load exceeds 8 kg", "stop the drum", 3))
	d.Add(item("Door", "", "lock the door", 5)).ID = "WAS-007"
	d.Add(item("Drum", "", "weigh the load", 9))
	d.Add(item("Door", "the load exceeds 8 kg", "stop the drum", 12))
	d.Finish()
	var got []string
	for _, item := range d.Items {
		got = append(got, item.ID+" "+item.Sentence.Response.Text+" "+cite(item.Sources))
	}
	if want := []string{"WAS-008 weigh the load a.go:9", "WAS-009 stop the drum a.go:3, 12", "WAS-007 lock the door a.go:5"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	want := "Test: Arrange that the load is just over 8 kg; check that the washer stops the drum; with 8 kg, check that this does not happen"
	if got := d.Items[1].Verification.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestQuestionsAreTagsInADocumentAndAListInJSON(t *testing.T) {
	d := New("washer")
	d.Add(item("", "", "spin fast", 1)).Clarify = []string{"How fast [rpm]?"}
	d.Recommend("Say what happens in a power cut.", Source{Path: "a.go", Line: 2})
	d.Finish()
	text := layout.Write(d.Document(), spec.Table)
	data, err := d.JSON()
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"spin fast. [CLARIFY: How fast [rpm]?] |", "- Marked for clarification: WAS-001.", "- Say what happens in a power cut. (a.go:2)"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	for _, want := range []string{`"text": "The washer shall spin fast."`, `"How fast [rpm]?"`, `"end_line": 2`, `"notes": []`} {
		if !strings.Contains(string(data), want) {
			t.Errorf("no %q in:\n%s", want, data)
		}
	}
}

func TestCheckPrefix(t *testing.T) {
	for prefix, valid := range map[string]bool{"": true, "SYS": true, "REQ-UI": true, "R2": true, "sys": false, "2R": false, "A-": false, "A|B": false} {
		if err := CheckPrefix(prefix); (err == nil) != valid {
			t.Errorf("CheckPrefix(%q) = %v", prefix, err)
		}
	}
}
