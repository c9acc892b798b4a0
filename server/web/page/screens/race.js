// A race: the player's own board beside the nearest rivals', or all of them for someone who watches.
import { redraw } from "../app.js";
import "../controls.js";
import { h } from "../dom.js";
import { describe, formatScore, formatTime, ordinal, plural } from "../format.js";
import { has, isActive } from "../race-state.js";
import { act, isOwner, member, session } from "../session.js";
import { leave } from "../visit.js";
import { button, offer, playerName } from "../widgets.js";
import { codeAndLink } from "./invitation.js";
import {
  boards,
  facesTheCut,
  launchMissiles,
  scoreThatCounts,
  seconds,
  sky,
  square,
} from "./lanes.js";
import { readyButtons } from "./members.js";
import { nextBell, raceHeader } from "./race-header.js";
import { figure, soloScreen } from "./solo.js";

/** @typedef {import("../race-state.js").RaceState} RaceState */

const LINGER_MS = 1500;
const OWN_END_MS = 2500;
const WARNING_MS = 5000;
const GO_MS = 700;
const REPICK_MS = 2000;

let clockTimer = 0;
let picked = { id: "", at: 0, seats: [0] };

/** @type {(race: RaceState) => boolean} */
export const showsRace = (race) =>
  !race.results ||
  race.mode.key === "solo" ||
  (!!session.room?.id && performance.now() < race.stoppedAt + LINGER_MS);

/** The leader and those nearest in place, kept for a while so that they can be read. @type {(race: RaceState, own: pb.Lane) => pb.Lane[]} */
function rivalsOf(race, own) {
  if (picked.id !== race.setup.id || performance.now() > picked.at + REPICK_MS) {
    const distance = (/** @type {pb.Lane} */ lane) =>
      lane.place === 1 ? 0 : Math.abs(lane.place - own.place);
    const nearest = race.lanes
      .filter((lane) => lane !== own)
      .sort((a, b) => distance(a) - distance(b));
    const seats = nearest
      .slice(0, Math.min(innerWidth, innerHeight) < 600 ? 3 : 6)
      .map((lane) => lane.seat);
    picked = { id: race.setup.id, at: performance.now(), seats: seats.sort((a, b) => a - b) };
  }
  return picked.seats.map((seat) => race.lanes[seat]);
}

/** @type {(race: RaceState, own: pb.Lane) => string} */
function warningOf(race, own) {
  if (race.stoppedAt || !isActive(own) || race.clock < race.start) return "";
  if (race.clock < race.start + GO_MS) return "Go!";
  const idleLeft = own.movedMs + race.mode.idleMs - race.clock;
  if (race.mode.idleMs && idleLeft <= WARNING_MS) return `Move! Out in ${seconds(idleLeft)}`;
  if (own.incoming) return `${plural(own.incoming, "stone")} incoming`;
  const toCut = nextBell(race) - race.clock;
  return facesTheCut(race, own) && toCut <= 2 * WARNING_MS ? `Score! Out in ${seconds(toCut)}` : "";
}

/** @type {(race: RaceState) => string[] | false} */
const countdownOf = (race) =>
  race.clock < race.start && [
    String(seconds(race.start - race.clock)),
    race.interrupted ? "Paused by the server. The race goes on" : describe(race.setup.options),
  ];

/** @type {(race: RaceState, own: pb.Lane) => Child[]} */
function ownView(race, own) {
  const rivals = rivalsOf(race, own);
  const warning = warningOf(race, own);
  const ended = race.results && isActive(own) && [race.mode.listed ? "Time!" : ordinal(own.place)];
  return [
    h(
      ".figures",
      null,
      rivals.length > 0 &&
        figure(
          `Place of ${race.lanes.length}`,
          race.clock < 0 ? "–" : ordinal(own.place),
          facesTheCut(race, own),
        ),
      figure("Score", formatScore(own.score)),
      race.mode.hasRounds
        ? figure("This round", formatScore(own.roundScore))
        : own.attempt > 0 && figure("Best", formatScore(own.bestScore)),
    ),
    h(
      ".own",
      null,
      square(race, own, countdownOf(race) || ended || false, warning && h("b.call", null, warning)),
    ),
    rivals.length > 0 && boards(race, rivals),
  ];
}

/** @type {(race: RaceState, room: pb.Room) => Child[]} */
function bigScreen(race, room) {
  const row = (/** @type {pb.Lane} */ lane) =>
    h(
      "li",
      { class: lane === race.own ? "mine" : has(lane, "OUT") || has(lane, "LEFT") ? "muted" : "" },
      h("span", { class: facesTheCut(race, lane) ? "accent" : "muted" }, lane.place),
      playerName(race.setup.racers[lane.seat], { tag: false }),
      has(lane, "FINISHED") ? formatTime(lane.statusMs) : formatScore(scoreThatCounts(race, lane)),
    );
  const countdown = countdownOf(race);
  return [
    boards(race, race.lanes),
    h(
      "aside",
      null,
      h("ol.panel.standings", null, [...race.lanes].sort((a, b) => a.place - b.place).map(row)),
      !room.settings.locked && h(".panel.poster", null, codeAndLink(room)),
    ),
    countdown && h("b.countdown", null, countdown[0]),
  ];
}

/** @param {RaceState} race */
function askToLeave({ own, mode }) {
  /** @type {[string, () => unknown][]} */
  const answers = [["Leave", leave]];
  if (isOwner() && !mode.alone) answers.push(["End it for all", () => act({ endRace: {} })]);
  const racing = own && isActive(own);
  const consequence = mode.alone
    ? "This attempt then ends."
    : racing
      ? "The clock is running. Leaving counts as last."
      : "";
  offer("Leave this race?", consequence, answers);
}

/** @type {(race: RaceState, room: pb.Room) => Sketch} */
export function raceScreen(race, room) {
  if (race.mode.key === "solo" && race.own) return soloScreen(race, race.own);
  // Just as the clock's last digit turns.
  clearTimeout(clockTimer);
  clockTimer = setTimeout(redraw, 100 - (((race.clock % 100) + 100) % 100));
  launchMissiles(race);
  const { own } = race;
  const plays = own && (isActive(own) || race.mode.alone || race.clock < own.statusMs + OWN_END_MS);
  const seated = !plays && session.player && !member(session.player.id)?.role;
  return h(
    "main.race",
    { id: "race", class: !plays ? "watching" : race.lanes.length === 1 && "alone" },
    raceHeader(race),
    plays ? ownView(race, own) : bigScreen(race, room),
    session.player &&
      h(
        "footer.row",
        null,
        button("Leave", () => askToLeave(race), "quiet"),
        plays && h("span.muted", null, "Swipe, or use the arrow keys"),
        seated ? readyButtons(room, "", "Ready for the next race") : [],
      ),
    sky,
  );
}
