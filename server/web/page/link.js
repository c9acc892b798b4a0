// The WebSocket: it pings, notices silence, and dials again until it is stopped.
import catalogue from "./catalogue.js";

const CONNECT_MS = 10000;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #heardAt = 0;
  #pingedAt = 0;
  #dialAt = 0;
  #failed = false;

  /**
   * @param {(message: pb.ServerMessage) => void} onMessage
   * @param {() => void} onLost
   */
  constructor(onMessage, onLost) {
    this.onMessage = onMessage;
    this.onLost = onLost;
  }

  /** Call twice a second. By the wall clock, which runs on while a phone is locked. */
  tick() {
    const now = Date.now();
    if (!this.#socket) {
      if (now >= this.#dialAt) this.#failed ? this.#knock() : this.#dial();
    } else if (
      Math.abs(now - this.#heardAt) > (this.#socket.readyState ? catalogue.silenceMs : CONNECT_MS)
    ) {
      this.hangUp();
    } else if (now - this.#pingedAt >= catalogue.pingMs && this.#heardAt > this.#dialAt) {
      this.#pingedAt = now;
      this.send({ ping: {} });
    }
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  hangUp(redialAfter = catalogue.redialMs) {
    const socket = this.#socket;
    this.#socket = null;
    this.#dialAt = Date.now() + redialAfter;
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    this.#failed = true;
    this.onLost();
  }

  /** Browsers make a page wait ever longer after each WebSocket that fails, so it asks by HTTP first. */
  async #knock() {
    this.#dialAt = Infinity;
    const signal = AbortSignal.timeout(catalogue.silenceMs);
    const response = await fetch("/icon.svg", { method: "HEAD", cache: "no-store", signal }).catch(
      () => null,
    );
    if (response?.ok) this.#dial();
    else this.#dialAt = Date.now() + catalogue.redialMs;
  }

  #dial() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket = socket;
    this.#heardAt = this.#dialAt = Date.now();
    socket.onopen = () => {
      this.#heardAt = this.#dialAt = Date.now();
      this.send({ hello: { protocolVersion: catalogue.protocol, travels: true } });
    };
    socket.onclose = () => this.hangUp();
    socket.onmessage = (event) => {
      this.#heardAt = Date.now();
      this.onMessage(JSON.parse(event.data));
    };
  }
}
