// Package llm asks a language model for answers in a JSON schema, over the OpenAI-compatible protocol or Anthropic's.
// It knows nothing of requirements; package assist asks the questions and judges the answers.
package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
)

// API names a protocol.
type API string

// The protocols.
const (
	OpenAI    API = "openai"
	Anthropic API = "anthropic"
)

// APIs lists the names of the protocols.
func APIs() []string { return []string{string(OpenAI), string(Anthropic)} }

const (
	urlVariable = "EARSMITH_MODEL_URL"
	keyVariable = "EARSMITH_MODEL_KEY"
	// gatewayToken is a bearer token for the gateway in ANTHROPIC_BASE_URL, and for no other address.
	gatewayToken = "ANTHROPIC_AUTH_TOKEN"
	// localURL is where Ollama listens.
	localURL = "http://localhost:11434/v1"
)

// Choice is what the user said on the command line. Only Model is needed.
type Choice struct {
	Model, URL string
	API        API
	// KeyVariable names the environment variable that holds the key.
	KeyVariable string
}

// Endpoint is a model, where to reach it, and with what key.
type Endpoint struct {
	Model string
	API   API
	url   *url.URL
	// key is a function so that no formatting verb can print it. keyFrom names its variable, and is empty without a key.
	key     func() string
	keyFrom string
}

// String returns the address less its query, which may hold a token.
func (e Endpoint) String() string { return e.url.Scheme + "://" + e.url.Host + e.url.EscapedPath() }

// IsLocal reports whether the server is on this machine or its network, where models and their windows are small.
func (e Endpoint) IsLocal() bool {
	host := e.url.Hostname()
	address, err := netip.ParseAddr(host)
	if err == nil {
		return address.IsLoopback() || address.IsPrivate() || address.IsUnspecified()
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local") || strings.HasSuffix(host, ".internal")
}

// vendor is a hosted service, with the variables that its own tools read.
type vendor struct {
	api                      API
	url, urlVariable, keyVar string
}

func vendors() []vendor {
	return []vendor{
		{OpenAI, "https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY"},
		{Anthropic, "https://api.anthropic.com", "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"},
	}
}

// home is the one place that the vendor's key is meant for: a gateway, if the environment names one.
func (v vendor) home(getenv func(string) string) string { return cmp.Or(getenv(v.urlVariable), v.url) }

// keyVariable names the variable whose key is meant for the vendor's home.
func (v vendor) keyVariable(getenv func(string) string) string {
	if v.api == Anthropic && getenv(v.urlVariable) != "" && getenv(gatewayToken) != "" {
		return gatewayToken
	}
	return v.keyVar
}

// hosts reports whether a model is known by its name to be the vendor's. A tag or a slash marks one that is not.
func (v vendor) hosts(model string) bool {
	if strings.ContainsAny(model, ":/") {
		return false
	}
	if v.api == Anthropic {
		return strings.HasPrefix(model, "claude-")
	}
	family, _, _ := strings.Cut(model, "-")
	return family == "gpt" && !strings.HasPrefix(model, "gpt-oss") || len(family) == 2 && family[0] == 'o' && '1' <= family[1] && family[1] <= '9'
}

// Resolve works out the endpoint from a choice and the environment. It makes no connection.
func Resolve(choice Choice, getenv func(string) string) (Endpoint, error) {
	if !isModelName(choice.Model) {
		return Endpoint{}, fmt.Errorf("%q is no model's name; give one such as qwen3:8b", choice.Model)
	}
	named := cmp.Or(choice.URL, getenv(urlVariable))
	base, api := named, choice.API
	for _, v := range vendors() {
		if named == "" && v.hosts(choice.Model) && cmp.Or(api, v.api) == v.api {
			base, api = v.home(getenv), v.api
		}
	}
	address, err := parseURL(cmp.Or(base, localURL))
	if err != nil {
		return Endpoint{}, err
	}
	variable, required := choice.KeyVariable, choice.KeyVariable != ""
	// Our own key belongs to our own URL variable, or to the flag where that variable is not set.
	if variable == "" && named != "" && getenv(keyVariable) != "" && sameOrigin(address, cmp.Or(getenv(urlVariable), named)) {
		variable = keyVariable
	}
	for _, v := range vendors() {
		if sameOrigin(address, v.url) {
			api, required = cmp.Or(api, v.api), true
		}
	}
	api = cmp.Or(api, apiOfPath(address.Path))
	for _, v := range vendors() {
		if v.api == api && sameOrigin(address, v.home(getenv)) {
			variable = cmp.Or(variable, v.keyVariable(getenv))
		}
	}
	address.Path, address.RawPath = fullPath(address.Path, api), ""
	return Endpoint{Model: choice.Model, API: api, url: address}.withKey(variable, required, getenv)
}

func (e Endpoint) withKey(variable string, required bool, getenv func(string) string) (Endpoint, error) {
	key := strings.TrimSpace(getenv(variable))
	switch {
	// The variable is not named, since a slip would put the key itself in the flag.
	case key == "" && required && !isVariableName(variable):
		return Endpoint{}, fmt.Errorf("%s needs a key; give --model-key-env the name of the variable that holds it, such as MY_KEY", e)
	case key == "" && required:
		return Endpoint{}, fmt.Errorf("%s needs a key, and %s is not set", e, variable)
	case strings.ContainsFunc(key, func(r rune) bool { return r < ' ' || r > '~' }):
		return Endpoint{}, fmt.Errorf("%s holds a line break or another character that no key has", variable)
	case key != "" && e.url.Scheme == "http" && !isLoopback(e.url.Hostname()):
		return Endpoint{}, fmt.Errorf("the key in %s would go unencrypted to %s; use https, or unset it", variable, e.url.Host)
	case key != "":
		e.keyFrom = variable
	}
	e.key = func() string { return key }
	return e, nil
}

// isModelName keeps to what can stand in a note, a cell or a comment as it is.
func isModelName(name string) bool {
	return name != "" && name[0] != '-' && len(name) <= 200 && only(name, "abcdefghijklmnopqrstuvwxyz"+upperAndDigits+".:/@+-")
}

func isVariableName(name string) bool {
	return name != "" && len(name) <= 32 && only(name, upperAndDigits)
}

const upperAndDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

func only(text, allowed string) bool { return strings.Trim(text, allowed) == "" }

// parseURL never quotes the address, which may hold a password.
func parseURL(text string) (*url.URL, error) {
	address, err := url.Parse(strings.TrimSpace(text))
	switch {
	case err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https":
		return nil, errors.New("the model's URL is not a web address; give one such as " + localURL)
	case address.User != nil:
		return nil, errors.New("the model's URL holds a user name or password; put the key in " + keyVariable + " instead")
	}
	return address, nil
}

func sameOrigin(a *url.URL, other string) bool {
	b, err := parseURL(other)
	return err == nil && a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host)
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

func apiOfPath(path string) API {
	if strings.HasSuffix(strings.TrimRight(path, "/"), "/messages") {
		return Anthropic
	}
	return OpenAI
}

// fullPath takes a base address with or without "/v1", or the whole one.
func fullPath(path string, api API) string {
	path = strings.TrimRight(path, "/")
	if api == Anthropic {
		return strings.TrimSuffix(strings.TrimSuffix(path, "/messages"), "/v1") + "/v1/messages"
	}
	return strings.TrimSuffix(cmp.Or(path, "/v1"), "/chat/completions") + "/chat/completions"
}
