// How the race ended, and the way to the next.
import { redraw, storedInTab } from "../app.js";
import { chart } from "../chart.js";
import { h } from "../dom.js";
import { describe, formatScore, ordinal, plural } from "../format.js";
import { session } from "../session.js";
import { enter, leave } from "../visit.js";
import { button, caption, colourOf, pageLink, playerName } from "../widgets.js";
import { codeAndLink } from "./invitation.js";
import { listAddress } from "./leaderboard.js";
import { isSeriesOver, readyButtons } from "./members.js";
import { nameCell, rankCell, ratingCell, table, timeCell } from "./ranking.js";

const CHARTED_PLACES = 8;

/** @type {(performance: {player: pb.Player}) => boolean} */
const isOwn = ({ player }) => player.id === session.player?.id;

/** @param {pb.Results} results */
function headline({ standings, calledOff }) {
  const own = standings.find(isOwn);
  const [first] = standings;
  if (calledOff) return "Ended by the host";
  if (first.left || (!first.moves && !standings[standings.length - 1].left)) return "No winner";
  if (!own) return h("span", null, h("bdi", null, first.player.name), " wins!");
  if (standings.length === 1) return own.timeMs ? "Finished!" : "Time is up";
  return own.rank === 1 ? "You win!" : `You came ${ordinal(own.rank)}`;
}

/** @param {import("../race-state.js").RaceState} race */
function saveLine({ save, results, setup }) {
  if (!save) return "Saving…";
  if (!save.saved)
    return "Not saved yet: the server cannot write to its database, and keeps trying.";
  if (results?.isVoid) return "Saved. It counts for no rating or series.";
  if (setup.options.noLimits) return "Saved. A race with no limits is not ranked.";
  const own = save.records?.find((record) => record.playerId === session.player?.id);
  if (own?.notListed === "EXCLUSION_INTERRUPTED")
    return "Saved. A race that was interrupted is not ranked.";
  if (setup.options.practice) return "Saved. Only your first attempt of the day is listed.";
  if (own?.personalBest) return "Saved. A personal best!";
  return own?.notRated === "EXCLUSION_INTERRUPTED"
    ? "Saved. It was interrupted, and is not rated."
    : "Saved.";
}

/** @param {pb.Room} room */
function seriesPanel(room) {
  const row = (/** @type {pb.Score} */ score, /** @type {number} */ index) =>
    h(
      "tr",
      { class: isOwn(score) && "mine" },
      rankCell(index + 1),
      h("td", null, playerName(score.player)),
      h(
        "td",
        null,
        plural(score.points ?? 0, "point"),
        h("small.good", null, score.gained ? ` +${score.gained}` : ""),
      ),
    );
  const title = isSeriesOver(room)
    ? "The series is over"
    : `The series, after ${room.series.played} of ${room.settings.series}`;
  return h("section.panel", null, caption(title), table([], (room.series.scores ?? []).map(row)));
}

/** @param {pb.Results} results */
function scoreChart({ standings, stepMs = 0, durationMs = 0 }) {
  const charted = standings.filter(
    (each) => each.scores && (each.rank <= CHARTED_PLACES || isOwn(each)),
  );
  const lines = charted.reverse().map((each) => ({
    colour: colourOf(each.player),
    bold: isOwn(each),
    points: (each.scores ?? []).map(
      (score, index) =>
        /** @type {[number, number]} */ ([Math.min(index * stepMs, durationMs), +score]),
    ),
  }));
  return (
    lines.length > 0 &&
    h("section.panel", null, caption("Score over time"), chart("Score over time", lines))
  );
}

/** @type {(race: import("../race-state.js").RaceState, room: pb.Room) => Sketch} */
function actions({ setup, mode, own }, room) {
  if (!room.code) {
    const again =
      mode.alone &&
      button("Play again", () => enter({ playDaily: {} }), "primary grow", "not listed");
    return h("footer.actions", null, button("Home", leave), again);
  }
  const toLobby = () => {
    storedInTab("dismissed", setup.id);
    redraw();
  };
  const usualLabel = isSeriesOver(room)
    ? "New series"
    : own && !room.settings.series
      ? "Rematch"
      : "Next race";
  const next = describe(room.options);
  const label = next === describe(setup.options) ? usualLabel : `Next race: ${next}`;
  return h("footer.actions", null, button("Lobby", toLobby), readyButtons(room, label, label));
}

/** @type {(race: import("../race-state.js").RaceState, results: pb.Results, room: pb.Room) => Sketch} */
export function resultsScreen(race, results, room) {
  const records = race.save?.records ?? [];
  const rated = records.some((record) => record.rating);
  const row = (/** @type {pb.Performance} */ each) =>
    h(
      "tr",
      { class: isOwn(each) && "mine" },
      rankCell(each.rank),
      nameCell(each, playerName(each.player)),
      timeCell(each),
      h("td", null, formatScore(each.score)),
      rated && ratingCell(records.find((record) => record.playerId === each.player.id)),
    );
  return h(
    "main.results",
    { id: "results", class: !session.player && "on-wall" },
    h(
      "header",
      null,
      h("p.caption", null, describe(race.setup.options)),
      h("h1", null, headline(results)),
      session.player &&
        h(
          "p.muted",
          null,
          saveLine(race),
          " ",
          pageLink(listAddress(race.setup.options), "accent strong", "Leaderboard"),
        ),
    ),
    h(
      "section.panel",
      null,
      table(["#", "Player", "Time", "Score", rated && "Rating"], results.standings.map(row)),
    ),
    h(
      ".stack",
      null,
      !!room.series.played && seriesPanel(room),
      scoreChart(results),
      !session.player && !room.settings.locked && h(".panel.poster", null, codeAndLink(room)),
    ),
    session.player && actions(race, room),
  );
}
