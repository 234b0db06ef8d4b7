package mcp

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/earsmith/earsmith/internal/manual"
)

const (
	goodSpec   = "FR-1: WHEN the lid opens, the washer SHALL stop the drum within 2 seconds.\n"
	faultySpec = "FR-1: The washer SHALL start quickly.\r\n" +
		"FR-2: IF the drain is blocked, the washer SHALL close the valve.\r\n" +
		"FR-3: WHEN the lid opens, the washer should stop the drum.\r\n"
	plan = "# Washer\n\n## Requirements\n\n- When the lid opens, stop the drum within 2 seconds.\n"
	code = "MAX_LOAD_KG = 8\n\ndef start_cycle(load_kg):\n    if load_kg > MAX_LOAD_KG:\n        raise ValueError(\"load too heavy\")\n"
)

type (
	args  = map[string]any
	files = map[string]string
)

// session is the SDK's client, talking to a server on a folder of its own.
type session struct {
	*sdk.ClientSession
	t   *testing.T
	dir string
}

func testOptions() Options {
	return Options{Version: "test", Now: func() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }}
}

func start(t *testing.T, content files) *session {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "project")
	write(t, dir, content)
	clientEnd, serverEnd := sdk.NewInMemoryTransports()
	if _, err := newServer(openRoot(t, dir), testOptions()).Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), clientEnd, nil)
	check(t, err)
	t.Cleanup(func() { check(t, client.Close()) })
	return &session{client, t, dir}
}

func openRoot(t *testing.T, dir string) *os.Root {
	t.Helper()
	root, err := os.OpenRoot(dir)
	check(t, err)
	t.Cleanup(func() { check(t, root.Close()) })
	return root
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, dir string, content files) {
	t.Helper()
	check(t, os.MkdirAll(dir, 0o777))
	for name, text := range content {
		name = filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(name), 0o777))
		check(t, os.WriteFile(name, []byte(text), 0o666))
	}
}

// snapshot returns the ordinary files below a folder.
func snapshot(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func (s *session) wantFiles(want files) {
	s.t.Helper()
	if got := snapshot(s.t, s.dir); !maps.Equal(got, want) {
		s.t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func (s *session) answer(tool string, arguments args) (text string, failed bool) {
	s.t.Helper()
	result, err := s.CallTool(s.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: arguments})
	check(s.t, err)
	return result.Content[0].(*sdk.TextContent).Text, result.IsError
}

// call returns a tool's answer. The SDK has checked it against the schema, in which no list is null.
func call[Out any](s *session, tool string, arguments args) (out Out) {
	s.t.Helper()
	text, failed := s.answer(tool, arguments)
	if failed {
		s.t.Fatalf("%s %v: %s", tool, arguments, text)
	}
	check(s.t, json.Unmarshal([]byte(text), &out))
	return out
}

func (s *session) wantRefusal(tool string, arguments args, reason string) {
	s.t.Helper()
	if text, failed := s.answer(tool, arguments); !failed || !strings.Contains(text, reason) {
		s.t.Errorf("%s %v gives %s, want an error with %q", tool, arguments, text, reason)
	}
}

func TestToolsDescribeThemselves(t *testing.T) {
	listed, err := start(t, nil).ListTools(t.Context(), nil)
	check(t, err)
	effects := map[string]string{}
	for _, tool := range listed.Tools {
		effects[tool.Name] = "adds"
		if tool.Annotations.ReadOnlyHint {
			effects[tool.Name] = "reads"
		} else if *tool.Annotations.DestructiveHint {
			effects[tool.Name] = "replaces"
		}
		input, err := json.Marshal(tool.InputSchema)
		check(t, err)
		output, err := json.Marshal(tool.OutputSchema)
		check(t, err)
		if bytes.Contains(input, []byte(`"null"`)) || bytes.Contains(output, []byte(`"null","array"`)) {
			t.Errorf("%s allows null:\n%s\n%s", tool.Name, input, output)
		}
		var schema jsonschema.Schema
		check(t, json.Unmarshal(input, &schema))
		for name, property := range schema.Properties {
			if property.Description == "" {
				t.Errorf("%s does not describe %s", tool.Name, name)
			}
			if tool.Annotations.ReadOnlyHint && (name == "write" || name == "output") {
				t.Errorf("%s claims only to read, but takes %s", tool.Name, name)
			}
		}
	}
	want := map[string]string{
		"validate": "reads", "list": "reads", "cases": "reads", "trace": "reads", "explain": "reads",
		"find": "reads", "verify": "reads", "specify": "replaces", "link": "adds",
		"author": "adds", "fix": "replaces", "convert": "replaces", "generate": "replaces",
	}
	if !maps.Equal(effects, want) {
		t.Errorf("got %v, want %v", effects, want)
	}
}

func TestPromptsNameOnlyWhatExists(t *testing.T) {
	s := start(t, nil)
	tools, err := s.ListTools(t.Context(), nil)
	check(t, err)
	offered, err := json.Marshal(tools)
	check(t, err)
	listed, err := s.ListPrompts(t.Context(), nil)
	check(t, err)
	var names []string
	for _, prompt := range listed.Prompts {
		names = append(names, prompt.Name)
		got, err := s.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: prompt.Name, Arguments: map[string]string{prompt.Arguments[0].Name: "a\n# b"}})
		check(t, err)
		text := got.Messages[0].Content.(*sdk.TextContent).Text
		if !strings.Contains(text, "Call `"+prompt.Name+"`") || !strings.HasSuffix(text, prompt.Arguments[0].Name+`: "a\n# b"`) {
			t.Errorf("%s lacks its tool or its quoted argument:\n%s", prompt.Name, text)
		}
		for _, word := range regexp.MustCompile("`([a-z_]+)`").FindAllStringSubmatch(text, -1) {
			if !bytes.Contains(offered, []byte(`"`+word[1]+`"`)) {
				t.Errorf("%s names %s, which is no tool or argument", prompt.Name, word[0])
			}
		}
	}
	if want := []string{"author", "convert", "generate", "validate"}; !slices.Equal(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}

func TestTheManualIsServed(t *testing.T) {
	s := start(t, nil)
	read, err := s.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: "earsmith://patterns"})
	check(t, err)
	if read.Contents[0].Text != manual.Patterns() {
		t.Errorf("the resource is not the patterns reference: %.80q", read.Contents[0].Text)
	}
	for topic, want := range map[string]string{"": "passive-voice", "vague-term": "vague-term", "event-driven": "WHEN", "choosing": "Choosing"} {
		if got := call[explainOutput](s, "explain", args{"topic": topic}).Markdown; !strings.Contains(got, want) {
			t.Errorf("%q lacks %q:\n%s", topic, want, got)
		}
	}
}

func TestCallsThatMakeNoSenseAreRefused(t *testing.T) {
	content := files{"a.ears": faultySpec, "notes.txt": "Good morning.\n"}
	s := start(t, content)
	for _, c := range []struct {
		tool      string
		arguments args
		reason    string
	}{
		{"validate", args{"paths": []string{"a.ears"}, "text": goodSpec}, "not both"},
		{"validate", args{"name": "a.ears"}, "name goes with text"},
		{"validate", args{"path": "a.ears"}, `"path"`},
		{"validate", args{"layout": "kirro"}, "kiro"},
		{"validate", args{"rules": []string{"vague-terms"}}, `did you mean "vague-term"`},
		{"validate", args{"page": 2}, "no page 2"},
		{"fix", args{"text": faultySpec, "name": "a.ears", "write": true}, "no file to write to"},
		{"fix", args{"write": true, "page": 2}, "first page"},
		{"convert", args{}, "give a path, or text"},
		{"convert", args{"path": "a.ears", "to": "xlsx"}, "name a file"},
		{"convert", args{"path": "a.ears", "output": "-"}, "leave output out"},
		{"convert", args{"path": "a.ears", "output": ".", "force": true}, "no ordinary file"},
		{"convert", args{"path": "notes.txt", "output": "b.ears"}, "nothing was written"},
		{"convert", args{"path": "gone\x1b[2J.txt"}, "[2J.txt: no such file"},
		{"generate", args{"path": "-"}, "no standard input"},
		{"author", args{"shall": "stop", "finish": true, "write": true}, "needs a file"},
		{"author", args{"shall": "stop", "idea": "Stop."}, "not both"},
		{"trace", args{"min_coverage": 101}, "0 to 100"},
		{"trace", args{"ids": []string{"FR-9"}}, `"FR-9"`},
		{"explain", args{"topic": "vague"}, "vague-term"},
	} {
		s.wantRefusal(c.tool, c.arguments, c.reason)
	}
	s.wantFiles(content)
}

func TestPipedCallsAreAllAnswered(t *testing.T) {
	requests := `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"no/such"}
{"jsonrpc":"2.0","id":"last","method":"tools/call","params":{"name":"validate","arguments":{"text":"WHEN the lid opens, the pump SHALL stop."}}}
`
	var out bytes.Buffer
	root := openRoot(t, t.TempDir())
	check(t, Serve(t.Context(), root, strings.NewReader(requests), &out, testOptions()))
	if got := out.String(); strings.Count(got, "\n") != 3 || !strings.Contains(got, `"status":"PASS"`) {
		t.Errorf("want three answers, one with the verdict:\n%s", got)
	}

	// A client that has gone must not leave the server waiting to answer it.
	gone, err := os.Create(filepath.Join(t.TempDir(), "out"))
	check(t, err)
	check(t, gone.Close())
	if err := Serve(t.Context(), root, strings.NewReader(requests), gone, testOptions()); err == nil {
		t.Error("a failed write was not reported")
	}
}
