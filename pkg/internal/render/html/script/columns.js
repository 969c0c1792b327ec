// Chooses the table's columns for the rows that are shown, and sorts the rows.

/**
 * @typedef {object} Column
 * @property {string} id Its name in the address.
 * @property {string} name
 * @property {string} className "n" is for numbers. A narrow screen leaves out "setting" and "extra".
 * @property {(row: Row) => string} text
 * @property {(row: Row) => ?(number|string)} order What to sort by. Null comes last in both directions.
 * @property {(row: Row) => string} [kind] Only rows of one kind can be compared, so each kind is sorted apart.
 * @property {boolean} [isToned] Whether the cell has the colour of the row's grade.
 */

/** @type {Column} */
const metricColumn = {
  id: "metric",
  name: "metric",
  className: "",
  text: (row) => row.metric,
  order: (row) => row.metric,
};

/** @type {Column} */
const runsColumn = {
  id: "runs",
  name: "runs",
  className: "n extra",
  text: (row) => String(row.n),
  order: (row) => row.n,
};

/** @type {Column} */
const meanColumn = {
  id: "mean",
  name: "mean",
  className: "n",
  text: (row) => row.shown,
  order: quantityOf,
  kind: (row) => row.unit.kind,
};

/** @type {Column} */
const cvColumn = {
  id: "cv",
  name: "CV",
  className: "n",
  text: (row) => percent(row.cv),
  order: (row) => row.cv,
  isToned: true,
};

/** @type {Column} */
const intervalColumn = {
  id: "interval",
  name: "CV range",
  className: "n extra",
  text: (row) => row.interval ?? ABSENT,
  order: (row) => row.cv,
};

/** @type {Column} */
const gradeColumn = {
  id: "grade",
  name: "grade",
  className: "extra",
  text: (row) => (gradeRank(row) === null ? ABSENT : row.grade),
  order: gradeRank,
};

/** @type {Column} */
const flagsColumn = {
  id: "flags",
  name: "flags",
  className: "extra",
  text: (row) => row.flags.join(", "),
  order: (row) => row.flags.join() || null,
};

const configRanks = new Map(allConfigs.map((config, rank) => [config, rank]));

/**
 * Returns a column for each key that tells the rows apart, or one for their names if those are too many.
 * @param {Labels} labels
 * @returns {Column[]}
 */
function settingColumns(labels) {
  if (labels.fitColumns) return labels.keys.map(keyColumn);

  return [{
    id: "configuration",
    name: "configuration",
    className: "setting",
    text: (row) => labels.nameOf(row.config),
    order: (row) => configRanks.get(row.config) ?? null,
  }];
}

/**
 * @param {Key} key
 * @returns {Column}
 */
function keyColumn(key) {
  return {
    id: choiceOfKey(key),
    name: key.name,
    className: "setting",
    text: (row) => row.config.settings.get(key)?.label ?? ABSENT,
    order: (row) => row.config.settings.get(key)?.rank ?? null,
  };
}

/**
 * @param {Row[]} rows
 * @param {Labels} labels
 */
function columnsFor(rows, labels) {
  const columns = [metricColumn, ...settingColumns(labels)];
  if (rows.some((row) => row.n > 1)) {
    columns.push(runsColumn, meanColumn);
  } else {
    columns.push({ ...meanColumn, name: "value" });
  }

  if (rows.some(hasCV)) columns.push(cvColumn);
  if (rows.some((row) => row.interval)) columns.push(intervalColumn);
  if (rows.some((row) => gradeRank(row) !== null)) columns.push(gradeColumn);
  if (rows.some((row) => row.flags.length > 0)) columns.push(flagsColumn);
  return columns;
}

/**
 * @param {number|string} a
 * @param {number|string} b
 */
function compareValues(a, b) {
  return Number(a > b) - Number(a < b);
}

function isDescending() {
  return choices.get("order") === "descending";
}

/**
 * Returns the rows in the chosen order.
 * @param {Row[]} rows
 * @param {Column[]} columns
 */
function sortRows(rows, columns) {
  const column = columns.find((candidate) => candidate.id === choices.get("sort"));
  if (!column) return rows;

  const direction = isDescending() ? -1 : 1;
  const entries = rows.map((row) => ({ row, order: column.order(row), kind: column.kind?.(row) ?? "" }));
  entries.sort((a, b) => {
    if (a.order === null || b.order === null) return Number(a.order === null) - Number(b.order === null);
    return compareValues(a.kind, b.kind) || direction * compareValues(a.order, b.order);
  });
  return entries.map((entry) => entry.row);
}
