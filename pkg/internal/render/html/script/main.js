// Starts the dashboard. A control changes the choices in state.js, and drawView then draws everything anew from them.
// The script counts, sorts and averages the rows that are shown; every other statistic comes from the records.

/** @type {Table} */
let currentTable;

function drawView() {
  const found = searchRows(chosenSearch());
  const rows = applyFilters(found, chosenFilters());
  const configs = configsOf(rows);
  drawControls(found, rows);
  drawStatus(rows, configs);

  const labels = new Labels(configs);
  const columns = columnsFor(rows, labels);
  const sorted = sortRows(rows, columns);
  currentTable = new Table(sorted, columns, labels);
  currentTable.draw();

  byId("view").hidden = rows.length === 0;
  if (rows.length === 0) return;

  drawCounts(rows);
  drawSharedSettings(configs);
  drawCharts(rows, sorted, labels);
  drawVariation(rows);
}

/**
 * Says what is shown. The report cannot follow the filters, so while one is set its findings leave the top of the
 * page, and each of its sections says that it is not filtered.
 * @param {Row[]} rows
 * @param {Config[]} configs
 */
function drawStatus(rows, configs) {
  const filters = describeFilters();
  const isFiltered = filters !== "";
  const results = count(allRows.length, "result");
  const scope = `in ${count(configs.length, "configuration")}`;

  if (!isFiltered) {
    showText("status", `All ${results}, ${scope}.`);
  } else if (rows.length === 0) {
    showText("status", `None of ${results}. Filtered by ${filters}.`);
  } else {
    showText("status", `${rows.length} of ${results}, ${scope}. Filtered by ${filters}.`);
  }
  byId("status").classList.toggle("filtered", isFiltered);

  byId("clear").hidden = !isFiltered;
  byId("overview").hidden = isFiltered;
  for (const notice of document.querySelectorAll(".not-filtered")) {
    notice.toggleAttribute("hidden", !isFiltered);
  }
}

/** Paper has no button for more rows, so it gets them all. */
function setUpPrinting() {
  let lengthOnScreen = FIRST_ROWS;
  addEventListener("beforeprint", () => {
    lengthOnScreen = currentTable.lines.length;
    currentTable.setLength(Infinity);
  });
  addEventListener("afterprint", () => currentTable.setLength(lengthOnScreen));
}

function start() {
  // The dashboard shows what these tables hold, and folding them first saves laying them out.
  byId("tables").removeAttribute("open");
  for (const node of document.querySelectorAll("#filters, nav a")) {
    node.removeAttribute("hidden");
  }

  setUpControls();
  setUpSummary();
  setUpCharts();
  setUpPrinting();
  byId("more-rows").addEventListener("click", () => currentTable.showMore());
  byId("export").addEventListener("click", () => exportCSV(currentTable.rows));

  readAddress();
  drawView();
  choiceEvents.addEventListener("change", drawView);
  addEventListener("hashchange", readAddress);
}

start();
