// Words numbers as the report does.

/** Stands for a number or a setting that is missing. */
const ABSENT = "–";

/** The least number that is 10.00 at two decimals. */
const ROUNDS_TO_TEN = 9.995;

/**
 * Gives a percentage with two decimals under 10, and fewer above.
 * @param {?number} x
 */
function percent(x) {
  if (x === null) return ABSENT;
  if (x < ROUNDS_TO_TEN) return `${x.toFixed(2)}%`;
  return `${plainNumber(x)}%`;
}

/**
 * Gives three significant digits, or all the whole digits.
 * @param {number} x
 */
function plainNumber(x) {
  return Math.abs(x) < 10 * ROUNDS_TO_TEN ? x.toPrecision(3) : x.toFixed(0);
}

/**
 * Gives "1 result" or "2 results".
 * @param {number} n
 * @param {string} noun
 */
function count(n, noun) {
  return n === 1 ? `1 ${noun}` : `${n} ${noun}s`;
}

/**
 * Joins the sentences that are not empty.
 * @param {...string} parts
 */
function sentences(...parts) {
  return parts.filter((part) => part !== "").join(" ");
}
