// @ts-check
// The address holds the view, the filters and a requirement, so that it can be shared, and Back works.

function currentChoices() {
  return new URLSearchParams(location.hash.slice(1));
}

function currentView() {
  const name = currentChoices().get("view") ?? "";
  return VIEWS.has(name) ? name : "requirements";
}

/** @param {URLSearchParams} choices @param {Record<string, string>} changes "" removes a choice. @returns {string} */
function addressWith(choices, changes) {
  for (const [name, value] of Object.entries({ page: "", at: "", in: "", nth: "", ...changes })) {
    if (value) choices.set(name, value);
    else choices.delete(name);
  }
  return `#${choices}`;
}

/**
 * The address names a file and an ID, so that it still holds in the next report. It keeps the filters, unless they hide the requirement.
 * @param {Data} data @param {Entry} entry @param {string} view "" for the list of requirements.
 */
function addressOf(data, entry, view = "") {
  return addressWith(entry.matches ? currentChoices() : new URLSearchParams(), {
    view, at: keyOf(entry), in: data.files.length > 1 ? data.files[entry.file].path : "", nth: entry.nth === 1 ? "" : String(entry.nth),
  });
}

/** @param {Data} data @param {URLSearchParams} address @returns {Entry | undefined} The requirement that an address names. */
function entryAt(data, address) {
  const [at, path, nth] = [address.get("at"), address.get("in"), Number(address.get("nth") ?? 1)];
  if (!at) return undefined;
  return data.requirements.find((entry) =>
    (keyOf(entry) === at || nameOf(entry) === at) && entry.nth === nth && (path === null || path === data.files[entry.file].path));
}

/** Says why the requirement that the address names is not shown. @param {Data} data @param {URLSearchParams} address @param {Entry} [entry] */
function missingNotice(data, address, entry) {
  const name = `“${address.get("at")}”`;
  if (!entry) {
    const where = address.has("in") ? `${address.get("in")} in this report` : "this report";
    return el("p", "notice warning", el("strong", "", `${name} is not in ${where}.`), " It may have been renamed, moved or removed.");
  }
  return el("p", "notice warning", el("strong", "", `${name} is ${entry.matches ? "not in this view" : "hidden by the filters"}.`), " ",
    el("a", { href: addressOf(data, entry) }, "Show it"));
}
