// Numbers, times and options as players read them.
import catalogue from "./catalogue.js";

/** @type {(score?: string | number) => string} */
export const formatScore = (score = 0) => String(score).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} ms */
export function formatTime(ms) {
  const tenths = Math.floor(Math.max(ms, 0) / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** @type {(number: number) => string} */
export const ordinal = (number) =>
  number +
  (Math.floor(number / 10) % 10 === 1 ? "th" : (["th", "st", "nd", "rd"][number % 10] ?? "th"));

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${formatScore(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} seconds */
export function formatDate(seconds) {
  const date = new Date(1000 * Number(seconds));
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString([], { timeStyle: "short" })
    : date.toLocaleDateString([], { dateStyle: "medium" });
}

/** @type {(base64: string) => number[]} */
export const bytesOf = (base64) => Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/** @type {(options: {mode?: string}) => import("./catalogue.js").ModeInfo} */
export const modeOf = (options) =>
  catalogue.modes.find((mode) => mode.name === options.mode) ?? catalogue.modes[0];

/** @param {pb.Options} options */
export function describeAim(options) {
  const mode = modeOf(options);
  if (mode.hasGoal) return `First to ${options.goal}`;
  return mode.hasMinutes ? `Best in ${plural(options.minutes, "minute")}` : mode.title;
}

/** @type {(options: pb.Options) => string} */
export const describe = (options) =>
  [
    describeAim(options),
    options.size !== catalogue.defaultSize && `${options.size}×${options.size}`,
    catalogue.rules.find((rules) => rules.name === options.rules)?.title,
    options.practice && "Practice",
  ]
    .filter(Boolean)
    .join(" · ");
