package page_test

import (
	"fmt"
	"strings"
	"testing"
)

const focused = "document.activeElement.getAttribute('aria-label') ?? document.activeElement.id"

// Verifies ESM-28 and ESM-29.
func TestInBrowser(t *testing.T) {
	b := newBrowser(t)
	charger := tracedExample(t, "report")
	for _, test := range []struct {
		name, page, address string
		drive               func(*browser)
	}{
		{"clauses and findings", charger, "", seeClausesAndFindings},
		{"search", charger, "", search},
		{"filters", charger, "", filter},
		{"keyboard", charger, "", useKeyboard},
		{"graph", charger, "view=dependencies", followGraph},
		{"cycles", pageOf(t, files{"spec.md": cyclic}), "view=dependencies", seeCycles},
		{"matrix", tracedExample(t, "trace"), "view=matrix", readMatrix},
		{"not traced", pageOf(t, files{"a.ears": "The pump SHALL stop.\n", "b.ears": "\x00\x00\x01"}), "view=matrix", seeWhatIsMissing},
		{"print", charger, "pattern=state-driven", printPage},
		{"dark and narrow", charger, "", adapt},
		{"markup stays text", pageOf(t, files{"<i>.ears": "FR-1: " + markup + "\n"}), "", seeMarkupAsText},
		{"nonsense in the address", charger, "view=constructor&page=-3&at=FR-99", func(b *browser) { b.shows("#count", "9 requirements") }},
		{"a repeated ID", pageOf(t, files{"a.ears": "FR-1: The pump SHALL stop.\nFR-1: The pump SHALL hum.\n"}), "", func(b *browser) {
			b.click("#r1 .id")
			b.shows(":focus .response", "SHALL hum.")
		}},
		{"a shared link", charger, "", shareLink},
		{"links that lead nowhere", charger, "pattern=optional&at=FR-2", followStaleLinks},
		{"keys in a menu", charger, "q=session", useKeysInMenu},
		{"what has no test", charger, "", findUntested},
		{"a phone", charger, "", usePhone},
		{"files", tracedPage(t, features), "", rankFiles},
		{"no ID", pageOf(t, files{"a.ears": "The pump SHALL stop.\nThe pump SHALL say \"it's dry\".\n"}), "", linkWithoutID},
		{"levels", pageOf(t, levels), "", followLevels},
		{"states", pageOf(t, files{"a.ears": modes}), "", followStates},
		{"10000 requirements", pageOf(t, files{"spec.md": chain(10000)}), "", browseMany},
	} {
		t.Run(test.name, func(t *testing.T) {
			b.open(t, test.page, test.address)
			test.drive(b)
			if b.eval("0"); len(b.requests) != 1 {
				t.Errorf("the page asked for more than itself: %q", b.requests)
			}
		})
	}
}

func seeClausesAndFindings(b *browser) {
	b.shows("h1", "Kerbside charger")
	b.shows("#r2 .statement :is(.where, .while)", "WHERE load sharing is installed,|WHILE both sockets are in use,")
	b.shows("#r1 .statement .clause", "IF the residual current exceeds 30 mA,|the charger|SHALL open the contactor quickly.")
	b.shows("#r1 mark.warning, #r1 .rule", "quickly|vague-term · line 30")
	b.shows(".headline strong", "8|4|55.5%")
	b.want("new Set([...document.querySelectorAll('#r2 .clause')].map(e => getComputedStyle(e).backgroundColor)).size", "4")
}

func search(b *browser) {
	b.press("/", "SECONDS driver")
	b.shows(".card .id", "FR-1")
	b.shows("#count", "1 of 9 requirements: “SECONDS driver”")
	b.press("Escape", `"expired card"`)
	b.shows(".card .id, details[open] > summary", "FR-1|2 criteria")
	b.want("CSS.highlights.get('found').size", "1")
	b.press("s")
	b.shows(".card .id", "FR-1")
	b.press("zz")
	b.shows(".empty strong", "Nothing matches")
}

func filter(b *browser) {
	b.click("[data-value=event-driven]")
	b.shows(".card .id", "FR-1|FR-5|FR-8")
	b.click("[data-value=planned]")
	b.shows(".card .id", "FR-8")
	b.want("location.hash", "#pattern=event-driven&state=planned")
	b.click("[data-value=event-driven]")
	b.shows("#count", "1 of 9 requirements: Planned")
	b.click("#clear")
	b.press("Tab", "Tab", "ArrowDown")
	b.shows(".card .id", "FR-2|FR-4|FR-7|FR-8")
	b.press("ArrowDown")
	b.shows("#count, .card .id", "1 of 9 requirements: Errors|FR-4")
}

func useKeyboard(b *browser) {
	b.press("Tab", "Enter")
	b.want(focused, "Search")
	b.press("Enter", "jjk")
	b.want(focused, "FR-2")
	b.press("Tab", "Tab", "Enter")
	b.want("document.querySelector('.why:not([hidden])').textContent.length > 40", "true")
	b.press("Tab", "Enter")
	b.shows("details[open] dt", "AC-2.1|AC-2.2")
	b.press("Tab", "Tab", "Enter")
	b.want(focused, "FR-8")
	b.click("#tab-requirements")
	b.press("ArrowLeft")
	b.want(focused, "tab-matrix")
	b.want("document.querySelector('[role=tabpanel]:not([hidden])').id", "matrix")
}

func followGraph(b *browser) {
	b.want("document.querySelectorAll('.arrow').length", "8")
	b.shows("figure:last-child .name", "FR-2|FR-8")
	b.press("/", "receipt")
	b.shows(".node.stop .name", "FR-5")
	b.shows(".node.faint .name", "FR-6|FR-7")
	b.click(".node.faint")
	b.want(focused, "FR-6")
}

const cyclic = `# Pump

- FR-1: The pump SHALL start.
- FR-2: The pump SHALL hum.
- FR-3: The pump SHALL blink.

## Dependencies

- FR-1 depends on FR-2
- FR-2 depends on FR-1
- FR-3 depends on FR-3
- FR-3 depends on FR-9
`

func seeCycles(b *browser) {
	b.want("document.querySelectorAll('.arrow.cycle').length", "2")
	b.shows(".node.absent text", "FR-9|Not in this report")
}

func readMatrix(b *browser) {
	b.shows("tbody .badge", "Passing|Failing|Suspect|Drift|Implemented|Planned|Unplanned")
	b.shows("tbody tr:nth-child(2) td:last-child p", "test_heavy_load_is_refused|tests/test_washer.py:10|failed via AC-2.1")
	b.shows(".text + .was", "FR-2 changed since review. It was: IF the load exceeds 8 kg, THEN the washer SHALL reject the start request.")
}

func seeWhatIsMissing(b *browser) {
	b.shows(".chart:last-child strong, .empty strong", "Not traced|Not traced")
	b.shows(".verdict .badge, .notice p", "Checks fail|b.ears: this is a binary file, not text; for UTF-16 with no byte order mark, add --encoding utf-16le")
}

func printPage(b *browser) {
	b.eval("addEventListener('beforeprint', () => { window.printed = [...document.querySelectorAll('.printed, .id, details[open] dt')].map(e => e.textContent) })")
	b.call("Page.printToPDF", object{})
	b.want("printed", "Requirements,FR-6,AC-6.1,AC-6.2,Dependencies,Trace matrix,FR-6")
	b.shows(".printed, .id", "FR-6")
}

func adapt(b *browser) {
	const background = "getComputedStyle(document.body).backgroundColor"
	b.call("Emulation.setEmulatedMedia", object{"features": []object{{"name": "prefers-color-scheme", "value": "dark"}}})
	defer b.call("Emulation.setEmulatedMedia", object{"features": []object{}})
	b.want(background, "rgb(16, 19, 24)")
	b.click("#theme")
	b.want(background, "rgb(246, 246, 243)")
	b.narrow(360)
	for _, view := range []string{"requirements", "dependencies", "matrix"} {
		b.click("#tab-" + view)
		b.want("document.documentElement.scrollWidth <= 360", "true")
	}
}

const markup = `WHEN a user types </script><script>document.title="ran"</script> or <img src=x onerror=alert(1)>, ` +
	"the form SHALL show &amp; and \u202egnp.exe and \x1b[0m."

func seeMarkupAsText(b *browser) {
	b.shows(".statement", strings.NewReplacer("\u202e", "<U+202E>", "\x1b", "<U+001B>").Replace(markup))
	b.shows(".file .path", "<i>.ears")
	b.want("[document.title, document.scripts.length, document.images.length]", "Requirements report,2,0")
}

// chain returns a specification in which each requirement depends on the one before, and on the first.
func chain(n int) string {
	var text strings.Builder
	text.WriteString("# Valves\n\n")
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, "- FR-%d: WHEN sensor s%dx trips, the controller SHALL close valve v%[1]dx.\n", i, i)
	}
	text.WriteString("\n## Dependencies\n\n")
	for i := 2; i <= n; i++ {
		fmt.Fprintf(&text, "- FR-%d depends on FR-%d and FR-1\n", i, i-1)
	}
	return text.String()
}

func browseMany(b *browser) {
	const small = "document.querySelectorAll('*').length < 10000"
	b.shows("#count", "10,000 requirements")
	b.want(small, "true")
	b.press("/", "v9876x")
	b.shows(".card .id", "FR-9876")
	b.click(".neighbours a")
	b.want(focused, "FR-9875")
	b.click("#next")
	b.want(focused, "FR-9901")
	b.press("k")
	b.want(focused, "FR-9900")
	b.click("#tab-dependencies")
	b.want(small, "true")
	b.shows("#dependencies .aside strong", " 9,700 arrows did not fit; the list of requirements names them all.")
}
