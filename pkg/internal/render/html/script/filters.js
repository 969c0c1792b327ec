// Defines the filters, and finds the rows that pass them.

/**
 * @typedef {{value: string, label: string}} Offer One value that a filter can be given.
 *
 * @typedef {object} Filter
 * @property {string} choice Its name in the address.
 * @property {string} label
 * @property {(row: Row, chosen: string) => boolean} passes
 * @property {(rows: Row[]) => boolean} applies Whether it could tell some of the rows from others.
 * @property {(rows: Row[]) => Offer[]} [offers] The values to choose from. A filter without them takes a number.
 */

/** A longer list is slow to build and no help. The search finds the values of such a key. */
const MAX_OFFERS = 300;

/** The label of the choice of rows that lack a key. */
const NO_VALUE = "(none)";

/**
 * @template T
 * @param {Row[]} rows
 * @param {(row: Row) => T} valueOf
 */
function differIn(rows, valueOf) {
  return rows.some((row) => valueOf(row) !== valueOf(rows[0]));
}

/** @param {string[]} names */
function offersOfNames(names) {
  return distinct(names).map((name) => ({ value: name, label: name }));
}

/**
 * @param {Key} key
 * @returns {Filter}
 */
function keyFilter(key) {
  /** @param {Row} row */
  const valueOf = (row) => row.config.settings.get(key);

  return {
    choice: choiceOfKey(key),
    label: key.name,
    passes: (row, chosen) => (valueOf(row)?.text ?? "") === chosen,
    applies: (rows) => differIn(rows, valueOf),
    offers(rows) {
      const present = new Set(rows.map(valueOf));
      const values = key.values.filter((value) => present.has(value));
      const offers = values.map((value) => ({ value: value.text, label: value.label }));
      if (present.has(undefined)) offers.push({ value: "", label: NO_VALUE });
      return offers;
    },
  };
}

/** Returns the keys, first those that the most configurations have. */
function keysByUse() {
  const uses = new Map(allKeys.map((key) => [key, allConfigs.filter((config) => config.settings.has(key)).length]));
  return [...allKeys].sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
}

/** @type {Filter[]} */
const allFilters = [
  {
    choice: "metric",
    label: "Metric",
    passes: (row, chosen) => row.metric === chosen,
    applies: (rows) => differIn(rows, (row) => row.metric),
    offers: (rows) => offersOfNames(rows.map((row) => row.metric)),
  },
  ...keysByUse().map(keyFilter),
  {
    choice: "flag",
    label: "Flag",
    passes: (row, chosen) => row.flags.includes(chosen),
    applies: (rows) => differIn(rows, (row) => row.flags.join()),
    offers: (rows) => offersOfNames(rows.flatMap((row) => row.flags).sort()),
  },
  {
    choice: "least-grade",
    label: "Least grade",
    passes: (row, chosen) => (gradeRank(row) ?? Infinity) <= GRADES.indexOf(chosen),
    applies: (rows) => differIn(rows, gradeRank),
    offers: () => offersOfNames(GRADES),
  },
  {
    choice: "least-runs",
    label: "Least runs",
    passes: (row, chosen) => row.n >= Number(chosen),
    applies: (rows) => differIn(rows, (row) => row.n),
  },
  {
    choice: "highest-cv",
    label: "Highest CV (%)",
    passes: (row, chosen) => row.cv !== null && row.cv <= Number(chosen),
    applies: (rows) => differIn(rows, (row) => row.cv),
  },
];

function chosenSearch() {
  return choices.get("search") ?? "";
}

/** @param {Filter} filter A filter that is set. */
function chosenValue(filter) {
  return choices.get(filter.choice) ?? "";
}

function chosenFilters() {
  return allFilters.filter((filter) => choices.has(filter.choice));
}

/**
 * Returns the rows that pass all of some filters that are set.
 * @param {Row[]} rows
 * @param {Filter[]} filters
 */
function applyFilters(rows, filters) {
  let passed = rows;
  for (const filter of filters) {
    const chosen = chosenValue(filter);
    passed = passed.filter((row) => filter.passes(row, chosen));
  }
  return passed;
}

/** Words the search and the filters that are set. It is empty if none is. */
function describeFilters() {
  const parts = chosenFilters().map((filter) => `${filter.label} “${chosenValue(filter) || NO_VALUE}”`);
  const search = chosenSearch().trim();
  if (search !== "") parts.unshift(`Search “${search}”`);
  return parts.join(", ");
}
