// Saves the rows that are shown as CSV, at full precision.

/** @type {Record<string, (row: Row) => ?(string|number)>} The columns that follow the settings. */
const CSV_FIELDS = {
  metric: (row) => row.metric,
  unit: (row) => row.unit.name,
  n: (row) => row.n,
  mean: (row) => row.mean,
  std: (row) => row.std,
  cv: (row) => row.cv,
  grade: (row) => row.grade,
  flags: (row) => row.flags.join(" "),
};

/** How long the browser is given to save the file, in milliseconds. */
const SAVE_TIME = 60000;

/**
 * Quotes a cell where CSV needs it. Text that a spreadsheet would run as a formula gets a leading apostrophe.
 * @param {?(string|number)} value
 */
function csvCell(value) {
  const text = String(value ?? "");
  const startsLikeFormula = /^([\t\r]|\s*[=+@-])/.test(text);
  const isNegativeNumber = /^-[\d.]+(e[-+]?\d+)?$/i.test(text);
  const safe = startsLikeFormula && !isNegativeNumber ? `'${text}` : text;

  const needsQuotes = /[",\r\n]/.test(safe);
  return needsQuotes ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** @param {Row[]} rows */
function csvText(rows) {
  const keys = allKeys.filter((key) => rows.some((row) => row.config.settings.has(key)));
  const fieldNames = Object.keys(CSV_FIELDS);
  const keyNames = keys.map((key) => (fieldNames.includes(key.name) ? `config.${key.name}` : key.name));

  const lines = rows.map((row) => {
    const settings = keys.map((key) => row.config.settings.get(key)?.text ?? "");
    const fields = Object.values(CSV_FIELDS).map((valueOf) => valueOf(row));
    return [...settings, ...fields];
  });
  return [[...keyNames, ...fieldNames], ...lines].map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");
}

/** @param {Row[]} rows */
function exportCSV(rows) {
  const file = new Blob([csvText(rows)], { type: "text/csv" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "bx-stats.csv";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVE_TIME);
}
