// Shows the filters that apply, with the values that the rows have. The controls are made once and then only changed,
// so that the one in use keeps the focus.

/** How many filters are shown before the user asks for all. */
const USUAL_FILTERS = 6;
const USUAL_FILTERS_ON_A_PHONE = 2;

/** Starts the value of each option but "any", since a filter's value may itself be empty. */
const OPTION_PREFIX = "=";

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));

/** A Control is the list or the number box of one filter. */
class Control {
  /** @param {Filter} filter */
  constructor(filter) {
    this.filter = filter;
    this.input = filter.offers ? this.newList() : this.newNumberBox();
    this.input.dataset.choice = filter.choice;
    this.label = element("label", "", filter.label, this.input);
  }

  newList() {
    const list = document.createElement("select");
    list.addEventListener("input", () => {
      const chosen = list.value === "" ? null : list.value.slice(OPTION_PREFIX.length);
      choose({ [this.filter.choice]: chosen });
    });
    return list;
  }

  newNumberBox() {
    const box = document.createElement("input");
    box.type = "number";
    box.min = "0";
    box.step = "any";
    box.addEventListener("input", () => choose({ [this.filter.choice]: box.value || null }));
    return box;
  }

  /** A control that is set or has the focus must stay, whatever the rows are. */
  isInUse() {
    return choices.has(this.filter.choice) || document.activeElement === this.input;
  }

  /**
   * Shows the filter's choice, and reports whether it is worth offering.
   * @param {Row[]} rows The rows that pass all other filters.
   */
  update(rows) {
    const chosen = choices.get(this.filter.choice);
    this.label.classList.toggle("set", chosen !== null);
    if (!this.isInUse() && !this.filter.applies(rows)) return false;

    if (!this.filter.offers) {
      setTypedValue(this.input, chosen ?? "");
      return true;
    }

    const offers = this.filter.offers(rows);
    const fits = offers.length <= MAX_OFFERS;
    this.listOffers(fits ? offers : [], chosen);
    return fits || this.isInUse();
  }

  /**
   * @param {Offer[]} offers
   * @param {?string} chosen
   */
  listOffers(offers, chosen) {
    // The chosen value stays listed even if the other filters leave no row with it.
    const isListed = chosen === null || offers.some((offer) => offer.value === chosen);
    const listed = isListed ? offers : [...offers, { value: chosen, label: chosen || NO_VALUE }];

    const options = listed.map((offer) => new Option(offer.label, OPTION_PREFIX + offer.value));
    this.input.replaceChildren(new Option("any", ""), ...options);
    this.input.value = chosen === null ? "" : OPTION_PREFIX + chosen;
  }
}

const controls = allFilters.map((filter) => new Control(filter));

/**
 * Sets a box's value only if it differs, since setting it moves the caret and drops a half-typed number.
 * @param {{value: string}} box
 * @param {string} value
 */
function setTypedValue(box, value) {
  if (box.value !== value) box.value = value;
}

/**
 * @param {Row[]} found The rows that match the search.
 * @param {Row[]} shown Those of them that pass the filters.
 */
function drawControls(found, shown) {
  setTypedValue(searchBox, chosenSearch());

  const chosen = chosenFilters();
  const offered = [];
  for (const control of controls) {
    const others = chosen.filter((filter) => filter !== control.filter);
    const rows = others.length === chosen.length ? shown : applyFilters(found, others);
    const isOffered = control.update(rows);
    control.label.hidden = !isOffered;
    if (isOffered) offered.push(control);
  }

  foldFurtherControls(offered);
}

/** @param {Control[]} offered */
function foldFurtherControls(offered) {
  const usual = phoneScreen.matches ? USUAL_FILTERS_ON_A_PHONE : USUAL_FILTERS;
  const further = offered.slice(usual).filter((control) => !control.isInUse());
  const showsAll = choices.has("filters");
  for (const control of further) control.label.hidden = !showsAll;

  const button = byId("more-filters");
  button.hidden = further.length === 0;
  button.textContent = showsAll ? "Fewer filters" : `More filters (${further.length})`;
}

function clearFilters() {
  const names = ["search", ...allFilters.map((filter) => filter.choice)];
  choose(Object.fromEntries(names.map((name) => [name, null])));

  // The button is hidden now, and the focus would be lost.
  searchBox.focus();
}

function setUpControls() {
  byId("filter-buttons").before(...controls.map((control) => control.label));
  searchBox.addEventListener("input", () => choose({ search: searchBox.value || null }));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", clearFilters);
  byId("more-filters").addEventListener("click", () => choose({ filters: choices.has("filters") ? null : "all" }));
}
