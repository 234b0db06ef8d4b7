// @ts-check

/** Neighbours beyond the requirements of one page that the graph has room for. */
const MOST_NEIGHBOURS = 200;

/** @type {Spacing} */
const BOX = { width: 184, height: 50, gapX: 56, gapY: 14, margin: 16 };

/** @param {Data} data @param {Entry[]} entries @param {Link[]} links @param {string} relation As in "depends on". @returns {Node[]} */
function drawGraph(data, entries, links, relation) {
  const shown = new Set(entries.map((entry) => entry.index));
  /** @type {Map<number | string, Box>} */
  const boxes = new Map(entries.map(({ index }) => [index, newBox({ index })]));
  /** @param {End} end */
  const boxOf = (end) => {
    const key = end.index < 0 ? `${end.file ?? 0} ${end.id}` : end.index;
    if (!boxes.has(key) && boxes.size < entries.length + MOST_NEIGHBOURS) boxes.set(key, newBox(end));
    return boxes.get(key);
  };
  let leftOut = 0;
  for (const link of links.filter(({ from, to }) => shown.has(from.index) || shown.has(to.index))) {
    const [from, to] = [boxOf(link.from), boxOf(link.to)];
    if (!from || !to) {
      leftOut++;
      continue;
    }
    join(from, to);
  }
  const note = `An arrow points from a requirement to one that it ${relation}. A red, dashed arrow closes a cycle.`;
  return [
    el("p", "aside", note, leftOut > 0 && el("strong", "", ` ${count(leftOut, "arrow")} did not fit; the list of requirements names them all.`)),
    el("div", "islands", islands([...boxes.values()]).map((island) => drawIsland(data, island, shown, relation))),
  ];
}

/** @param {Data} data @param {Box[]} boxes @param {Set<number>} shown @param {string} relation */
function drawIsland(data, boxes, shown, relation) {
  const { width, height } = layOut(boxes, BOX);
  const arrows = new Map(boxes.flatMap((box) => box.out).map((arrow) => [arrow, drawArrow(arrow)]));
  const nodes = boxes.toSorted((a, b) => a.column - b.column || a.y - b.y).map((box) => {
    const node = drawBox(data, box, shown, relation);
    for (const type of ["focus", "blur", "mouseenter", "mouseleave"]) {
      const lit = type === "focus" || type === "mouseenter";
      node.addEventListener(type, () => [...box.out, ...box.in].forEach((arrow) => arrows.get(arrow)?.classList.toggle("lit", lit)));
    }
    return node;
  });
  const paths = tally(boxes.map((box) => data.files[data.requirements[box.end?.index ?? -1]?.file]?.path));
  return el("figure", "", data.files.length > 1 && el("figcaption", "path", [...paths.keys()].join(", ")),
    svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, [...arrows.values()], nodes));
}

/** @param {Box} box */
function leftOf(box) {
  return BOX.margin + box.column * (BOX.width + BOX.gapX);
}

/** @param {Arrow} arrow */
function drawArrow({ path, closesCycle }) {
  const [first, last] = [path[0], path[path.length - 1]];
  const shift = closesCycle ? 12 : 0; // clear of the arrow that runs the other way
  let [x, y] = [leftOf(first) + BOX.width, first.y + shift];
  let line = `M${x} ${y}`;
  let head = closesCycle ? `M${leftOf(last)} ${last.y + shift}l-8 -4v8z` : `M${x} ${y}l8 -4v8z`;
  if (path.length === 1) [line, head] = [`${line}c20 0 20 -24 4 -24`, `M${x} ${y - 24}l8 -4v8z`];
  for (const box of path.slice(1)) {
    const [toX, toY] = [leftOf(box), box.y + (box.end ? shift : 0)];
    line += `C${x + BOX.gapX * 0.7} ${y} ${toX - BOX.gapX * 0.7} ${toY} ${toX} ${toY}${box.end ? "" : `h${BOX.width}`}`;
    [x, y] = [toX + BOX.width, toY];
  }
  return svg("g", { class: closesCycle ? "arrow cycle" : "arrow" }, svg("path", { d: line }), svg("path", { class: "head", d: head }));
}

/** @param {Data} data @param {Box} box @param {Set<number>} shown @param {string} relation */
function drawBox(data, box, shown, relation) {
  /** @param {Box} some @returns {Entry | undefined} */
  const entryOf = (some) => data.requirements[some.end?.index ?? -1];
  /** @param {Box} some */
  const label = (some) => {
    const entry = entryOf(some);
    return entry ? nameOf(entry) : (some.end?.id ?? "");
  };
  const entry = entryOf(box);
  const text = entry ? plain(entry.title ?? entry.statement) : "Not in this report";
  const needs = box.out.length ? ` It ${relation} ${box.out.map((arrow) => label(arrow.to)).join(", ")}.` : "";
  const tone = entry ? `${entry.trace?.state ?? entry.pattern} ${shown.has(entry.index) ? "stop" : "faint"}` : "absent";
  const transform = `translate(${leftOf(box)} ${box.y - BOX.height / 2})`;
  return svg(entry ? "a" : "g", { class: `node ${tone}`, href: entry ? addressOf(data, entry) : "", "data-index": entry?.index ?? "", transform },
    svg("title", {}, `${label(box)}: ${text}${needs}`),
    svg("rect", { width: BOX.width, height: BOX.height, rx: 8 }),
    svg("text", { class: "name", x: 12, y: 21 }, cut(label(box), 11)),
    entry && svg("text", { class: "tone", x: BOX.width - 10, y: 20 }, entry.trace ? capital(entry.trace.state) : PATTERNS[entry.pattern ?? ""]),
    svg("text", { x: 12, y: 38 }, cut(text, 26)));
}
