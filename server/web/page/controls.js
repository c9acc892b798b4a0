// Keys and swipes, while the player's own board is on the screen.
import { app, notify } from "./app.js";
import { session } from "./session.js";

/** By position, so that WASD is the same cluster on any layout. */
const KEYS = Object.entries({
  UP: ["ArrowUp", "KeyW", "KeyK"],
  RIGHT: ["ArrowRight", "KeyD", "KeyL"],
  DOWN: ["ArrowDown", "KeyS", "KeyJ"],
  LEFT: ["ArrowLeft", "KeyA", "KeyH"],
});
const SWIPE_PIXELS = 18;

/** @type {PointerEvent | null} */
let swipeStart = null;

const isSteering = () => !app.dialog && !!document.querySelector(".own");

/** @param {{direction: string} | {undo: true}} input */
export function press(input) {
  if (!session.signedIn) notify("Not connected, so that move was not made.");
  else if (session.race?.press(input) === false) notify("That is the speed limit.");
}

addEventListener("keydown", (event) => {
  if (!isSteering() || event.ctrlKey || event.metaKey || event.altKey) return;
  const way = KEYS.find(([, codes]) => codes.includes(event.code))?.[0];
  const undoes = event.code === "KeyU" && session.race?.mode.key === "solo";
  if (!way && !undoes) return;
  event.preventDefault();
  if (!event.repeat) press(way ? { direction: `DIRECTION_${way}` } : { undo: true });
});

addEventListener("pointerdown", (event) => {
  const onControl = event.target instanceof Element && event.target.closest("button, a");
  swipeStart = isSteering() && !onControl ? event : null;
});

// A swipe counts as soon as it is long enough, and once.
addEventListener("pointermove", (event) => {
  if (event.pointerId !== swipeStart?.pointerId || event.buttons === 0) return;
  const x = event.clientX - swipeStart.clientX;
  const y = event.clientY - swipeStart.clientY;
  if (Math.hypot(x, y) < SWIPE_PIXELS) return;
  swipeStart = null;
  const way = Math.abs(x) > Math.abs(y) ? (x > 0 ? "RIGHT" : "LEFT") : y > 0 ? "DOWN" : "UP";
  press({ direction: `DIRECTION_${way}` });
});
