// Finds the rows that match every term of a search, in their settings, metric, grade, flags or files.

/** @type {Map<Config, string[]>} */
const textsOfConfigs = new Map(allConfigs.map((config) => [config, searchableSettings(config)]));

/** @param {Config} config */
function searchableSettings(config) {
  const texts = [config.meta];
  for (const [key, value] of config.settings) {
    texts.push(`${key.name}=${value.text}`);
    if (value.label !== value.text) texts.push(`${key.name}=${value.label}`);
  }
  return texts;
}

/**
 * Reports whether a pattern matches any text of a row.
 * @param {Row} row
 * @param {RegExp} pattern
 */
function rowMatches(row, pattern) {
  const lists = [[row.metric, row.unit.name], row.flags, textsOfConfigs.get(row.config) ?? [], row.files];
  return lists.some((texts) => texts.some((text) => pattern.test(text)));
}

/** @param {string} text */
function escapePattern(text) {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/**
 * Matches a whole setting, so that "threads=1" finds neither threads=16 nor max_threads=1.
 * @param {string} term
 */
function settingPattern(term) {
  return new RegExp(`(^|[\\s,=/])${escapePattern(term)}($|[\\s,])`, "iu");
}

/** @param {string} term */
function wordPattern(term) {
  const boundary = "[^\\p{L}\\p{N}]";
  return new RegExp(`(^|${boundary})${escapePattern(term)}($|${boundary})`, "iu");
}

/**
 * Returns the test for one term. A term that is a whole word anywhere matches only whole words, so that "go" does not
 * find "goodput". Any other matches parts of words too, so that rows appear while a word is being typed.
 * @param {string} term
 * @returns {(row: Row) => boolean}
 */
function termTest(term) {
  const isSetting = /.=./.test(term);
  const whole = isSetting ? settingPattern(term) : wordPattern(term);
  const grade = GRADES.findIndex((name) => name.toLowerCase() === term);

  /** @param {Row} row */
  const matchesWhole = (row) => gradeRank(row) === grade || rowMatches(row, whole);
  if (isSetting || allRows.some(matchesWhole)) return matchesWhole;

  const part = new RegExp(escapePattern(term), "iu");
  return (row) => rowMatches(row, part);
}

/**
 * Reports whether two words are a key and one of its values.
 * @param {string} name
 * @param {string} text
 */
function areKeyAndValue(name, text) {
  const key = allKeys.find((candidate) => candidate.name.toLowerCase() === name);
  return key !== undefined && key.values.some((value) => value.label.toLowerCase() === text);
}

/**
 * Splits a search into terms. The report's sentences say "threads 4", which becomes the one term "threads=4".
 * @param {string} search
 */
function searchTerms(search) {
  const words = search.toLowerCase().match(/[^\s,·]+/g) ?? [];

  /** @type {string[]} */
  const terms = [];
  for (const word of words) {
    const last = terms.length - 1;
    if (last >= 0 && areKeyAndValue(terms[last], word)) {
      terms[last] += `=${word}`;
    } else {
      terms.push(word);
    }
  }
  return terms;
}

/** @param {string} search */
function searchRows(search) {
  const tests = searchTerms(search).map(termTest);
  return allRows.filter((row) => tests.every((test) => test(row)));
}
