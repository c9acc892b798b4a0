// Who is in the room, and the buttons by which one gets ready or goes.
import { go } from "../app.js";
import catalogue from "../catalogue.js";
import { h } from "../dom.js";
import { plural } from "../format.js";
import { act, isOwner, member, session, setRoom } from "../session.js";
import { leave } from "../visit.js";
import { button, caption, offer, playerName } from "../widgets.js";
import { muted } from "./chat.js";

/** @param {pb.Player} player */
async function kickMember({ id, bot }) {
  if (!(await act({ kick: { playerId: id } })) || bot || !session.room?.settings.isPrivate) return;
  offer("Change the room's code?", "That player can still watch with the old one.", [
    ["New code", () => act({ renewCode: {} })],
  ]);
}

/** @param {pb.Player} player */
function openMember(player) {
  const { id, name } = player;
  /** @type {[string, () => unknown][]} */
  const answers = [["Player page", () => go(`/player/${id}`)]];
  if (id !== session.player?.id) {
    answers.push(
      muted.has(id) ? ["Unmute", () => muted.delete(id)] : ["Mute", () => muted.add(id)],
    );
    if (isOwner()) answers.push(["Remove from the room", () => kickMember(player)]);
  }
  offer(name, "", answers);
}

const chooseBot = () =>
  offer(
    "Add a bot",
    "",
    catalogue.bots.map((title, level) => [title, () => act({ addBot: { level } })]),
  );

/** @type {(room: pb.Room) => boolean} */
export const isSeriesOver = ({ settings, series }) =>
  !!settings.series && (series.played ?? 0) >= settings.series;

/** @param {pb.Room} room */
export function membersPanel(room) {
  const { settings, series } = room;
  const watching =
    room.members.filter((each) => each.role && !each.inactive).length + (room.onlookers ?? 0);
  const row = (/** @type {pb.Member} */ { player, ready, role, away, inactive, wins }) => {
    const score = series.scores?.find((each) => each.player.id === player.id);
    const tally = settings.series
      ? score && plural(score.points ?? 0, "point")
      : wins && plural(wins, "win");
    const status = role ? "Watching" : ready ? "Ready" : "Waiting";
    return h(
      "li",
      null,
      h(
        "button.card",
        { onclick: () => openMember(player), disabled: !session.player },
        playerName(player, { dot: !role, tag: player.id === room.ownerId ? "Host" : undefined }),
        h("span.muted", null, tally || ""),
        h(
          "span",
          { class: ready ? "good" : "muted" },
          inactive ? "Away" : away ? "Reconnecting" : status,
        ),
      ),
    );
  };
  const state = [
    plural(room.members.filter((each) => !each.role).length, "player"),
    watching && `${watching} watching`,
    settings.series &&
      (isSeriesOver(room)
        ? "series over"
        : `race ${(series.played ?? 0) + 1} of ${settings.series}`),
  ];
  return h(
    "section.panel",
    { "--area": "members" },
    caption(
      state.filter(Boolean).join(" · "),
      isOwner() && button("+ Add a bot", chooseBot, "quiet accent"),
    ),
    h("ul.list", null, room.members.map(row)),
  );
}

export function leaveButton() {
  const hasCompany = session.room?.members.some(
    ({ player }) => !player.bot && player.id !== session.player?.id,
  );
  return button(
    "Leave",
    hasCompany
      ? () => offer("Leave this room?", "The others go on without you.", [["Leave", leave]])
      : leave,
  );
}

/** @type {(room: pb.Room, startLabel: string, readyLabel: string) => Child[]} */
export function readyButtons(room, startLabel, readyLabel) {
  const own = member(session.player?.id);
  const players = room.members.filter((each) => !each.role);
  const count = `${players.filter((each) => each.ready).length} of ${players.length} ready`;
  const start = () => act({ startRace: {} });
  const canStart = !room.racing && (isOwner() || (own && room.actingOwnerId === own.player.id));
  const othersWait = room.members.some(
    (each) => each !== own && (each.role ? each.inactive && room.series.played : !each.ready),
  );
  const { manualStart } = room.settings;
  const hold =
    isOwner() &&
    (own?.role || manualStart) &&
    button(manualStart ? "Auto-start" : "Hold", () => setRoom({ manualStart: !manualStart }));
  if (canStart && (own?.role || !othersWait))
    return [hold, button(startLabel, start, "primary grow")];
  if (own?.role)
    return [button("Take a seat", () => act({ setSpectator: { spectator: false } }), "grow")];
  const optionsRevision = isOwner() ? 0 : room.optionsRevision;
  const toggle = () => act({ setReady: { ready: !own?.ready, optionsRevision } });
  if (!own?.ready) return [button(readyLabel, toggle, "primary grow", count)];
  if (!canStart) return [button("Cancel", toggle, "grow", count)];
  return [button("Cancel", toggle), button("Start anyway", start, "primary grow")];
}
