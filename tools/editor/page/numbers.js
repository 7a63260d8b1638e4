// Numbers as people read them.

/** Drops the tail of digits that arithmetic leaves. @param {number} value */
export const rounded = (value, digits = 3) => Number(value.toFixed(digits)) + 0;

/** @param {number} bytes */
export function sizeText(bytes) {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  const value = bytes / 1000 ** power;
  return `${value.toFixed(power > 0 && value < 100 ? 1 : 0)} ${['B', 'kB', 'MB', 'GB'][power]}`;
}

/** @param {number} milliseconds */
export function timeText(milliseconds) {
  const [value, unit] = milliseconds < 1000 ? [milliseconds, 'ms'] : [milliseconds / 1000, 's'];
  return `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ${unit}`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const countText = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** The least of 1, 2, 5, 10, 20 and so on that is no smaller. @param {number} value */
export function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
