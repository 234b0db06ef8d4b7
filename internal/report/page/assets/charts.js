// @ts-check
// The head of the page. It describes the whole run, whatever the filters, and each row of a chart sets a filter.

/** @param {Data} data */
function drawSummary(data) {
  const findings = data.entries.flatMap((entry) => entry.findings ?? []);
  const severities = tally(findings.map((f) => f.severity));
  /** @type {Record<string, [string, string]>} */
  const verdicts = { PASS: ["passing", "Checks pass"], WARNINGS: ["warning", "Warnings"], FAIL: ["error", "Checks fail"] };
  const facts = [
    `${count(data.requirements.length, "requirement")} in ${count(data.files.length, "file")}`,
    `${count(severities.get("error") ?? 0, "error")}, ${count(severities.get("warning") ?? 0, "warning")}`,
    data.suppressed && `${figure(data.suppressed)} suppressed`,
    data.baselined && `${figure(data.baselined)} in the baseline`,
  ];
  const failing = data.trace?.states.failing;
  byID("title").append(visible(data.title));
  byID("dateline").textContent = `EARS review · ${data.date}`;
  byID("colophon").textContent = `Written by earsmith ${data.version}`;
  fill(byID("verdict"), "", [
    badge(...verdicts[data.status]), failing ? badge("failing", `${figure(failing)} with a failing test`) : "",
    el("span", "", facts.filter(Boolean).join(" · ")),
  ]);
  if (data.unreadable.length) {
    const heading = `${count(data.unreadable.length, "file")} could not be read, so this report is incomplete`;
    byID("unreadable").append(el("div", "notice error", el("strong", "", heading), firstFew(data.unreadable, 5, (text) => el("p", "", text))));
  }
  if (data.unchecked.length) {
    const heading = `${count(data.unchecked.length, "file")} not checked`;
    byID("unreadable").append(el("div", "notice warning", el("strong", "", heading), firstFew(data.unchecked, 5, (text) => el("p", "", text))));
  }
  byID("charts").append(patternChart(data), findingChart(data, findings, severities), coverageChart(data));
  if (data.files.length > 1) byID("charts").append(fileChart(data));
}

/** @param {string} title @param {string} headline @param {string} caption @param {(Child | Child[])[]} body */
function chart(title, headline, caption, ...body) {
  return el("section", "chart", el("h2", "", title), el("p", "headline", el("strong", "", headline), " ", caption), ...body);
}

/** @param {string} facet @param {string} value @param {string} tone @param {Child[]} cells */
function filterButton(facet, value, tone, ...cells) {
  return el("button", { type: "button", class: `row ${tone}`, "data-facet": facet, "data-value": value }, cells);
}

/** @param {string} label @param {number} n @param {number} most @returns {Child[]} */
function bar(label, n, most) {
  const filled = el("i");
  filled.style.width = n ? `max(3px, ${100 * Math.min(1, n / most)}%)` : "0";
  return [el("span", "label", label), el("span", "track", filled), el("span", "number", figure(n))];
}

/** @param {Data} data */
function patternChart(data) {
  const counts = tally(data.requirements.map((entry) => entry.pattern));
  const most = Math.max(1, ...counts.values());
  const total = data.requirements.length;
  return chart("Patterns", figure(total - (counts.get("none") ?? 0)), `of ${figure(total)} in EARS`,
    Object.entries(PATTERNS).map(([name, label]) => filterButton("pattern", name, name, ...bar(label, counts.get(name) ?? 0, most))));
}

/** @param {Data} data @param {Finding[]} findings @param {Map<string, number>} severities */
function findingChart(data, findings, severities) {
  if (!findings.length && data.unreadable.length) return chart("Findings", "0", "in the files that could be read");
  if (!findings.length) {
    const tick = svg("svg", { class: "tick", viewBox: "0 0 42 42", "aria-hidden": "true" }, svg("circle", { cx: 21, cy: 21, r: 20 }), svg("path", { d: "M13 21.5l5.5 5.5L29.5 16" }));
    return chart("Findings", "0", `from ${count(Object.keys(data.rationales).length, "rule")}`, tick);
  }
  const rules = [...tally(findings.map((f) => f.rule))]
    .map(([rule, n]) => ({ rule, n, tone: gravest(findings.filter((f) => f.rule === rule)) }))
    .sort((a, b) => SEVERITIES.indexOf(a.tone) - SEVERITIES.indexOf(b.tone) || b.n - a.n);
  const most = Math.max(...rules.slice(0, 7).map(({ n }) => n)); // a flood of info must not flatten the errors
  const caption = SEVERITIES.filter((s) => severities.has(s)).map((s) => (s === "info" ? `${figure(severities.get(s) ?? 0)} info` : count(severities.get(s) ?? 0, s)));
  return chart("Findings", figure(findings.length), caption.length > 1 ? `in all: ${caption.join(", ")}` : caption[0].replace(/^\S+ /, ""),
    firstFew(rules, 6, ({ rule, n, tone }) => filterButton("rule", rule, `${tone} wide`, ...bar(rule, n, most))));
}

/** @param {Data} data */
function coverageChart({ trace, problems, requirements }) {
  const circle = { cx: 21, cy: 21, r: 17, pathLength: 100 };
  if (!trace) {
    const blank = svg("svg", { viewBox: "0 0 42 42", "aria-hidden": "true" }, svg("circle", { ...circle, class: "blank" }));
    return chart("Coverage", "Not traced", "", el("div", "ring", blank, el("p", "aside", howToTrace())));
  }
  const states = Object.keys(STATES).filter((state) => trace.has_results || !["passing", "failing"].includes(state));
  let before = 0;
  const arcs = states.filter((state) => trace.states[state]).map((state) => {
    const share = (100 * trace.states[state]) / trace.requirements;
    const drawn = share === 100 ? share : Math.max(share - 0.8, share / 2);
    const arc = svg("circle", { ...circle, class: state, "stroke-dasharray": `${drawn} ${100 - drawn}`, "stroke-dashoffset": 25 - before });
    before += share;
    return arc;
  });
  const ring = svg("svg", { viewBox: "0 0 42 42", "aria-hidden": "true" }, arcs,
    svg("text", { x: 21, y: 21 }, figure(trace.covered)), svg("text", { x: 21, y: 26.5, class: "of" }, `of ${figure(trace.requirements)}`));
  /** @param {string} state @param {string} tone @param {number} n */
  const row = (state, tone, n) => filterButton("state", state, tone, el("span", "label", labelOfState(state)), el("span", "number", figure(n)));
  const concerns = Object.entries(CONCERNS).map(([name, { holds }]) => ({ name, n: requirements.filter(holds).length })).filter(({ n }) => n);
  const meanings = [...states.map((state) => [state, STATES[state]]), ...Object.entries(CONCERNS).map(([name, { meaning }]) => [name, meaning])];
  return chart("Coverage", `${trace.coverage}%`, trace.has_results ? "have a passing test" : "are cited by a test",
    el("div", "ring", ring, el("div", "", states.map((state) => row(state, `${state} key`, trace.states[state])))),
    el("p", "concerns", concerns.map(({ name, n }) => row(name, "warning chip", n)),
      problems.length > 0 && el("a", { href: "#view=matrix" }, count(problems.length, "trace problem"))),
    el("details", "more meanings", el("summary", "", "What the states mean"),
      meanings.map(([state, meaning]) => el("p", "", el("b", "", `${labelOfState(state)}: `), meaning))));
}

/** Ranks the files, the worst first. @param {Data} data */
function fileChart(data) {
  const rows = data.files.map((file) => ({ file, requirements: 0, errors: 0, warnings: 0, counted: 0, covered: 0 }));
  for (const { file, index, findings = [], trace } of data.entries) {
    const row = rows[file];
    row.requirements += Number(index >= 0);
    row.errors += findings.filter((f) => f.severity === "error").length;
    row.warnings += findings.filter((f) => f.severity === "warning").length;
    row.counted += Number(Boolean(trace?.counts));
    row.covered += Number(Boolean(trace?.counts) && trace?.state === (data.trace?.has_results ? "passing" : "tested"));
  }
  /** @param {(typeof rows)[number]} row */
  const coverage = ({ counted, covered }) => (counted ? (100 * covered) / counted : 100);
  rows.sort((a, b) => b.errors - a.errors || b.warnings - a.warnings || coverage(a) - coverage(b));
  /** @param {number} n @param {string} tone @param {string} noun */
  const cell = (n, tone, noun) => el("span", { class: `number ${n ? tone : ""}`, role: "img", "aria-label": count(n, noun) }, figure(n));
  const heads = ["Reqs", "Errors", "Warnings", ...(data.trace ? ["Covered"] : [])].map((head) => el("span", "number", head));
  return el("section", "chart files", el("div", "row", el("h2", "", "Files"), heads), firstFew(rows, 7, (row) =>
    filterButton("file", row.file.path, "info", el("span", "name", breakable(row.file.shortName)),
      cell(row.requirements, "", "requirement"), cell(row.errors, "error", "error"), cell(row.warnings, "warning", "warning"),
      data.trace && el("span", "number", row.counted ? `${Math.floor(coverage(row))}%` : "–"))));
}

/** @returns {Child[]} */
function howToTrace() {
  return ["To see which requirements have tasks, code and tests, make the report with ", el("code", "", "--in src tests"), "."];
}
