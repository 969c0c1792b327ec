// Shows what an opened row holds: its doubts, its single runs and all its settings.

/** Matches a command or a flag between backquotes. Other backquotes may be part of a user's name. */
const QUOTED_COMMAND = /`((?:bx-|--)[^`]*)`/;

/** @param {string} text */
function noteParagraph(text) {
  // Splitting puts what the pattern captures at the odd indexes.
  const parts = text.split(QUOTED_COMMAND).map((part, i) => (i % 2 === 1 ? element("code", "", part) : part));
  return element("p", "", ...parts);
}

/**
 * @param {Run} run
 * @param {boolean} namesFile
 */
function runItem(run, namesFile) {
  const item = /** @type {HTMLLIElement} */ (element("li", "", run.value));
  item.value = run.number;
  if (run.flags) item.append(" ", element("mark", "", run.flags.join(", ")));
  if (namesFile && run.file !== undefined) item.append(" ", element("span", "muted", textAt(run.file)));
  return item;
}

/**
 * Words the figures whose columns a narrow screen leaves out.
 * @param {Row} row
 */
function describeGrade(row) {
  const grade = gradeRank(row) === null ? "" : `${row.grade}.`;
  const interval = row.interval ? `The true CV may be ${row.interval}.` : "";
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
  const list = element("ol", "", ...row.runs.map((run) => runItem(run, row.files.length > 1)));
  list.tabIndex = 0;

  const details = [...paragraphs.map(noteParagraph), list];
  if (row.files.length === 1 && row.files[0] !== "") details.push(element("p", "muted", `File: ${row.files[0]}`));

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
