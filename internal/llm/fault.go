package llm

import (
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// usualTries is for a server that is busy, and fewTries for one that is silent or absent.
	usualTries = 4
	fewTries   = 2
)

// fault is a request that failed. Its message never holds the key.
type fault struct {
	message string
	status  int
	// body is the server's response in lower case. It may hold the key.
	body string
	// tries is how often such a request is made in all; 0 and 1 both mean once.
	tries      int
	retryAfter time.Duration
	timedOut   bool
}

func (f *fault) Error() string { return f.message }

func (f *fault) mentions(phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(f.body, phrase) })
}

// isRejection reports that the server will not take this request, though it may take another.
func (f *fault) isRejection() bool {
	return slices.Contains([]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}, f.status)
}

// blamesRequest allows for local servers, which report some bad requests as faults of their own.
func (f *fault) blamesRequest() bool {
	return f.isRejection() || f.status == http.StatusInternalServerError || f.status == http.StatusNotImplemented
}

func (f *fault) isTooLong() bool {
	return f.status == http.StatusRequestEntityTooLarge ||
		f.mentions("context length", "context_length", "context size", "context_size", "context window", "too long", "too large")
}

func (f *fault) isOffSchema() bool { return f.mentions("json_validate_failed") }

// noAnswer returns what a fault says of one question alone, or "".
func (f *fault) noAnswer() NoAnswer {
	switch {
	case !f.blamesRequest():
	case f.isTooLong():
		return ErrTooLong
	case f.isOffSchema():
		return errOffSchema
	case f.mentions("content_filter", "content_policy", "invalid_prompt"):
		return errRefused
	}
	return ""
}

func (c *Client) networkFault(err error) error {
	timeout, ok := errors.AsType[net.Error](err)
	if ok && timeout.Timeout() {
		message := fmt.Sprintf("%s gave no answer within %s; a slow model needs a longer --model-timeout", c, c.options.Timeout)
		return &fault{tries: fewTries, timedOut: true, message: message}
	}
	// The outer error repeats the whole URL, query and all.
	if outer, ok := errors.AsType[*url.Error](err); ok {
		err = outer.Err
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &fault{message: fmt.Sprintf("%s cannot be trusted: %v", c, err)}
	}
	if dial, ok := errors.AsType[*net.OpError](err); ok && dial.Op == "dial" {
		return &fault{tries: fewTries, message: fmt.Sprintf("%s cannot be reached: %v; start the server, or name another with --model-url", c, dial.Err)}
	}
	return &fault{tries: usualTries, message: fmt.Sprintf("the connection to %s broke: %s", c, c.withoutKey(err.Error()))}
}

func (c *Client) statusFault(response *http.Response, body []byte) error {
	status := response.StatusCode
	f := &fault{status: status, body: strings.ToLower(string(body))}
	f.message = strings.TrimSpace(fmt.Sprintf("%s answered %d %s", c, status, http.StatusText(status)))
	// What a server says about a bad key is left out, since it often quotes a part of it.
	if status != http.StatusUnauthorized {
		f.message += c.saying(body)
	}
	switch {
	case status == http.StatusUnauthorized && c.keyFrom == "":
		f.message += "; no key was sent: put one in " + keyVariable + ", or name its variable with --model-key-env"
	case status == http.StatusUnauthorized:
		f.message += "; check the key in " + c.keyFrom
	case status/100 == 3:
		f.message += "; redirects are not followed, so give the final address with --model-url"
	case status == http.StatusNotFound:
		f.message += "; check the model's name and --model-url"
	case f.mentions("insufficient_quota", "enforced_spend_limit_reached") || response.Header.Get("X-Should-Retry") == "false":
		// No wait will help.
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status == http.StatusTooManyRequests, status >= 500:
		f.tries, f.retryAfter = usualTries, retryAfter(response.Header, time.Now())
	}
	return f
}

// saying quotes the start of the server's own message, if it gave one.
func (c *Client) saying(body []byte) string {
	message := c.withoutKey(errorMessage(body))
	if message == "" {
		return ""
	}
	return fmt.Sprintf(": %.300q", message)
}

// retryAfter reads Retry-After, in seconds or as a date, and the finer Retry-After-Ms. It is 0 where there is neither.
func retryAfter(header http.Header, now time.Time) time.Duration {
	const year = 365 * 24 * time.Hour // keeps a huge figure from overflowing
	for _, field := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if n, err := strconv.ParseFloat(header.Get(field.name), 64); err == nil && n > 0 {
			return time.Duration(min(n*float64(field.unit), float64(year)))
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(date.Sub(now), 0)
	}
	return 0
}
