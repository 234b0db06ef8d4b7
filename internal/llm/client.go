package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"
)

// DefaultTimeout leaves a local server time to load its model.
const DefaultTimeout = 2 * time.Minute

// mostRejections is how many questions in a row a server may turn down, or leave unanswered, before it is given up on.
const mostRejections = 3

// Request is one question. It is never a conversation, since Ollama silently drops the oldest turns of a long one.
type Request struct {
	System, Question string
	// Schema is the JSON schema of the answer.
	Schema json.RawMessage
}

// NoAnswer is the error of one question that got no answer. The endpoint still works.
type NoAnswer string

func (n NoAnswer) Error() string { return string(n) }

// ErrTooLong says that a shorter question may be answered.
const ErrTooLong NoAnswer = "the text is too long for it"

const (
	errCutOff    NoAnswer = "its answer was cut off"
	errRefused   NoAnswer = "it refused to answer"
	errOffSchema NoAnswer = "the server marked its answer as off the schema"
)

// Usage counts what a client has done. The tokens are as the server reported them.
type Usage struct{ Requests, Cached, TokensIn, TokensOut int }

// Options are the choices of a client. The zero value holds the defaults.
type Options struct {
	// Timeout bounds each request.
	Timeout time.Duration
	// CacheDir is where answers are kept. Without one, they are not.
	CacheDir string
	// Notice, if set, is told of a wait and of a cache that cannot be written, from any goroutine.
	Notice func(message string)
}

// Client asks one endpoint. It is safe for concurrent use.
type Client struct {
	Endpoint
	options Options
	http    *http.Client
	cache   cache
	sleep   func(context.Context, time.Duration)
	// working ends, with the cause, when the endpoint is given up on.
	working context.Context
	giveUp  context.CancelCauseFunc
	// running ends with Stop, which breaks off the requests under way as well.
	running      context.Context
	stop         context.CancelCauseFunc
	cacheWarning sync.Once

	mutex sync.Mutex
	usage Usage
	// dialect is the last that the server took, and answered says that there was one.
	dialect  dialect
	answered bool
	// rejections are the faults of the questions that were turned down since the last answer.
	rejections []error
	// pausedUntil holds back every request once the server has asked one of them to wait.
	pausedUntil time.Time
}

// NewClient returns a client for an endpoint that Resolve gave. It makes no connection yet.
func NewClient(endpoint Endpoint, options Options) *Client {
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	if options.Notice == nil {
		options.Notice = func(string) {}
	}
	c := &Client{Endpoint: endpoint, options: options, cache: cache(options.CacheDir), sleep: sleep, dialect: firstDialect(endpoint)}
	// A redirect would take the text, and any key in a header of Anthropic's, to a host that the user did not choose.
	c.http = &http.Client{Timeout: options.Timeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	c.running, c.stop = context.WithCancelCause(context.Background())
	c.working, c.giveUp = context.WithCancelCause(c.running)
	return c
}

// Ask returns the text of the model's answer. After any error but a NoAnswer, only the cache is asked.
func (c *Client) Ask(request Request) (string, error) {
	name := cacheName(c.Endpoint, request)
	if text, ok := c.cache.get(name); ok {
		c.count(Usage{Cached: 1})
		return text, nil
	}
	text, err := c.complete(request)
	if err != nil {
		return "", c.failed(err)
	}
	// A short key, such as "none", is a stand-in that may well be a word of the answer.
	if len(c.key()) >= 8 {
		text = c.withoutKey(text)
	}
	if err := c.cache.put(name, text); err != nil {
		c.cacheWarning.Do(func() { c.options.Notice("the model's answers are not being cached: " + err.Error()) })
	}
	return text, nil
}

// failed tells the failure of one question, which it returns as a NoAnswer, from that of the endpoint.
func (c *Client) failed(err error) error {
	if _, single := errors.AsType[NoAnswer](err); single {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	// Once a server has answered, a timeout is more likely an answer that runs on than a server that is gone.
	if f, ok := errors.AsType[*fault](err); ok && (f.isRejection() || f.timedOut && c.answered) {
		if c.rejections = append(c.rejections, err); len(c.rejections) < mostRejections {
			return NoAnswer(f.message)
		}
	}
	c.giveUp(err)
	return err
}

// complete asks once more if the answer is off its schema, and with more room if it is cut off.
func (c *Client) complete(request Request) (string, error) {
	c.mutex.Lock()
	d := c.dialect
	c.mutex.Unlock()
	text, err := c.send(request, &d)
	if err == nil || errors.Is(err, errCutOff) {
		c.mutex.Lock()
		c.dialect, c.answered, c.rejections = d, true, nil
		c.mutex.Unlock()
	}
	switch {
	case errors.Is(err, errOffSchema):
		return c.send(request, &d)
	case errors.Is(err, errCutOff):
		d.maxTokens = mostTokens
		text, err = c.send(request, &d)
		if f, ok := errors.AsType[*fault](err); ok && f.isRejection() || errors.Is(err, ErrTooLong) {
			return "", errCutOff // the model has no more room to give
		}
	}
	return text, err
}

// ErrStopped is the Err of a client that was stopped.
var ErrStopped = errors.New("stopped")

// Stop ends every request at once.
func (c *Client) Stop() { c.stop(ErrStopped) }

// Err returns why the endpoint was given up on, or why it has turned down every question so far, or nil.
func (c *Client) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.working.Err() == nil && !c.answered && len(c.rejections) > 0 && c.usage.Cached == 0 {
		return c.rejections[0]
	}
	return context.Cause(c.working)
}

// Usage returns the counts so far.
func (c *Client) Usage() Usage {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.usage
}

func (c *Client) count(more Usage) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.usage.Requests += more.Requests
	c.usage.Cached += more.Cached
	c.usage.TokensIn += more.TokensIn
	c.usage.TokensOut += more.TokensOut
}

// withoutKey cleans text that came from the server, which may echo what it was sent.
func (c *Client) withoutKey(text string) string {
	if c.key() == "" {
		return text
	}
	return strings.ReplaceAll(text, c.key(), "(key)")
}
