// The pieces that screens are made of.
import { go, redraw, showDialog } from "./app.js";
import { h, lasting } from "./dom.js";
import { follow } from "./visit.js";

/** @type {(label: string, onclick: () => unknown, kind?: string, note?: string) => Sketch} */
export const button = (label, onclick, kind = "", note = "") =>
  h(
    "button",
    { type: "button", class: kind, onclick },
    label,
    note && h("small", null, ` · ${note}`),
  );

/** A link within the page. @type {(href: string, kind: string, ...children: Child[]) => Sketch} */
export function pageLink(href, kind, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(href);
    scrollTo(0, 0);
    follow();
  };
  return h("a", { href, class: kind, onclick }, children);
}

/**
 * @template T
 * @param {string} label
 * @param {[T, string][]} items
 * @param {T} chosen
 * @param {((value: T) => unknown) | false} onChoose
 */
export const choice = (label, items, chosen, onChoose) =>
  h(
    ".choice",
    { role: "group", "aria-label": label },
    items.map(([value, text]) => {
      const onclick = onChoose && (() => onChoose(value));
      return h(
        "button",
        { "aria-pressed": String(value === chosen), disabled: !onChoose, onclick },
        text,
      );
    }),
  );

/** @type {(control: Sketch) => Sketch} */
export const labelled = (control) =>
  h(".labelled", null, h("span.muted", null, String(control.props["aria-label"])), control);

/** @type {(label: string, words: [string, string], on: unknown, set: (on: boolean) => unknown) => Sketch} */
export const toggle = (label, words, on, set) =>
  labelled(
    choice(
      label,
      words.map((word, index) => [index === 1, word]),
      !!on,
      set,
    ),
  );

/** @type {(text: string, ...rest: Child[]) => Sketch} */
export const caption = (text, ...rest) => h("h2.caption", null, h("span", null, text), rest);

/** @type {(player: pb.Player) => string} */
export const colourOf = (player) => `var(--player-${(player.colour ?? 0) % 8})`;

/** @type {(player: pb.Player, options?: {dot?: boolean, tag?: string | false}) => Sketch} */
export const playerName = (player, { dot = true, tag = player.bot && "Bot" } = {}) =>
  h(
    "span.player",
    null,
    dot && h("i.dot", { "--colour": colourOf(player) }),
    h("bdi", null, player.name),
    tag && h("span.tag", null, tag),
  );

export const logo = () =>
  h(
    "header.logo",
    null,
    h("b", null, "2048"),
    h("div", null, h("h1", null, "Race"), h("p.muted", null, "The same tiles for everyone.")),
  );

/** A text box, which keeps its text and its focus. @type {(label: string, props: object) => HTMLInputElement} */
export const field = (label, props) =>
  /** @type {HTMLInputElement} */ (
    lasting(h("input", { placeholder: label, "aria-label": label, autocomplete: "off", ...props }))
  );

/** @type {(input: HTMLInputElement, label: string, onText: (text: string) => unknown, kind?: string) => Sketch} */
export function entry(input, label, onText, kind = "") {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (input.value.trim()) onText(input.value.trim());
    redraw();
  };
  return h("form.row", { onsubmit }, input, h("button", { class: kind }, label));
}

/** Each answer closes it. @type {(heading: string, text: string, answers: [string, () => unknown][]) => void} */
export function offer(heading, text, answers) {
  showDialog(() => [
    h("h1", null, heading),
    text && h("p.muted", null, text),
    ...answers.map(([label, action]) =>
      button(label, () => {
        showDialog(null);
        action();
      }),
    ),
  ]);
}
