// @ts-check

/** @param {Data} data @param {Entry[]} entries @returns {Node[]} */
function drawRequirements(data, entries) {
  return entries.flatMap((entry, i) => {
    /** @type {Entry | undefined} */
    const last = entries[i - 1];
    const newFile = last?.file !== entry.file;
    const newFeature = (entry.feature || entry.story) && (newFile || last?.feature !== entry.feature || last?.story !== entry.story);
    return [
      ...(newFile ? [fileHeading(data.files[entry.file], data.title)] : []),
      ...(newFeature ? [el("div", "feature", entry.feature && el("h3", "", entry.feature), entry.story && el("p", "", entry.story))] : []),
      entry.pattern ? card(data, entry) : fileCard(data, entry),
    ];
  });
}

/** @param {SpecFile} file @param {string} pageTitle */
function fileHeading(file, pageTitle) {
  const title = file.title !== pageTitle && file.title;
  return el("h2", "file", title && el("span", "", title), el("span", "path", file.path), el("span", "layout", `${file.layout} layout`));
}

/** @param {Data} data @param {Entry} entry */
function fileCard(data, entry) {
  return el("article", { class: `card stop ${gravest(entry.findings)}`, tabindex: -1 },
    el("div", "margin", el("span", "id", "The file")), el("div", "body", findingList(data, entry.findings)));
}

/** @param {Data} data @param {Entry} entry */
function card(data, entry) {
  const { findings, criteria, fields, cases, pattern = "" } = entry;
  /** @param {Labelled[]} parts */
  const list = (parts) => el("dl", "", parts.map((part) => el("div", "", el("dt", "", part.label), el("dd", "", painted(part.text, findings)))));
  /** @param {string} summary @param {Labelled[]} parts */
  const fold = (summary, parts) => {
    const details = el("details", "parts", el("summary", "", summary), list(parts));
    const terms = termsOf(currentChoices().get("q") ?? "");
    const underlined = (/** @type {Run} */ run) => run.f && findings?.[run.f - 1].severity !== "info";
    details.open = parts.some(({ label, text }) => text?.some(underlined) || terms.some((term) => folded(`${label} ${plain(text)}`).includes(term)));
    return details;
  };
  return el("article", { class: `card stop ${gravest(findings)}`, id: `r${entry.index}`, "data-index": entry.index, tabindex: -1, "aria-label": nameOf(entry) },
    el("div", "margin", el("a", { class: "id", href: addressOf(data, entry) }, entry.id || entry.place), entry.id && el("span", "place", entry.place)),
    el("div", "body",
      el("p", "badges", [entry.change, entry.priority].map((text) => text && el("span", "priority", text)), badge(pattern, PATTERNS[pattern]), stateBadges(entry)),
      entry.title && el("p", "title", painted(entry.title, findings)),
      el("p", { class: "statement", dir: "auto" }, entry.statement ? painted(entry.statement, findings) : el("em", "", "No statement")),
      findingList(data, findings),
      el("div", "extras",
        criteria && fold(criteria.length === 1 ? "1 criterion" : `${criteria.length} criteria`, criteria),
        fields && fold([...new Set(fields.map((field) => field.label))].slice(0, 4).join(", "), fields),
        cases && caseList(cases),
        neighbours(data, "Depends on", entry.needs), neighbours(data, "Needed by", entry.neededBy),
        neighbours(data, "Derived from", entry.parents), neighbours(data, "Refined by", entry.children),
        entry.isTransition && el("a", { href: addressOf(data, entry, "states") }, "State diagram"),
        linkToRow(data, entry))));
}

/** @param {NonNullable<Entry["cases"]>} cases */
function caseList(cases) {
  const tests = cases.filter(({ kind }) => kind !== "note").length;
  return el("details", "parts cases", el("summary", "", count(tests, "test case")),
    el("dl", "", cases.map(({ kind, text }) => el("div", "", el("dt", "", capital(kind)), el("dd", "", capital(text))))));
}

/** Counts what cites a requirement, as a link to its row in the matrix. @param {Data} data @param {Entry} entry */
function linkToRow(data, entry) {
  const counts = tally(entry.trace?.links?.map(columnOf) ?? []);
  const parts = COLUMNS.flatMap(({ kind, noun }) => (counts.has(kind) ? [count(counts.get(kind) ?? 0, noun)] : []));
  return parts.length > 0 && el("a", { class: "cited", href: addressOf(data, entry, "matrix") }, parts.join(", "));
}

/** @param {Entry} entry @returns {Child[]} */
function stateBadges(entry) {
  const row = entry.trace;
  return [row && badge(`${row.state} state`, capital(row.state)), isSuspect(row) && badge("warning", "Suspect"), hasDrifted(entry) && badge("warning", "Drift")];
}

/** Draws runs, with one element around each clause. @param {Run[]} runs @param {Finding[]} findings @returns {Node[]} */
function painted(runs = [], findings = []) {
  /** @type {HTMLElement[]} */
  const clauses = [];
  runs.forEach((run, i) => {
    if (i === 0 || run.c !== runs[i - 1].c) clauses.push(el("span", run.c ? `clause ${run.c}` : ""));
    const words = run.k ? el("b", "", run.t) : run.t;
    const finding = findings[(run.f ?? 0) - 1];
    fill(clauses[clauses.length - 1], "", [finding ? el("mark", { class: finding.severity, title: finding.message }, words) : words]);
  });
  return clauses;
}

/** @param {Data} data @param {Finding[]} [findings] */
function findingList(data, findings) {
  const gravestFirst = findings?.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return gravestFirst && el("div", "findings", firstFew(gravestFirst, 6, (f) => drawFinding(f, data.rationales[f.rule])));
}

/** The rule's name is a button that shows why the rule matters. @param {Finding} f @param {string} [rationale] */
function drawFinding(f, rationale) {
  const name = `${f.rule} · ${f.place}`;
  const why = el("p", { class: "why", hidden: "hidden" }, el("b", "", "Why it matters: "), rationale);
  const button = el("button", { type: "button", class: "link rule", "aria-expanded": "false" }, name);
  button.addEventListener("click", () => button.setAttribute("aria-expanded", String(!why.toggleAttribute("hidden"))));
  return el("div", `finding ${f.severity}`,
    el("span", "severity", capital(f.severity)),
    el("div", "", el("p", "message", capital(f.message)), [f.help, ...(f.details ?? [])].map((text) => text && el("p", "help", capital(text)))),
    rationale ? [button, why] : el("span", "rule", name));
}

/** @param {Data} data @param {string} label @param {End[]} ends */
function neighbours(data, label, ends) {
  return ends.length > 0 && el("div", "neighbours", label, firstFew(ends, 8, (end) => {
    const other = data.requirements[end.index];
    return other ? el("a", { href: addressOf(data, other), title: plain(other.title ?? other.statement) }, nameOf(other)) : el("span", { title: "Not in this report" }, end.id);
  }));
}
