package html

import (
	"errors"
	"strings"
	"testing"

	"github.com/earsmith/earsmith/internal/format/markup"
	"github.com/earsmith/earsmith/internal/format/markup/markuptest"
	"github.com/earsmith/earsmith/internal/source"
)

var cases = map[string]string{
	`<!DOCTYPE html><html><head><title>T</title><body><h1>Pump<a class="headerlink">¶</a></h1><p>It<br>shall<p>stop &amp; hold 5&nbsp;&deg;C, R&D.`: "# Pump\nIt⏎shall\nstop & hold 5 °C, R&D.",

	`<ol start=3><li><p>It shall</p><p>stop</p><ul><li>a<li>b</ul>now<li value=7><input type=checkbox checked>c</ol>`: "-3 It shall\n  stop\n  - a\n  - b\n  now\n-7 [x] c",
	`<ol type=a><li>x<li><ol type=I><li>y</ol></ol>`:                                                                  "-a x\n-b \n  -I y",
	`<dl><dt>R-1<dd>It shall stop.<dt>Alone<dt>R-2</dt><dd><p>One.<p>Two.</dl>`:                                       "- R-1: It shall stop.\n- Alone:\n- R-2: One.\n  Two.",
	"<blockquote>It shall</blockquote><pre class=go>a &lt;\n b</pre><hr><!-- shall --><p>Use <code>a<b>b</b></code>":  "> It shall\ncode(go) a <⏎b\n---\n// shall\nUse `ab`",

	`<p>within <del>5</del>2 s, 10<sup>6</sup>, 3 <font face=Symbol>m</font>s, <math><msup><mn>2</mn><mn>8</mn></msup></math>`:              "within 2 s, 10⁶, 3 µs, 2⁸",
	`<style>/* x */ .c1{text-decoration:line-through} span.c2, p{vertical-align:super}</style><span class="a c1">5</span>2<span class=c2>3`: "2³",
	`<p>It shall wait <span style="display: none">1</span>5 s.<div hidden>No.</div><nav>Up</nav><p><i hidden>a</i> b`:                       "It shall wait 5 s.\n(in a hidden element) No.\n(in the page's navigation) Up\n(in a hidden element) a\nb",
	`<p style="mso-list:l0 level1 lfo1"><![if !supportLists]><span style="mso-list:Ignore">2.<span>&nbsp;</span></span><![endif]>It shall.`: "-2 It shall.",
	`<script>say("<p>shall")</script><script/><p>a<svg><text>b</text></svg>`:                                                                "code() say(\"<p>shall\")\na",

	`<table><caption>C<tr><th>ID<th colspan=2>Text<tr><td rowspan=2>R-1<td>It shall:<ul><li>a</ul><td>x<tr><td>b<td></table>`: "C\n|ID|Text||= |R-1|[It shall: / - a]|x| |^|b||",
	`<table><tr><td>Menu<td><h2>Pump</h2><p>One.<table><tr><td>a<td>b</table></table><table><tr><td>Box</table>`:              "Menu\n## Pump\nOne.\n|a|b|\nBox",
}

func TestRead(t *testing.T) { markuptest.Expect(t, Read, cases) }

func FuzzRead(f *testing.F) { markuptest.Fuzz(f, Read, cases) }

func TestLimits(t *testing.T) {
	for input, want := range map[string]error{
		strings.Repeat("<div>", 600):                errTooManyOpen,
		strings.Repeat("<ul><li>", 60):              markup.ErrTooDeep,
		"<table><tr>" + strings.Repeat("<td>", 300): markup.ErrTooWide,
	} {
		if _, err := Read(source.FromString("a.html", input)); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", input, err, want)
		}
	}
}
