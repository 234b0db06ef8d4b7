package mcp

import (
	"slices"
	"strings"
	"testing"
)

const shop = `package main

import (
	"net/http"
	"time"
)

const holdTime = 20 * time.Minute

func main() {
	http.HandleFunc("POST /holds", createHold)
	http.HandleFunc("GET /health", health)
	http.ListenAndServe(":8080", nil)
}

func createHold(w http.ResponseWriter, r *http.Request) {
	keepSeat(r.FormValue("seat"), "key=ab12cd34ef56gh78ij90")
	w.WriteHeader(http.StatusCreated)
}

func keepSeat(seat, key string) {
	holds.Add(seat, time.Now().Add(holdTime))
}

func health(w http.ResponseWriter, _ *http.Request) {
	w.WriteHeader(http.StatusNoContent)
}
`

func TestSpecifyGoesOnUntilNoUnitIsLeft(t *testing.T) {
	s := start(t, files{"src/main.go": shop})
	turn := func(more args) specifyOutput {
		more["path"], more["file"], more["system"] = "src", "spec.md", "the shop"
		return call[specifyOutput](s, "specify", more)
	}
	first := turn(args{})
	if !slices.ContainsFunc(first.Next, func(u nextUnit) bool { return u.Name == "POST /holds" }) || first.Left != first.Total || first.Written {
		t.Fatalf("got %+v", first)
	}

	shown, _ := s.answer("specify", args{"path": "src", "file": "spec.md"})
	if !strings.Contains(shown, `22 holds.Add(seat`) || strings.Contains(shown, "ab12cd34") {
		t.Errorf("want the function that the route calls, and no key: %s", shown)
	}
	if read := turn(args{"read": []string{"holdTime", "main.go:25-99"}}).Read; len(read) != 2 || read[0].Source != "main.go:8" || read[1].Source != "main.go:25-27" {
		t.Errorf("got %+v", read)
	}

	const hold = "When a `POST /holds` request arrives, the shop shall hold the seat for "
	statements := []args{
		{"unit": "POST /holds", "area": "Holds", "text": hold + "90 days."},
		{"unit": "POST /holds", "area": "Holds", "text": hold + "20 minutes."},
		{"unit": "POST /holds", "area": "Holds", "text": hold + "20 minutes."},
		{"unit": "POST /holds", "area": "Answers", "text": "When a seat is held, the shop shall respond with status 201."},
		{"unit": "POST /holds", "text": "When a seat is held, the shop shall respond quickly."},
		{"text": "When a member pays, the shop shall email an invoice.", "sources": "billing.go:12"},
		{"unit": "POST /holds", "text": "Seats are held."},
	}
	if turn(args{"statements": statements}); len(snapshot(t, s.dir)) != 1 {
		t.Error("it wrote without being asked")
	}
	second := turn(args{"statements": statements, "write": true})
	for i, want := range []string{"90 days is not in the cited lines", "", "[duplicate]", "", "[vague-term]", "billing.go does not exist", "SHALL"} {
		v := second.Verdicts[i]
		if said := strings.Join(slices.Concat(v.Faults, v.Warnings), "; "); v.Accepted != (want == "") || !strings.Contains(said, want) {
			t.Errorf("statement %d: got %+v, want %q", i, v, want)
		}
	}
	if slices.ContainsFunc(second.Next, func(u nextUnit) bool { return u.Name == "POST /holds" }) || second.Requirements != 2 {
		t.Errorf("got %+v", second)
	}

	var rest []args
	for _, u := range second.Next {
		rest = append(rest, args{"unit": u.Name, "reason": "only the load balancer calls it"})
	}
	if last := turn(args{"dismiss": rest, "write": true}); last.Left != 0 || len(last.Next) != 0 {
		t.Errorf("got %+v", last)
	}
	if checked := call[verifyOutput](s, "verify", args{"paths": []string{"spec.md"}, "in": []string{"src"}}); checked.Status != "PASS" {
		t.Errorf("got %+v for\n%s", checked, snapshot(t, s.dir)["spec.md"])
	}
	if checked := call[validateOutput](s, "validate", args{"paths": []string{"spec.md"}}); checked.Status != "PASS" {
		t.Errorf("got %+v for\n%s", checked, snapshot(t, s.dir)["spec.md"])
	}
	s.wantRefusal("specify", args{"path": "src", "file": "spec.md", "units": []string{"POST /hold"}}, `did you mean "POST /holds"`)
	s.wantRefusal("specify", args{"path": "src", "file": "src/main.go"}, "name a Markdown file")
}

func TestAnAgentFindsVerifiesAndLinks(t *testing.T) {
	s := start(t, files{
		"spec.ears":    "FR-1: The shop shall end a hold after a hold time of 30 minutes.\nFR-2: The shop shall print a receipt.\n",
		"main.go":      shop,
		"main_test.go": "package main\n\nfunc TestHoldEndsAfterTheHoldTime(t *testing.T) {\n}\n",
	})
	for _, query := range []args{{"for": []string{"main.go"}}, {"words": "holds"}, {"words": "FR-1"}} {
		if found := call[findOutput](s, "find", query); len(found.Matches) != 1 || found.Matches[0].ID != "FR-1" {
			t.Errorf("%v gives %+v", query, found)
		}
	}
	if checked := call[verifyOutput](s, "verify", args{"ids": []string{"FR-1"}}); len(checked.Findings) != 1 || checked.Findings[0].Rule != "code-drift" {
		t.Errorf("got %+v", checked)
	}
	traced := call[traceOutput](s, "trace", args{"suggest": true, "ids": []string{"FR-1"}})
	if traced.Summary.Covered != 0 || len(traced.Requirements[0].Suggestions) != 2 {
		t.Errorf("got %+v", traced)
	}
	if linked := call[linkOutput](s, "link", args{"links": []string{"FR-1=main_test.go:3"}, "write": true}); linked.Written != "earsmith.lock" {
		t.Errorf("got %+v", linked)
	}
	if traced := call[traceOutput](s, "trace", args{}); traced.Summary.Covered != 1 {
		t.Errorf("got %+v", traced)
	}
	for _, tool := range []string{"verify", "trace", "list"} {
		s.wantRefusal(tool, args{"ids": []string{"FR-9"}}, `no requirement has the ID "FR-9"`)
	}
	s.wantRefusal("find", args{"words": "FR-9"}, `no requirement has the ID "FR-9"`)
}

func TestSpecifyRevisesAnAcceptedStatement(t *testing.T) {
	s := start(t, files{"src/main.go": shop})
	hand := func(statement args) verdict {
		return call[specifyOutput](s, "specify", args{"path": "src", "file": "spec.md", "system": "the shop", "write": true,
			"statements": []args{statement}}).Verdicts[0]
	}
	id := hand(args{"unit": "POST /holds", "area": "Holds", "text": "The shop shall hold a seat for 20 minutes."}).ID
	before := snapshot(t, s.dir)["spec.md"]
	const better = "When a `POST /holds` request arrives, the shop shall hold the seat for "
	if v := hand(args{"revises": id, "text": better + "90 days."}); v.Accepted || snapshot(t, s.dir)["spec.md"] != before {
		t.Errorf("an invented figure got %+v", v)
	}
	if v := hand(args{"revises": "X-9", "text": better + "20 minutes."}); v.Accepted || !strings.Contains(v.Faults[0], `no requirement "X-9"`) {
		t.Errorf("an unknown ID got %+v", v)
	}
	v := hand(args{"revises": id, "text": better + "20 minutes."})
	after := snapshot(t, s.dir)["spec.md"]
	if v.ID != id || !strings.Contains(after, id+" | "+better) || strings.Contains(after, "a seat") || strings.Contains(after, "### Ubiquitous") {
		t.Errorf("got %+v and\n%s", v, after)
	}
	if checked := call[validateOutput](s, "validate", args{"paths": []string{"spec.md"}}); checked.Status != "PASS" {
		t.Errorf("got %+v for\n%s", checked, after)
	}
}

func TestExcerptsMaskOnlyCredentials(t *testing.T) {
	s := start(t, files{"src/app.js": `const passwordField = "email"; // Note: the form needs keys in lower case
const options = { tokenType: "reset", icon: "favicon-32x32.png", password: "password" };
const port = 80; // the old password was "tulip"
app.get("/a", (req, res) => res.json(options));
`})
	got := call[specifyOutput](s, "specify", args{"path": "src", "file": "spec.md", "read": []string{"app.js:1-3"}}).Read[0].Text
	for _, want := range []string{`"email"; // Note: the form needs keys`, `"reset", icon: "favicon-32x32.png"`, `: "…" };`, "port = 80; …\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func TestRouteWithOnlyItsRefusalsDraftedStaysOpen(t *testing.T) {
	s := start(t, files{"src/app.py": `from flask import Flask, request, abort
app = Flask(__name__)

@app.post("/frob")
def frob():
    if len(request.form["name"]) > 40:
        abort(400)
    return zork(request.form)
`})
	call[generateOutput](s, "generate", args{"path": "src", "system": "the shop", "output": "spec.md"})
	turn := func(statements ...args) specifyOutput {
		return call[specifyOutput](s, "specify", args{"path": "src", "file": "spec.md", "statements": append([]args{}, statements...)})
	}
	if first := turn(); first.Requirements == 0 || first.Left != 1 {
		t.Fatalf("got %+v", first)
	}
	if next := turn(args{"unit": "POST /frob", "text": "When a `POST /frob` request arrives, the shop shall store the form."}); next.Left != 0 {
		t.Errorf("got %+v", next)
	}
}
