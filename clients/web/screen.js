// A game's screen, its scores and its text view, laid out for watching.
import { el, fill, holderOf } from "./dom.js";
import { figure } from "./words.js";

export const WIDTH = 320;
export const HEIGHT = 256;

/** @param {string} png base64 */
export function decode(png) {
  const text = atob(png);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return createImageBitmap(new Blob([bytes], { type: "image/png" }));
}

export class Screen {
  /** @param {string} title */
  constructor(title) {
    this.canvas = el("canvas", {
      width: WIDTH,
      height: HEIGHT,
      role: "img",
      "aria-label": `The screen of ${title}`,
    });
    this.board = el("div", { class: "scoreboard" });
    this.text = el("pre");
    this.notice = el("div");
    /** @type {HTMLElement[]} */
    this.scores = [];
  }

  /** @param {import("./api.js").Seat[]} seats */
  seat(seats) {
    this.scores = seats.map(() => el("strong", {}, "0"));
    fill(this.board, ...seats.map((seat, i) => el("div", {}, holderOf(seat), this.scores[i])));
  }

  /**
   * @param {import("./api.js").Frame} frame
   * @param {ImageBitmap} picture the frame's, decoded
   */
  show(frame, picture) {
    this.canvas.getContext("2d")?.drawImage(picture, 0, 0);
    picture.close();
    this.canvas.dataset.step = String(frame.step);
    this.scores.forEach((score, seat) => fill(score, figure(frame.scores[seat])));
    fill(this.text, frame.text);
  }

  /**
   * The screen, with a bar under it.
   * @param {HTMLElement} bar
   */
  monitor(bar) {
    return el("div", { class: "monitor" }, this.canvas, bar, this.notice);
  }

  /**
   * The monitor, with the scores and more beside it.
   * @param {HTMLElement} bar
   * @param {import("./dom.js").Child[]} beside
   */
  stage(bar, ...beside) {
    return el(
      "div",
      { class: "stage" },
      this.monitor(bar),
      el("aside", {}, this.board, ...beside),
      el("details", {}, el("summary", {}, "The text view, as an agent reads it"), this.text),
    );
  }
}

/**
 * A list of facts; those without a value are left out.
 * @param {Record<string, import("./dom.js").Child>} values
 */
export const facts = (values) =>
  el(
    "dl",
    {},
    ...Object.entries(values).flatMap(([name, value]) =>
      value ? [el("dt", {}, name), el("dd", {}, value)] : [],
    ),
  );
