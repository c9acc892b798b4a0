// The room's chat.
import { notify } from "../app.js";
import catalogue from "../catalogue.js";
import { h } from "../dom.js";
import { act, session } from "../session.js";
import { colourOf, entry, field } from "../widgets.js";

const FOOTER_PIXELS = 80;

/** Player ids. @type {Set<string>} */
export const muted = new Set();

const input = field("Say something", { maxlength: catalogue.chatLength, enterkeyhint: "send" });

/** @param {string} text */
async function say(text) {
  input.value = "";
  if (!(await act({ say: { text } }))) input.value ||= text;
}

/** @type {(room: pb.Room) => Sketch} */
export const chatPanel = (room) =>
  h(
    "section.panel",
    { "--area": "chat" },
    h(
      ".chat",
      { role: "log" },
      h(
        "div",
        null,
        session.chat
          .filter(({ player }) => !muted.has(player.id))
          .map(({ player, text }) =>
            h(
              "p",
              null,
              h("i.dot", { "--colour": colourOf(player) }),
              h("bdi.strong", null, player.name),
              " ",
              h("bdi", null, text),
            ),
          ),
      ),
    ),
    room.settings.chatOff ? h("p.muted", null, "Chat is off.") : entry(input, "Send", say),
  );

session.events.addEventListener("chat", () => {
  const { player, text } = session.chat[session.chat.length - 1];
  const box = document.querySelector("#lobby .chat, #results")?.getBoundingClientRect();
  const isRead =
    box && input.isConnected && box.top > 0 && box.bottom < innerHeight - FOOTER_PIXELS;
  if (box && !isRead && !muted.has(player.id) && player.id !== session.player?.id)
    notify(`${player.name}: ${text}`);
});
