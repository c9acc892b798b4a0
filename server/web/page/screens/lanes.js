// The racers' boards, with their labels, banners and missiles.
import { Board } from "../board.js";
import catalogue from "../catalogue.js";
import { h, lasting } from "../dom.js";
import { formatScore, formatTime, ordinal } from "../format.js";
import { has, isActive } from "../race-state.js";
import { member } from "../session.js";
import { playerName } from "../widgets.js";

/** @typedef {import("../race-state.js").RaceState} RaceState */

const LABEL_PIXELS = 24;
// A TV's browser cannot animate more, and nobody could follow them.
const ANIMATED_BOARDS = 16;

/** @type {WeakMap<RaceState, {board: Board, missiles: number}[]>} */
const views = new WeakMap();

/** @param {RaceState} race */
function viewsOf(race) {
  const found =
    views.get(race) ??
    race.lanes.map(({ missiles }) => ({ board: new Board(race.setup.options.size), missiles }));
  views.set(race, found);
  return found;
}

/** @type {(ms: number) => number} */
export const seconds = (ms) => Math.max(Math.ceil(ms / 1000), 0);

/** @type {(race: RaceState, lane: pb.Lane) => number} */
export const scoreThatCounts = (race, lane) =>
  race.mode.hasRounds && isActive(lane) ? +lane.roundScore : Math.max(+lane.score, +lane.bestScore);

/** @type {(race: RaceState, lane: pb.Lane) => boolean} */
export function facesTheCut(race, lane) {
  if (!race.mode.hasRounds || !isActive(lane)) return false;
  const left = race.stillIn;
  return left > 1 && lane.place > left - catalogue.knockedOut[left];
}

/** A headline and a detail. @type {(race: RaceState, lane: pb.Lane) => string[]} */
function bannerOf(race, lane) {
  if (has(lane, "FINISHED"))
    return [ordinal(lane.place), `Finished in ${formatTime(lane.statusMs)}`];
  if (has(lane, "OUT")) return ["Out", `After ${formatTime(lane.statusMs)}`];
  if (has(lane, "LEFT")) return ["Left"];
  if (race.results) return [];
  if (lane !== race.own && member(race.setup.racers[lane.seat].id)?.away)
    return ["…", "Reconnecting"];
  if (has(lane, "STUCK") && race.mode.key !== "solo") {
    return ["Stuck", `A new board in ${seconds(lane.statusMs + catalogue.restartMs - race.clock)}`];
  }
  return lane.board ? [] : [formatScore(lane.score), "Hidden until the end"];
}

/** @type {(race: RaceState, lane: pb.Lane, banner?: Child[] | false, ...over: Child[]) => Sketch} */
export function square(race, lane, banner, ...over) {
  const [headline, ...details] = banner || bannerOf(race, lane);
  return h(
    ".square",
    null,
    viewsOf(race)[lane.seat].board.show(lane),
    headline && h(".banner", null, h("b", null, headline), h("span", null, details)),
    lane.incoming > 0 &&
      isActive(lane) &&
      h("span.incoming", null, "■".repeat(Math.min(lane.incoming, 5))),
    over,
  );
}

/** As large as they fit. @type {(race: RaceState, lanes: pb.Lane[]) => Sketch} */
export function boards(race, lanes) {
  const { clientWidth = 400, clientHeight = 300 } = document.querySelector(".boards") ?? {};
  const sides = lanes.map((_, index) =>
    Math.min(
      clientWidth / (index + 1),
      clientHeight / Math.ceil(lanes.length / (index + 1)) - LABEL_PIXELS,
    ),
  );
  const side = Math.max(...sides, 0);
  return h(
    ".boards",
    {
      class: lanes.length > ANIMATED_BOARDS && "still",
      "--side": `${Math.floor(side)}px`,
      "--columns": sides.indexOf(side) + 1,
    },
    lanes.map((lane) =>
      h(
        "figure",
        { id: `seat-${lane.seat}` },
        h(
          "figcaption",
          null,
          h("span", { class: facesTheCut(race, lane) ? "accent" : "muted" }, lane.place),
          playerName(race.setup.racers[lane.seat], { tag: false }),
          h("span.score", null, formatScore(scoreThatCounts(race, lane))),
        ),
        square(race, lane),
      ),
    ),
  );
}

/** Over the screen, and outside what is drawn afresh. */
export const sky = lasting(h(".sky"));

/** @param {RaceState} race */
export function launchMissiles(race) {
  const centreOf = (/** @type {number} */ seat) => {
    const { element } = viewsOf(race)[seat].board;
    const box = (
      element.isConnected ? element : document.getElementById(`dot-${seat}`)
    )?.getBoundingClientRect();
    return box ? `${box.x + box.width / 2}px ${box.y + box.height / 2}px` : "50vw 0";
  };
  viewsOf(race).forEach((view, seat) => {
    const { missiles, target } = race.lanes[seat];
    if (missiles > view.missiles) {
      const missile = sky.appendChild(lasting(h("i")));
      const hit = centreOf(target);
      const path = [
        { translate: centreOf(seat) },
        { translate: hit, scale: 1, opacity: 1, offset: 0.7 },
        { translate: hit, scale: 5, opacity: 0 },
      ];
      missile.animate(path, 900).onfinish = () => missile.remove();
    }
    view.missiles = missiles;
  });
}
