package page_test

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/earsmith/earsmith/internal/testenv"
)

type object = map[string]any

// browser drives one tab of headless Chromium through the DevTools protocol, over a pair of pipes.
type browser struct {
	t       *testing.T
	send    *os.File
	answers *os.File
	receive *bufio.Reader
	calls   int
	session string
	loaded  bool
	// requests has every address that the page asked for.
	requests []string
}

func newBrowser(t *testing.T) *browser {
	if runtime.GOOS == "windows" {
		t.Skip("a child process inherits no extra pipes on Windows")
	}
	// Chromium's children may write to the profile for a moment after it ends, which t.TempDir would fail on.
	profile, err := os.MkdirTemp("", "earsmith-chromium")
	check(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--window-size=1280,900", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	t.Cleanup(func() { _ = os.RemoveAll(profile) })
	cmd := exec.Command(testenv.Need(t, "chromium", "chromium-browser", "google-chrome"), append(args, "about:blank")...)
	commands, send, err := os.Pipe()
	check(t, err)
	answers, reply, err := os.Pipe()
	check(t, err)
	cmd.ExtraFiles = []*os.File{commands, reply}
	check(t, cmd.Start())
	check(t, commands.Close())
	check(t, reply.Close())
	t.Cleanup(func() {
		_ = send.Close() // which tells Chromium to end
		hung := time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() })
		_ = cmd.Wait()
		hung.Stop()
		_ = answers.Close()
	})
	b := &browser{t: t, send: send, answers: answers, receive: bufio.NewReader(answers)}
	target := b.call("Target.createTarget", object{"url": "about:blank"})
	b.session = b.call("Target.attachToTarget", object{"targetId": target["targetId"], "flatten": true})["sessionId"].(string)
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", object{})
	}
	b.call("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	return b
}

func (b *browser) call(method string, params object) object {
	b.t.Helper()
	b.calls++
	command := object{"id": b.calls, "method": method, "params": params}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	check(b.t, err)
	_, err = b.send.Write(append(data, 0))
	check(b.t, err)
	for {
		if id, result := b.read(); id == b.calls {
			return result
		}
	}
}

// read takes one message. A script's exception, a dialog or a breach of the security policy fails the test.
func (b *browser) read() (id int, result object) {
	b.t.Helper()
	check(b.t, b.answers.SetReadDeadline(time.Now().Add(2*time.Minute)))
	data, err := b.receive.ReadBytes(0)
	check(b.t, err)
	var message struct {
		ID            int
		Method        string
		Result, Error object
		Params        struct{ Request struct{ URL string } }
	}
	check(b.t, json.Unmarshal(data[:len(data)-1], &message))
	switch message.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Network.requestWillBeSent":
		b.requests = append(b.requests, message.Params.Request.URL)
	case "Runtime.exceptionThrown", "Page.javascriptDialogOpening":
		b.t.Fatalf("%s", data)
	case "Log.entryAdded":
		if strings.Contains(string(data), `"level":"error"`) {
			b.t.Errorf("%s", data)
		}
	}
	if message.Error != nil {
		b.t.Fatalf("%s", data)
	}
	return message.ID, message.Result
}

// open shows a page from a file, at an address such as "view=matrix".
func (b *browser) open(t *testing.T, page, address string) {
	t.Helper()
	name := filepath.Join(t.TempDir(), "report.html")
	check(t, os.WriteFile(name, []byte(page), 0o600))
	b.t = t
	b.load("Page.navigate", object{"url": (&url.URL{Scheme: "file", Path: name}).String() + "#" + address})
}

// reload opens the present address afresh, as someone who was sent it would.
func (b *browser) reload() { b.load("Page.reload", object{}) }

func (b *browser) load(method string, params object) {
	b.eval("0") // takes the events of the last page
	b.loaded, b.requests = false, nil
	b.call(method, params)
	for !b.loaded {
		b.read()
	}
}

// back presses Back, and waits until the page has been told.
func (b *browser) back() {
	b.call("Runtime.evaluate", object{
		"expression": "new Promise(done => { addEventListener('hashchange', () => done(), {once: true}); history.back() })", "awaitPromise": true,
	})
}

// narrow makes the screen that of a phone, until the test ends.
func (b *browser) narrow(width int) {
	b.call("Emulation.setDeviceMetricsOverride", object{"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": false})
	b.t.Cleanup(func() { b.call("Emulation.clearDeviceMetricsOverride", object{}) })
}

// eval returns the value of an expression as text, once the page has drawn a frame.
func (b *browser) eval(expression string) string {
	b.t.Helper()
	result := b.call("Runtime.evaluate", object{
		"expression": "new Promise(done => requestAnimationFrame(() => setTimeout(done))).then(() => String(" + expression + "))", "awaitPromise": true,
	})
	if result["exceptionDetails"] != nil {
		b.t.Fatalf("%s: %v", expression, result["result"])
	}
	return result["result"].(object)["value"].(string)
}

func (b *browser) want(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s\n got %q\nwant %q", expression, got, want)
	}
}

// shows checks the texts of the elements that a selector finds, joined with "|".
func (b *browser) shows(selector, want string) {
	b.t.Helper()
	b.want("[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent).join('|')", want)
}

// press presses keys by name. Any other text is typed, a character at a time.
func (b *browser) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		code := map[string]int{"Tab": 9, "Enter": 13, "Escape": 27, "ArrowLeft": 37, "ArrowRight": 39, "ArrowDown": 40}[key]
		strokes := []string{key}
		if code == 0 {
			strokes = strings.Split(key, "")
		}
		for _, stroke := range strokes {
			text := map[int]string{0: stroke, 13: "\r"}[code]
			b.call("Input.dispatchKeyEvent", object{"type": "keyDown", "key": stroke, "windowsVirtualKeyCode": code, "text": text})
			b.call("Input.dispatchKeyEvent", object{"type": "keyUp", "key": stroke, "windowsVirtualKeyCode": code})
		}
	}
}

// click clicks the middle of an element with the mouse.
func (b *browser) click(selector string) {
	b.t.Helper()
	element := "document.querySelector(`" + selector + "`)"
	b.eval(element + ".scrollIntoView({block: 'center'})")
	var box struct{ X, Y, Width, Height float64 }
	check(b.t, json.Unmarshal([]byte(b.eval("JSON.stringify("+element+".getBoundingClientRect())")), &box))
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", object{"type": kind, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1})
	}
}
