// Chooses the screen from the address and the session, and draws it.
import { app, place, redraw, showDialog, storedInTab } from "./app.js";
import { h, lasting, patch } from "./dom.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { lobbyScreen } from "./screens/lobby.js";
import { nameScreen } from "./screens/name.js";
import { playerScreen } from "./screens/player.js";
import { raceScreen, showsRace } from "./screens/race.js";
import { resultsScreen } from "./screens/results.js";
import { watchScreen } from "./screens/watch.js";
import { isDismissed, link, session } from "./session.js";
import { follow, isPlaying, leave, visit } from "./visit.js";
import { button, logo } from "./widgets.js";

const QUIET_MS = 500;

/** @type {typeof app.dialog} */
let renderedDialog = null;
const dialog = /** @type {HTMLDialogElement} */ (
  lasting(
    h("dialog", {
      // The event is queued, so the next dialog may already have been requested.
      onclose: () => !dialog.open && app.dialog === renderedDialog && showDialog(null),
      onclick: (/** @type {Event} */ event) => event.target === dialog && showDialog(null),
    }),
  )
);

/** @type {(...children: Child[]) => Sketch} */
const card = (...children) =>
  h("main.narrow", { id: "notice" }, logo(), h(".panel", null, children));

function screen() {
  const { section } = place();
  const { goodbye, room, race } = session;
  if (goodbye && isDismissed()) {
    const label = goodbye.code === "ERROR_REPLACED" ? "Play here" : "Try again";
    return card(
      h("p", null, goodbye.message),
      button(label, () => location.reload(), "primary"),
    );
  }
  if (section === "leaderboard") return leaderboardScreen();
  if (section === "player") return playerScreen();
  if (section === "watch") return watchScreen();
  if (visit.naming) return nameScreen();
  if (section === "r" && !room && visit.trouble) {
    return card(
      h("p", null, visit.trouble),
      button("Try again", () => follow(), "primary"),
      button("Home", leave),
    );
  }
  if (!session.player || (section && !room)) return card(h("p.muted", null, "Connecting…"));
  if (!room) return homeScreen();
  if (race && showsRace(race)) return raceScreen(race, room);
  if (race?.results && race.setup.id !== storedInTab("dismissed"))
    return resultsScreen(race, race.results, room);
  return room.code ? lobbyScreen(room) : card(h("p.muted", null, "Connecting…"));
}

function alertText() {
  if (session.savingFails) return "The server cannot save at the moment. Results wait.";
  const seconds = Math.ceil((session.nextRaceAt - performance.now()) / 1000);
  if (session.online && session.room && seconds > 0) return `The next race starts in ${seconds} s.`;
  if (session.online || isDismissed() || Date.now() < session.lostAt + QUIET_MS) return "";
  return `${session.goodbye?.message ?? "The server does not answer."} Reconnecting…`;
}

app.draw = () => {
  document.title = `${(isPlaying() && session.room?.name) || session.welcome?.serverName || "Play"} · Race 2048`;
  patch(document.body, [
    screen(),
    h("p.alert", { role: "alert" }, alertText()),
    h("p.toast", { role: "status" }, h("bdi", null, app.toast)),
    dialog,
  ]);
  patch(dialog, [
    app.dialog &&
      h(
        ".panel",
        null,
        app.dialog(),
        button("Close", () => showDialog(null), "quiet"),
      ),
  ]);
  renderedDialog = app.dialog;
  if (app.dialog && !dialog.open) dialog.showModal();
  if (!app.dialog && dialog.open) dialog.close();
};

function tick() {
  link.tick();
  session.race?.sendMoves();
  redraw();
}

new Worker("/ticker.js").onmessage = tick;
document.addEventListener("visibilitychange", tick);
addEventListener("popstate", () => showDialog(null));
tick();
