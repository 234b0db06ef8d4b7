package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

const (
	firstBackOff = 500 * time.Millisecond
	longestWait  = time.Minute
	longestBody  = 4 << 20
)

// send posts a request. It tries again after a fault that may pass, or in a dialect that the server may take.
func (c *Client) send(request Request, d *dialect) (string, error) {
	for try := 1; ; try++ {
		c.waitOutPause()
		if err := context.Cause(c.working); err != nil {
			return "", err
		}
		text, err := c.post(c.body(request, *d))
		f, ok := errors.AsType[*fault](err)
		switch {
		case !ok:
			return text, err
		case d.yield(c.API, f):
			try--
		case f.noAnswer() != "":
			return "", f.noAnswer()
		case f.tries <= 1:
			return "", f
		case f.retryAfter > longestWait:
			f.message += fmt.Sprintf("; it asks for a wait of %s, so try again then", f.retryAfter.Round(time.Second))
			return "", f
		case try >= f.tries:
			f.message += fmt.Sprintf(" (tried %d times)", try)
			return "", f
		case f.retryAfter > 0:
			c.pause(f.retryAfter)
		default:
			// The jitter keeps parallel requests from coming back together.
			backOff := firstBackOff << (try - 1)
			c.sleep(c.working, backOff-rand.N(backOff/4))
		}
	}
}

// post makes one request. It runs to its end even if another has failed, so that its answer is not lost.
func (c *Client) post(body object) (string, error) {
	data, err := json.Marshal(body)
	if err != nil {
		return "", err
	}
	request, err := http.NewRequestWithContext(c.running, http.MethodPost, c.url.String(), bytes.NewReader(data))
	if err != nil {
		return "", c.networkFault(err)
	}
	c.setHeaders(request.Header)
	c.count(Usage{Requests: 1})
	response, err := c.http.Do(request)
	if err != nil {
		return "", c.networkFault(err)
	}
	defer func() { _ = response.Body.Close() }()
	if data, err = io.ReadAll(io.LimitReader(response.Body, longestBody)); err != nil {
		return "", c.networkFault(err)
	}
	if response.StatusCode != http.StatusOK {
		return "", c.statusFault(response, data)
	}
	answer, err := readReply(c.API, data)
	if err != nil {
		return "", &fault{message: fmt.Sprintf("%s did not answer in the %s protocol%s; check --model-url and --model-api", c, c.API, c.saying(data))}
	}
	c.count(Usage{TokensIn: answer.in, TokensOut: answer.out})
	if none := noAnswerFor(answer.stop); none != "" {
		return "", none
	}
	return answer.text, nil
}

func (c *Client) pause(wait time.Duration) {
	c.options.Notice(fmt.Sprintf("%s is busy; waiting %s, as it asks", c.url.Host, wait.Round(time.Second/10)))
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if until := time.Now().Add(wait); until.After(c.pausedUntil) {
		c.pausedUntil = until
	}
}

// waitOutPause looks again after it has slept, since another request may have been told to wait longer.
func (c *Client) waitOutPause() {
	for waited := (time.Time{}); ; {
		c.mutex.Lock()
		until := c.pausedUntil
		c.mutex.Unlock()
		if !until.After(waited) || time.Until(until) <= 0 {
			return
		}
		c.sleep(c.working, time.Until(until))
		waited = until
	}
}

func sleep(ctx context.Context, wait time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(wait):
	}
}
