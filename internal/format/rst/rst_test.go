package rst

import (
	"errors"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/source"
)

var cases = map[string]string{
	"====\nPump\n====\n\n1. Aims\n=======\n\nLimits\n~~~~~~\nIt shall\nstop.\n\n----\n\nMore\n====": "# Pump\n## 1. Aims\n### Limits\nIt shall⏎stop.\n---\n## More",

	"- a\n  b\n\n  c\n\n  * d\n-\n\n3. e\n#. f\n\n(a) g\n\nA. Smith\nwrote":                              "- a⏎b\n  c\n  - d\n- \n-3 e\n-4 f\n-a g\nA. Smith⏎wrote",
	"R-1\n\tIt shall stop.\n\n:Priority: Must\n:Why:\n   Heat\n\nWhen hot, it shall\n   stop.":           "- R-1: It shall stop.\n- Priority: Must\n- Why: Heat\nWhen hot, it shall⏎stop.",
	"Text::\n\n  shall\n\n::\n\n  b\n\nc\n\n  quoted\n\n| one\n| two\n\n.. shall\n   not\n\n.. _target:": "Text:\ncode() shall\ncode() b\nc\n> quoted\none⏎two\n// shall⏎not",

	"**It** *shall* run ``a*b`` 2*3*4 times, \\*, 10\\ :sup:`6`, `x <http://y>`__, :ref:`z`, w_ [1]_.":       "It shall run `a*b` 2*3*4 times, *, 10⁶, x, z, w.",
	"|P| shall wait [STRIKEOUT:5]\\ 2 |u|\\ s, |x|.\n\n.. |P| replace:: *The* pump\n.. |u| unicode:: U+00B5": "The pump shall wait 2 µs, |x|.",

	".. req:: Stop\n   :id: R_1\n   :links: A,\n      B\n\n   It shall:\n\n   - a\n\n   .. note:: Why.\n\n   .. spec::\n      :id: S_1\n\n      Inner.": "@req{title=Stop; id=R_1; links=A,⏎B; content=[It shall: / - a / > Why.]}\n@spec{id=S_1; content=Inner.}",
	".. item:: R-1\n   :fulfills:\n\nIt shall.\n\n.. only:: html\n\n   Shown.\n\n.. code-block:: c\n   :linenos:\n\n   x;\n\n.. toctree::\n\n   a":      "@item{title=R-1; fulfills=}\nIt shall.\nShown.\ncode(c) x;",

	"+-----+----------+\n| ID  | Text     |\n+=====+==========+\n| R-1 | It shall |\n|     | stop 水. |\n|     +----------+\n|     | - a      |\n+-----+----------+\n| Both           |\n+-----+----------+": "|ID|Text|= |R-1|It shall⏎stop 水.| |^|[- a]| |Both||",
	"=== ====\nID  Text\n=== ====\nR-1 It shall\n    stop.\nR-2 x\n=== ====":                                     "|ID|Text|= |R-1|It shall⏎stop.| |R-2|x|",
	".. list-table:: T\n   :header-rows: 1\n\n   * - ID\n     - Text\n   * - R-1\n     - It shall\n       stop.": "|ID|Text|= |R-1|It shall⏎stop.|",
	".. csv-table::\n   :header: \"ID\", \"Text\"\n\n   R-1, \"If \"\"hot\"\", it\n   shall stop.\"\n   R-2,x":   "|ID|Text|= |R-1|If \"hot\", it⏎shall stop.| |R-2|x|",
}

func TestRead(t *testing.T) { markuptest.Expect(t, Read, cases) }

func FuzzRead(f *testing.F) { markuptest.Fuzz(f, Read, cases) }

func TestLimits(t *testing.T) {
	if _, err := Read(source.FromString("a.rst", strings.Repeat("- ", 60)+"a")); !errors.Is(err, markup.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}
