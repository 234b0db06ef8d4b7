package cli

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/llm/llmtest"
)

const (
	modelKey = "sk-test-0123456789"
	// Only the second and third are in doubt.
	modelProse   = "The pump must log each start.\n\nThe export should be fast.\n\nThe import should be fast.\n"
	exportAnswer = `{"statements":[{"text":"The export SHALL be fast.","questions":["how long may it take?"]}]}`
	importAnswer = `{"statements":[{"text":"The import SHALL be fast.","questions":["how long may it take?"]}]}`
)

// modelSession runs commands in a new folder, with an environment that leads only to the given server.
func modelSession(t *testing.T, server *llmtest.Server, files map[string]string) func(stdin, line string, more ...string) string {
	t.Chdir(t.TempDir())
	t.Setenv("EARSMITH_MODEL_URL", server.URL)
	t.Setenv("EARSMITH_MODEL_KEY", modelKey)
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return func(stdin, line string, more ...string) string {
		var out strings.Builder
		line = strings.Replace(line, "--model m", "--model m --model-jobs 1 --model-cache cache", 1)
		code := Run(append(strings.Fields(line), more...), strings.NewReader(stdin), &out, &out)
		if strings.Contains(out.String(), modelKey) {
			t.Errorf("the key was printed: %s", &out)
		}
		return fmt.Sprintf("%sexit %d", &out, code)
	}
}

func expectText(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

// Verifies ESM-21.
func TestNothingIsSentWithoutTheModelFlag(t *testing.T) {
	server := llmtest.New(t, llmtest.Says(exportAnswer))
	run := modelSession(t, server, map[string]string{"a.txt": modelProse, "sure.txt": "The pump must log each start.\n"})
	expectText(t, run("", "convert a.txt"), "exit 0")
	expectText(t, run("", "convert a.txt --model-all"), "--model-all does nothing without --model NAME\nexit 2")
	expectText(t, run("", "convert a.txt --model m --model-jobs 0"), "from 1 to 64", "exit 2")
	expectText(t, run("", "convert sure.txt --model m"), "m was not asked, since nothing was in doubt\nexit 0")
	if calls := server.Calls(); len(calls) > 0 {
		t.Errorf("sent %v", calls)
	}
	expectText(t, run("", "convert sure.txt --model m --model-all"), "sure.txt:1: not changed by model m: 3 answers were rejected", "exit 0")
}

func TestConvertKeepsFinishedWorkWhenTheEndpointFails(t *testing.T) {
	server := llmtest.New(t, llmtest.Says(exportAnswer), llmtest.Status(403, `{"error":"revoked `+modelKey+`"}`), llmtest.Says(importAnswer))
	run := modelSession(t, server, map[string]string{"a.txt": modelProse})
	expectText(t, run("", "convert a.txt --model m"),
		"# Written by model m:\nThe export SHALL be fast. [CLARIFY: how long may it take?]\nThe import SHALL be fast. [CLARIFY: make",
		"a.txt:3: written by model m", "m wrote 1 of 2 items: 2 requests, 0 from the cache, 100 tokens in and 20 out",
		`403 Forbidden: "revoked (key)"`, "the offline result stands for 1 item", "exit 2")
	expectText(t, run("", "convert a.txt --model m --to canonical"), "**Written by:** model m", "m wrote 2 of 2 items: 1 request, 1 from the cache", "exit 0")
	server.Close()
	expectText(t, run("", "convert a.txt --model m --report -"), "**Written by:** model m", "0 requests, 2 from the cache", "exit 0")
	run("", "convert a.txt --model m --report r.json")
	if report, err := os.ReadFile("r.json"); err != nil || strings.Count(string(report), `"model": "m"`) != 2 {
		t.Errorf("%v: %s", err, report)
	}
	for _, call := range server.Calls() {
		if strings.Contains(call.Body, "log each start") {
			t.Errorf("what was not in doubt was sent: %s", call.Body)
		}
	}
}

func TestFlagsChooseTheProtocolKeyAndTimeout(t *testing.T) {
	over := make(chan struct{})
	server := llmtest.New(t, llmtest.Says(exportAnswer), func(http.ResponseWriter, llmtest.Call) { <-over })
	defer close(over)
	run := modelSession(t, server, map[string]string{"export.txt": "The export should be fast.\n", "import.txt": "The import should be fast.\n"})
	t.Setenv("TEAM_KEY", "team-key")
	expectText(t, run("", "convert export.txt --model m --model-api anthropic --model-key-env TEAM_KEY --model-url "+server.URL+"/proxy/v1"), "m wrote 1 of 1 item", "exit 0")
	if call := server.Calls()[0]; call.Path != "/proxy/v1/messages" || call.Header.Get("X-Api-Key") != "team-key" {
		t.Errorf("sent %v to %s", call.Header, call.Path)
	}
	expectText(t, run("", "convert import.txt --model m --model-timeout 20ms"), "20ms", "The import SHALL be fast.", "exit 2")
}

func TestGenerateMarksWhatAModelWrote(t *testing.T) {
	server := llmtest.New(t, llmtest.Says(`{"statements":[{"text":"WHEN a parcel is deposited, the locker SHALL open a door.","questions":[]}]}`))
	run := modelSession(t, server, map[string]string{"a.js": `app.post("/parcels", (req, res) => {
  const dbPassword = "hunter2";
  doors.open(req.body.parcel);
});`})
	expectText(t, run("", "generate a.js --system locker --model m --model-all"),
		"| Written by |", "shall open a door", "that the locker opens", "| model m |", "a.js:1: written by model m", "their logic was not", "exit 0")
	expectText(t, run("", "generate a.js --system locker --model m --model-all --to json"), `"model": "m"`)
	if calls := server.Calls(); strings.Contains(fmt.Sprint(calls), "hunter2") {
		t.Errorf("a secret was sent: %v", calls)
	}
}

func TestAuthorStartsFromAModelsReading(t *testing.T) {
	const idea = "The pump must stop when the tank is dry."
	server := llmtest.New(t, llmtest.Says(`{"statements":[{"text":"IF the tank is dry, THEN the pump SHALL stop.","questions":[]}]}`), llmtest.Status(404, ""))
	run := modelSession(t, server, nil)
	defaults := strings.Repeat("\n", 40)
	for _, got := range []string{run(defaults, "author --model m --model-all", idea), run(idea+"\n"+defaults, "author --model m --model-all")} {
		expectText(t, got, "IF the tank is dry, THEN the pump SHALL stop.", "**Written by:** model m, with the author", "m wrote 1 of 1 item", "exit 0")
	}
	expectText(t, run(defaults, "author --model m --model-all --file s.md", "The pump must log each start."), "going on without the model", "started s.md", "exit 2")
}

func TestGenerateAsksAboutWhatAPlanLeftUnspecified(t *testing.T) {
	server := llmtest.New(t, llmtest.Says(`{"statements":[{"text":"The locker SHALL keep wet parcels outside.","questions":[]}]}`))
	run := modelSession(t, server, nil)
	plan := "# Locker\n\n## Requirements\n\n- The locker must log each deposit.\n\n## Weather\n\nWet parcels: keep outside, somehow or other?!\n"
	expectText(t, run(plan, "generate - --system locker"), "Not yet specified", "exit 0")
	got := run(plan, "generate - --system locker --model m")
	expectText(t, got, "shall keep wet parcels outside", "m wrote 1 of 1 item", "exit 0")
	if sent := server.Calls()[0].Body; strings.Contains(got, "Not yet specified") || strings.Contains(sent, "each deposit") {
		t.Errorf("sent %s\ngot %s", sent, got)
	}
}
