// Numbers, times and options in words.

const numbers = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const times = new Intl.RelativeTimeFormat("en", { style: "short" });

/** @param {?number} value */
export const figure = (value) => (value === null ? "–" : numbers.format(value));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1).replace(/\.$/, "");

/** @param {string} at an ISO 8601 time */
export function ago(at) {
  const minutes = Math.floor((Date.now() - Date.parse(at)) / 60000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return times.format(-minutes, "minute");
  if (minutes < 24 * 60) return times.format(-Math.floor(minutes / 60), "hour");
  return at.slice(0, 10);
}

/**
 * Minutes and seconds of play; or the steps, in a game that has no clock.
 * @param {number} steps
 * @param {import("./api.js").Game} game
 */
export function duration(steps, game) {
  if (!game.ticks_per_second) return figure(steps);
  const seconds = Math.floor(steps / game.ticks_per_second);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {import("./api.js").Options} options */
export const settings = (options) =>
  Object.entries(options)
    .map(([name, value]) => `${name}=${value}`.replace(/(=[0-9a-f]{12})[0-9a-f]{52}$/, "$1…"))
    .join(", ");
