// A table of results, for a race, a leaderboard or a player's history.
import { h } from "../dom.js";
import { bytesOf, formatScore, formatTime } from "../format.js";
import { pageLink } from "../widgets.js";

/** @type {(headings: (string | false)[], rows: Sketch[]) => Sketch} */
export const table = (headings, rows) =>
  h(
    "table",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        headings.map(
          (text) => text !== false && h("th", { class: text === "When" && "wide" }, text),
        ),
      ),
    ),
    h("tbody", null, rows),
  );

/** @type {(rank: number) => Sketch} */
export const rankCell = (rank) =>
  h("td", null, h("b.rank", { "data-rank": rank }, formatScore(rank)));

/** @type {(performance: pb.Performance, name: Sketch) => Sketch} */
export const nameCell = ({ player }, name) =>
  h("td", null, pageLink(`/player/${player.id}`, "", name));

/** @type {(performance: pb.Performance) => Sketch} */
export const timeCell = ({ left, timeMs }) =>
  h("td", null, left ? "left" : timeMs ? formatTime(timeMs) : "–");

/** @type {(record?: {rating?: number, ratingChange?: number}) => Sketch} */
export const ratingCell = ({ rating, ratingChange = 0 } = {}) =>
  h(
    "td",
    null,
    rating ? formatScore(rating) : "–",
    !!ratingChange &&
      h(
        "small",
        { class: ratingChange > 0 ? "good" : "muted" },
        ` ${ratingChange > 0 ? "+" : "−"}${Math.abs(ratingChange)}`,
      ),
  );

/** @type {(entry: pb.Entry) => Sketch} */
export function replayCell({ raceId }) {
  const id = bytesOf(raceId ?? "").map((byte) => byte.toString(16).padStart(2, "0"));
  const props = {
    href: `/api/replays/${id.join("")}`,
    title: "Download the replay",
    "aria-label": "Download the replay",
  };
  return h("td", null, raceId && h("a.muted", props, "↓"));
}
