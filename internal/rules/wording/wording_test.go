package wording

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/diag"
	"github.com/earsmith/earsmith/internal/lint"
	"github.com/earsmith/earsmith/internal/source"
	"github.com/earsmith/earsmith/internal/spec"
)

func document(t testing.TB, text string) *spec.Document {
	t.Helper()
	doc := &spec.Document{Layout: spec.Plain}
	for line := range strings.Lines(text) {
		doc.Requirements = append(doc.Requirements, &spec.Requirement{Statement: spec.NewStatement(source.Unplaced(line))})
	}
	return doc
}

func check(doc *spec.Document, settings lint.Settings) []diag.Finding {
	return lint.CheckDocument(Rules(), lint.Target{Doc: doc, Settings: &settings}).Findings
}

// labelled visits each sentence of a file with the rules that its heading names.
func labelled(t testing.TB, path string, visit func(sentence string, rules []string)) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var rules []string
	for line := range strings.Lines(string(text)) {
		switch line = strings.TrimSpace(line); line[0] {
		case '#':
		case '@':
			rules = strings.Fields(line[1:])
		default:
			visit(line, rules)
		}
	}
}

// Verifies ESM-6.
func TestDefaultWarnings(t *testing.T) {
	labelled(t, "testdata/default.txt", func(sentence string, want []string) {
		var got []string
		for _, f := range check(document(t, sentence), lint.Settings{}) {
			if f.Severity == diag.Warning {
				got = append(got, f.Rule)
			}
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s\n\tgot %v, want %v", sentence, got, want)
		}
	})
}

func TestPresetAndInfoFindings(t *testing.T) {
	labelled(t, "testdata/incose.txt", func(sentence string, want []string) {
		var got []string
		for _, f := range check(document(t, sentence), lint.Settings{Presets: []string{lint.Incose}}) {
			got = append(got, f.Rule)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%s\n\tgot %v, want %v", sentence, got, want)
		}
	})
}

func TestMessages(t *testing.T) {
	for text, want := range map[string]string{
		"The app SHALL start quickly.": `"quickly" does not say how soon, so no test can check it | state the measure: within N seconds`,
		"The doors shall be unlocked by the controller.": `"be unlocked" is passive, and puts the actor last | ` +
			`make the actor the subject: "the controller shall unlock the doors …"`,
		"When the upload fails, the app shall keep the draft.": `"fails" is a fault, but WHEN is for expected events | ` +
			"write: If the upload fails, then the app shall keep the draft.",
		"The app SHALL sync where appropriate.": `"where appropriate" leaves it to the builder whether this applies | ` +
			"remove it, or state the condition in a WHILE, WHERE or IF clause",
	} {
		findings := check(document(t, text), lint.Settings{})
		if len(findings) != 1 || findings[0].Message+" | "+findings[0].Help != want {
			t.Errorf("%s\n\tgot %+v", text, findings)
		}
	}
}

func TestSettingsAndDocuments(t *testing.T) {
	forbidden := lint.Settings{ForbiddenTerms: map[string]string{"whitelist": "allowlist", "Master Node": ""}}
	for _, c := range []struct {
		name, text, title, term string
		settings                lint.Settings
		want                    []string
	}{
		{name: "allowed product", text: "The app shall keep drafts in SQLite.", settings: lint.Settings{AllowedTerms: []string{"sqlite"}}},
		{name: "allowed phrase", text: "The app shall use the smooth curve.", settings: lint.Settings{AllowedTerms: []string{"smooth curve"}}},
		{name: "allowed verb", text: "The bank shall process cheques.", settings: lint.Settings{AllowedTerms: []string{"process"}}},
		{name: "glossary", text: "The app shall compress each large file.", term: "Large file"},
		{name: "title", text: "The app shall keep drafts in SQLite.", title: "SQLite storage"},
		{name: "forbidden forms", text: `The hub shall ping the master nodes that are whitelisted in "whitelist".`, settings: forbidden, want: []string{"master nodes", "whitelisted"}},
		{name: "subsystems", text: "The order service shall run.\nThe billing service shall run.\nThe Order Service shall idle."},
		{name: "backticks", text: "The `sync` command shall run.\nThe sync command shall idle."},
		{name: "spellings", text: "The orders service shall run.\nThe order service shall run.\nThe order service shall idle.", want: []string{"orders service"}},
		{name: "synonyms", text: "The system shall run.\nThe application shall idle.\nThe application shall start.\nThe system shall wait.", want: []string{"application"}},
		{name: "listed systems", text: "The pump shall run.\nThe valve shall open.", settings: lint.Settings{Systems: []string{"the Pump"}}, want: []string{"valve"}},
		{name: "spelt out", text: "The vehicle control unit (VCU) shall start.\nThe pump shall notify the VCU and the BMS.", settings: lint.Settings{Presets: []string{lint.Incose}}, want: []string{"BMS"}},
	} {
		doc := document(t, c.text)
		if doc.Title = source.Unplaced(c.title); c.term != "" {
			doc.Glossary = []spec.Term{{Name: source.Unplaced(c.term)}}
		}
		var got []string
		for _, f := range check(doc, c.settings) {
			got = append(got, strings.Split(f.Message, `"`)[1])
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// Shuffled words reach states of the parser that sentences and random bytes do not.
func TestAnyOrderOfWordsIsJudged(t *testing.T) {
	var words []string
	labelled(t, "testdata/default.txt", func(sentence string, _ []string) { words = append(words, strings.Fields(sentence)...) })
	words = append(words, slices.Repeat(strings.Fields("and , not never be it if ; ( ) [CLARIFY:x] a/b cannot"), 60)...)
	rules, random := Rules(), rand.New(rand.NewPCG(1, 2))
	settings := &lint.Settings{Presets: []string{lint.Incose}, Systems: []string{"app"}, AllowedTerms: []string{"", "x y"}, ForbiddenTerms: map[string]string{"": "", "log": ""}}
	for range 10000 {
		picked := make([]string, 2+random.IntN(10))
		for i := range picked {
			picked[i] = words[random.IntN(len(words))]
		}
		picked[random.IntN(len(picked))] = "shall"
		text := strings.Join(picked, " ")
		for _, f := range lint.CheckDocument(rules, lint.Target{Doc: document(t, text), Settings: settings}).Findings {
			if strings.HasPrefix(f.Message, `"" `) || f.Help == "" {
				t.Fatalf("%s: %+v", text, f)
			}
		}
	}
}

func BenchmarkDefaultRules(b *testing.B) {
	const sentences = 100
	doc := document(b, strings.Repeat("WHEN a recipient enters a valid pickup code, the locker SHALL unlock the assigned door within 2 seconds.\n", sentences))
	rules, target := Rules(), lint.Target{Doc: doc, Settings: &lint.Settings{}}
	b.ReportAllocs()
	for b.Loop() {
		lint.CheckDocument(rules, target)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*sentences), "ns/sentence")
}

func TestVagueTermsInAHouseStyle(t *testing.T) {
	for response, want := range map[string]string{
		"check for updates periodically":                         "warning",
		"handle errors gracefully":                               "warning",
		"be secure":                                              "warning",
		"return an appropriate status code":                      "info",
		"return a 500 error with a user-friendly message":        "info",
		"provide appropriate visual feedback":                    "warning",
		"keep the session for a reasonable duration":             "warning",
		"provide fast page load times":                           "warning",
		"provide sufficient color contrast":                      "warning",
		"log sufficient details for debugging":                   "info",
		"deploy a minimal app":                                   "info",
		"index frequently queried fields":                        "info",
		"store the token securely":                               "warning",
		"store the logo securely":                                "info",
		"end the task even if the worker does not exit promptly": "info",
		"insert a template that can be easily changed":           "info",
		"take a token and a password as required parameters":     "",
		"follow documentation best practices":                    "info",
		"document backup best practices":                         "",
		"guard the fast path's state":                            "",
		"respond quickly and be user-friendly":                   "warning info",
		"show a clear error message":                             "info",
		"open the appropriate page":                              "info",
		"keep an index for fast queries":                         "info",
		"handle errors gracefully by showing the last page":      "info",
		"return an error saying that the note is too long":       "",
		"warn the user that the file is too large":               "",
		"tell the user it is too large":                          "",
		"show a file too large error":                            "",
		"sleep while the lamps are dark":                         "",
		"work correctly in Firefox":                              "info",
		"gracefully degrade to the light theme":                  "info",
		"log the error appropriately":                            "info",
		"format amounts appropriately":                           "warning",
		"paginate large lists":                                   "info",
		"compress large files":                                   "info",
		"briefly highlight the changed row":                      "info",
		"adjust the colours accordingly":                         "info",
		"keep sufficient contrast for WCAG AA":                   "info",
		"hash the password and store it securely":                "info",
		"be reliable":                                   "warning",
		"list the sales for a time period":              "",
		"seed approximately 50 contacts":                "info",
		"wait approximately 5 seconds":                  "warning",
		"show progress for large files":                 "info",
		"keep indexes so they remain fast":              "info",
		"treat the miss as expected invalidation":       "",
		"show the posts in a compact list":              "info",
		"occasionally suggest another category":         "info",
		"delete old records":                            "info",
		"retry several times":                           "warning",
		"help managers quickly identify staff":          "info",
		"use a lock to handle races correctly":          "info",
		"index the table for optimal query performance": "info",
		"gracefully handle errors and reset the form":   "info",
		"stop the sidecar process gracefully":           "info",
		"use appropriate text sizes":                    "info",
		"be clear and consistent":                       "info",
		"offer fast and small models":                   "info",
		"provide sensible defaults":                     "info",
		"record that errors clear the message cache":    "",
	} {
		var got []string
		for _, f := range check(document(t, "The app shall "+response+"."), lint.Settings{Profile: spec.Kiro}) {
			if f.Rule == "vague-term" {
				got = append(got, f.Severity.String())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", response, got, want)
		}
	}
}

func TestSlipsInNames(t *testing.T) {
	isAboutName := func(f diag.Finding) bool { return f.Rule == "inconsistent-system-name" }
	for pair, want := range map[string]bool{
		"LendDesk/LendsDesk": true, "Loan_Manager/Loan_Manger": true, "controller/contoller": true, "Order Service/Ordr Service": true,
		"Reader/Leader": false, "ECU/TCU": false, "Pump A/Pump B": false, "Sensor1/Sensor2": false, "HTTP Client/HTTPS Client": false,
	} {
		usual, other, _ := strings.Cut(pair, "/")
		text := "The " + usual + " shall run.\nThe " + usual + " shall idle.\nThe " + other + " shall stop."
		if got := slices.ContainsFunc(check(document(t, text), lint.Settings{}), isAboutName); got != want {
			t.Errorf("%s: reported is %v", pair, got)
		}
	}
}

func TestBlanks(t *testing.T) {
	f := source.FromString("a.md", "- Title: [SONG_TITLE]\n- By: TBD\n- See <insert link>, [TODO: ask], [ERROR], [to be sure](a.md), `[TBD]` <!-- [TBD] -->\n```\n[TBD]")
	var got []string
	for _, span := range blanks(f, source.Span{End: len(f.Text)}) {
		got = append(got, f.Slice(span))
	}
	if want := []string{"[SONG_TITLE]", "TBD", "<insert link>", "[TODO: ask]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
