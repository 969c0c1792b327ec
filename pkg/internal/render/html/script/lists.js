// Helpers for lists.

/**
 * Returns the items under their keys, in the order first seen.
 * @template T, K
 * @param {T[]} items
 * @param {(item: T) => K} keyOf
 * @returns {Map<K, T[]>}
 */
function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/**
 * Returns the different items, in the order first seen.
 * @template T
 * @param {T[]} items
 */
function distinct(items) {
  return [...new Set(items)];
}

/**
 * Returns the first item with the highest score. There must be at least one item.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} scoreOf
 */
function maxBy(items, scoreOf) {
  return items.reduce((best, item) => (scoreOf(item) > scoreOf(best) ? item : best));
}
