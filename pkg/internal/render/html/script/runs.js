// Shows what an opened row holds: its doubts, its single runs and all its settings.

/** @param {Run} run */
function runItem(run) {
  const item = /** @type {HTMLLIElement} */ (element("li", "", run.value));
  item.value = run.number;
  if (run.flags) item.append(" ", element("mark", "", run.flags.join(", ")));
  if (run.file !== undefined) item.append(" ", element("span", "muted", textAt(run.file)));
  return item;
}

/**
 * Words the figures whose columns a narrow screen leaves out.
 * @param {Row} row
 */
function describeGrade(row) {
  const grade = gradeRank(row) === null ? "" : `${row.grade}.`;
  const interval = row.interval ? `The true CV is ${row.interval}, with 95% confidence.` : "";
  return sentences(`${count(row.n, "run")}.`, grade, interval);
}

/**
 * @param {Row} row
 * @returns {HTMLElement[]}
 */
function rowDetails(row) {
  const paragraphs = [describeGrade(row), ...row.notes];
  if (row.runs.length > 0 && row.runs.length < row.n) {
    paragraphs.push(`${row.runs.length} of the ${row.n} runs are listed: the first, and any that a flag names.`);
  }

  // The tabindex lets a keyboard scroll a long list.
  const list = element("ol", "", ...row.runs.map(runItem));
  list.tabIndex = 0;

  const details = [...paragraphs.map((text) => element("p", "", text)), list];
  const settings = spellSettings(row.config, [...row.config.settings.keys()]);
  if (settings !== "") details.push(element("p", "muted", `Settings: ${settings}`));
  if (row.config.meta !== "") details.push(element("p", "muted", `Also recorded: ${row.config.meta}`));
  return details;
}

/**
 * Scrolls a long list of runs to the first that is marked.
 * @param {HTMLElement} details An element that is on the page.
 */
function revealMarkedRun(details) {
  const mark = details.querySelector("mark");
  const list = mark?.closest("ol");
  if (!mark || !list) return;

  const offset = mark.getBoundingClientRect().top - list.getBoundingClientRect().top;
  list.scrollTop = offset - list.clientHeight / 2;
}
