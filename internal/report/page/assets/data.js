// @ts-check
// The scripts of this folder are joined into one. Only functions are shared, so their order does not matter.

/**
 * @typedef {{t: string, c?: string, k?: boolean, f?: number}} Run Text with its clause, weight and finding.
 * @typedef {{label?: string, text?: Run[]}} Labelled
 * @typedef {{rule: string, severity: string, place: string, message: string, help?: string, details?: string[], drift?: boolean}} Finding
 * @typedef {{kind: string, path: string, line: number, name?: string, via?: string, status?: string}} Citation
 * @typedef {{id?: string, state: string, links?: Citation[], was?: string, changedParent?: string, counts?: boolean, criteria?: Traced[]}} Traced
 * @typedef {{path: string, title?: string, layout: string, status: string, findings?: Finding[], shortName: string}} SpecFile
 * @typedef {{index: number, id?: string, file?: number}} End
 * @typedef {{from: End, to: End}} Link From a requirement to one that it needs, or is derived from.
 * @typedef {{name: string, initial?: boolean, final?: boolean, vague?: boolean}} State
 * @typedef {{from: number, to: number, trigger: string, requirement: number}} Transition It is from -1 where its machine starts.
 * @typedef {{file: number, name: string, states: State[], transitions: Transition[]}} Machine
 * @typedef {{requirements: number, states: Record<string, number>, covered: number, coverage: number, has_results: boolean, suspect: number}} Coverage
 * @typedef {{kind: string, path: string, line: number, message: string}} Problem
 */

/**
 * A requirement; or, with no pattern, the findings of a file that belong to no requirement.
 * @typedef {object} Entry
 * @property {number} file
 * @property {string} [id]
 * @property {string} [place]
 * @property {Run[]} [title]
 * @property {Run[]} [statement]
 * @property {string} [pattern]
 * @property {string} [priority]
 * @property {string} [change]
 * @property {string} [feature]
 * @property {string} [story]
 * @property {Labelled[]} [criteria]
 * @property {Labelled[]} [fields]
 * @property {{kind: string, text: string}[]} [cases]
 * @property {Finding[]} [findings]
 * @property {Traced} [trace]
 * @property {number} index Its place among the requirements, or -1.
 * @property {number} [nth] 2 for the second of its key in its file, and so on.
 * @property {End[]} needs
 * @property {End[]} neededBy
 * @property {End[]} parents
 * @property {End[]} children
 * @property {boolean} [isTransition]
 * @property {boolean} [matches] Whether it passes the search and filters that are in force.
 * @property {string} [words] What the search reads, gathered at its first use.
 */

/**
 * @typedef {object} Data
 * @property {string} title
 * @property {string} date
 * @property {string} version
 * @property {string} status
 * @property {number} suppressed
 * @property {number} baselined
 * @property {string[]} unreadable
 * @property {string[]} unchecked
 * @property {SpecFile[]} files
 * @property {Entry[]} requirements
 * @property {Entry[]} entries The requirements, each file's own findings before them.
 * @property {Link[]} dependencies
 * @property {Link[]} derivations
 * @property {Machine[]} machines
 * @property {Record<string, string>} rationales
 * @property {Coverage} [trace]
 * @property {Problem[]} problems
 */

/** @type {Record<string, string>} */
const PATTERNS = {
  ubiquitous: "Ubiquitous", "event-driven": "Event-driven", "state-driven": "State-driven",
  unwanted: "Unwanted", optional: "Optional", complex: "Complex", none: "Not EARS",
};
const SEVERITIES = ["error", "warning", "info"];
/** @type {Record<string, string>} */
const STATES = {
  passing: "A test that cites it passed, and none failed.",
  failing: "A test that cites it failed.",
  tested: "A test cites it, and has no result here.",
  implemented: "Code cites it, or its tasks are all ticked. No test does.",
  planned: "Only an open task cites it.",
  unplanned: "No task, code or test cites it.",
};

/** @returns {Data} */
function readData() {
  const lists = { unreadable: [], unchecked: [], files: [], requirements: [], dependencies: [], derivations: [], machines: [], problems: [] };
  /** @type {Data} */
  const data = { ...lists, ...JSON.parse(byID("data").textContent ?? "") };
  const unlinked = () => ({ needs: [], neededBy: [], parents: [], children: [] });
  /** @type {Map<string, number>} */
  const named = new Map();
  data.requirements.forEach((entry, index) => {
    const name = `${entry.file} ${keyOf(entry)}`;
    const nth = (named.get(name) ?? 0) + 1;
    named.set(name, nth);
    Object.assign(entry, { index, nth }, unlinked());
  });
  for (const { from, to } of data.dependencies) {
    data.requirements[from.index]?.needs.push(to);
    data.requirements[to.index]?.neededBy.push(from);
  }
  for (const { from, to } of data.derivations) {
    data.requirements[from.index].parents.push(to);
    data.requirements[to.index]?.children.push(from);
  }
  for (const { requirement } of data.machines.flatMap((machine) => machine.transitions)) data.requirements[requirement].isTransition = true;
  shorten(data.files.map((file) => file.path)).forEach((name, i) => (data.files[i].shortName = name));
  /** @type {Entry[]} */
  const own = data.files.flatMap(({ findings }, file) => (findings ? [{ file, findings, index: -1, ...unlinked() }] : []));
  data.entries = [...own, ...data.requirements].sort((a, b) => a.file - b.file);
  return data;
}

/** Drops the folders that all paths start with, and a file name that they all end with. @param {string[]} paths @returns {string[]} */
function shorten(paths) {
  const split = paths.map((path) => path.split("/"));
  /** @param {0 | -1} at */
  const isShared = (at) => split.length > 0 && split.every((parts) => parts.length > 1 && parts.at(at) === split[0].at(at));
  while (isShared(0)) split.forEach((parts) => parts.shift());
  while (isShared(-1)) split.forEach((parts) => parts.pop());
  return split.map((parts) => parts.join("/"));
}

/** @param {Run[]} [runs] */
function plain(runs = []) {
  return runs.map((run) => run.t).join("");
}

/** @param {Entry} entry */
function nameOf(entry) {
  return entry.id || plain(entry.title) || entry.place || "";
}

/** What an address calls a requirement. Its words outlast its line number. @param {Entry} entry */
function keyOf(entry) {
  return entry.id || plain(entry.title) || cut(plain(entry.statement), 80) || nameOf(entry);
}

/** @param {Finding[]} [findings] @returns {string} The gravest severity, or "". */
function gravest(findings = []) {
  return SEVERITIES.find((severity) => findings.some((f) => f.severity === severity)) ?? "";
}

/** @param {Traced} [row] @returns {boolean} */
function isSuspect(row) {
  return Boolean(row?.was || row?.changedParent || row?.criteria?.some(isSuspect));
}

/** @param {Entry} entry */
function hasNoTest({ trace }) {
  return Boolean(trace?.counts) && ["unplanned", "planned", "implemented"].includes(trace?.state ?? "");
}

/** @param {Entry} entry */
function hasDrifted(entry) {
  return Boolean(entry.findings?.some((f) => f.drift));
}

/** @param {Iterable<string | undefined>} values @returns {Map<string, number>} How often each occurs. */
function tally(values) {
  const counts = new Map();
  for (const value of values) {
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}
