// A game alone, with no clock.
import { showDialog } from "../app.js";
import { press } from "../controls.js";
import { h } from "../dom.js";
import { bytesOf, describe, formatScore } from "../format.js";
import { act, session } from "../session.js";
import { leave } from "../visit.js";
import { button, labelled, offer, pageLink, toggle } from "../widgets.js";
import { square } from "./lanes.js";
import { aboutSize, rulesChoice, sizeChoice } from "./options.js";

/** @type {(name: string, value: string, urgent?: boolean) => Sketch} */
export const figure = (name, value, urgent = false) =>
  h(".panel", null, h("span.caption", null, name), h("b", { class: urgent && "accent" }, value));

/** Each kind of game is kept apart. @param {Partial<pb.Options>} change */
const play = (change = {}) =>
  act({ playSolo: { options: { ...session.race?.setup.options, ...change } } });

async function startAgain() {
  if (session.race?.results || (await act({ resign: {} }))) await play();
}

function menu() {
  const options = session.race?.setup.options;
  if (!options) return [];
  return [
    h("h1", null, "Solo"),
    labelled(sizeChoice(options, play)),
    labelled(rulesChoice(options, play)),
    toggle("Game", ["Ranked", "Practice"], options.practice, (practice) => play({ practice })),
    h("p.muted", null, "Each kind keeps its own game. Practice has undo."),
    pageLink("/leaderboard?list=solo", "button", "Leaderboard"),
  ];
}

/** @type {(race: import("../race-state.js").RaceState, own: pb.Lane) => Sketch} */
export function soloScreen(race, own) {
  const { options } = race.setup;
  const { winningTile } = aboutSize(options.size);
  const won = bytesOf(own.board).some((cell) => 2 ** cell >= winningTile);
  const newGame = () =>
    race.results || own.moves === 0
      ? startAgain()
      : offer("Start a new game?", "This one ends with its score.", [["New game", startAgain]]);
  return h(
    "main.race.alone",
    { id: "solo" },
    h(
      "header.row",
      null,
      h(
        ".grow",
        null,
        h("p.caption", null, describe(options)),
        h("h1", { class: won && "good" }, won ? `You made ${winningTile}!` : `Make ${winningTile}`),
      ),
      button("Menu", () => showDialog(menu)),
    ),
    h(
      ".figures",
      null,
      figure("Score", formatScore(own.score)),
      figure("Moves", formatScore(own.moves)),
    ),
    h(
      ".own",
      null,
      square(
        race,
        own,
        !!race.results && [
          "Game over",
          `${formatScore(own.score)} points${race.save?.saved ? ", saved" : ""}`,
        ],
      ),
    ),
    h(
      "footer.row",
      null,
      button("Home", leave),
      options.practice && button("Undo", () => press({ undo: true })),
      button("New game", newGame, race.results ? "primary" : ""),
    ),
  );
}
