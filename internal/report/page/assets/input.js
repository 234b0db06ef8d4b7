// @ts-check

/** @param {Page} page */
function listen(page) {
  const search = /** @type {HTMLInputElement} */ (byID("search"));
  search.addEventListener("input", () => choose(page, { q: search.value }));
  byID("clear").addEventListener("click", () => {
    clearFilters(page);
    search.focus();
  });
  byID("skip").addEventListener("click", () => search.focus());
  byID("charts").addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    choose(page, { [button.dataset.facet ?? ""]: button.getAttribute("aria-pressed") === "true" ? "" : (button.dataset.value ?? "") });
    revealResults();
  });
  for (const view of VIEWS.keys()) byID(`tab-${view}`).addEventListener("click", () => choose(page, { view }));
  byID("page").addEventListener("change", () => turn(page, 0));
  byID("previous").addEventListener("click", () => turn(page, -1)[0]?.focus({ preventScroll: true }));
  byID("next").addEventListener("click", () => turn(page, 1)[0]?.focus({ preventScroll: true }));
  byID("print").addEventListener("click", () => print());
  addEventListener("hashchange", () => arrive(page));
  addEventListener("beforeprint", () => showForPrint(page));
  addEventListener("afterprint", () => show(page));
  const toolbar = byID("toolbar");
  const measure = () => document.documentElement.style.setProperty("--toolbar", `${toolbar.offsetHeight}px`);
  new ResizeObserver(measure).observe(toolbar);
  listenToTheme();
}

/** The page follows the system's theme until the button is pressed. */
function listenToTheme() {
  const [system, root] = [matchMedia("(prefers-color-scheme: dark)"), document.documentElement];
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const label = () => (byID("theme").textContent = isDark() ? "Light" : "Dark");
  system.addEventListener("change", label);
  byID("theme").addEventListener("click", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    label();
  });
  label();
}

/** @returns {HTMLElement[]} What j and k move between. */
function stops() {
  return [.../** @type {NodeListOf<HTMLElement>} */ (byID(currentView()).querySelectorAll(".stop"))];
}

/** @param {Page} page @param {number} by @returns {HTMLElement[]} The stops of the new page. */
function turn(page, by) {
  choose(page, { page: String(Number(/** @type {HTMLInputElement} */ (byID("page")).value) + by) });
  return stops();
}

/** Moves to the next or previous requirement, across pages. @param {Page} page @param {1 | -1} by */
function step(page, by) {
  const all = stops();
  const at = all.findIndex((stop) => stop.contains(document.activeElement));
  const below = Math.max(0, byID("toolbar").getBoundingClientRect().bottom);
  let next = at < 0 ? all.find((stop) => stop.getBoundingClientRect().bottom > below) : all[at + by];
  if (at >= 0 && !next && !byID(by > 0 ? "next" : "previous").hasAttribute("disabled")) next = turn(page, by).at(by > 0 ? 0 : -1);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Page} page */
function listenToKeys(page) {
  /** @param {number} by */
  const switchTab = (by) => {
    const names = [...VIEWS.keys()].filter((name) => !byID(`tab-${name}`).hidden);
    const view = names[(names.indexOf(currentView()) + by + names.length) % names.length];
    choose(page, { view });
    byID(`tab-${view}`).focus();
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !(target instanceof Element)) return;
    const isFilled = (target instanceof HTMLSelectElement || target instanceof HTMLInputElement) && target.name && target.value;
    if (key === "Escape" && isFilled) choose(page, { [target.name]: "" });
    else if (key === "Escape") clearFilters(page);
    else if (key === "Enter" && target.id === "search") step(page, 1);
    else if (target.id === "search") return;
    else if (key === "/") byID("search").focus();
    else if (key === "j" || key === "k") step(page, key === "j" ? 1 : -1);
    else if (target.matches("[role=tab]") && (key === "ArrowRight" || key === "ArrowLeft")) switchTab(key === "ArrowRight" ? 1 : -1);
    else return;
    event.preventDefault();
  });
}
