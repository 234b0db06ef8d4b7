// @ts-check
// What is shown follows from the address alone.

/**
 * @typedef {object} View
 * @property {number} size How many entries make a page. Only one page is ever drawn, however long the report.
 * @property {(entry: Entry) => boolean} takes
 * @property {(data: Data, entries: Entry[]) => Node[]} draw
 * @property {(data: Data) => Node | false} absent Says why the view has nothing to show, whatever the filters.
 * @property {boolean} [optional] Its tab is left out when it has nothing to show.
 */

/** @typedef {{data: Data, facets: Facet[]}} Page */

/** @type {Map<string, View>} */
const VIEWS = new Map([
  ["requirements", {
    size: 50, takes: () => true, draw: drawRequirements,
    absent: (data) => !data.entries.length && emptyState("No requirements", "No file that could be read holds one."),
  }],
  ["dependencies", {
    size: 100, takes: (entry) => entry.needs.length + entry.neededBy.length > 0,
    draw: (data, entries) => drawGraph(data, entries, data.dependencies, "depends on"),
    absent: (data) => !data.dependencies.length && emptyState("No dependencies", "Declare one with a line such as ", el("code", "", "FR-2 depends on FR-1"), "."),
  }],
  ["levels", {
    size: 100, takes: (entry) => entry.parents.length + entry.children.length > 0, optional: true,
    draw: (data, entries) => drawGraph(data, entries, data.derivations, "is derived from"),
    absent: (data) => !data.derivations.length && emptyState("No levels", "No requirement names a parent."),
  }],
  ["states", {
    size: 100, takes: (entry) => Boolean(entry.isTransition), draw: drawMachines, optional: true,
    absent: (data) => !data.machines.length && emptyState("No states", "No statement enters a mode or state."),
  }],
  ["matrix", {
    size: 100, takes: (entry) => entry.index >= 0, draw: (data, entries) => [...drawProblems(data.problems), ...drawMatrix(data, entries)],
    absent: (data) => !data.trace && emptyState("Not traced", ...howToTrace()),
  }],
]);

function start() {
  const data = readData();
  const page = { data, facets: facetsOf(data) };
  drawSummary(data);
  for (const { name, label, options } of page.facets) {
    const select = el("select", { id: `filter-${name}`, name, "aria-label": label }, new Option(label, ""), options.map(([value, text]) => new Option(visible(text), value)));
    select.addEventListener("change", () => choose(page, { [name]: select.value }));
    byID("filters").append(select);
  }
  for (const [name, view] of VIEWS) byID(`tab-${name}`).hidden = Boolean(view.optional && view.absent(data));
  listen(page);
  listenToKeys(page);
  byID("loading").remove();
  arrive(page);
}

/** Changes some choices; "" removes one. @param {Page} page @param {Record<string, string>} changes */
function choose(page, changes) {
  const address = addressWith(currentChoices(), changes);
  // Back takes away a search as a whole, not a letter at a time.
  const typing = Object.keys(changes).join() === "q" && changes.q !== "";
  if ((typing && history.state?.typing) || address === (location.hash || "#")) history.replaceState({ typing }, "", address);
  else history.pushState({ typing }, "", address);
  show(page);
  if (byID("charts").getBoundingClientRect().bottom < 0) scrollToResults();
}

/** On a narrow screen the results are far below the charts, and a filter would seem to do nothing. */
function revealResults() {
  if (byID("count").getBoundingClientRect().bottom > innerHeight - 100) scrollToResults();
}

function scrollToResults() {
  scrollTo({ top: byID("charts").getBoundingClientRect().bottom + scrollY });
}

/** @param {Page} page */
function clearFilters(page) {
  choose(page, Object.fromEntries(["q", ...page.facets.map((facet) => facet.name)].map((name) => [name, ""])));
}

/** Shows a new address, and goes to the requirement that it names, or to the notice about it. @param {Page} page */
function arrive(page) {
  show(page);
  const target = /** @type {HTMLElement | null} */ (document.querySelector(".target, #missing > *"));
  if (!target && currentChoices().size) revealResults();
  target?.scrollIntoView({ block: target.offsetHeight > innerHeight / 2 ? "start" : "center" });
  target?.focus({ preventScroll: true });
}

/** @param {Page} page */
function show({ data, facets }) {
  const [choices, name] = [currentChoices(), currentView()];
  const view = /** @type {View} */ (VIEWS.get(name));
  const found = matching(data, facets, choices);
  const entries = view.absent(data) ? [] : found.filter(view.takes);
  const target = entryAt(data, choices);
  const at = target ? entries.indexOf(target) : -1;
  const pages = Math.max(1, Math.ceil(entries.length / view.size));
  const number = at >= 0 ? Math.floor(at / view.size) + 1 : Math.min(pages, Math.max(1, Math.floor(Number(choices.get("page"))) || 1));
  for (const other of VIEWS.keys()) {
    byID(other).hidden = other !== name;
    byID(other).replaceChildren();
    fill(byID(`tab-${other}`), { "aria-selected": String(other === name), tabindex: other === name ? 0 : -1 }, []);
  }
  const nothing = view.absent(data) || (!entries.length && emptyState("Nothing matches", "Try fewer words, or clear the filters."));
  fill(byID(name), "", [nothing || view.draw(data, entries.slice((number - 1) * view.size, number * view.size))]);
  byID("legend").hidden = name !== "requirements";
  highlight(byID(name), choices.get("q") ?? "");
  showChoices({ data, facets }, choices, found);
  showPager(number, pages);
  byID("missing").replaceChildren(...(choices.get("at") && at < 0 ? [missingNotice(data, choices, target)] : []));
  if (at >= 0) byID(name).querySelector(`[data-index="${target?.index}"]`)?.classList.add("target");
}

/** @param {Page} page @param {URLSearchParams} choices @param {Entry[]} found */
function showChoices({ data, facets }, choices, found) {
  const query = choices.get("q") ?? "";
  const search = /** @type {HTMLInputElement} */ (byID("search"));
  if (search.value !== query) search.value = query;
  const active = query ? [`“${query}”`] : [];
  for (const { name } of facets) {
    const select = /** @type {HTMLSelectElement} */ (byID(`filter-${name}`));
    select.value = choices.get(name) ?? "";
    if (select.classList.toggle("chosen", choices.has(name))) active.push(select.selectedOptions[0]?.text ?? choices.get(name));
  }
  for (const button of byID("charts").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(choices.get(button.dataset.facet ?? "") === button.dataset.value));
  }
  const total = count(data.requirements.length, "requirement");
  byID("count").textContent = active.length ? visible(`${figure(found.filter((entry) => entry.index >= 0).length)} of ${total}: ${active.join(", ")}`) : total;
  const state = (data.trace && choices.get("state")) || "";
  byID("meaning").textContent = Object.hasOwn(STATES, state) ? STATES[state] : (CONCERNS[state]?.meaning ?? "");
  byID("clear").hidden = !active.length;
}

/** @param {number} number @param {number} pages */
function showPager(number, pages) {
  byID("pager").hidden = pages === 1;
  byID("pages").textContent = figure(pages);
  Object.assign(byID("page"), { value: number, max: pages });
  byID("previous").toggleAttribute("disabled", number === 1);
  byID("next").toggleAttribute("disabled", number === pages);
}

/** Paper has no tabs or pages to turn, so it gets every view of all that matches, unfolded. @param {Page} page */
function showForPrint({ data, facets }) {
  const found = matching(data, facets, currentChoices());
  for (const [name, view] of VIEWS) {
    const entries = view.absent(data) ? [] : found.filter(view.takes);
    byID(name).hidden = !entries.length;
    byID(name).replaceChildren();
    if (view.optional && !entries.length) continue;
    fill(byID(name), "", [el("h2", "printed", byID(`tab-${name}`).textContent ?? ""), view.draw(data, entries)]);
    for (const details of byID(name).querySelectorAll("details")) {
      if (details.matches(".cases")) continue; // they would treble the length
      details.open = true;
      details.dispatchEvent(new Event("toggle"));
    }
  }
  byID("legend").hidden = false;
}
