// Unpacks the JSON that dashboard.go writes, and replaces its indexes with what they refer to.

/**
 * @typedef {object} Value One value of a key.
 * @property {string} text
 * @property {string} label The text, or a shorter form of it.
 * @property {number} rank Its place in the natural order of the key's values.
 * @property {number} [number]
 *
 * @typedef {object} Key
 * @property {string} name
 * @property {Value[]} values
 * @property {boolean} [peers]
 *
 * @typedef {object} Config
 * @property {Map<Key, Value>} settings
 * @property {string} [axis] The name of the key that was swept.
 * @property {number} family The same for the configurations of one kind of benchmark.
 * @property {string} meta What else its runs share.
 *
 * @typedef {{name: string, base: string, size: number, kind: string}} Unit
 * @typedef {{number: number, value: string, file?: number, flags?: string[]}} Run
 *
 * @typedef {object} Row One stat. The fields are described in row.go.
 * @property {Config} config
 * @property {string} metric
 * @property {string} [better]
 * @property {number} n
 * @property {Unit} unit
 * @property {?number} mean
 * @property {?number} std
 * @property {string} shown
 * @property {Unit} shownUnit
 * @property {?number} cv
 * @property {string} [interval]
 * @property {string} grade
 * @property {boolean} [ungraded]
 * @property {boolean} [descriptive]
 * @property {string[]} flags
 * @property {string[]} notes
 * @property {string[]} files
 * @property {Run[]} runs
 */

const packed = JSON.parse(byId("data").textContent ?? "");

/** The grades, from best to worst. */
const GRADES = ["Excellent", "Good", "Acceptable", "Poor"];

/** @type {number[]} The CVs that part the grades. */
const gradeLimits = packed.limits;

/** @type {Key[]} */
const allKeys = packed.keys.map(unpackKey);

/** @type {Config[]} */
const allConfigs = packed.configs.map(unpackConfig);

/** @type {Map<string, Unit>} */
const unitsByName = new Map(Object.entries(packed.units).map(([name, unit]) => [name, { name, ...unit }]));

/** @type {string[]} The metrics that matter most, the most important first. */
const leadingMetrics = packed.leading;

const allRows = orderByMetric(packed.rows.map(unpackRow));

/**
 * Puts the rows of one metric together, since those are the ones to compare. The leading metrics come first.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function orderByMetric(rows) {
  const byMetric = groupBy(rows, (row) => row.metric);
  return distinct([...leadingMetrics, ...byMetric.keys()]).flatMap((metric) => byMetric.get(metric) ?? []);
}

/** @param {{values: {text: string}[]}} key */
function unpackKey(key) {
  const values = key.values.map((value, rank) => ({ label: value.text, rank, ...value }));
  return { ...key, values };
}

/** @param {{settings: number[][], axis?: string, family: number, meta: number}} config */
function unpackConfig(config) {
  const settings = new Map();
  for (const [keyIndex, valueIndex] of config.settings) {
    const key = allKeys[keyIndex];
    settings.set(key, key.values[valueIndex]);
  }
  return { settings, axis: config.axis, family: config.family, meta: textAt(config.meta) };
}

/** @param {any} row */
function unpackRow(row) {
  return {
    ...row,
    config: allConfigs[row.config],
    unit: unitsByName.get(row.unit),
    shownUnit: unitsByName.get(row.shownUnit),
    flags: row.flags ?? [],
    notes: (row.notes ?? []).map(textAt),
    files: (row.files ?? []).map(textAt),
    runs: row.runs ?? [],
  };
}

/**
 * @param {number} index
 * @returns {string}
 */
function textAt(index) {
  return packed.texts[index];
}

/** @param {Row[]} rows */
function configsOf(rows) {
  return distinct(rows.map((row) => row.config));
}

/**
 * Returns a row's mean in the base of its unit, in which it can be compared with others.
 * @param {Row} row
 */
function quantityOf(row) {
  return row.mean === null ? null : row.mean * row.unit.size;
}

/** @param {Row} row */
function hasCV(row) {
  return row.cv !== null;
}

/**
 * Reports whether a row may hold runs of different setups. Its CV then says nothing about noise.
 * @param {Row} row
 */
function isMixed(row) {
  return row.flags.includes("mixed");
}

/**
 * Returns the place of a row's grade in GRADES, or null if it has none that counts.
 * @param {Row} row
 */
function gradeRank(row) {
  const rank = GRADES.indexOf(row.grade);
  return rank < 0 || isMixed(row) || row.descriptive ? null : rank;
}

/**
 * Returns the class that colours a grade.
 * @param {?number} rank
 */
function toneOfRank(rank) {
  return rank === null ? "none" : GRADES[rank].toLowerCase();
}
