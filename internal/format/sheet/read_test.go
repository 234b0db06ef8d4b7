package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/layout"
	"github.com/earsmith/earsmith/internal/spec"
)

// brief gives each requirement as "place ID [area] statement".
func brief(doc *spec.Document) []string {
	var lines []string
	for _, r := range doc.Requirements {
		line := doc.File.Position(r.Heading.Start).Place + " " + r.ID.Plain
		if r.Area != "" {
			line += " [" + r.Area + "]"
		}
		if r.Statement != nil {
			line += " " + r.Statement.Text.Plain
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func requirements(name string, data []byte, options Options, columns ...string) (*spec.Document, error) {
	found, err := Read(name, data, options)
	if err != nil {
		return nil, err
	}
	return layout.Read(found, layout.Options{Columns: columns})
}

func mustRead(t *testing.T, name string, data []byte, options Options, columns ...string) *spec.Document {
	t.Helper()
	doc, err := requirements(name, data, options, columns...)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

const (
	stop  = "The pump shall stop."
	start = "The fan shall start."
)

func TestReadCSV(t *testing.T) {
	both := []string{"B2 R-1 " + stop, "B3 R-2 " + start}
	tests := []struct {
		name, text string
		want       []string
	}{
		{"commas", "ID,Requirement\nR-1,@1\nR-2,@2\n", both},
		{"semicolons, with commas in the text", "id;TEXT\r\nR-1;If it leaks, then, as a rule, it shall stop.\r\n", []string{"B2 R-1 If it leaks, then, as a rule, it shall stop."}},
		{"tabs and no last line end", "ID\tRequirement\nR-1\t@1\nR-2\t@2", both},
		{"bars", "ID | Requirement\nR-1 | @1\nR-2 | @2\n", both},
		{"a sep line", "sep=;\nID;Requirement\nR-1;@1\nR-2;@2\n", both},
		{"a space before the quote", "ID, Requirement\nR-1, \"If hot, it shall stop.\"\n", []string{"B2 R-1 If hot, it shall stop."}},
		{"titles and an instruction", "Requirements\nEach row shall have an ID.\nOwner:,Ann,Issue:,A\n\nID,Requirement\nR-1,@1\n", []string{"B6 R-1 " + stop}},
		{"no header", "R-1,@1\nR-2,@2\n", []string{"B1 R-1 " + stop, "B2 R-2 " + start}},
		{"a header in another language", "Lastenheft\nKennung;Inhalt\nR-1;@1\n", []string{"B3 R-1 " + stop}},
		{"one column with commas", "Requirement\nWhen it leaks, the pump shall stop.\n", []string{"A2 When it leaks, the pump shall stop."}},
		{"IDs in the text", "Requirement\nR-1: @1\n[R-2] @2\nMP3 Players shall play.\n", []string{"A2 R-1 " + stop, "A3 R-2 " + start, "A4 MP3 Players shall play."}},
		{"section, empty and total rows", "ID,Requirement\nPumps,\nR-1,@1\n,\n,2 Fans\nR-2,@2\nTotal,2\n", []string{"B3 R-1 [Pumps] " + stop, "B6 R-2 [Fans] " + start}},
		{"outline numbers", "No,Text\n1,Pumps\n1.1,@1\n", []string{"B3 1.1 [Pumps] " + stop}},
		{"a header on each page", "ID,Requirement\nR-1,@1\nID,Requirement\nR-2,@2\n", []string{"B2 R-1 " + stop, "B4 R-2 " + start}},
		{"a second table", "ID,Requirement\nR-1,@1\n\nText,Key\n@2,R-2\n", []string{"B2 R-1 " + stop, "A5 R-2 " + start}},
		{"a parent with no text", "Summary,ID,Text\nR1,R1\nR1.1,R1.1,@1\n", []string{"C2 R1", "C3 R1.1 " + stop}},
		{"a list in a cell", "ID,Text\nR-1,\"It shall log:\n- the time\n- the user\nRationale: audits\"\n", []string{"B2 R-1 It shall log: the time; the user"}},
		{"a quotation that opens a cell", "ID,Text\nR-1,\"Stop\" shall halt it.\n", []string{`B2 R-1 "Stop" shall halt it.`}},
		{"a rationale that quotes", "ID,Rationale,Details\nR-1,@2,@1\n", []string{"C2 R-1 " + stop}},
		{"short names under Requirement", "ID,Requirement,Details\nR-1,Stopping,@1\n", []string{"C2 R-1 " + stop}},
		{"IDs under Requirement", "Requirement,Description\nR-1,@1\nR-2,@2\n", both},
		{"prose", "ID,Description\nR-1,Stop the pump\n", []string{"B2 R-1 Stop the pump"}},
		{"Jira", "Issue key,Custom field (Requirement ID),Description\nJ-7,R-1,@1\n", []string{"C2 R-1 " + stop}},
		{"DOORS", "Object Identifier,Object Heading,Object Text,Object Type\nS1,Pumps,,\nS2,,About pumps.,Information\nS3,,@1,Requirement\n", []string{"C4 S3 [Pumps] " + stop}},
		{"an EARS column wins", "ID,Requirement,EARS\nR-1,@2,@1\n", []string{"C2 R-1 " + stop}},
		{"data", "x,y\n1,2\n", nil},
	}
	for _, test := range tests {
		text := strings.NewReplacer("@1", stop, "@2", start).Replace(test.text)
		if got := brief(mustRead(t, "a.csv", []byte(text), Options{})); !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}

func TestFields(t *testing.T) {
	doc := mustRead(t, "a.csv", []byte(`Key,Name,Statement,Rank,How,Acceptance criteria,Depends on,Owner,Ignore
R-1,Stop,The pump shall stop.,Must,Test: run it,"Given it runs
When it leaks
Then it stops
[x] AC-2: it stays off","R-2, R-3",Ann,vague-term: agreed
,,,,Inspection,,,,
`), Options{})
	r := doc.Requirements[0]
	got := fmt.Sprintln(len(doc.Requirements), r.Title.Plain, r.Priority.Plain, r.Verification.Text.Plain, r.Attribute("Owner").Plain, "|",
		r.Criteria[0].Text.Plain, "|", r.Criteria[1].ID.Plain, r.Criteria[1].Done, doc.Links[1].From.Plain, doc.Links[1].To.Plain,
		doc.Suppressions[0].Rules, doc.Suppressions[0].Scope.Contains(r.Heading.Start))
	if want := "1 Stop Must Test: run it Inspection Ann | Given it runs, When it leaks, Then it stops | AC-2 true R-1 R-3 [vague-term] true\n"; got != want {
		t.Errorf(" got %swant %s", got, want)
	}
}

func TestStrayRequirementIsReported(t *testing.T) {
	doc := mustRead(t, "a.csv", []byte("ID,Requirement\nR-1,"+stop+"\n"+start+"\n"), Options{})
	if len(doc.Unread) != 1 || doc.File.Position(doc.Unread[0].Span.Start).Place != "A3" {
		t.Errorf("unread: %+v", doc.Unread)
	}
}

func TestReadErrors(t *testing.T) {
	const doubtful = "ID,Old,New\nR-1," + stop + "," + start + "\n"
	tests := []struct {
		text    string
		columns []string
		want    string
	}{
		{doubtful, nil, `a.csv:1: more than one column could hold the requirements: B "Old", C "New"; name one with --column, or in the settings`},
		{doubtful, []string{"Newer"}, `a.csv:1: there is no column "Newer"; the columns are A "ID", B "Old", C "New"`},
		{"ID,Text\nR-1,\"The pump shall", nil, `a.csv:2: a quoted cell opens here and never closes`},
		{"ID,Text\nR-1,\"It shall stop\nR-2,\"It shall go\"\n", nil, `a.csv:2: the quotes of the cell that opens here do not pair up`},
	}
	for _, test := range tests {
		if _, err := requirements("a.csv", []byte(test.text), Options{}, test.columns...); err == nil || !strings.HasPrefix(err.Error(), test.want) {
			t.Errorf("got %v\nwant %s", err, test.want)
		}
	}
	for _, choice := range []string{"new", "c", "statement=New"} {
		if got := brief(mustRead(t, "a.csv", []byte(doubtful), Options{}, choice)); !slices.Equal(got, []string{"C2 R-1 " + start}) {
			t.Errorf("with the column %q: %q", choice, got)
		}
	}
}

func TestIsSpec(t *testing.T) {
	for text, want := range map[string]bool{
		"ID,Requirement\n1," + stop:                       true,
		"Ref,Description\nR-1," + stop:                    true,
		"id,text,label\n1," + stop + ",good":              false,
		"sku,description\nA-1,A pump.":                    false,
		"id,quote\nQ1,We shall see.\nQ2,No.\nQ3,Not yet.": false,
	} {
		if got := mustRead(t, "a.csv", []byte(text), Options{}).IsSpec; got != want {
			t.Errorf("IsSpec(%q) = %v", text, got)
		}
	}
}

func FuzzCSV(f *testing.F) {
	f.Add("ID,Requirement,Criteria,Depends on,Ignore\nR-1,\"It shall log:\n- a\nNote: b\",\"Given a\nThen b\",R-2,x: y\n,Fans\n")
	f.Add("sep=;\nTitle\n1.1;'=It shall stop;Test\n")
	f.Fuzz(func(t *testing.T, text string) { checkPositions(t, "a.csv", []byte(text)) })
}

// checkPositions reads any bytes, and expects each statement to stand inside the composed file and to take new columns.
func checkPositions(t *testing.T, name string, data []byte) {
	doc, err := requirements(name, data, Options{})
	if err != nil {
		return
	}
	var rewrites []Rewrite
	for _, r := range doc.Requirements {
		if r.Span.End > len(doc.File.Text) || r.Statement != nil && r.Statement.Text.Whole().End > len(doc.File.Text) {
			t.Fatalf("%s lies outside the file", r.ID.Plain)
		}
		rewrites = append(rewrites, Rewrite{At: r.Heading.Start, Status: "converted"})
	}
	if _, _, err := Annotate(doc.File, Options{}, rewrites, CSV); err != nil {
		t.Fatal(err)
	}
}
