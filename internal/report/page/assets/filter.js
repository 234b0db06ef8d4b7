// @ts-check

/**
 * @typedef {object} Facet A filter with a list to choose from.
 * @property {string} name Its name in the address.
 * @property {string} label
 * @property {[string, string][]} options Values and their labels.
 * @property {(entry: Entry, value: string) => boolean} holds
 */

/** @type {Record<string, {label: string, meaning: string, holds: (entry: Entry) => boolean}>} What the state filter offers besides the states. */
const CONCERNS = {
  untested: { label: "No test", meaning: "It is unplanned, planned or implemented: no test cites it.", holds: hasNoTest },
  suspect: { label: "Suspect", meaning: "Its text, or its parent’s, has changed since its links were reviewed.", holds: (entry) => isSuspect(entry.trace) },
  drift: { label: "Drift", meaning: "The code does not bear out a figure, message or source that it gives.", holds: hasDrifted },
};

/** @param {string} state @returns {string} */
function labelOfState(state) {
  return Object.hasOwn(CONCERNS, state) ? CONCERNS[state].label : capital(state);
}

/** @param {Data} data @returns {Facet[]} The filters that have something to choose between. */
function facetsOf(data) {
  /** @param {Iterable<string>} values @returns {[string, string][]} */
  const asTheyAre = (values) => [...values].map((value) => [value, value]);
  const rules = tally(data.entries.flatMap((entry) => entry.findings?.map((f) => f.rule) ?? []));
  const priorities = tally(data.requirements.map((entry) => entry.priority));
  /** @type {Facet[]} */
  const facets = [
    {
      name: "file", label: "File", options: data.files.length > 1 ? data.files.map((file) => [file.path, file.shortName]) : [],
      holds: (entry, path) => data.files[entry.file].path === path,
    },
    { name: "pattern", label: "Pattern", options: Object.entries(PATTERNS), holds: (entry, pattern) => entry.pattern === pattern },
    {
      name: "severity", label: "Findings",
      options: rules.size ? [["any", "With findings"], ["error", "Errors"], ["warning", "Warnings"], ["info", "Info"], ["clean", "No findings"]] : [],
      holds: (entry, severity) => (entry.findings ? severity === "any" || entry.findings.some((f) => f.severity === severity) : severity === "clean"),
    },
    { name: "rule", label: "Rule", options: asTheyAre([...rules.keys()].sort()), holds: (entry, rule) => Boolean(entry.findings?.some((f) => f.rule === rule)) },
    { name: "priority", label: "Priority", options: asTheyAre(priorities.keys()), holds: (entry, priority) => entry.priority === priority },
    {
      name: "state", label: "State", options: data.trace ? Object.keys({ ...CONCERNS, ...STATES }).map((state) => [state, labelOfState(state)]) : [],
      holds: (entry, state) => (Object.hasOwn(CONCERNS, state) ? CONCERNS[state].holds(entry) : entry.trace?.state === state),
    },
  ];
  return facets.filter((facet) => facet.options.length > 0);
}

/** Takes away what a search does not tell apart: case, and the kinds of quotation mark and space. @param {string} text */
function folded(text) {
  return text.toLowerCase().replace(/[“”„«»]/g, '"').replace(/[‘’]/g, "'").replace(/[\u00a0\u202f]/g, " ");
}

/** @param {string} query @returns {string[]} Its words, and its phrases in double quotes. */
function termsOf(query) {
  return [...folded(query).matchAll(/"([^"]+)"?|[^\s"]+/g)].map((match) => match[1] ?? match[0]);
}

/** @param {Entry} entry */
function wordsOf(entry) {
  return (entry.words ??= folded([
    entry.id, plain(entry.title), plain(entry.statement), entry.feature, entry.story,
    [...(entry.criteria ?? []), ...(entry.fields ?? [])].flatMap((part) => [part.label, plain(part.text)]),
    entry.findings?.flatMap((f) => [f.rule, f.message, f.help, ...(f.details ?? [])]),
    entry.trace?.links?.flatMap((link) => [link.path, link.name]),
  ].flat().join("\n")));
}

/** @param {Data} data @param {Facet[]} facets @param {URLSearchParams} choices @returns {Entry[]} */
function matching(data, facets, choices) {
  const terms = termsOf(choices.get("q") ?? "");
  const chosen = facets.map((facet) => ({ facet, value: choices.get(facet.name) ?? "" })).filter(({ value }) => value);
  for (const entry of data.entries) {
    entry.matches = chosen.every(({ facet, value }) => facet.holds(entry, value)) && terms.every((term) => wordsOf(entry).includes(term));
  }
  return data.entries.filter((entry) => entry.matches);
}

/** Lights up the words that were searched for, in browsers that can. @param {Element} root @param {string} query */
function highlight(root, query) {
  if (!CSS.highlights) return;
  const found = new Highlight();
  const terms = termsOf(query);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node; terms.length && (node = walker.nextNode()); ) {
    const text = folded(node.nodeValue ?? "");
    if (text.length !== node.nodeValue?.length) continue; // a few letters grow in lower case
    for (const term of terms) {
      for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length)) {
        found.add(new StaticRange({ startContainer: node, startOffset: at, endContainer: node, endOffset: at + term.length }));
      }
    }
  }
  CSS.highlights.set("found", found);
}
