// Draws a sweep: the values of a metric against a key, with a line for each setup.

/** Okabe and Ito's colours, which suit any common colour blindness. Each serves a solid line and a dashed one. */
const SERIES_COLORS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];

/** A circle, a square, a triangle and a diamond, as paths that start at their centre. */
const SERIES_SHAPES = [
  "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
  "m-3-3h6v6h-6z",
  "m0-4l4 7h-8z",
  "m0-4l4 4l-4 4l-4-4z",
];

/** Sizes in pixels. Ticks and labels that would be closer than the gap are left out. */
const CHART = { height: 220, width: 560, phoneWidth: 340, left: 54, right: 18, top: 12, bottom: 38, gap: 38 };

/**
 * Returns a group that gives its children the look of a series.
 * @param {number} index
 * @param {...Node} children
 */
function seriesGroup(index, ...children) {
  const color = SERIES_COLORS[index % SERIES_COLORS.length];
  const className = index < SERIES_COLORS.length ? "series" : "series dashed";
  return svgElement("g", { class: className, color }, ...children);
}

/**
 * @param {number} index The index of the series.
 * @param {number} x
 * @param {number} y
 */
function marker(index, x, y) {
  return svgElement("path", { d: `M${x} ${y}${SERIES_SHAPES[index % SERIES_SHAPES.length]}` });
}

/**
 * @param {Series} series
 * @param {number} index
 */
function legendEntry(series, index) {
  const sample = seriesGroup(index, svgElement("polyline", { points: "0,6 28,6" }), marker(index, 14, 6));
  return element("li", "", svgElement("svg", { "aria-hidden": "true" }, sample), series.name);
}

/**
 * Centres texts on their places, and leaves out those that would be too close to the one on their left.
 * @param {{text: string, x: number, y: number}[]} texts
 * @param {string} dy How far below its place each stands.
 */
function spacedTexts(texts, dy) {
  const nodes = [];
  let firstFreePixel = -Infinity;
  for (const { text, x, y } of [...texts].sort((a, b) => a.x - b.x)) {
    if (x < firstFreePixel) continue;

    firstFreePixel = x + CHART.gap;
    nodes.push(svgElement("text", { x, y, dy, "text-anchor": "middle" }, text));
  }
  return nodes;
}

/** A LineChart draws the rows of one metric. */
class LineChart {
  /**
   * @param {Sweep} sweep
   * @param {Row[]} rows Rows that have a mean.
   * @param {Unit} unit
   */
  constructor(sweep, rows, unit) {
    this.sweep = sweep;
    this.rows = rows;
    this.unit = unit;
    this.width = phoneScreen.matches ? CHART.phoneWidth : CHART.width;

    const places = [...sweep.places.values()];
    this.x = new Scale(places, { start: CHART.left, end: this.width - CHART.right, fromZero: false });

    // An error bar that reaches below 0 is cut off, rather than keep positive means from a logarithmic scale.
    const extents = rows.map((row) => this.extentOf(row));
    const arePositive = extents.every(([, mean]) => mean > 0);
    const heights = extents.flat().filter((height) => height > 0 || !arePositive);
    this.y = new Scale(heights, { start: CHART.height - CHART.bottom, end: CHART.top, fromZero: true });
  }

  /** @param {Row} row */
  placeOf(row) {
    return Number(this.sweep.places.get(row.config.settings.get(this.sweep.key)));
  }

  /**
   * Returns a row's mean less its standard deviation, its mean, and the two added, in the chart's unit.
   * @param {Row} row
   */
  extentOf(row) {
    const factor = row.unit.size / this.unit.size;
    const mean = Number(row.mean) * factor;
    const std = (row.std ?? 0) * factor;
    return [mean - std, mean, mean + std];
  }

  draw() {
    const name = `${this.rows[0].metric} by ${this.sweep.key.name}. The table has the values.`;
    const viewBox = `0 0 ${this.width} ${CHART.height}`;
    const attributes = { class: "lines", viewBox, role: "img", "aria-label": name };
    const lines = this.sweep.series.map((series, index) => this.drawSeries(series, index));
    return svgElement("svg", attributes, ...this.drawYAxis(), ...this.drawXAxis(), ...lines, ...this.drawValues());
  }

  drawYAxis() {
    const nodes = [];
    for (const tick of this.y.ticks()) {
      const y = this.y.pixelOf(tick);
      nodes.push(svgElement("path", { class: "grid", d: `M${CHART.left} ${y}H${this.width - CHART.right}` }));
      nodes.push(svgElement("text", { x: CHART.left - 6, y, dy: "0.35em", "text-anchor": "end" }, tickText(tick)));
    }
    return nodes;
  }

  /** The ticks are the values that were measured, as far as there is room for them. */
  drawXAxis() {
    const title = this.sweep.key.name + (this.x.isLog ? " (log scale)" : "");
    const middle = (this.x.axis.start + this.x.axis.end) / 2;
    const ticks = [...this.sweep.places].map(([value, place]) => ({
      text: value?.label ?? "",
      x: this.x.pixelOf(place),
      y: this.y.axis.start,
    }));
    return [...spacedTexts(ticks, "1.1em"), ...spacedTexts([{ text: title, x: middle, y: CHART.height }], "-0.4em")];
  }

  /** A lone line has room for its values. */
  drawValues() {
    if (this.sweep.series.length > 1) return [];

    const values = this.rows.map((row) => {
      const [, mean, top] = this.extentOf(row);
      return { text: plainNumber(mean), x: this.x.pixelOf(this.placeOf(row)), y: this.y.pixelOf(top) };
    });
    return spacedTexts(values, "-0.7em");
  }

  /**
   * @param {Series} series
   * @param {number} index
   */
  drawSeries(series, index) {
    const rows = this.rows.filter((row) => series.configs.includes(row.config));
    rows.sort((a, b) => this.placeOf(a) - this.placeOf(b));

    const points = [];
    const marks = [];
    for (const row of rows) {
      const x = this.x.pixelOf(this.placeOf(row));
      const [bottom, y, top] = this.extentOf(row).map((height) => this.y.pixelOf(height));
      const point = marker(index, x, y);
      point.append(svgElement("title", {}, this.describePoint(series, row)));

      points.push(`${x},${y}`);
      marks.push(svgElement("line", { x1: x, x2: x, y1: bottom, y2: top }), point);
    }
    return seriesGroup(index, svgElement("polyline", { points: points.join(" ") }), ...marks);
  }

  /**
   * @param {Series} series
   * @param {Row} row
   */
  describePoint(series, row) {
    const place = spellSettings(row.config, [this.sweep.key]);
    const name = series.name === "" ? place : `${series.name}, ${place}`;
    return `${name}: ${valueWithCV(row)}`;
  }
}

/** @param {Row} row */
function valueWithCV(row) {
  return hasCV(row) ? `${row.shown} ±${percent(row.cv)}` : row.shown;
}
