package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/earsmith/earsmith/internal/llm/llmtest"
)

const testKey = "sk-test-0123456789"

func question(text string) Request {
	return Request{System: "be brief", Question: text, Schema: json.RawMessage(`{"type":"object"}`)}
}

// clientOf returns a client that notes its waits instead of waiting.
func clientOf(t *testing.T, url string, api API, options Options) (*Client, *[]time.Duration) {
	t.Helper()
	endpoint, err := Resolve(Choice{Model: "m", URL: url, API: api}, environment("EARSMITH_MODEL_KEY="+testKey))
	if err != nil {
		t.Fatal(err)
	}
	c, waits := NewClient(endpoint, options), new([]time.Duration)
	c.sleep = func(_ context.Context, wait time.Duration) { *waits = append(*waits, wait) }
	return c, waits
}

func TestWhatGoesOverTheWire(t *testing.T) {
	for api, want := range map[API]struct{ path, headers, body string }{
		OpenAI: {"/v1/chat/completions", "Bearer " + testKey + "||", `{"max_tokens":4096,"messages":[{"role":"system","content":"be brief"},{"role":"user","content":"q"}],` +
			`"model":"m","response_format":{"json_schema":{"name":"answer","schema":{"type":"object"},"strict":true},"type":"json_schema"},"temperature":0.1}`},
		Anthropic: {"/v1/messages", "|" + testKey + "|2023-06-01", `{"max_tokens":4096,"messages":[{"role":"user","content":"q"}],` +
			`"model":"m","output_config":{"format":{"schema":{"type":"object"},"type":"json_schema"}},"system":"be brief","temperature":0.1}`},
	} {
		server := llmtest.New(t, llmtest.Says("a"))
		c, _ := clientOf(t, server.URL, api, Options{})
		if text, err := c.Ask(question("q")); text != "a" || err != nil || c.Usage() != (Usage{Requests: 1, TokensIn: 100, TokensOut: 20}) {
			t.Fatalf("%s: got %q, %v, %+v", api, text, err, c.Usage())
		}
		call := server.Calls()[0]
		headers := call.Header.Get("Authorization") + "|" + call.Header.Get("X-Api-Key") + "|" + call.Header.Get("Anthropic-Version")
		if call.Path != want.path || headers != want.headers || call.Body != want.body {
			t.Errorf("%s: got %s %s %s", api, call.Path, headers, call.Body)
		}
		if shown := fmt.Sprintf("%v %+v %#v", c.Endpoint, c.Endpoint, c.Endpoint); strings.Contains(shown, testKey) {
			t.Errorf("the key can be printed: %s", shown)
		}
	}
}

func TestFaults(t *testing.T) {
	type replies = []llmtest.Reply
	status, fine, cut := llmtest.Status, llmtest.Says("fine"), llmtest.Stops(`{"a`, "length", "max_tokens")
	offSchema := llmtest.Stops("looks whole", "schema_enforcement_failed", "schema_enforcement_failed")
	hangUp := func(http.ResponseWriter, llmtest.Call) { panic(http.ErrAbortHandler) }
	for name, c := range map[string]struct {
		replies replies
		want    string
		calls   int
		fatal   bool
	}{
		"overloaded for a while": {replies{status(529, ""), status(500, ""), status(429, ""), fine}, "fine", 4, false},
		"overloaded for good":    {replies{status(503, `{"error":{"message":"busy"}}`)}, `503 Service Unavailable: "busy" (tried 4 times)`, 4, true},
		"hangs up once":          {replies{hangUp, fine}, "fine", 2, false},
		"body breaks off":        {replies{status(200, `{"cho`, "Content-Length", "90"), fine}, "fine", 2, false},
		"asks for a long wait":   {replies{status(429, "", "Retry-After", "3600")}, "a wait of 1h0m0s", 1, true},
		"out of credit":          {replies{status(429, `{"error":{"message":"pay","code":"insufficient_quota"}}`)}, `"pay"`, 1, true},
		"bad key":                {replies{status(401, `{"error":{"message":"wrong: sk-test-01***89"}}`)}, "401 Unauthorized; check the key in EARSMITH_MODEL_KEY", 1, true},
		"echoes the key":         {replies{status(403, `{"error":"not `+testKey+`\u001b"}`)}, `"not (key)\x1b"`, 1, true},
		"unknown model":          {replies{status(404, `{"message":"no m"}`)}, "check the model's name", 1, true},
		"a web page":             {replies{status(200, "<html>")}, "did not answer in the", 1, true},
		"prompt too long":        {replies{status(400, `{"error":{"message":"prompt is too long"}}`)}, string(ErrTooLong), 2, false},
		"prompt filtered":        {replies{status(400, `{"error":{"code":"content_filter"}}`)}, string(errRefused), 1, false},
		"off the schema once":    {replies{offSchema, fine}, "fine", 2, false},
		"off the schema twice":   {replies{offSchema}, string(errOffSchema), 2, false},
		"fails its own check":    {replies{status(400, `{"error":{"code":"json_validate_failed","message":"see response_format"}}`)}, string(errOffSchema), 2, false},
		"cut off once":           {replies{cut, fine}, "fine", 2, false},
		"cut off twice":          {replies{cut}, string(errCutOff), 2, false},
		"cut off at its limit":   {replies{cut, status(400, "")}, string(errCutOff), 2, false},
		"refused":                {replies{llmtest.Stops("no", "content_filter", "refusal")}, string(errRefused), 1, false},
	} {
		for _, api := range []API{OpenAI, Anthropic} {
			t.Run(name+"/"+string(api), func(t *testing.T) {
				server := llmtest.New(t, c.replies...)
				client, _ := clientOf(t, server.URL+"?token=hunter2", api, Options{})
				got, err := client.Ask(question("q"))
				if err != nil {
					got = err.Error()
				}
				if !strings.Contains(got, c.want) || strings.Contains(got, "sk-test") || strings.Contains(got, "hunter2") {
					t.Errorf("got %q, want %q and no secret", got, c.want)
				}
				if c.fatal {
					_, _ = client.Ask(question("another"))
				}
				if calls := len(server.Calls()); calls != c.calls || (client.Err() != nil) != c.fatal {
					t.Errorf("%d calls and Err %v; want %d, fatal %v", calls, client.Err(), c.calls, c.fatal)
				}
			})
		}
	}
}

func TestOpenAIsOwnWays(t *testing.T) {
	server := llmtest.New(t,
		llmtest.Status(400, `{"error":{"message":"Use 'max_completion_tokens' instead."}}`),
		llmtest.Status(200, `{"choices":[{"message":{"content":null,"refusal":"I cannot"},"finish_reason":"stop"}]}`))
	c, _ := clientOf(t, server.URL, OpenAI, Options{})
	if _, err := c.Ask(question("q")); !errors.Is(err, errRefused) || !strings.Contains(server.Calls()[1].Body, `"max_completion_tokens":4096`) {
		t.Errorf("got %v after %v", err, server.Calls())
	}
}

func TestWaitsGrowAndHonourRetryAfter(t *testing.T) {
	server := llmtest.New(t, llmtest.Status(500, ""), llmtest.Status(500, ""), llmtest.Status(429, "", "Retry-After", "50"), llmtest.Says("a"))
	var notices []string
	c, waits := clientOf(t, server.URL, OpenAI, Options{Notice: func(message string) { notices = append(notices, message) }})
	for _, text := range []string{"q", "a question that has to wait as well"} {
		if _, err := c.Ask(question(text)); err != nil {
			t.Fatal(err)
		}
	}
	if len(*waits) != 4 || len(notices) != 1 || !strings.Contains(notices[0], "waiting 50s") {
		t.Fatalf("waits %v, notices %q", *waits, notices)
	}
	for i, most := range []time.Duration{firstBackOff, 2 * firstBackOff, 50 * time.Second, 50 * time.Second} {
		if wait := (*waits)[i]; wait > most || wait < most*3/4 {
			t.Errorf("wait %d is %s, want nearly %s", i, wait, most)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"7": 7 * time.Second, "Thu, 01 Jan 2026 00:00:30 GMT": 30 * time.Second, "Wed, 31 Dec 2025 00:00:00 GMT": 0,
		"": 0, "-1": 0, "NaN": 0, "soon": 0, "1e300": 365 * 24 * time.Hour,
	} {
		if got := retryAfter(http.Header{"Retry-After": {value}}, now); got != want {
			t.Errorf("%q gives %s, want %s", value, got, want)
		}
	}
	if got := retryAfter(http.Header{"Retry-After": {"1"}, "Retry-After-Ms": {"250"}}, now); got != 250*time.Millisecond {
		t.Errorf("milliseconds give %s", got)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := llmtest.New(t, llmtest.Says("a"))
	server := llmtest.New(t, llmtest.Status(307, "", "Location", elsewhere.URL+"/v1/messages"))
	c, _ := clientOf(t, server.URL, Anthropic, Options{})
	if _, err := c.Ask(question("q")); err == nil || !strings.Contains(err.Error(), "redirects are not followed") || len(elsewhere.Calls()) > 0 {
		t.Errorf("got %v, and the other server got %v", err, elsewhere.Calls())
	}
}

func TestServersThatGiveNoAnswer(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	silent := llmtest.New(t, func(http.ResponseWriter, llmtest.Call) { <-release })
	untrusted := httptest.NewUnstartedServer(http.NotFoundHandler())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	closed := llmtest.New(t, llmtest.Says("a"))
	closed.Close()
	for _, c := range []struct {
		url, want string
		timeout   time.Duration
	}{
		{closed.URL, "cannot be reached", 0},
		{untrusted.URL, "cannot be trusted", 0},
		{silent.URL, "no answer within 20ms; a slow model needs a longer --model-timeout (tried 2 times)", 20 * time.Millisecond},
	} {
		client, _ := clientOf(t, c.url+"?token=hunter2", OpenAI, Options{Timeout: c.timeout})
		if _, err := client.Ask(question("q")); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestStopBreaksOffARequest(t *testing.T) {
	var c *Client
	release := make(chan struct{})
	defer close(release)
	asked := make(chan struct{})
	server := llmtest.New(t, func(http.ResponseWriter, llmtest.Call) { close(asked); <-release })
	c, _ = clientOf(t, server.URL, OpenAI, Options{})
	go func() { <-asked; c.Stop() }()
	if _, err := c.Ask(question("q")); !errors.Is(err, ErrStopped) {
		t.Errorf("got %v", err)
	}
}

func TestCache(t *testing.T) {
	dir := t.TempDir()
	server := llmtest.New(t, llmtest.Says("first "+testKey), llmtest.Status(404, ""), llmtest.Says("second"))
	ask := func(c *Client, text, want string) {
		t.Helper()
		if got, _ := c.Ask(question(text)); got != want {
			t.Fatalf("%q gives %q, want %q", text, got, want)
		}
	}
	fresh := func() *Client {
		c, _ := clientOf(t, server.URL, OpenAI, Options{CacheDir: dir})
		return c
	}
	ask(fresh(), "q", "first (key)")
	failed := fresh()
	ask(failed, "other", "")
	ask(failed, "q", "first (key)")
	if got := failed.Usage(); got != (Usage{Requests: 1, Cached: 1}) {
		t.Errorf("usage %+v", got)
	}
	entries, _ := filepath.Glob(filepath.Join(dir, "v1", "*"))
	if len(entries) != 1 {
		t.Fatalf("entries %q", entries)
	}
	if data, _ := os.ReadFile(entries[0]); string(data) != `{"version":1,"answer":"first (key)"}`+"\n" {
		t.Errorf("the entry is %s", data)
	}
	for _, damaged := range []string{`{"version":2,"answer":"later"}`, `{"vers`} {
		if err := os.WriteFile(entries[0], []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		ask(fresh(), "q", "second")
	}

	notices := 0
	unwritable, _ := clientOf(t, server.URL, OpenAI, Options{CacheDir: entries[0], Notice: func(string) { notices++ }})
	ask(unwritable, "q", "second")
	ask(unwritable, "r", "second")
	if notices != 1 {
		t.Errorf("%d notices of a cache that cannot be written", notices)
	}
}
