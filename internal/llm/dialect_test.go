package llm

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/earsmith/earsmith/internal/llm/llmtest"
)

// refusing is a server that turns down each request that has some text.
func refusing(text string, status int, complaint string) llmtest.Reply {
	return func(w http.ResponseWriter, call llmtest.Call) {
		if strings.Contains(call.Body, text) {
			llmtest.Status(status, `{"error":{"message":"`+complaint+`"}}`)(w, call)
			return
		}
		llmtest.Says("fine")(w, call)
	}
}

func TestAServerIsAskedInAWayThatItTakes(t *testing.T) {
	for _, c := range []struct {
		api                      API
		refused, complaint, sent string
		status, refusals         int
	}{
		{OpenAI, `:4096`, "'max_tokens' or 'max_completion_tokens' is too large: 4096", `"max_tokens":1024`, 400, 1},
		{OpenAI, "json_schema", "This response_format type is unavailable now", `{"type":"json_object"}`, 400, 1},
		{OpenAI, "response_format", "response_format is not supported", `"model":"m","temperature"`, 500, 2},
		{OpenAI, "temperature", "Unsupported value: 'temperature'", `"json_schema"}}`, 400, 1},
		{Anthropic, "output_config", "output_config: Extra inputs are not permitted", `"model":"m","system"`, 400, 1},
	} {
		server := llmtest.New(t, refusing(c.refused, c.status, c.complaint))
		client, waits := clientOf(t, server.URL, c.api, Options{})
		for _, text := range []string{"first", "second"} {
			if got, err := client.Ask(question(text)); got != "fine" {
				t.Fatalf("%s: got %v", c.complaint, err)
			}
		}
		calls := server.Calls()
		if last := calls[len(calls)-1].Body; len(calls) != 2+c.refusals || !strings.Contains(last, c.sent) || len(*waits) > 0 {
			t.Errorf("%s: %d calls, the last %s", c.complaint, len(calls), last)
		}
	}
}

func TestARejectionCostsOneQuestionUnlessAllAreRejected(t *testing.T) {
	server := llmtest.New(t, refusing("hatch", 400, "we would rather not"))
	c, _ := clientOf(t, server.URL, OpenAI, Options{})
	for i, step := range []struct {
		text           string
		single, failed bool
	}{
		{"hatch", true, true}, {"beacon", false, false}, {"hatch", true, false}, {"hatch", true, false}, {"hatch", false, true},
	} {
		_, err := c.Ask(question(step.text))
		if _, single := errors.AsType[NoAnswer](err); single != step.single || (c.Err() != nil) != step.failed {
			t.Errorf("question %d: got %v, and Err is %v", i, err, c.Err())
		}
	}
}

func TestAnAnswerThatRunsOnCostsOneQuestion(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	server := llmtest.New(t, llmtest.Says("a"), func(http.ResponseWriter, llmtest.Call) { <-release })
	c, _ := clientOf(t, server.URL, OpenAI, Options{})
	if _, err := c.Ask(question("short")); err != nil {
		t.Fatal(err)
	}
	c.http.Timeout = 20 * time.Millisecond
	_, err := c.Ask(question("long"))
	if _, single := errors.AsType[NoAnswer](err); !single || c.Err() != nil {
		t.Errorf("got %v, and Err is %v", err, c.Err())
	}
}

func TestAGatewayGetsItsTokenAsABearer(t *testing.T) {
	server := llmtest.New(t, llmtest.Says("a"))
	endpoint, err := Resolve(Choice{Model: "claude-x"}, environment(vendorKeys+"ANTHROPIC_AUTH_TOKEN=token ANTHROPIC_BASE_URL="+server.URL))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := NewClient(endpoint, Options{}).Ask(question("q")); err != nil {
		t.Fatal(err)
	}
	if header := server.Calls()[0].Header; header.Get("Authorization") != "Bearer token" || header.Get("X-Api-Key") != "" {
		t.Errorf("sent %v", header)
	}
}

// Resolve makes no connection, so these addresses are only text.
func TestOnlyALocalServerGetsATemperature(t *testing.T) {
	for url, want := range map[string]bool{
		"http://localhost:8080": true, "http://192.168.1.9": true, "http://ollama:11434": true, "https://a.example": false, "https://203.0.113.9": false,
	} {
		if e, err := Resolve(Choice{Model: "m", URL: url}, environment("")); err != nil || firstDialect(e).cool != want {
			t.Errorf("%s: want %v; %v", url, want, err)
		}
	}
}
