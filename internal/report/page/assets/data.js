// @ts-check
// The scripts of this folder are joined into one. Only functions are shared, so their order does not matter.

/**
 * @typedef {{t: string, c?: string, k?: boolean, f?: number}} Run Text with its clause, weight and finding.
 * @typedef {{label?: string, text?: Run[]}} Labelled
 * @typedef {{rule: string, severity: string, place: string, message: string, help?: string, details?: string[]}} Finding
 * @typedef {{kind: string, path: string, line: number, name?: string, via?: string, status?: string}} Citation
 * @typedef {{id?: string, state: string, links?: Citation[], was?: string, criteria?: Traced[]}} Traced
 * @typedef {{path: string, title?: string, layout: string, status: string, findings?: Finding[]}} SpecFile
 * @typedef {{index: number, id?: string, file?: number}} End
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
 * @property {Finding[]} [findings]
 * @property {Traced} [trace]
 * @property {number} index Its place among the requirements, or -1.
 * @property {number} [nth] 2 for the second of its name in its file, and so on.
 * @property {End[]} needs
 * @property {End[]} neededBy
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
 * @property {{from: End, to: End}[]} dependencies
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
const STATES = ["passing", "failing", "tested", "implemented", "planned", "unplanned"];

/** @returns {Data} */
function readData() {
  /** @type {Data} */
  const data = { unreadable: [], unchecked: [], files: [], requirements: [], dependencies: [], problems: [], ...JSON.parse(byID("data").textContent ?? "") };
  /** @type {Map<string, number>} */
  const named = new Map();
  data.requirements.forEach((entry, index) => {
    const name = `${entry.file} ${nameOf(entry)}`;
    const nth = (named.get(name) ?? 0) + 1;
    named.set(name, nth);
    Object.assign(entry, { index, nth, needs: [], neededBy: [] });
  });
  for (const { from, to } of data.dependencies) {
    data.requirements[from.index]?.needs.push(to);
    data.requirements[to.index]?.neededBy.push(from);
  }
  /** @type {Entry[]} */
  const own = data.files.flatMap(({ findings }, file) => (findings ? [{ file, findings, index: -1, needs: [], neededBy: [] }] : []));
  data.entries = [...own, ...data.requirements].sort((a, b) => a.file - b.file);
  return data;
}

/** @param {Run[]} [runs] */
function plain(runs = []) {
  return runs.map((run) => run.t).join("");
}

/** @param {Entry} entry */
function nameOf(entry) {
  return entry.id || plain(entry.title) || entry.place || "";
}

/** @param {Finding[]} [findings] @returns {string} The gravest severity, or "". */
function gravest(findings = []) {
  return SEVERITIES.find((severity) => findings.some((f) => f.severity === severity)) ?? "";
}

/** @param {Traced} [row] @returns {boolean} */
function isSuspect(row) {
  return Boolean(row?.was || row?.criteria?.some(isSuspect));
}

/** @param {Iterable<string | undefined>} values @returns {Map<string, number>} How often each occurs. */
function tally(values) {
  const counts = new Map();
  for (const value of values) {
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return counts;
}
