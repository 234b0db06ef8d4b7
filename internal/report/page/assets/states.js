// @ts-check
// State diagrams. Each transition is a node between its two states, and the layout is turned so that it runs down the page.

/** @type {Spacing} Turned: the width is a node's height on the page, and the height its width. */
const STEP = { width: 46, height: 164, gapX: 30, gapY: 12, margin: 14 };
const MOST_TRANSITIONS = 300;

/** @param {Data} data @param {Entry[]} entries @returns {Node[]} */
function drawMachines(data, entries) {
  const shown = new Set(entries.map((entry) => entry.index));
  const machines = data.machines.filter((machine) => machine.transitions.some((t) => shown.has(t.requirement)));
  return [
    el("p", "aside", "Each arrow passes through the requirement that gives it. A state with a dot is the first, and one with a double edge is final."),
    el("div", "islands", machines.map((machine) => {
      const caption = el("figcaption", "", el("b", "", capital(machine.name)), " ", data.files.length > 1 && el("span", "path", data.files[machine.file].path));
      const tooMany = machine.transitions.length > MOST_TRANSITIONS;
      return el("figure", "machine", caption, tooMany ? el("p", "aside", `${count(machine.transitions.length, "transition")} are too many to draw.`) : drawMachine(data, machine));
    })),
  ];
}

/** @param {Machine} machine @returns {Set<Transition>} Those that lead back, seen from the first state. */
function returning({ states, transitions }) {
  const boxes = states.map(() => newBox());
  const arrows = new Map(transitions.filter((t) => t.from >= 0).map((t) => [t, join(boxes[t.from], boxes[t.to])]));
  assignColumns([...boxes.filter((_, i) => states[i].initial), ...boxes]);
  return new Set(transitions.filter((t) => arrows.get(t)?.closesCycle));
}

/** @param {Data} data @param {Machine} machine */
function drawMachine(data, machine) {
  const states = machine.states.map(() => newBox({ index: -1 }));
  const back = returning(machine);
  /** @type {{arrow: Arrow, head?: "up" | "down"}[]} */
  const lines = [];
  const steps = machine.transitions.map((t) => {
    const step = newBox({ index: t.requirement });
    if (back.has(t)) lines.push({ arrow: join(step, states[t.to]), head: "up" });
    else lines.push({ arrow: join(states[t.to], step), head: "down" });
    if (t.from >= 0 && t.from !== t.to) lines.push({ arrow: back.has(t) ? join(states[t.from], step) : join(step, states[t.from]) });
    return step;
  });
  const { width: height, height: width } = layOut([...states, ...steps], STEP);
  const drawing = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` },
    lines.map(({ arrow, head }) => drawLine(arrow.path, head)),
    machine.states.map((state, i) => drawState(state, states[i])),
    machine.transitions.map((t, i) => drawTransition(data, machine, t, steps[i])));
  drawing.style.minWidth = `${0.7 * width}px`; // it shrinks to fit only as far as it can be read
  return drawing;
}

/** @param {Box} box */
function topOf(box) {
  return STEP.margin + box.column * (STEP.width + STEP.gapX);
}

/** @param {Box[]} path From top to bottom. @param {"up" | "down"} [head] */
function drawLine(path, head) {
  /** Lines meet a state on the side that they come from, so that they stay apart. @param {Box} box @param {Box} other */
  const port = (box, other) => (box.end?.index === -1 ? box.y + 60 * Math.tanh((other.y - box.y) / 300) : box.y);
  let [x, y] = [port(path[0], path[1]), topOf(path[0]) + STEP.width];
  let [line, tip] = [`M${x} ${y}`, `M${x} ${y}l-4 8h8z`];
  path.slice(1).forEach((box, before) => {
    const [toX, toY] = [port(box, path[before]), topOf(box)];
    line += `C${x} ${y + STEP.gapX * 0.8} ${toX} ${toY - STEP.gapX * 0.8} ${toX} ${toY}${box.end ? "" : `v${STEP.width}`}`;
    if (head === "down") tip = `M${toX} ${toY}l-4 -8h8z`;
    [x, y] = [toX, toY + STEP.width];
  });
  return svg("g", { class: "arrow" }, svg("path", { d: line }), head && svg("path", { class: "head", d: tip }));
}

/** @param {State} state @param {Box} box */
function drawState({ name, initial, final, vague }, box) {
  const [width, height] = [STEP.height, STEP.width];
  return svg("g", { class: `node mode ${vague ? "absent" : "state-driven"}`, transform: `translate(${box.y - width / 2} ${topOf(box)})` },
    svg("title", {}, name),
    svg("rect", { width, height, rx: height / 2 }),
    final && svg("rect", { x: 3, y: 3, width: width - 6, height: height - 6, rx: height / 2 - 3 }),
    initial && svg("circle", { cx: 15, cy: height / 2, r: 4 }),
    svg("text", { class: "name", x: width / 2, y: height / 2 + 4.5 }, cut(name, 18)));
}

/** @param {Data} data @param {Machine} machine @param {Transition} t @param {Box} box */
function drawTransition(data, { states }, t, box) {
  const [entry, width] = [data.requirements[t.requirement], STEP.height];
  const course = `${t.from < 0 ? "At the start" : `From ${states[t.from].name}`} to ${states[t.to].name}`;
  const attributes = { href: addressOf(data, entry), "data-index": entry.index, transform: `translate(${box.y - width / 2} ${topOf(box)})` };
  return svg("a", { class: `node transition ${entry.matches ? "stop" : "faint"}`, ...attributes },
    svg("title", {}, `${nameOf(entry)}: ${course}. ${plain(entry.statement)}`),
    svg("rect", { width, height: STEP.width, rx: 4 }),
    svg("text", { class: "name", x: width / 2, y: 13 }, `${t.from === t.to ? "↻ " : ""}${cut(nameOf(entry), 20)}`),
    twoLines(t.trigger, 28).map((line, i) => svg("text", { x: width / 2, y: 27 + 13 * i }, line)));
}

/** @param {string} text @param {number} most @returns {string[]} */
function twoLines(text, most) {
  const end = text.length > most ? text.lastIndexOf(" ", most) : -1;
  return end > 0 ? [text.slice(0, end), cut(text.slice(end + 1), most)] : [cut(text, most)];
}
