// Draws the table of the rows that are shown. Only some are built at a time, which keeps filtering quick.

const FIRST_ROWS = 40;
const FURTHER_ROWS = 400;

const statsTable = /** @type {HTMLTableElement} */ (byId("stats"));

/** A Table shows some rows, in the order given. */
class Table {
  /**
   * @param {Row[]} rows
   * @param {Column[]} columns
   * @param {Labels} labels
   */
  constructor(rows, columns, labels) {
    this.rows = rows;
    this.columns = columns;
    this.labels = labels;

    /** @type {HTMLElement[]} The elements of the first rows. */
    this.lines = [];
  }

  draw() {
    this.drawHeadings();
    statsTable.tBodies[0].replaceChildren();
    this.setLength(FIRST_ROWS);
  }

  /** The headings are made anew, so the focus is handed to the one that replaces its holder. */
  drawHeadings() {
    const focused = document.activeElement?.closest("th")?.dataset.column;
    const headings = this.columns.map(headingCell);
    statsTable.tHead?.replaceChildren(element("tr", "", ...headings));

    const successor = headings.find((heading) => heading.dataset.column === focused);
    successor?.querySelector("button")?.focus();
  }

  /**
   * Builds or removes rows at the end.
   * @param {number} length
   */
  setLength(length) {
    for (const line of this.lines.splice(length)) line.remove();
    for (const row of this.rows.slice(this.lines.length, length)) {
      const line = this.newLine(row);
      this.lines.push(line);
      statsTable.tBodies[0].append(line);
    }

    byId("table-end").hidden = this.lines.length === this.rows.length;
    byId("row-count").textContent = `The first ${this.lines.length} of ${this.rows.length} rows.`;
  }

  /** Builds further rows, and moves the focus to the first of them. */
  showMore() {
    const firstNew = this.lines.length;
    this.setLength(firstNew + FURTHER_ROWS);
    this.lines[firstNew].querySelector("button")?.focus();
  }

  /** @param {Row} row */
  newLine(row) {
    const button = element("button", "", row.metric);
    button.setAttribute("aria-expanded", "false");

    // On a narrow screen, this label stands in for the columns of settings and flags.
    const label = element("span", "label", this.labels.nameWithFlags(row));

    const cells = this.columns.slice(1).map((column) => dataCell(row, column));
    const line = element("tr", "row", element("td", "", button, label), ...cells);
    line.addEventListener("click", () => toggleRow(row, line, button));
    return line;
  }
}

/** @param {Column} column */
function headingCell(column) {
  const heading = element("th", column.className, element("button", "", column.name));
  heading.dataset.column = column.id;

  const isSorted = choices.get("sort") === column.id;
  if (isSorted) heading.setAttribute("aria-sort", isDescending() ? "descending" : "ascending");

  const nextOrder = isSorted && !isDescending() ? "descending" : null;
  heading.addEventListener("click", () => choose({ sort: column.id, order: nextOrder }));
  return heading;
}

/**
 * @param {Row} row
 * @param {Column} column
 */
function dataCell(row, column) {
  const cell = element("td", column.className, column.text(row));
  cell.dataset.column = column.id;
  if (column.isToned) cell.classList.add(toneOfRank(gradeRank(row)));
  return cell;
}

/**
 * Opens or closes the details below a row.
 * @param {Row} row
 * @param {HTMLElement} line
 * @param {HTMLElement} button
 */
function toggleRow(row, line, button) {
  const wasOpen = button.getAttribute("aria-expanded") === "true";
  button.setAttribute("aria-expanded", String(!wasOpen));
  if (wasOpen) {
    line.nextElementSibling?.remove();
    return;
  }

  const cell = element("td", "", ...rowDetails(row));
  cell.setAttribute("colspan", String(line.children.length));
  line.after(element("tr", "runs", cell));
  revealMarkedRun(cell);
}
