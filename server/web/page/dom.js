// Screens describe themselves afresh, and only the differences reach the document. A string always
// becomes a text node, so nothing that a player writes can be markup.

const SVG_TAGS = new Set(["svg", "polyline", "line", "text"]);

/** @type {WeakMap<Node, Sketch>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and classes, as in `p.muted`. The tag of `.row` is div.
 * @param {Record<string, unknown> | null} [props] Attributes, `on…` handlers and `--…` CSS variables.
 * @param {(Child | Child[])[]} children
 * @returns {Sketch}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const all = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...props, class: all || null }, children: children.flat() };
}

/** @type {(element: HTMLElement, name: string, value: unknown) => void} */
function setProp(element, name, value) {
  if (name.startsWith("on")) Reflect.set(element, name, value || null);
  else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @type {(old: Node | undefined, child: Child) => Node} */
function nodeFor(old, child) {
  if (child instanceof Node) return child;
  if (!child || typeof child !== "object") {
    const text = child || child === 0 ? String(child) : "";
    if (!(old instanceof Text)) return new Text(text);
    if (old.data !== text) old.data = text;
    return old;
  }
  const before = old && drawn.get(old);
  const same = before?.tag === child.tag && before.props.id === child.props.id;
  const space = `http://www.w3.org/${SVG_TAGS.has(child.tag) ? "2000/svg" : "1999/xhtml"}`;
  const element = /** @type {HTMLElement} */ (
    same ? old : document.createElementNS(space, child.tag)
  );
  const had = same ? before.props : {};
  for (const name in { ...had, ...child.props }) {
    if (had[name] !== child.props[name]) setProp(element, name, child.props[name]);
  }
  drawn.set(element, child);
  patch(element, child.children);
  return element;
}

/** @type {(parent: Node, children: Child[]) => void} */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = nodeFor(old, child);
    if (!old) parent.appendChild(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** An element that keeps its own state from one drawing to the next. @param {Sketch} sketch */
export function lasting(sketch) {
  const element = /** @type {HTMLElement} */ (nodeFor(undefined, sketch));
  drawn.delete(element);
  return element;
}
