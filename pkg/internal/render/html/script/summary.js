// Sums up the rows that are shown: their counts, and the spread and the averages of their CVs.

const compareList = /** @type {HTMLSelectElement} */ (byId("compare"));

/**
 * Returns the rows whose CV measures noise.
 * @param {Row[]} rows
 */
function withUsableCV(rows) {
  return rows.filter((row) => hasCV(row) && !isMixed(row) && !row.descriptive);
}

/** @param {Row[]} rows Rows that have a CV. */
function cvsOf(rows) {
  return rows.map((row) => Number(row.cv));
}

/** @param {Row[]} rows Rows that have a CV. */
function averageCV(rows) {
  return cvsOf(rows).reduce((sum, cv) => sum + cv / rows.length, 0);
}

/** @param {number} cv */
function toneOfCV(cv) {
  return toneOfRank(gradeLimits.filter((limit) => cv >= limit).length);
}

/**
 * @param {string} name
 * @param {string|number} value
 */
function tile(name, value, tone = "") {
  return element("div", tone, element("dt", "", name), element("dd", "", String(value)));
}

/**
 * Counts the grades. Single runs have none, and get no counts.
 * @param {Row[]} rows
 */
function drawCounts(rows) {
  const usable = withUsableCV(rows);
  byId("counts").hidden = usable.length === 0;

  const tiles = [tile("Average CV", percent(averageCV(usable)))];
  for (const [rank, grade] of GRADES.entries()) {
    const graded = rows.filter((row) => gradeRank(row) === rank);
    tiles.push(tile(grade, graded.length, toneOfRank(rank)));
  }

  const mixed = rows.filter(isMixed).length;
  const withoutGrade = rows.filter((row) => gradeRank(row) === null).length - mixed;
  if (mixed > 0) tiles.push(tile("Mixed", mixed, "none"));
  if (withoutGrade > 0) tiles.push(tile("No grade", withoutGrade, "none"));
  byId("counts").replaceChildren(...tiles);
}

/**
 * States once the settings that no column or label shows, because all the rows have them.
 * @param {Config[]} configs At least one.
 */
function drawSharedSettings(configs) {
  const varying = varyingKeys(configs);
  const sharedKeys = allKeys.filter((key) => !varying.includes(key));
  const shared = spellSettings(configs[0], sharedKeys);
  showText("shared", shared === "" ? "" : `All share: ${shared}`);
}

/**
 * @param {number[]} ascending
 * @param {number} fraction
 */
function quantile(ascending, fraction) {
  const place = fraction * (ascending.length - 1);
  const below = ascending[Math.floor(place)];
  const above = ascending[Math.ceil(place)];
  return below + (above - below) * (place - Math.floor(place));
}

/**
 * @param {string} name
 * @param {number[]} ascending
 * @returns {Bar}
 */
function boxOfCVs(name, ascending) {
  const median = quantile(ascending, 0.5);
  const marks = [
    ...gradeLimits.map((limit) => ({ className: "limit", from: limit, to: limit })),
    { className: "whisker", from: quantile(ascending, 0), to: quantile(ascending, 1) },
    { className: toneOfCV(median), from: quantile(ascending, 0.25), to: quantile(ascending, 0.75) },
    { className: "median", from: median, to: median },
  ];
  return { name, value: percent(median), marks };
}

/** @param {number} total */
function noteOnHighest(total) {
  return total > MAX_BARS ? `The highest ${MAX_BARS} of ${total}.` : "";
}

/** @param {Row[]} usable */
function drawSpread(usable) {
  const metrics = [];
  for (const [name, rows] of groupBy(usable, (row) => row.metric)) {
    const cvs = cvsOf(rows).sort((a, b) => a - b);
    metrics.push({ name, cvs });
  }
  metrics.sort((a, b) => quantile(b.cvs, 0.5) - quantile(a.cvs, 0.5));

  const boxes = metrics.slice(0, MAX_BARS).map((metric) => boxOfCVs(metric.name, metric.cvs));
  const legend = `Range, middle half and median. Grades fall at ${gradeLimits.map((cv) => `${cv}%`).join(", ")}.`;
  byId("spread").replaceChildren(barChart(boxes), chartNote(noteOnHighest(metrics.length), legend));
}

/**
 * Lists what the rows can be compared by. It returns the chosen key, or undefined for the metric.
 * @param {Row[]} usable
 */
function listComparisons(usable) {
  const keys = varyingKeys(configsOf(usable));
  const options = keys.map((key) => new Option(key.name, choiceOfKey(key)));
  compareList.replaceChildren(...options, new Option("metric", "metric"));

  const chosen = choices.get("compare");
  const isListed = [...compareList.options].some((option) => option.value === chosen);
  if (isListed) compareList.value = String(chosen);
  return keys.find((key) => choiceOfKey(key) === compareList.value);
}

/**
 * Says which rows the averages cover, and why they may differ from the report's.
 * @param {Row[]} rows
 * @param {Row[]} usable
 */
function noteOnAverages(rows, usable) {
  const mixed = rows.filter(hasCV).filter(isMixed).length;
  const descriptive = rows.filter(hasCV).length - usable.length - mixed;
  const unranked = usable.filter((row) => row.ungraded).length;
  return sentences(
    `Covers ${count(usable.length, "CV")}.`,
    mixed > 0 ? `Leaves out ${count(mixed, "mixed result")}.` : "",
    descriptive > 0 ? `Leaves out ${count(descriptive, "result")} where neither higher nor lower is better.` : "",
    unranked > 0 ? `The report's averages leave out ${unranked} of them, whose metric is ungraded.` : "",
  );
}

/**
 * @param {Row[]} rows
 * @param {Row[]} usable
 */
function drawAverages(rows, usable) {
  const key = listComparisons(usable);
  const groups = groupBy(usable, (row) => (key ? (row.config.settings.get(key)?.label ?? NO_VALUE) : row.metric));
  const averages = [...groups].map(([name, members]) => ({ name, cv: averageCV(members) }));
  averages.sort((a, b) => b.cv - a.cv);

  const bars = averages.slice(0, MAX_BARS).map(({ name, cv }) => ({
    name,
    value: percent(cv),
    marks: [{ className: toneOfCV(cv), from: 0, to: cv }],
  }));
  const note = chartNote(noteOnHighest(averages.length), noteOnAverages(rows, usable));
  byId("averages").replaceChildren(barChart(bars), note);
}

/** @param {Row[]} rows */
function drawVariation(rows) {
  const usable = withUsableCV(rows);
  byId("variation").hidden = usable.length < 2;
  drawSpread(usable);
  drawAverages(rows, usable);
}

function setUpSummary() {
  compareList.addEventListener("input", () => choose({ compare: compareList.value }));
}
