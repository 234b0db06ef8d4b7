// @ts-check

/** @typedef {Node | string | false | undefined} Child A string is always text, never markup. */

/** Spells out the characters that would hide or reorder what a reviewer reads. @param {string} text */
function visible(text) {
  return text.replace(/[^\P{Cc}\n\t]|[\u2028-\u202e\u2066-\u2069]/gu, (hidden) => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`);
}

/** @param {string} id */
function byID(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {string | Record<string, string | number>} attributes A string is the class.
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== "") element.setAttribute(name, String(value));
  }
  for (const child of children.flat()) {
    if (child) element.append(typeof child === "string" ? visible(child) : child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string | Record<string, string | number>} attributes
 * @param {(Child | Child[])[]} children
 */
function el(tag, attributes = "", ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Child | Child[])[]} children */
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} n */
function figure(n) {
  return n.toLocaleString("en-GB");
}

/** @param {number} n @param {string} noun */
function count(n, noun) {
  return `${figure(n)} ${noun}${n === 1 ? "" : "s"}`;
}

/** Gives a plain first word a capital, but not a path or a name such as "iPhone". @param {string} text */
function capital(text) {
  return text.replace(/^[a-z](?=[a-z]*(?:[ :]|$))/, (letter) => letter.toUpperCase());
}

/** @param {string} text @param {number} most */
function cut(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("").trimEnd()}…` : text;
}

/** @param {string} tone A severity, state, pattern or verdict, whose colour the style sheet knows. @param {string} text */
function badge(tone, text = capital(tone)) {
  return el("span", `badge ${tone}`, text);
}

/** @param {string} heading @param {Child[]} text */
function emptyState(heading, ...text) {
  return el("div", "empty", el("strong", "", heading), el("p", "", text));
}

/**
 * Shows the first few items of a long list, and draws the rest only when they are asked for.
 * @template T
 * @param {T[]} items @param {number} most @param {(item: T) => Node} draw
 * @returns {Node[]}
 */
function firstFew(items, most, draw) {
  if (items.length <= most + 1) return items.map(draw);
  const rest = el("details", "more", el("summary", "", `${figure(items.length - most)} more`));
  const drawRest = () => rest.childElementCount === 1 && fill(rest, "", [items.slice(most).map(draw)]);
  rest.addEventListener("toggle", drawRest);
  return [...items.slice(0, most).map(draw), rest];
}
