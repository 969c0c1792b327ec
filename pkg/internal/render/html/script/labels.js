// Names configurations by what tells them from the others that are shown.

/** How many characters the columns of settings may take together, and how many the space between two is worth. */
const MAX_SETTINGS_WIDTH = 90;
const COLUMN_GAP = 3;

/** The columns of one benchmark may take more, since few of their cells are empty. */
const MAX_ONE_BENCHMARK_WIDTH = 110;

/** With more keys than this, the name of each bar would take several lines. */
const MAX_KEYS_IN_BAR_NAME = 4;

/**
 * Returns the keys in which the configurations differ.
 * @param {Config[]} configs
 * @param {Key[]} keys
 */
function varyingKeys(configs, keys = allKeys) {
  return keys.filter((key) => configs.some((config) => config.settings.get(key) !== configs[0].settings.get(key)));
}

/**
 * Returns the number of characters that the columns of some keys need.
 * @param {Config[]} configs
 * @param {Key[]} keys
 */
function widthOfKeys(configs, keys) {
  let total = 0;
  for (const key of keys) {
    let width = key.name.length;
    for (const config of configs) {
      width = Math.max(width, config.settings.get(key)?.label.length ?? 0);
    }
    total += width + COLUMN_GAP;
  }
  return total;
}

/**
 * Returns a text that is equal for keys that part the configurations in the same way.
 * @param {Config[]} configs
 * @param {Key} key
 */
function partitionBy(configs, key) {
  const values = configs.map((config) => config.settings.get(key));
  const numbers = new Map(distinct(values).map((value, i) => [value, i]));
  return values.map((value) => numbers.get(value)).join();
}

/**
 * Returns the keys that tell configurations apart. If they are too wide, then of those that restate each other only
 * the narrowest is kept.
 * @param {Config[]} configs
 * @param {Key[]} keys
 */
function tellingKeys(configs, keys = allKeys) {
  const varying = varyingKeys(configs, keys);
  if (widthOfKeys(configs, varying) <= MAX_SETTINGS_WIDTH) return varying;

  const alike = groupBy(varying, (key) => partitionBy(configs, key));
  return [...alike.values()].map((same) => maxBy(same, (key) => -widthOfKeys(configs, [key])));
}

/**
 * Spells those of the keys that a configuration has, as in "model=small, threads=4".
 * @param {Config} config
 * @param {Key[]} keys
 */
function spellSettings(config, keys) {
  const own = keys.filter((key) => config.settings.has(key));
  return own.map((key) => `${key.name}=${config.settings.get(key)?.label}`).join(", ");
}

/** @param {Row} row */
function spellFlags(row) {
  return row.flags.length > 0 ? `(${row.flags.join(", ")})` : "";
}

/** Labels names some configurations. */
class Labels {
  /**
   * @param {Config[]} configs
   * @param {Key[]} keys The keys that may be used.
   */
  constructor(configs, keys = allKeys) {
    this.usableKeys = keys;
    this.keys = tellingKeys(configs, keys);

    /** False for the results of unlike benchmarks, where most keys differ only because the benchmarks do. */
    this.areAlike = configs.every((config) => config.family === configs[0].family);

    const room = this.areAlike ? MAX_ONE_BENCHMARK_WIDTH : MAX_SETTINGS_WIDTH;
    this.fitColumns = widthOfKeys(configs, this.keys) <= room;

    /** @type {Map<Config, Key[]>} */
    this.keysByConfig = new Map();
    if (!this.fitColumns && !this.areAlike) this.chooseKeysByBenchmark(configs);
  }

  /**
   * Names each configuration by its first setting, which says what was measured, and by what tells it from the
   * others with that setting.
   * @param {Config[]} configs
   */
  chooseKeysByBenchmark(configs) {
    const benchmarks = groupBy(configs, (config) => [...config.settings.values()][0]);
    for (const members of benchmarks.values()) {
      const firstKey = [...members[0].settings.keys()].slice(0, 1);
      const keys = [...firstKey, ...tellingKeys(members, this.usableKeys)];
      for (const config of members) this.keysByConfig.set(config, keys);
    }
  }

  /**
   * Returns the name of one of the configurations. It is empty if there is no other.
   * @param {Config} config
   */
  nameOf(config) {
    if (this.keys.length === 0) return "";

    const keys = this.keysByConfig.get(config) ?? this.keys;
    return spellSettings(config, keys) || `no ${this.keys[0].name}`;
  }

  /** Reports whether bars are named by their values alone, below one line that lists the keys. */
  get listsKeysApart() {
    return this.areAlike && this.keys.length > MAX_KEYS_IN_BAR_NAME;
  }

  /** Returns that line, or "" if there is none. */
  keysOfBars() {
    return this.listsKeysApart ? `Bars are named by ${this.keys.map((key) => key.name).join(" · ")}.` : "";
  }

  /** @param {Row} row */
  nameOfBar(row) {
    if (!this.listsKeysApart) return this.nameWithFlags(row);

    const values = this.keys.map((key) => row.config.settings.get(key)?.label ?? ABSENT);
    return sentences(values.join(" · "), spellFlags(row));
  }

  /**
   * Names a row where no column shows its flags. A value may look good only because requests failed.
   * @param {Row} row
   */
  nameWithFlags(row) {
    return sentences(this.nameOf(row.config), spellFlags(row));
  }
}
