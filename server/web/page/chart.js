// Lines over a few level rules.
import { h } from "./dom.js";
import { formatScore } from "./format.js";

/** @typedef {{colour: string, bold: boolean, points: [number, number][]}} Line */

/** @type {(title: string, lines: Line[]) => Sketch} */
export function chart(title, lines) {
  const points = lines.flatMap((line) => line.points);
  const right = Math.max(1, ...points.map(([x]) => x));
  const values = points.map(([, y]) => y);
  const span = Math.max(Math.max(...values) - Math.min(...values), 4);
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 4 >= span) ?? 10);
  const low = Math.floor(Math.min(...values) / step);
  const steps = Math.max(Math.ceil(Math.max(...values) / step) - low, 1);
  const yOf = (/** @type {number} */ value) => 190 - (180 * (value / step - low)) / steps;
  return h(
    "svg.chart",
    { viewBox: "0 0 400 200", role: "img", "aria-label": title },
    Array.from({ length: steps + 1 }, (_, index) => (low + index) * step).flatMap((value) => [
      h("line", { x1: 52, x2: 400, y1: yOf(value), y2: yOf(value) }),
      h("text", { x: 46, y: yOf(value) + 4 }, formatScore(value)),
    ]),
    lines.map((line) =>
      h("polyline", {
        class: line.bold && "bold",
        "--colour": line.colour,
        points: line.points.map(([x, y]) => `${52 + (344 * x) / right},${yOf(y)}`).join(" "),
      }),
    ),
  );
}
