// Makes the page's elements. All text goes in as text and never as markup, so that users' names stay text.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node|string)} children
 */
function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} tag
 * @param {Record<string, string|number>} attributes
 * @param {...(Node|string)} children
 */
function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * Gives an element its text, and hides it if that is empty.
 * @param {string} id
 * @param {string} text
 */
function showText(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/** Matches the width at which page.css lays the page out for a phone. */
const phoneScreen = matchMedia("screen and (max-width: 640px)");
