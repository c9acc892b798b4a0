// The line over a race: its aim, everyone's progress, and the clock.
import { tileSum } from "../board.js";
import catalogue from "../catalogue.js";
import { h } from "../dom.js";
import { describeAim, formatTime } from "../format.js";
import { has } from "../race-state.js";
import { colourOf } from "../widgets.js";
import { scoreThatCounts, seconds } from "./lanes.js";

/** @typedef {import("../race-state.js").RaceState} RaceState */

const LAST_CALL_MS = 30000;
const LAST_SECONDS_MS = 10000;

/** When the clock next puts someone out, or ends the race. @param {RaceState} race */
export function nextBell({ mode, clock, deadline }) {
  if (!mode.hasRounds) return deadline;
  const rounds = Math.max(Math.floor((clock - catalogue.firstRoundMs) / catalogue.roundMs) + 1, 0);
  return catalogue.firstRoundMs + rounds * catalogue.roundMs;
}

/** @param {RaceState} race */
function aimOf({ mode, setup, stillIn: left }) {
  if (mode.hasGoal || mode.hasMinutes) return describeAim(setup.options);
  if (mode.alone) return setup.options.practice ? "Not listed" : "Today's tiles";

  const out = catalogue.knockedOut[left];
  return mode.hasRounds ? `${out} of ${left} ${out === 1 ? "goes" : "go"} out` : `${left} still in`;
}

/** By its tiles, or if those are hidden, by its score. @type {(lane: pb.Lane, goal: number) => number} */
function progressToGoal({ board, score }, goal) {
  const part = board ? tileSum(board) / goal : +score / (goal * (Math.log2(goal) - 1));
  return Math.min(part, 1) * 0.95;
}

/** @param {RaceState} race */
function track(race) {
  const { goal } = race.setup.options;
  const leading = Math.max(1, ...race.lanes.map((lane) => scoreThatCounts(race, lane)));
  const reach = race.mode.countsDown ? Math.max(race.clock, 0) / race.deadline : 1;
  const progress = (/** @type {pb.Lane} */ lane) =>
    race.mode.hasGoal
      ? progressToGoal(lane, goal)
      : (reach * scoreThatCounts(race, lane)) / leading;
  return h(
    ".track",
    null,
    race.lanes.map((lane) =>
      h("i.dot", {
        id: `dot-${lane.seat}`,
        class: lane === race.own && "mine",
        hidden: has(lane, "LEFT"),
        "--colour": colourOf(race.setup.racers[lane.seat]),
        "--progress": (has(lane, "FINISHED") ? 1 : Math.min(progress(lane), 1)).toFixed(3),
      }),
    ),
  );
}

/** @param {RaceState} race */
export function raceHeader(race) {
  const elapsed = Math.min(Math.max(race.clock, race.start), race.deadline);
  const countsDown = race.mode.countsDown || race.mode.hasRounds;
  const left = nextBell(race) - elapsed;
  const urgent = left <= (countsDown ? LAST_SECONDS_MS : LAST_CALL_MS);
  const title = urgent && !countsDown ? `Ends in ${seconds(left)} s` : race.mode.title;
  return h(
    "header.race-header",
    null,
    h(
      "div",
      null,
      h("p.caption", { class: urgent && "accent" }, title),
      h("h1", null, aimOf(race)),
    ),
    track(race),
    h("b.clock", { class: urgent && "accent" }, formatTime(countsDown ? left : elapsed)),
  );
}
