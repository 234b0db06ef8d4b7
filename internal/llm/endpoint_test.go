package llm

import (
	"fmt"
	"strings"
	"testing"
)

func environment(pairs string) func(string) string {
	return func(name string) string {
		for pair := range strings.FieldsSeq(pairs) {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

const (
	vendorKeys = "OPENAI_API_KEY=open ANTHROPIC_API_KEY=anth "
	gateway    = vendorKeys + "ANTHROPIC_BASE_URL=https://a.example ANTHROPIC_AUTH_TOKEN=token"
)

// Resolve makes no connection, so these addresses are only text.
func TestResolve(t *testing.T) {
	const local = "openai http://localhost:11434/v1/chat/completions "
	for _, c := range []struct {
		choice    Choice
		env, want string
	}{
		{Choice{Model: "qwen3:8b"}, vendorKeys + "EARSMITH_MODEL_KEY=own", local},
		{Choice{Model: "gpt-oss"}, vendorKeys, local},
		{Choice{Model: "claude-like:7b"}, vendorKeys, local},
		{Choice{Model: "olmo2"}, vendorKeys, local},
		{Choice{Model: "gpt-5"}, vendorKeys + "EARSMITH_MODEL_KEY=own", "openai https://api.openai.com/v1/chat/completions open"},
		{Choice{Model: "o3-mini"}, vendorKeys, "openai https://api.openai.com/v1/chat/completions open"},
		{Choice{Model: "claude-haiku-4-5"}, vendorKeys, "anthropic https://api.anthropic.com/v1/messages anth"},
		{Choice{Model: "x", URL: "https://api.anthropic.com/v1/"}, vendorKeys, "anthropic https://api.anthropic.com/v1/messages anth"},
		{Choice{Model: "gpt-5", URL: "https://a.example/api/v1"}, vendorKeys, "openai https://a.example/api/v1/chat/completions "},
		{Choice{Model: "gpt-5", URL: "https://api.openai.com.a.example"}, vendorKeys, "openai https://api.openai.com.a.example/v1/chat/completions "},
		{Choice{Model: "claude-x", URL: "https://a.example", API: Anthropic}, vendorKeys, "anthropic https://a.example/v1/messages "},
		{Choice{Model: "x", URL: "https://a.example/v1/messages"}, "", "anthropic https://a.example/v1/messages "},
		{Choice{Model: "x", URL: "https://a.example", KeyVariable: "OPENAI_API_KEY"}, vendorKeys, "openai https://a.example/v1/chat/completions open"},
		{Choice{Model: "gpt-5"}, vendorKeys + "OPENAI_BASE_URL=https://a.example/v1", "openai https://a.example/v1/chat/completions open"},
		{Choice{Model: "gpt-5"}, vendorKeys + "EARSMITH_MODEL_URL=https://a.example EARSMITH_MODEL_KEY=own", "openai https://a.example/v1/chat/completions own"},
		{Choice{Model: "claude-x"}, gateway, "anthropic https://a.example/v1/messages token"},
		{Choice{Model: "claude-x"}, vendorKeys + "ANTHROPIC_AUTH_TOKEN=token", "anthropic https://api.anthropic.com/v1/messages anth"},
		{Choice{Model: "claude-x", URL: "https://b.example", API: Anthropic}, gateway, "anthropic https://b.example/v1/messages "},
		{Choice{Model: "gpt-5"}, gateway, "openai https://api.openai.com/v1/chat/completions open"},
		{Choice{Model: "qwen3:8b"}, gateway, local},
		{Choice{Model: "x", URL: "https://b.example"}, "EARSMITH_MODEL_URL=https://a.example EARSMITH_MODEL_KEY=own", "openai https://b.example/v1/chat/completions "},
		{Choice{Model: "x", URL: "http://[::1]:8080/v1/chat/completions?token=t"}, "EARSMITH_MODEL_KEY=own", "openai http://[::1]:8080/v1/chat/completions own"},
	} {
		e, err := Resolve(c.choice, environment(c.env))
		if err != nil {
			t.Errorf("%+v: %v", c.choice, err)
		} else if got := fmt.Sprintf("%s %s %s", e.API, e, e.key()); got != c.want {
			t.Errorf("%+v with %s:\n got %q\nwant %q", c.choice, c.env, got, c.want)
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	for _, c := range []struct {
		choice    Choice
		env, want string
	}{
		{Choice{}, "", "no model's name"},
		{Choice{Model: "a|b"}, "", "no model's name"},
		{Choice{Model: "gpt-5"}, "ANTHROPIC_API_KEY=hunter2 EARSMITH_MODEL_KEY=hunter2", "OPENAI_API_KEY is not set"},
		{Choice{Model: "x", URL: "https://api.openai.com"}, "OPENAI_BASE_URL=https://a.example OPENAI_API_KEY=hunter2", "needs a key"},
		{Choice{Model: "claude-x", URL: "https://api.anthropic.com"}, gateway, "needs a key"},
		{Choice{Model: "x", URL: "localhost:8080"}, "", "not a web address"},
		{Choice{Model: "x", URL: "https://me:hunter2@a.example"}, "", "user name or password"},
		{Choice{Model: "x", URL: "http://a.example"}, "EARSMITH_MODEL_KEY=hunter2", "unencrypted"},
		{Choice{Model: "x", KeyVariable: "sk-hunter2"}, "", "the name of the variable"},
		{Choice{Model: "x", KeyVariable: "K"}, "K=hunter2\x01", "no key has"},
	} {
		if _, err := Resolve(c.choice, environment(c.env)); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%+v: got %v, want %q and no key", c.choice, err, c.want)
		}
	}
}
