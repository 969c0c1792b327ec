// Draws a chart of the values of each metric that is shown: lines for a sweep, and bars for anything else.

/** How many charts are drawn at first, and how many at most. */
const USUAL_CHARTS = 4;
const MAX_CHARTS = 48;

/** Matches the end of a name such as ttft_p95, which tells the metrics of one family apart. */
const STATISTIC_SUFFIX = /_(mean|median|min|max|std|p[\d._]+)$/;

/**
 * Reports whether configurations can be judged by a metric: one way is better, and they differ in it.
 * @param {Row[]} rows
 */
function isDecisive(rows) {
  return rows[0].better !== undefined && differIn(rows, quantityOf);
}

/**
 * Parts the rows that have a mean into those that can share a scale. The leading metrics come first, and then the
 * first metric of each family, so that the first few charts show different things.
 * @param {Row[]} rows
 */
function chartedMetrics(rows) {
  const withMean = rows.filter((row) => row.mean !== null);
  const metrics = [...groupBy(withMean, (row) => `${row.metric}\n${row.unit.base}`).values()];
  const families = groupBy(metrics, ([row]) => row.metric.replace(STATISTIC_SUFFIX, ""));

  const leading = metrics.filter(([row]) => leadingMetrics.includes(row.metric));
  const firsts = [...families.values()].map((family) => family[0]).filter(([row]) => !row.ungraded);
  const preferred = [...leading, ...firsts];
  return distinct([...preferred.filter(isDecisive), ...preferred, ...metrics]);
}

/**
 * Returns the unit in which the middle one of the rows is shown.
 * @param {Row[]} rows
 */
function typicalUnit(rows) {
  const units = rows.map((row) => row.shownUnit).sort((a, b) => a.size - b.size);
  return units[Math.floor((units.length - 1) / 2)];
}

/** @param {Row} row */
function hasDirection(row) {
  return row.better === "higher" || row.better === "lower";
}

/** @param {Row} row A row that has a direction. */
function betterEndOf(row) {
  return row.better === "higher" ? "Highest" : "Lowest";
}

/** @param {Row[]} rows The rows of one metric that has a direction. */
function bestFirst(rows) {
  const sign = rows[0].better === "higher" ? -1 : 1;
  return [...rows].sort((a, b) => sign * (Number(quantityOf(a)) - Number(quantityOf(b))));
}

/**
 * Names the row at the better end of a metric. That is a fact about the values, and no test of a difference.
 * @param {Row[]} rows
 * @param {Labels} labels
 */
function describeBetterEnd(rows, labels) {
  const candidates = rows.filter((row) => !isMixed(row));
  if (!hasDirection(rows[0]) || !differIn(candidates, quantityOf)) return "";

  const [best] = bestFirst(candidates);
  const ties = candidates.filter((row) => quantityOf(row) === quantityOf(best)).length - 1;

  const end = betterEndOf(best);
  const among = candidates.length < rows.length ? " that is not mixed" : "";
  const others = ties > 0 ? ` and ${count(ties, "other")}` : "";
  return `${end}${among}: ${best.shown}, at ${labels.nameWithFlags(best)}${others}`;
}

/**
 * @param {Row} row
 * @param {Labels} labels
 * @returns {Bar}
 */
function valueBar(row, labels) {
  const mean = Number(quantityOf(row));
  const marks = [{ className: isMixed(row) ? "none" : "", from: 0, to: mean }];
  if (row.std) {
    const std = row.std * row.unit.size;
    marks.push({ className: "whisker", from: mean - std, to: mean + std });
  }

  return { name: labels.nameOfBar(row), value: row.shown, marks };
}

/**
 * @param {Row} row
 * @param {string[]} remarks What to say of the chart's scale.
 */
function chartHeading(row, remarks) {
  const direction = row.better ? `${row.better} is better` : "";
  const said = [...remarks, direction].filter((remark) => remark !== "").join(", ");
  return element("h3", "", row.metric, " ", element("span", "muted", said));
}

/**
 * @param {Row[]} rows The rows of one metric, in the table's order.
 * @param {?Sweep} sweep
 * @param {Labels} labels
 */
function metricCard(rows, sweep, labels) {
  const betterEnd = chartNote(describeBetterEnd(rows, labels));

  if (sweep) {
    const chart = new LineChart(sweep, rows, typicalUnit(rows));
    const heading = chartHeading(rows[0], [chart.unit.name, chart.y.isLog ? "log scale" : ""]);
    return element("div", "", heading, betterEnd, chart.draw());
  }

  const showsBest = rows.length > MAX_BARS && labels.areAlike && hasDirection(rows[0]) && !choices.has("sort");
  const ordered = showsBest ? bestFirst(rows) : rows;
  const bars = ordered.slice(0, MAX_BARS).map((row) => valueBar(row, labels));
  const card = element("div", "", chartHeading(rows[0], []), betterEnd, barChart(bars));
  if (rows.length > MAX_BARS) {
    const which = showsBest ? betterEndOf(rows[0]).toLowerCase() : "first";
    card.append(chartNote(`The ${which} ${MAX_BARS} of ${rows.length}. Filter, or sort the table, to see others.`));
  }
  return card;
}

/** @param {Row[]} rows */
function noteOnValues(rows) {
  if (rows.length === 0) return "These results are of unlike benchmarks. Search or filter to chart some of them.";
  if (rows.every((row) => row.n <= 1)) return "One run each, so no difference is tested.";

  const mixed = rows.filter(isMixed).length;
  const doubt = mixed > 0 ? `The runs of ${count(mixed, "mixed result")} may not be alike.` : "";
  return sentences("Means, with one standard deviation to each side. These charts test no difference.", doubt);
}

/**
 * Returns how many metrics to draw unasked. Charts of unlike benchmarks would only stand before the table.
 * @param {Row[][]} metrics
 * @param {Labels} labels
 */
function usualChartCount(metrics, labels) {
  if (labels.areAlike || labels.fitColumns || metrics.length <= USUAL_CHARTS) return USUAL_CHARTS;

  const configs = configsOf(metrics.flat());
  const haveSameKeys = labels.keys.every((key) => configs.every((config) => config.settings.has(key)));
  return haveSameKeys ? USUAL_CHARTS : 0;
}

/**
 * @param {Row[]} rows The rows that are shown, in their natural order.
 * @param {Row[]} sorted The same rows in the table's order.
 * @param {Labels} labels
 */
function drawCharts(rows, sorted, labels) {
  const metrics = chartedMetrics(rows);
  const showsAll = choices.has("charts");
  const drawn = metrics.slice(0, showsAll ? MAX_CHARTS : usualChartCount(metrics, labels));
  const drawnRows = drawn.flat();
  const sweep = findSweep(configsOf(drawnRows));

  const cards = drawn.map((metric) => {
    const members = new Set(metric);
    const inTableOrder = sorted.filter((row) => members.has(row));
    return metricCard(inTableOrder, sweep, labels);
  });
  byId("charts").replaceChildren(...cards);

  // A single value makes no chart.
  byId("values").hidden = metrics.every((metric) => metric.length < 2);

  const series = sweep?.series ?? [];
  byId("legend").replaceChildren(...series.map(legendEntry));
  byId("legend").hidden = series.length < 2;

  const isPartial = drawn.length > 0 && drawn.length < metrics.length;
  const rest = isPartial ? `${drawn.length} of ${metrics.length} metrics are drawn.` : "";
  const keys = sweep ? "" : labels.keysOfBars();
  showText("values-note", sentences(noteOnValues(drawnRows), rest, keys));

  byId("more-charts").hidden = metrics.length <= USUAL_CHARTS;
  byId("more-charts").textContent = showsAll ? "Fewer charts" : "More charts";
}

function setUpCharts() {
  byId("more-charts").addEventListener("click", () => choose({ charts: choices.has("charts") ? null : "all" }));
}
