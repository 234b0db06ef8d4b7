package page_test

import "strconv"

// inView is true of an element whose top left corner can be seen, with nothing over it.
func inView(selector string) string {
	return "(e => (r => e.contains(document.elementFromPoint(r.x + 12, r.y + 12)))(e.getBoundingClientRect()))(document.querySelector(`" + selector + "`))"
}

func shareLink(b *browser) {
	b.press("/", "session")
	b.click("[data-value=event-driven]")
	b.click("#r7 .id")
	b.want("location.hash", "#q=session&pattern=event-driven&at=FR-8")
	b.reload()
	b.shows("#count, .card .id", "3 of 9 requirements: “session”, Event-driven|FR-1|FR-5|FR-8")
	b.want(focused, "FR-8")
	b.want(inView(".target"), "true")

	b.click("#r0 .cited")
	b.reload()
	b.shows("tr.target .id, #count", "3 of 9 requirements: “session”, Event-driven|FR-1")
	b.click("tbody tr:last-child .id")
	b.reload()
	b.shows("tr:focus .id", "FR-8")
	b.click(".target .details")
	b.shows(".card.target .id", "FR-8")
}

func followStaleLinks(b *browser) {
	b.shows("#missing", "“FR-2” is hidden by the filters. Show it")
	b.want(inView("#missing p"), "true")
	b.click("#missing a")
	b.want(focused, "FR-2")
	b.shows("#missing", "")
	b.eval("location.hash = 'at=<b>FR-99'")
	b.shows("#missing strong", "“<b>FR-99” is not in this report.")
}

func useKeysInMenu(b *browser) {
	const menu = "document.querySelector('#filter-pattern').focus()"
	b.click("[data-value=state-driven]")
	b.eval(menu)
	b.press("j")
	b.want(focused, "FR-6")
	b.eval(menu)
	b.press("/")
	b.want(focused, "Search")
	b.eval(menu)
	b.press("Escape")
	b.want("location.hash", "#q=session")
	b.press("Escape")
	b.shows("#count", "9 requirements")
	b.back()
	b.back()
	b.shows("#count", "1 of 9 requirements: “session”, State-driven")
	b.press("Escape", "/", "receipt")
	b.back()
	b.want("location.hash", "#q=session")
}

func findUntested(b *browser) {
	b.click("[data-value=untested]")
	b.shows("#count, #meaning", "3 of 9 requirements: No test|It is unplanned, planned or implemented: no test cites it.")
	b.click("#clear")
	b.click("#r1 .cases summary")
	b.shows("#r1 .cases dt", "Note") // its outcome is vague
	b.click("#r2 .cases summary")
	b.shows("#r2 .cases dt", "Normal|Negative")
}

func usePhone(b *browser) {
	b.narrow(390)
	b.click("[data-value=event-driven]")
	b.want(inView("#r0"), "true")
	b.click("#clear")
	b.click("#tab-matrix")
	b.eval("(e => { e.scrollIntoView(); e.scrollTo(400, 150) })(document.querySelector('.scroll'))")
	b.want("document.querySelector('.scroll').scrollLeft", "400")
	b.want(inView("tbody tr:nth-child(4) th")+" && "+inView("thead th"), "true")
}

func feature(story string, criteria ...string) string {
	text := "# Requirements Document\n\n## Requirements\n\n### Requirement 1\n\n**User Story:** " + story + "\n\n#### Acceptance Criteria\n\n"
	for i, criterion := range criteria {
		text += strconv.Itoa(i+1) + ". " + criterion + "\n"
	}
	return text
}

var features = files{
	".kiro/specs/basket/requirements.md": feature("As a shopper, I want a basket, so that I can buy marmalade.", "WHEN an item is added THEN the shop SHALL show the total."),
	".kiro/specs/export/requirements.md": feature("As a clerk, I want exports, so that I can audit.", "WHEN a day ends THEN the shop SHALL export the orders quickly."),
	".kiro/specs/login/requirements.md":  feature("As a member, I want to log in, so that I am known.", "WHEN a member logs in THEN the shop SHALL.", "The shop SHALL log each login."),
	"login_test.py":                      "def test_log():\n    # Feature: login\n    # Validates: Requirements 1.2\n    assert True\n",
}

func rankFiles(b *browser) {
	b.shows(".files button > *", "login|2|1|0|50%|export|1|0|1|0%|basket|1|0|0|0%")
	b.shows("#filter-file option", "File|basket|export|login")
	b.click(".files button")
	b.shows("#count", "2 of 4 requirements: login")
	b.press("Escape", "/", "marmalade")
	b.shows(".file .path", ".kiro/specs/basket/requirements.md")
	b.press("Escape", "“within n”")
	b.shows(".file .path", ".kiro/specs/export/requirements.md")
}

func linkWithoutID(b *browser) {
	b.press("/", "it’s")
	b.click("#r1 .id")
	b.reload()
	b.shows(":focus .response", `SHALL say "it's dry".`)
}

var levels = files{
	"system.csv": "ID,Requirement\nSYS-1,The lift SHALL stop within 2 seconds.\n",
	"drive.csv":  "ID,Requirement,Parent\nDRV-1,The drive SHALL cut the torque.,SYS-1\nDRV-2,The drive SHALL apply the brake.,\"SYS-1, OPS-4\"\n",
}

func followLevels(b *browser) {
	b.shows("[role=tab]:not([hidden])", "Requirements|Dependencies|Levels|Trace matrix")
	b.shows(".neighbours", "Derived fromSYS-1|Derived fromSYS-1OPS-4|Refined byDRV-1DRV-2")
	b.click("#r0 .neighbours a")
	b.want(focused, "SYS-1")
	b.click("#tab-levels")
	b.shows(".node .name", "SYS-1|OPS-4|DRV-1|DRV-2")
}

const modes = `M-1: WHEN power is applied, the kettle SHALL enter the idle state.
M-2: WHILE the kettle is in the idle state, WHEN the <b>start</b> button is pressed, the kettle SHALL enter the heating state.
M-3: WHILE the kettle is in the heating state, WHEN the water boils, the kettle SHALL enter the idle state.
M-4: The kettle SHALL log each use.
`

func followStates(b *browser) {
	b.click("#r2 .extras > a")
	b.shows(".mode .name", "idle|heating")
	b.shows(".transition .name, .transition.target text", "M-1|M-2|M-3|the water boils")
	b.want("document.querySelectorAll('.machine .head').length + ' ' + document.querySelectorAll('.machine svg b').length", "3 0")
	b.press("/", "pressed")
	b.shows(".transition.faint .name", "M-1|M-3")
	b.click(".transition.stop")
	b.want(focused, "M-2")
}
