// The link that leads here, as text and as a QR code.
import { notify, redraw, showDialog, stored } from "../app.js";
import { h } from "../dom.js";
import { session } from "../session.js";
import { button, caption } from "../widgets.js";

/** The address by which this browser came is known to work, unless it is the server's own machine. */
function sites() {
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
  const told = session.welcome?.sites ?? [];
  return isLocal && told.length > 0 ? told : [...new Set([location.origin, ...told])];
}

const site = () => sites().find((each) => each === stored("site")) ?? sites()[0];

/** @type {(room: pb.Room | null) => string} */
const linkTo = (room) => site() + (room?.code ? `/r/${room.code}` : "");

/** @type {(room: pb.Room | null) => Sketch[]} */
export const codeAndLink = (room) => [
  h("img.qr", { src: `/qr.svg?${linkTo(room)}`, alt: "QR code of the link" }),
  h("b.link", null, site().replace("http://", ""), h("wbr"), linkTo(room).slice(site().length)),
];

function nextSite() {
  stored("site", sites()[(sites().indexOf(site()) + 1) % sites().length]);
  redraw();
}

/** @param {pb.Room} room */
function copy(room) {
  // The newer way needs HTTPS, which a LAN does not have.
  const write = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", linkTo(room));
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  getSelection()?.selectAllChildren(document.querySelector(".link") ?? document.body);
  notify(
    document.execCommand("copy") ? "Copied the link." : "The link is selected, ready to copy.",
  );
  document.removeEventListener("copy", write);
}

/** @param {pb.Room} room */
export function invitation(room) {
  const [code, link] = codeAndLink(room);
  const enlarge = () =>
    showDialog(() => [
      h(".poster", null, codeAndLink(room)),
      sites().length > 1 && button("Another address", nextSite),
    ]);
  return h(
    "section.panel.invitation",
    { "--area": "invitation" },
    h("button.bare", { onclick: enlarge, "aria-label": "Enlarge the code" }, code),
    h(
      ".grow",
      null,
      caption("Invite friends"),
      link,
      h(
        ".row",
        null,
        button("Enlarge", enlarge),
        button("Copy", () => copy(room)),
      ),
    ),
  );
}
