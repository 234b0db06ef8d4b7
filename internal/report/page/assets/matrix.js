// @ts-check

const COLUMNS = [
  { kind: "task", title: "Tasks", noun: "task" }, { kind: "code", title: "Code", noun: "code link" },
  { kind: "test", title: "Tests", noun: "test" }, { kind: "document", title: "Documents", noun: "document" },
];

/** A file that a ticked task names stands with the code. @param {Citation} link */
function columnOf(link) {
  return link.kind === "file" ? "code" : link.kind;
}

/** @param {Data} data @param {Entry[]} entries @returns {Node[]} */
function drawMatrix(data, entries) {
  const used = tally(entries.flatMap((entry) => entry.trace?.links?.map(columnOf) ?? []));
  const columns = COLUMNS.filter(({ kind }) => kind !== "document" || used.has(kind));
  const rows = entries.flatMap((entry, i) => {
    const newFile = data.files.length > 1 && entries[i - 1]?.file !== entry.file;
    const heading = el("tr", "group", el("th", { colspan: columns.length + 3, scope: "colgroup" }, el("span", "", data.files[entry.file].path)));
    return [...(newFile ? [heading] : []), matrixRow(data, entry, columns.map(({ kind }) => kind))];
  });
  const head = el("tr", "", ["ID", "Requirement", "State"].map((title) => el("th", { scope: "col" }, title)),
    columns.map(({ kind, title }) => el("th", { scope: "col", class: used.has(kind) ? "" : "unused" }, title)));
  return [el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "Trace matrix" }, el("table", "", el("thead", "", head), el("tbody", "", rows)))];
}

/** @param {Data} data @param {Entry} entry @param {string[]} kinds */
function matrixRow(data, entry, kinds) {
  const row = entry.trace;
  const changed = [row, ...(row?.criteria ?? [])].filter((part) => part?.was);
  const criteria = row?.criteria?.some((criterion) => criterion.links) ? row.criteria : [];
  return el("tr", { class: "stop", tabindex: -1, "data-index": entry.index, "aria-label": nameOf(entry) },
    el("th", { scope: "row" }, el("a", { class: "id", href: addressOf(data, entry, "matrix") }, nameOf(entry))),
    el("td", "",
      entry.id && entry.title && el("p", "title", plain(entry.title)),
      el("p", "text", plain(entry.statement), " ", el("a", { class: "details", href: addressOf(data, entry) }, "Details")),
      changed.map((part) => el("p", "was", el("b", "", `${part?.id} changed since review. It was: `), part?.was)),
      row?.changedParent && el("p", "was", el("b", "", `Its parent ${row.changedParent} changed since review.`)),
      entry.findings?.filter((f) => f.drift).map((f) => el("p", "was", el("b", "", "Drift: "), f.message))),
    el("td", "",
      el("p", "badges", row ? stateBadges(entry) : "Not traced"),
      criteria.map((criterion) => el("p", `criterion ${criterion.state}`, `${criterion.id} ${criterion.state}`))),
    kinds.map((kind) => {
      const links = row?.links?.filter((link) => columnOf(link) === kind) ?? [];
      return el("td", "", links.length ? firstFew(links, 3, citation) : el("span", { class: "nothing", role: "img", "aria-label": "none" }, "–"));
    }));
}

/** @param {Citation} link */
function citation(link) {
  /** @type {Record<string, string>} */
  const tones = { done: "passing", passed: "passing", failed: "failing" };
  return el("div", "citation",
    link.name && el("p", "", breakable(link.name)),
    el("p", "path", breakable(`${link.path}:${link.line}`)),
    (link.status || link.via) && el("p", "outcome", link.status && el("b", tones[link.status] ?? "", link.status.replace("-", " ")), link.via && ` via ${link.via}`));
}

/** Lets a path or a test's name wrap between its parts. @param {string} name @returns {Child[]} */
function breakable(name) {
  return name.split(/(?<=[/_.])|(?<=[a-z])(?=[A-Z])/).flatMap((part) => [part, el("wbr")]);
}

/** @param {Problem[]} problems @returns {Node[]} */
function drawProblems(problems) {
  if (!problems.length) return [];
  return [el("div", "notice warning", el("strong", "", count(problems.length, "trace problem")),
    firstFew(problems, 2, (p) => el("p", "", el("span", "path", `${p.path}:${p.line}`), ` ${p.message}`)))];
}
