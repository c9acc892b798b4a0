// A board on the screen. The server says which tiles there are, and how they travelled.
import { h, lasting } from "./dom.js";
import { bytesOf } from "./format.js";

const STONE = 128;
const COLOURS = 14;

/** @type {(cell: number) => string} */
const faceOf = (cell) => (cell >= STONE ? "stone" : String(cell));

/** @type {(board: string) => number} */
export const tileSum = (board) =>
  bytesOf(board).reduce((sum, cell) => sum + (cell && cell < STONE ? 2 ** cell : 0), 0);

export class Board {
  /** @type {(HTMLElement | undefined)[]} */
  #tiles = [];
  /** Those that are sliding under a merge. @type {HTMLElement[]} */
  #spent = [];
  /** @type {pb.Lane | undefined} */
  #lane;

  /** @param {number} size */
  constructor(size) {
    this.size = size;
    const cells = Array.from({ length: size * size }, () => h("i"));
    this.element = lasting(h(".board", { role: "img", "--size": size }, cells));
  }

  /** @param {pb.Lane} lane */
  show(lane) {
    const before = this.#lane;
    this.#lane = lane;
    if (before?.board === lane.board && before.moves === lane.moves) return this.element;
    const follows = lane.attempt === before?.attempt && lane.moves === before.moves + 1;
    this.#arrange(bytesOf(lane.board), follows ? bytesOf(lane.travels) : []);
    return this.element;
  }

  /** @type {(cells: number[], travels: number[]) => void} */
  #arrange(cells, travels) {
    for (const tile of this.#spent.splice(0)) tile.remove();
    const destinations = new Map(
      travels.flatMap((from, at) => (at % 2 ? [] : [[from, travels[at + 1]]])),
    );
    /** @type {HTMLElement[][]} */
    const arrivals = Array.from({ length: this.size ** 2 }, () => []);
    this.#tiles.forEach((tile, from) => {
      const to = destinations.get(from) ?? from;
      if (tile) arrivals[to].push(this.#put(tile, to));
    });
    this.#tiles = arrivals.map((here, at) => {
      const cell = cells[at];
      if (here.length === 1 && here[0].dataset.face === faceOf(cell)) return here[0];
      for (const tile of here) tile.className = "tile spent";
      this.#spent.push(...here);
      return cell ? this.#make(cell, at, here.length > 1 ? "merged" : "new") : undefined;
    });
    const words = cells.map((cell) => (cell >= STONE ? "stone" : cell ? 2 ** cell : 0));
    this.element.setAttribute("aria-label", words.join(" "));
  }

  /** @type {(cell: number, at: number, birth: string) => HTMLElement} */
  #make(cell, at, birth) {
    const text = cell >= STONE ? "" : String(2 ** cell);
    // The last four colours take turns, so that neighbouring values always differ.
    const colour =
      cell >= STONE ? "stone" : cell <= COLOURS ? cell : COLOURS - 3 + ((cell - COLOURS - 1) % 4);
    const props = {
      class: birth,
      "data-face": faceOf(cell),
      "data-colour": colour,
      "--digits": text.length,
    };
    return this.element.appendChild(this.#put(lasting(h(".tile", props, h("b", null, text))), at));
  }

  /** @type {(tile: HTMLElement, at: number) => HTMLElement} */
  #put(tile, at) {
    tile.style.transform = `translate(${100 * (at % this.size)}%, ${100 * Math.floor(at / this.size)}%)`;
    return tile;
  }
}
