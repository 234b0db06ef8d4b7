package strictdoc

import (
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/source"
)

const timers = `[DOCUMENT]
TITLE: Timers

[[SECTION]]
TITLE: Expiry

[REQUIREMENT]
UID: TMR-1
STATEMENT: >>>
The kernel **shall** do as [LINK: TMR-2] says:

- stop
<<<
RELATIONS:
- TYPE: Parent
  VALUE: SYS-4
- TYPE: File
  VALUE: timer.c

[[/SECTION]]

[TEXT]
STATEMENT: A remark.

[REQUIREMENT]
UID: TMR-2
STATEMENT: The kernel shall provide 32 timers.
`

var cases = map[string]string{
	timers: "# Timers\n## Expiry\n@REQUIREMENT{UID=TMR-1; STATEMENT=[The kernel shall do as TMR-2 says: / - stop]; Parent=SYS-4; File=timer.c}\n" +
		"@TEXT{STATEMENT=A remark.}\n@REQUIREMENT{UID=TMR-2; STATEMENT=The kernel shall provide 32 timers.}",

	"[DOCUMENT]\nTITLE: T\nOPTIONS:\n  MARKUP: HTML\n\n[GRAMMAR]\nELEMENTS:\n- TAG: GOAL\n\n[GOAL]\nSTATEMENT: 10<sup>6</sup>\n\n" +
		"[DOCUMENT_FROM_FILE]\nFILE: a.sdoc\n\n[FREETEXT]\n[NOTE]\n[/FREETEXT]": "# T\n@GOAL{STATEMENT=10⁶}\n@TEXT{STATEMENT=[NOTE]}",
}

func TestRead(t *testing.T) { markuptest.Expect(t, Read, cases) }

func FuzzRead(f *testing.F) { markuptest.Fuzz(f, Read, cases) }

func TestDamageIsNamed(t *testing.T) {
	for input, want := range map[string]string{
		"[REQUIREMENT]\nSTATEMENT: It shall\nstop.":       "a.sdoc:3: StrictDoc expects a field",
		"[REQUIREMENT]\nSTATEMENT: >>>\nIt shall stop.\n": "a.sdoc:2: no <<< closes",
	} {
		if _, err := Read(source.FromString("a.sdoc", input)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}
