// Finds the key along which configurations were swept, and parts them into a series for each setup.

/**
 * @typedef {{name: string, configs: Config[]}} Series
 * @typedef {{key: Key, places: Map<Value|undefined, number>, series: Series[]}} Sweep
 */

/** How many lines can be told apart. */
const MAX_SERIES = 12;

/** More points than this are slow to draw, and cannot be told apart. */
const MAX_POINTS = 600;

/** A key that the records do not declare as an axis needs this many values to be taken for one. */
const MIN_UNDECLARED_VALUES = 3;

/**
 * Reports whether a value is an amount, such as 8, "4kB" or a rate of "inf".
 * @param {Value} [value]
 */
function isAmount(value) {
  return value !== undefined && (value.number !== undefined || /^(\d+(\.\d+)?[a-z]{0,3}|inf)$/i.test(value.text));
}

/**
 * Returns the key to draw across: the declared axis, or else the key of amounts with the most values.
 * @param {Config[]} configs
 */
function sweptKey(configs) {
  /** @param {Key} key */
  const valuesOf = (key) => distinct(configs.map((config) => config.settings.get(key)));

  const ordered = varyingKeys(configs).filter((key) => !key.peers && valuesOf(key).every(isAmount));
  const declared = ordered.find((key) => configs.every((config) => config.axis === key.name));
  if (declared) return declared;

  const candidates = ordered.filter((key) => valuesOf(key).length >= MIN_UNDECLARED_VALUES);
  return candidates.length > 0 ? maxBy(candidates, (key) => valuesOf(key).length) : undefined;
}

/**
 * Places the values of a key along an axis, in order: at their numbers if all have one, and else evenly.
 * @param {Config[]} configs
 * @param {Key} key
 * @returns {Map<Value|undefined, number>}
 */
function placesOf(configs, key) {
  const present = new Set(configs.map((config) => config.settings.get(key)));
  const values = key.values.filter((value) => present.has(value));
  const areNumbers = values.every((value) => value.number !== undefined);
  return new Map(values.map((value, i) => [value, areNumbers ? Number(value.number) : i]));
}

/**
 * Reports whether a key only spells the swept key in other words, as "variant=load8" does "load=8".
 * @param {Config[]} configs
 * @param {Key} key
 * @param {Key} swept
 */
function spellsSweptKey(configs, key, swept) {
  const holdsValue = configs.every((config) => {
    const sweptText = config.settings.get(swept)?.text ?? "";
    return config.settings.get(key)?.text.includes(sweptText);
  });
  return holdsValue && partitionBy(configs, key) === partitionBy(configs, swept);
}

/**
 * Arranges configurations as a sweep, or returns null if lines would not show them well.
 * @param {Config[]} configs
 * @returns {?Sweep}
 */
function findSweep(configs) {
  const key = configs.length <= MAX_POINTS ? sweptKey(configs) : undefined;
  if (!key) return null;

  const otherKeys = allKeys.filter((other) => other !== key && !spellsSweptKey(configs, other, key));
  const bySetup = groupBy(configs, (config) => otherKeys.map((other) => config.settings.get(other)?.rank).join());
  const setups = [...bySetup.values()];
  if (setups.length > MAX_SERIES || setups.length === configs.length) return null;

  const labels = new Labels(configs, otherKeys);
  const series = setups.map((members) => ({ name: labels.nameOf(members[0]), configs: members }));
  return { key, places: placesOf(configs, key), series };
}
