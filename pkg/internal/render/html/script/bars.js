// Draws charts of horizontal bars. They are plain elements, so that long names wrap and any width suits them.

/**
 * @typedef {{className: string, from: number, to: number}} Mark A bar, or a line where from and to are equal.
 * @typedef {{name: string, value: string, marks: Mark[]}} Bar
 */

const MAX_BARS = 12;

/**
 * Draws bars on one scale, which includes zero.
 * @param {Bar[]} bars
 */
function barChart(bars) {
  const ends = bars.flatMap((bar) => bar.marks).flatMap((mark) => [mark.from, mark.to]);
  const low = Math.min(0, ...ends);
  const high = Math.max(0, ...ends);

  const chart = element("div", "bars");
  for (const bar of bars) {
    const marks = bar.marks.map((mark) => markElement(mark, low, high));
    chart.append(element("span", "name", bar.name), element("span", "track", ...marks));
    chart.append(element("span", "n", bar.value));
  }
  return chart;
}

/**
 * @param {Mark} mark
 * @param {number} low
 * @param {number} high
 */
function markElement(mark, low, high) {
  const range = high - low || 1;
  const start = Math.min(mark.from, mark.to) - low;
  const length = Math.abs(mark.to - mark.from);

  const node = element("span", mark.className);
  node.style.left = `${100 * (start / range)}%`;
  if (length > 0) node.style.width = `${100 * (length / range)}%`;
  return node;
}

/** @param {...string} parts */
function chartNote(...parts) {
  return element("p", "muted", sentences(...parts));
}
