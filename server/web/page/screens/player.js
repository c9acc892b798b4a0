// One player's rating and games.
import { go, place } from "../app.js";
import { chart } from "../chart.js";
import { h } from "../dom.js";
import { describe, formatDate, formatScore, plural } from "../format.js";
import { loader, session } from "../session.js";
import { roomAddress } from "../visit.js";
import { button, caption, pageLink, playerName } from "../widgets.js";
import { rankCell, ratingCell, replayCell, table, timeCell } from "./ranking.js";

const load = loader();

/** @type {(text: string | null) => string} */
const asId = (text) =>
  /^\d{1,20}$/.test(text ?? "") && BigInt(text ?? 0) < 2n ** 64n ? String(text) : "0";

/** @param {NonNullable<pb.PlayerPage["history"]>[number]} game */
const gameRow = ({ entry, options, racers }) =>
  h(
    "tr",
    null,
    racers > 1 ? rankCell(entry.performance.rank) : h("td"),
    h("td", null, h("span.player", null, h("bdi", null, describe(options)))),
    timeCell(entry.performance),
    h("td", null, formatScore(entry.performance.score)),
    ratingCell(entry),
    h("td.wide.muted", null, formatDate(entry.playedAt)),
    replayCell(entry),
  );

export function playerScreen() {
  const before = asId(new URLSearchParams(location.search).get("before"));
  const { playerPage, error } = load({ getPlayer: { playerId: asId(place().item), before } });
  const { player, games = 0, wins = 0, ratings = [], history = [], more } = playerPage ?? {};
  const line = {
    colour: "var(--accent)",
    bold: true,
    points: ratings.map((rating, index) => /** @type {[number, number]} */ ([index, rating])),
  };
  const summary = [
    plural(games, "game"),
    plural(wins, "win"),
    ratings.length > 0 && `rating ${formatScore(ratings.at(-1))}`,
  ];
  return h(
    "main.lists",
    { id: "player" },
    h(
      "header",
      null,
      h("h1", null, player ? playerName(player, { dot: false }) : "Player"),
      h("p.muted", null, player ? summary.filter(Boolean).join(" · ") : error?.message),
    ),
    ratings.length > 1 && h("section.panel", null, caption("Rating"), chart("Rating", [line])),
    history.length > 0 &&
      h(
        "section.panel",
        null,
        table(["#", "Game", "Time", "Score", "Rating", "When", ""], history.map(gameRow)),
      ),
    h(
      "footer.actions",
      null,
      pageLink(roomAddress(), "button", session.room ? "Back" : "Play"),
      pageLink("/leaderboard", "button", "Leaderboard"),
      h("span.grow"),
      more && button("Older", () => go(`?before=${history.at(-1)?.entry.resultId}`)),
    ),
  );
}
