// The one question before playing, and what to do about a name that is taken.
import { stored } from "../app.js";
import catalogue from "../catalogue.js";
import { h } from "../dom.js";
import { chooseName, visit } from "../visit.js";
import { button, caption, entry, field, logo } from "../widgets.js";

const input = field("Your name", {
  // The browser counts an emoji as two.
  maxlength: 2 * catalogue.nameLength,
  autofocus: true,
  autocomplete: "nickname",
  enterkeyhint: "go",
  value: stored("name"),
});

/** @type {(refusal: pb.Error) => Child[]} */
const advice = ({ message, freeName, claimCode }) => [
  h("p.warning", { role: "alert" }, message),
  claimCode && h("p", null, "Tell the host this code: ", h("b.code", null, claimCode)),
  freeName && button(`Play as ${freeName}`, () => chooseName((input.value = freeName))),
  freeName &&
    !claimCode &&
    button("That's me", () => chooseName(undefined, true), "", "asks the host"),
];

export const nameScreen = () =>
  h(
    "main.narrow",
    { id: "name" },
    logo(),
    h(
      ".panel",
      null,
      caption("What should the others call you?"),
      entry(input, "Play", (name) => chooseName(name), "primary"),
      visit.refusal ? advice(visit.refusal) : [],
      stored("name") && button("Cancel", () => chooseName(stored("name")), "quiet"),
    ),
  );
