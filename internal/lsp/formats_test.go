package lsp

import "testing"

// The editor has decoded its buffer already, whatever the settings and the page say of the file.
func TestOtherFormatsAreCheckedAndFixed(t *testing.T) {
	const statement = "If the café floods, the pump shall start quickly."
	const settings = "encoding: windows-1252\nrules: {verification-column: off}\n"
	for name, text := range map[string]string{
		"a.html":        `<meta charset="windows-1251"><h2>Requirements</h2><li><b>REQ-1</b>: ` + statement,
		"a.rst":         ".. req:: Flood\n   :id: REQ_1\n\n   " + statement,
		"a.adoc":        "== Requirements\n\n* REQ-1: " + statement,
		"a.sdoc":        "[DOCUMENT]\nTITLE: Pump\n\n[REQUIREMENT]\nUID: REQ-1\nSTATEMENT: " + statement,
		"reqs/REQ1.yml": "text: |\n  " + statement,
	} {
		e := start(t, capable, map[string]string{name: text, ".earsmith.yaml": settings, "reqs/.doorstop.yml": ""})
		e.open(name)
		e.next(name)
		if !e.choose(name, "the pump", "Add THEN") {
			t.Fatalf("%s: no fix was offered", name)
		}
		e.find(name, "café floods, then the pump")
		e.expect(name, "vague-term: quickly")
	}
}
