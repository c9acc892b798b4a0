// What belongs to this tab and not to the server: its address, its notices and its dialog.

export const app = {
  toast: "",
  /** @type {(() => Child[]) | null} */
  dialog: null,

  draw() {},
};

let drawing = false;
let toastTimer = 0;

export function redraw() {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    app.draw();
  });
}

/** @param {string} text */
export function notify(text) {
  app.toast = text;
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(() => notify(""), 4000);
  redraw();
}

/** @param {(() => Child[]) | null} dialog */
export function showDialog(dialog) {
  app.dialog = dialog;
  redraw();
}

/** The address `/r/KQ7MXB` is the section `r` and the item `KQ7MXB`. */
export function place() {
  const [, section, item = ""] = location.pathname.split("/");
  return { section: section.toLowerCase(), item };
}

/** @type {(address: string, options?: {replace?: boolean}) => void} */
export function go(address, { replace = false } = {}) {
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  showDialog(null);
}

/** @type {Map<string, string>} */
const memory = new Map();

/** @type {(area: "localStorage" | "sessionStorage") => (key: string, value?: string) => string} */
const storage = (area) => (key, value) => {
  if (value !== undefined) memory.set(key, value);
  try {
    if (value !== undefined) window[area].setItem(key, value);
    return window[area].getItem(key) ?? "";
  } catch {
    return memory.get(key) ?? ""; // A browser that blocks cookies blocks this too.
  }
};

/** These read, or write, what outlasts a reload: for this browser, or for this tab. */
export const stored = storage("localStorage");
export const storedInTab = storage("sessionStorage");
