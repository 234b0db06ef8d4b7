// @ts-check
// Lays out a graph in columns, with what is needed to the left of what needs it.

/**
 * @typedef {object} Box A node; or, with no end, a point that steers a long arrow between the nodes.
 * @property {End} [end]
 * @property {Arrow[]} out
 * @property {Arrow[]} in
 * @property {Box[]} before Its neighbours in the column to the left.
 * @property {Box[]} after
 * @property {number} column
 * @property {number} y Its middle.
 */

/** @typedef {{from: Box, to: Box, closesCycle: boolean, path: Box[]}} Arrow From a requirement to what it needs; the path runs from left to right. */

/** @typedef {{width: number, height: number, gapX: number, gapY: number, margin: number}} Spacing The size of a node, and the room around it. */

/** @param {End} [end] @param {number} column @returns {Box} */
function newBox(end, column = 0) {
  return { end, out: [], in: [], before: [], after: [], column, y: 0 };
}

/** @param {Box} from @param {Box} to @returns {Arrow} */
function join(from, to) {
  const arrow = { from, to, closesCycle: false, path: [] };
  from.out.push(arrow);
  to.in.push(arrow);
  return arrow;
}

/** @param {Box[]} boxes @returns {Box[][]} The groups that arrows join. */
function islands(boxes) {
  const seen = new Set();
  return boxes.flatMap((first) => {
    if (seen.has(first)) return [];
    const island = new Set([first]);
    for (const box of island) {
      seen.add(box);
      for (const arrow of [...box.out, ...box.in]) island.add(arrow.from).add(arrow.to);
    }
    return [[...island]];
  });
}

/** Puts each box one column after the last that it needs, setting aside the arrows that close a cycle. @param {Box[]} boxes */
function assignColumns(boxes) {
  /** @type {Map<Box, "open" | "done">} */
  const state = new Map();
  /** @param {Box} box */
  const visit = (box) => {
    if (state.has(box)) return;
    state.set(box, "open");
    for (const arrow of box.out) {
      arrow.closesCycle = state.get(arrow.to) === "open";
      if (arrow.closesCycle) continue;
      visit(arrow.to);
      box.column = Math.max(box.column, arrow.to.column + 1);
    }
    state.set(box, "done");
  };
  boxes.forEach(visit);
}

/** @param {Box[]} boxes One island. @param {Spacing} spacing @returns {{width: number, height: number}} */
function layOut(boxes, spacing) {
  assignColumns(boxes);
  /** @type {Box[][]} */
  const columns = [];
  for (const box of boxes) (columns[box.column] ??= []).push(box);
  let spare = 3000; // steering points; past that many, arrows go straight
  for (const arrow of boxes.flatMap((box) => box.out)) {
    const [left, right] = arrow.closesCycle ? [arrow.from, arrow.to] : [arrow.to, arrow.from];
    arrow.path = [left];
    if (left === right) continue;
    for (let column = left.column + 1; column < right.column && spare > 0; column++, spare--) {
      const point = newBox(undefined, column);
      columns[column].push(point);
      arrow.path.push(point);
    }
    arrow.path.push(right);
    arrow.path.slice(1).forEach((box, i) => {
      box.before.push(arrow.path[i]);
      arrow.path[i].after.push(box);
    });
  }
  for (const side of /** @type {const} */ (["before", "after", "before"])) {
    for (const column of side === "before" ? columns : columns.toReversed()) stack(column, side, spacing);
  }
  const all = columns.flat();
  const top = Math.min(...all.map((box) => box.y - heightOf(box, spacing) / 2));
  for (const box of all) box.y += spacing.margin - top;
  return {
    width: columns.length * (spacing.width + spacing.gapX) - spacing.gapX + 2 * spacing.margin,
    height: Math.max(...all.map((box) => box.y + heightOf(box, spacing) / 2)) + spacing.margin,
  };
}

/** @param {Box} box @param {Spacing} spacing */
function heightOf(box, spacing) {
  return box.end ? spacing.height : 0;
}

/** Moves each box of a column level with its neighbours on one side, as far as the others leave room. @param {Box[]} column @param {"before" | "after"} side @param {Spacing} spacing */
function stack(column, side, spacing) {
  for (const box of column) {
    if (box[side].length) box.y = box[side].reduce((sum, other) => sum + other.y, 0) / box[side].length;
  }
  column.sort((a, b) => a.y - b.y);
  let [floor, pushed] = [-Infinity, 0];
  for (const box of column) {
    const y = Math.max(box.y, floor + heightOf(box, spacing) / 2);
    pushed += y - box.y;
    box.y = y;
    floor = y + heightOf(box, spacing) / 2 + spacing.gapY;
  }
  for (const box of column) box.y -= pushed / column.length;
}
