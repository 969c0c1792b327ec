// @ts-check
"use strict";

/**
 * @typedef {{config: number, metric: string, unit: string, n: number, mean: ?number, shown: string, std: ?number, cv: ?number,
 *   interval?: string, grade: string, ungraded?: boolean, notes?: string[], values: Array<?number>, sources?: number[]}} Row
 * @typedef {{keys: ?string[], varying: ?number[], values: string[][], configs: number[][], sources: string[], limits: number[], rows: Row[]}} Data
 * @typedef {{name: string, numeric?: boolean, order: (row: Row) => ?(number|string), text: (row: Row) => string}} Column
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const keys = data.keys ?? [];
const varying = data.varying ?? [];
const GRADES = ["Excellent", "Good", "Acceptable", "Poor"];
// Only this many rows are built at a time, which keeps filtering instant.
const PAGE = 100;
const MAX_BARS = 12;
// A longer list of choices is slow to build and no help; such a key gets a text box.
const MAX_CHOICES = 300;

/** All text goes in as text, never as markup.
 * @param {string} tag @param {string} [className] @param {...(Node|string)} children */
function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {?number} x */
const percent = (x) => (x === null ? "–" : (x < 9.995 ? x.toFixed(2) : String(Number(x.toPrecision(3)))) + "%");
/** @param {string} grade */
const tone = (grade) => (GRADES.includes(grade) ? grade.toLowerCase() : "none");
/** @param {number} cv */
const toneOfCV = (cv) => tone(GRADES[data.limits.filter((limit) => cv >= limit).length]);
/** @param {Row} row @param {number} key */
const setting = (row, key) => data.values[key][data.configs[row.config][key]];
/** @param {Row} row */
const gradeRank = (row) => (GRADES.includes(row.grade) ? GRADES.indexOf(row.grade) : null);
/** @param {Row[]} rows */
const cvsOf = (rows) => rows.flatMap((row) => (row.cv === null ? [] : [row.cv]));

/** Metrics that restate another stay out of an average, unless they are all there is.
 * @param {Row[]} rows */
function averageCV(rows) {
  const graded = cvsOf(rows.filter((row) => !row.ungraded));
  const cvs = graded.length ? graded : cvsOf(rows);
  return cvs.length ? cvs.reduce((sum, cv) => sum + cv / cvs.length, 0) : null;
}

/** @template K @param {Row[]} rows @param {(row: Row) => K} keyOf */
function groupBy(rows, keyOf) {
  /** @type {Map<K, Row[]>} */
  const groups = new Map();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(row);
  }
  return groups;
}

/** @type {Column[]} */
const columns = [
  { name: "metric", order: (row) => row.metric, text: (row) => row.metric },
  ...varying.map((key) => /** @type {Column} */ ({
    name: keys[key],
    order: (row) => data.configs[row.config][key],
    text: (row) => setting(row, key) || "–",
  })),
  { name: "runs", numeric: true, order: (row) => row.n, text: (row) => String(row.n) },
  { name: "mean", numeric: true, order: (row) => row.mean, text: (row) => row.shown },
  { name: "CV", numeric: true, order: (row) => row.cv, text: (row) => percent(row.cv) },
  { name: "true CV (95%)", numeric: true, order: (row) => row.cv, text: (row) => row.interval ?? "–" },
  { name: "grade", order: gradeRank, text: (row) => row.grade },
];

const state = { shown: data.rows, limit: PAGE, sortBy: -1, direction: 1 };
const configText = data.configs.map((config) => keys.map((name, key) => `${name}=${data.values[key][config[key]]}`).join(" ").toLowerCase());
const metricNames = [...new Set(data.rows.map((row) => row.metric))];

/** Adds a filter by one key, and returns its test.
 * @param {string} name @param {string[]} values @param {(row: Row) => string} valueOf @returns {() => (row: Row) => boolean} */
function addFilter(name, values, valueOf) {
  const listed = values.length <= MAX_CHOICES;
  const control = /** @type {HTMLInputElement} */ (listed
    ? element("select", "", new Option("any", ""), ...values.map((value, i) => new Option(value || "(none)", String(i))))
    : element("input"));
  control.dataset.key = name;
  byId("least-grade").parentElement?.before(element("label", "", name, control));
  return () => {
    if (control.value === "") return () => true;
    const wanted = listed ? values[Number(control.value)] : control.value;
    return (row) => (listed ? valueOf(row) === wanted : valueOf(row).includes(wanted));
  };
}

const keyFilters = [
  addFilter("metric", metricNames, (row) => row.metric),
  ...varying.map((key) => addFilter(keys[key], data.values[key], (row) => setting(row, key))),
];

function filtered() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const [grade, runs, cv] = ["least-grade", "least-runs", "highest-cv"].map((id) => (byId(id).value === "" ? null : Number(byId(id).value)));
  const tests = keyFilters.map((test) => test());
  return data.rows.filter((row) =>
    (grade === null || (gradeRank(row) ?? Infinity) <= grade) &&
    (runs === null || row.n >= runs) &&
    (cv === null || (row.cv ?? Infinity) <= cv) &&
    tests.every((test) => test(row)) &&
    words.every((word) => configText[row.config].includes(word) || `${row.metric} ${row.grade}`.toLowerCase().includes(word)));
}

/** @param {Row[]} rows */
function sorted(rows) {
  if (state.sortBy < 0) return rows;
  const { order } = columns[state.sortBy];
  return rows.sort((a, b) => {
    const [x, y] = [order(a), order(b)];
    if (x === null || y === null) return Number(x === null) - Number(y === null);
    return state.direction * (Number(x > y) - Number(x < y));
  });
}

/** @param {Row} row */
function singleRuns(row) {
  const runs = row.values.map((value, i) => {
    const source = row.sources ? data.sources[row.sources[i]] : "";
    return element("li", "", `${value === null ? "–" : Number(value.toPrecision(6))} ${row.unit} `, source ? element("code", "", source) : "");
  });
  const rest = row.n > runs.length ? [`The first ${runs.length} of ${row.n} runs.`] : [];
  const cell = element("td", "", element("ol", "", ...runs), ...[...rest, ...(row.notes ?? [])].map((note) => element("p", "", note)));
  cell.setAttribute("colspan", String(columns.length));
  return element("tr", "runs", cell);
}

/** @param {Row} row */
function tableRow(row) {
  const toggle = element("button", "", row.metric);
  toggle.setAttribute("aria-expanded", "false");
  const line = element("tr", "row", ...columns.map((column, i) => {
    const graded = i > varying.length && (column.name === "CV" || column.name === "grade");
    return element("td", `${column.numeric ? "n" : ""} ${graded ? tone(row.grade) : ""}`.trim(), i === 0 ? toggle : column.text(row));
  }));
  line.addEventListener("click", () => {
    const open = toggle.getAttribute("aria-expanded") === "true";
    toggle.setAttribute("aria-expanded", String(!open));
    if (open) line.nextElementSibling?.remove();
    else line.after(singleRuns(row));
  });
  return line;
}

function drawTable() {
  byId("stats").querySelector("tbody")?.replaceChildren(...state.shown.slice(0, state.limit).map(tableRow));
  const rest = state.shown.length - state.limit;
  byId("more").hidden = rest <= 0;
  byId("more").textContent = `Show ${Math.min(rest, 5 * PAGE)} more`;
  byId("status").textContent = `${state.shown.length} of ${data.rows.length} results match` + (rest > 0 ? `; the table shows the first ${state.limit}.` : ".");
}

/** @param {string} className @param {number} from @param {number} to @param {number} top */
function span(className, from, to, top) {
  const bar = element("i", className);
  bar.style.left = `${(100 * from) / top}%`;
  if (to > from) bar.style.width = `${(100 * (to - from)) / top}%`;
  return bar;
}

/** @param {string} id @param {{name: string, marks: Node[], value: string}[]} bars @param {string} note */
function drawBars(id, bars, note) {
  const rest = bars.length > MAX_BARS ? `The highest ${MAX_BARS} of ${bars.length}. ` : "";
  byId(id).replaceChildren(...bars.slice(0, MAX_BARS).flatMap(({ name, marks, value }) => {
    const label = element("span", "name", name);
    label.title = name;
    return [label, element("span", "track", ...marks), element("span", "n", value)];
  }), element("span", "note", rest + note));
}

/** @param {number[]} ascending @param {number} q */
function quantile(ascending, q) {
  const at = q * (ascending.length - 1);
  return ascending[Math.floor(at)] + (ascending[Math.ceil(at)] - ascending[Math.floor(at)]) * (at - Math.floor(at));
}

function drawSpread() {
  const boxes = [...groupBy(state.shown.filter((row) => row.cv !== null), (row) => row.metric)].map(([name, rows]) => {
    const cvs = cvsOf(rows).sort((a, b) => a - b);
    return { name, q: [0, 0.25, 0.5, 0.75, 1].map((q) => quantile(cvs, q)) };
  }).sort((a, b) => b.q[2] - a.q[2]);
  const top = boxes.slice(0, MAX_BARS).reduce((most, box) => Math.max(most, box.q[4]), 1.1 * data.limits[2]);
  drawBars("metric-chart", boxes.map(({ name, q }, i) => ({
    name,
    value: percent(q[2]),
    marks: i >= MAX_BARS ? [] : [...data.limits.map((limit) => span("limit", limit, 0, top)),
      span(`whisker ${toneOfCV(q[2])}`, q[0], q[4], top), span(toneOfCV(q[2]), q[1], q[3], top), span("median", q[2], 0, top)],
  })), `Range, middle half and median; lines at ${data.limits.join(", ")}%.`);
}

function drawComparison() {
  const key = Number(byId("compare").value);
  const averages = [...groupBy(state.shown, (row) => (key < 0 ? row.metric : setting(row, key)))]
    .flatMap(([name, rows]) => {
      const cv = averageCV(rows);
      return cv === null ? [] : [{ name: name || "(none)", cv }];
    }).sort((a, b) => b.cv - a.cv);
  drawBars("compare-chart", averages.map(({ name, cv }, i) => ({
    name, value: percent(cv), marks: i >= MAX_BARS ? [] : [span(toneOfCV(cv), 0, cv, averages[0].cv || 1)],
  })), "");
}

function drawCounts() {
  const grades = groupBy(state.shown, (row) => row.grade);
  /** @param {string} grade */
  const count = (grade) => grades.get(grade)?.length ?? 0;
  const counts = new Map([
    ["configs", String(new Set(state.shown.map((row) => row.config)).size)],
    ["results", String(state.shown.length)],
    ["average", percent(averageCV(state.shown))],
  ]);
  for (const node of byId("counts").querySelectorAll("dd")) {
    const name = node.dataset.count ?? "";
    node.textContent = counts.get(name) ?? String(count(name));
  }
  const names = count("N/A") ? [...GRADES, "N/A"] : GRADES;
  const top = Math.max(1, ...names.map(count));
  drawBars("grade-chart", names.map((name) => ({ name, value: String(count(name)), marks: [span(tone(name), 0, count(name), top)] })),
    `Average CV ${counts.get("average")} over ${counts.get("configs")} configurations.`);
}

function update() {
  state.shown = sorted(filtered());
  state.limit = PAGE;
  drawCounts();
  drawSpread();
  drawComparison();
  drawTable();
}

/** A spreadsheet would run text that starts like a formula.
 * @param {?(string|number)} value */
function csvCell(value) {
  let text = String(value ?? "");
  if (/^(?:[\t\r]|\s*[=+@-])/.test(text) && !/^-[\d.]+(?:e[-+]?\d+)?$/i.test(text)) text = "'" + text;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function exportCSV() {
  const own = ["metric", "unit", "n", "mean", "std", "cv", "grade"];
  const lines = [[...keys.map((key) => (own.includes(key) ? "config." + key : key)), ...own], ...state.shown.map((row) =>
    [...keys.map((_, key) => setting(row, key)), row.metric, row.unit, row.n, row.mean, row.std, row.cv, row.grade])];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([lines.map((line) => line.map(csvCell).join(",") + "\n").join("")], { type: "text/csv" }));
  link.download = "bx-stats.csv";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

const headings = columns.map((column, i) => {
  const heading = element("th", column.numeric ? "n" : "", element("button", "", column.name));
  heading.addEventListener("click", () => {
    state.direction = state.sortBy === i ? -state.direction : 1;
    state.sortBy = i;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", state.direction > 0 ? "ascending" : "descending");
    update();
  });
  return heading;
});

byId("stats").querySelector("thead")?.append(element("tr", "", ...headings));
byId("compare").append(...varying.map((key) => new Option(keys[key], String(key))), new Option("metric", "-1"));
byId("compare").addEventListener("change", drawComparison);
byId("filters").addEventListener("input", update);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
// The controls are cleared only after this event.
byId("filters").addEventListener("reset", () => setTimeout(update));
byId("export").addEventListener("click", exportCSV);
byId("more").addEventListener("click", () => {
  state.limit += 5 * PAGE;
  drawTable();
});
byId("explorer").hidden = false;
document.getElementById("spread")?.remove();
byId("tables").removeAttribute("open");
addEventListener("beforeprint", () => byId("tables").setAttribute("open", ""));
update();
