// Keeps what the user chose in the page's address, so that a reload, a copied link and Back all give the same view.
// The controls only ever show this state.

/** The choices, by their names in the address, as in "#search=ttft&config.model=small&sort=cv". */
let choices = new URLSearchParams();

/** Announces that the choices have changed. */
const choiceEvents = new EventTarget();

/**
 * Sets some choices, and removes those whose value is null.
 * @param {Record<string, ?string>} changes
 */
function choose(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) {
      choices.delete(name);
    } else {
      choices.set(name, value);
    }
  }
  choiceEvents.dispatchEvent(new Event("change"));
  writeAddress();
}

function writeAddress() {
  const address = new URL(location.href);
  address.hash = choices.toString();
  history.replaceState(null, "", address);
}

/** Takes the choices from the address. A link to a section keeps the choices that there are. */
function readAddress() {
  const fragment = location.hash.slice(1);
  const isLinkToSection = fragment !== "" && !fragment.includes("=");
  if (isLinkToSection) {
    if (choices.toString() !== "") writeAddress();
    return;
  }

  choices = new URLSearchParams(fragment);
  choiceEvents.dispatchEvent(new Event("change"));
}

/**
 * Returns the name under which a key is filtered, sorted or compared. The prefix keeps it from the other choices.
 * @param {Key} key
 */
function choiceOfKey(key) {
  return `config.${key.name}`;
}
