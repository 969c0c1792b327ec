// Places numbers along an axis of a line chart, and chooses its ticks.

/** Positive numbers get a logarithmic scale if the highest is more than this many times the lowest. */
const LOG_SPAN = 12;

/** About how many ticks an axis has. */
const USUAL_TICKS = 5;

/** The first digits of round numbers. */
const ROUND_DIGITS = [1, 2, 5];

/** The share of an axis that stays empty at each end, so that no point lies on the edge. */
const AXIS_MARGIN = 0.04;

/** A Scale maps numbers to pixels. */
class Scale {
  /**
   * @param {number[]} values The numbers that must fit.
   * @param {{start: number, end: number, fromZero: boolean}} axis Its ends in pixels, and whether it reaches 0.
   */
  constructor(values, axis) {
    // A huge value may have overflowed on its way into another unit.
    const finite = values.filter(Number.isFinite);

    this.axis = axis;
    this.low = Math.min(...finite);
    this.high = Math.max(...finite);
    this.isLog = this.low > 0 && this.high > LOG_SPAN * this.low;

    if (axis.fromZero && !this.isLog) {
      this.low = Math.min(this.low, 0);
      this.high = Math.max(this.high, 0);
    }
    if (this.low === this.high) this.high += 1;
  }

  /**
   * Returns the pixel of a number. One that is off the scale, as the end of an error bar may be, gets the nearer end.
   * @param {number} value
   */
  pixelOf(value) {
    // Halving keeps the difference of two huge numbers finite.
    const stretch = this.isLog ? Math.log : (/** @type {number} */ x) => x / 2;
    const inside = Math.min(Math.max(value, this.low), this.high);
    const fraction = (stretch(inside) - stretch(this.low)) / (stretch(this.high) - stretch(this.low));

    const padded = AXIS_MARGIN + (fraction || 0) * (1 - 2 * AXIS_MARGIN);
    return this.axis.start + padded * (this.axis.end - this.axis.start);
  }

  /** Returns round numbers within the scale. */
  ticks() {
    const candidates = this.isLog ? this.logTicks() : this.linearTicks();
    return candidates.filter((tick) => tick >= this.low && tick <= this.high);
  }

  linearTicks() {
    const leastStep = this.high / USUAL_TICKS - this.low / USUAL_TICKS;
    const power = 10 ** Math.floor(Math.log10(leastStep));
    const digit = ROUND_DIGITS.find((candidate) => candidate * power >= leastStep) ?? 10;

    const step = digit * power;
    const first = Math.ceil(this.low / step);
    return Array.from({ length: USUAL_TICKS + 1 }, (_, i) => (first + i) * step);
  }

  logTicks() {
    const decades = Math.log10(this.high) - Math.log10(this.low);
    const hasRoomWithinDecades = decades * ROUND_DIGITS.length <= USUAL_TICKS + 2;
    const digits = hasRoomWithinDecades ? ROUND_DIGITS : [1];
    const stride = Math.ceil(decades / USUAL_TICKS);

    const ticks = [];
    for (let exponent = Math.floor(Math.log10(this.low)); exponent <= Math.log10(this.high); exponent += stride) {
      ticks.push(...digits.map((digit) => digit * 10 ** exponent));
    }
    return ticks;
  }
}

/**
 * Words a tick, without the stray digits that arithmetic leaves.
 * @param {number} value
 */
function tickText(value) {
  const significantDigits = 10;
  const longestPlain = 7;

  const rounded = Number(value.toPrecision(significantDigits));
  const plain = String(rounded);
  const short = rounded.toExponential();
  return plain.length > longestPlain && short.length < plain.length ? short : plain;
}
