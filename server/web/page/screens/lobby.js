// A room between races.
import { showDialog, stored } from "../app.js";
import { h } from "../dom.js";
import { describe, modeOf } from "../format.js";
import { act, isOwner, member, session, setRoom } from "../session.js";
import { button, caption, choice, labelled, offer, pageLink, toggle } from "../widgets.js";
import catalogue from "../catalogue.js";
import { chatPanel } from "./chat.js";
import { invitation } from "./invitation.js";
import { isSeriesOver, leaveButton, membersPanel, readyButtons } from "./members.js";
import { aimChoice, rulesChoice, sizeChoice } from "./options.js";

/** @param {Partial<pb.Options>} change */
async function setOptions(change) {
  if (await act({ setOptions: { options: change, updateMask: Object.keys(change).join() } }))
    stored("options", JSON.stringify(session.room?.options ?? {}));
}

/** @param {number} series */
function setSeriesLength(series) {
  const { room } = session;
  const played = room && !isSeriesOver(room) && room.series.played;
  if (!played || series > played) return setRoom({ series });
  offer("End this series?", "Everyone's points will be lost.", [
    ["End the series", () => setRoom({ series })],
  ]);
}

function roomDialog() {
  const { room, player } = session;
  if (!room) return [];
  const { isPrivate, locked, chatOff } = room.settings;
  const watches = member(player?.id)?.role === "ROLE_SPECTATOR";
  const owners = [
    toggle("Room", ["Public", "Private"], isPrivate, (on) => setRoom({ isPrivate: on })),
    toggle("Door", ["Open", "Locked"], locked, (on) => setRoom({ locked: on })),
    toggle("Chat", ["On", "Off"], chatOff, (on) => setRoom({ chatOff: on })),
    toggle("Boards", ["Shown", "Hidden"], room.options.hideBoards, (on) =>
      setOptions({ hideBoards: on }),
    ),
  ];
  return [
    h("h1", null, "This room"),
    toggle("You", ["Play", "Watch"], watches, (spectator) => act({ setSpectator: { spectator } })),
    ...(isOwner() ? owners : []),
    pageLink("/leaderboard", "button", "Leaderboard"),
    h("a.button", { href: `/watch/${room.code}`, target: "_blank" }, "Open the view for a TV"),
  ];
}

/** @param {pb.Room} room */
function racePanel({ options, settings }) {
  const set = isOwner() && setOptions;
  const modes = catalogue.modes.filter((mode) => !mode.alone);
  const aim = aimChoice(options, set);
  const lengths = [...new Set([...catalogue.series, settings.series ?? 0])];
  return h(
    "section.panel",
    { "--area": "race" },
    caption("Race", !set && h("span", null, "The host chooses")),
    labelled(
      choice(
        "Mode",
        modes.map((mode) => [mode.name, mode.title]),
        modeOf(options).name,
        set && ((mode) => set({ mode })),
      ),
    ),
    h("p.muted.indented", null, modeOf(options).summary),
    aim && labelled(aim),
    labelled(sizeChoice(options, set && (({ size }) => set({ size })))),
    labelled(rulesChoice(options, set)),
    labelled(
      choice(
        "Series",
        lengths.map((races) => [races, races ? String(races) : "Single"]),
        settings.series ?? 0,
        set && setSeriesLength,
      ),
    ),
  );
}

/** @type {(room: pb.Room) => Sketch} */
export const lobbyScreen = (room) =>
  h(
    "main.lobby",
    { id: "lobby" },
    h(
      "header.row",
      null,
      h(
        ".grow",
        null,
        h("h1", null, h("bdi", null, room.name)),
        h("p.muted", null, describe(room.options)),
      ),
      button("This room", () => showDialog(roomDialog)),
    ),
    membersPanel(room),
    // On a phone, what one can use comes first.
    isOwner() ? [racePanel(room), chatPanel(room)] : [chatPanel(room), racePanel(room)],
    invitation(room),
    h(
      "footer.actions",
      null,
      leaveButton(),
      pageLink("/leaderboard", "button wide", "Leaderboard"),
      readyButtons(room, "Start race", "Ready"),
    ),
  );
