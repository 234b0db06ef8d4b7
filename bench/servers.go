package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

type object = map[string]any

// server is a command that answers requests, and the session that tries each kind.
type server struct {
	command string
	frame   func(io.ReadWriteCloser) jsonrpc2.ObjectStream
	session func(c *client, dir string)
}

var servers = []server{
	{"lsp", withHeaders, editorSession},
	{"mcp", jsonrpc2.NewPlainObjectStream, agentSession},
}

func withHeaders(stream io.ReadWriteCloser) jsonrpc2.ObjectStream {
	return jsonrpc2.NewBufferedStream(stream, jsonrpc2.VSCodeObjectCodec{})
}

// client keeps how long each answer took. After an error it sends nothing.
type client struct {
	conn      *jsonrpc2.Conn
	published chan struct{}
	names     []string
	times     map[string][]time.Duration
	err       error
}

func (c *client) time(name string, exchange func(context.Context) error) {
	if c.err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	start := time.Now()
	if err := exchange(ctx); err != nil {
		c.err = fmt.Errorf("%s: %w", name, err)
	}
	if c.times[name] == nil {
		c.names = append(c.names, name)
	}
	c.times[name] = append(c.times[name], time.Since(start))
}

// ask times a request. An empty answer is an error, since no work was done for it.
func (c *client) ask(name, method string, params any) (answer json.RawMessage) {
	c.time(name, func(ctx context.Context) error {
		if err := c.conn.Call(ctx, method, params, &answer); err != nil {
			return err
		}
		if text := string(answer); len(text) <= len("null") || strings.Contains(text, `"isError":true`) {
			return fmt.Errorf("the answer is %.300q", text)
		}
		return nil
	})
	return answer
}

// edit times a notification, until the findings come.
func (c *client) edit(method string, params any) {
	c.time(method, func(ctx context.Context) error {
		if err := c.conn.Notify(ctx, method, params); err != nil {
			return err
		}
		select {
		case <-c.published:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// Handle takes what the server sends unasked.
func (c *client) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	if request.Method == "textDocument/publishDiagnostics" {
		select {
		case c.published <- struct{}{}:
		default:
		}
	}
}

func editorSession(c *client, dir string) {
	data, err := os.ReadFile(filepath.Join(dir, "flawed.md"))
	text, root := string(data), (&url.URL{Scheme: "file", Path: filepath.ToSlash(dir)}).String()
	document := object{"uri": root + "/flawed.md", "version": 2}
	at := func(words string) object {
		before, _, _ := strings.Cut(text, words)
		return object{"line": strings.Count(before, "\n"), "character": len(before) - strings.LastIndexByte(before, '\n') - 1}
	}
	c.err = errors.Join(c.err, err)
	capabilities := `{"textDocument": {"codeAction": {"dataSupport": true, "resolveSupport": {"properties": ["edit"]}}}}`
	c.ask("initialize", "initialize", object{"rootUri": root, "capabilities": json.RawMessage(capabilities)})
	c.edit("textDocument/didOpen", object{"textDocument": object{"uri": document["uri"], "version": 1, "languageId": "markdown", "text": text}})
	typed := object{"range": object{"start": at(" lost."), "end": at(" lost.")}, "text": " so"}
	c.edit("textDocument/didChange", object{"textDocument": document, "contentChanges": []object{typed}})
	for _, request := range []struct{ method, words string }{
		{"hover", "FR-1\n"}, {"completion", "FR-1\n"}, {"definition", "FR-1\n"}, {"references", "FR-2:"}, {"prepareRename", "FR-2:"},
		{"rename", "FR-2:"}, {"codeAction", "must copy"}, {"documentSymbol", ""}, {"semanticTokens/full", ""},
	} {
		method, place := "textDocument/"+request.method, at(request.words)
		c.ask(method, method, object{
			"textDocument": document, "position": place, "range": object{"start": place, "end": place}, "newName": "FR-99999",
		})
	}
	c.ask("codeAction/resolve", "codeAction/resolve", object{"title": "Fix all", "data": document})
}

// toolCalls has the arguments for each tool.
var toolCalls = map[string]string{
	"author":   `{"file": "spec.md", "when": "the lid opens", "shall": "stop the drum"}`,
	"cases":    `{"paths": ["spec.md"]}`,
	"convert":  `{"path": "prose.txt", "from": "prose"}`,
	"explain":  `{"topic": "vague-term"}`,
	"find":     `{"paths": ["spec.md"], "words": "invoice checksum"}`,
	"fix":      `{"paths": ["flawed.md"]}`,
	"generate": `{"path": "plan.md"}`,
	"link":     `{"paths": ["spec.md"], "links": ["FR-2=code/app.py:6"]}`,
	"list":     `{"paths": ["spec.md"]}`,
	"specify":  `{"path": "code", "file": "spec.md"}`,
	"trace":    `{"paths": ["spec.md"], "in": ["code"]}`,
	"validate": `{"paths": ["spec.md"]}`,
	"verify":   `{"paths": ["spec.md"], "in": ["code"]}`,
}

// agentSession calls each tool that the server lists, so that a new one cannot go untimed.
func agentSession(c *client, _ string) {
	c.ask("initialize", "initialize", object{"protocolVersion": "2025-06-18", "capabilities": object{}, "clientInfo": object{"name": "bench"}})
	c.err = errors.Join(c.err, c.conn.Notify(context.Background(), "notifications/initialized", object{}))
	var listed struct{ Tools []struct{ Name string } }
	if answer := c.ask("tools/list", "tools/list", object{}); c.err == nil {
		c.err = json.Unmarshal(answer, &listed)
	}
	for _, tool := range listed.Tools {
		if toolCalls[tool.Name] == "" {
			c.err = errors.Join(c.err, fmt.Errorf("toolCalls has no arguments for the tool %q", tool.Name))
		}
		c.ask(tool.Name, "tools/call", object{"name": tool.Name, "arguments": json.RawMessage(toolCalls[tool.Name])})
	}
}

// talk has one session with a server, over its standard output and input.
func (s server) talk(c *client, dir string, from io.Reader, to io.WriteCloser) {
	stream := struct {
		io.Reader
		io.WriteCloser
	}{from, to}
	c.published = make(chan struct{}, 1)
	c.conn = jsonrpc2.NewConn(context.Background(), s.frame(stream), c)
	s.session(c, dir)
	c.err = errors.Join(c.err, c.conn.Close())
}

// timeServers prints how long each request takes. Each run has a new server, so that no answer is a remembered one.
func timeServers(earsmith, dir string, requirements, runs int) error {
	fmt.Printf("\n| Request, on %d requirements | Until the answer |\n|---|--:|\n", requirements)
	for _, s := range servers {
		c := &client{times: map[string][]time.Duration{}}
		for range runs {
			if err := s.run(c, earsmith, dir); err != nil {
				return fmt.Errorf("%s: %w", s.command, err)
			}
		}
		for _, name := range c.names {
			slices.Sort(c.times[name])
			fmt.Printf("| %s: %s | %.1f ms |\n", s.command, name, c.times[name][runs/2].Seconds()*1000)
		}
	}
	return nil
}

func (s server) run(c *client, earsmith, dir string) error {
	cmd := exec.Command(earsmith, s.command)
	cmd.Dir = dir
	to, inErr := cmd.StdinPipe()
	from, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	s.talk(c, dir, from, to)
	_ = cmd.Wait() // a language server that was not shut down says so in its exit code
	return c.err
}
