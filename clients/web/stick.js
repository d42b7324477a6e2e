// Turns what one person holds, and where they point, into a real-time game's actions.

const REPEAT_MS = 250; // where each press counts once, a direction repeats after this

/** @typedef {import("./api.js").Controls} Controls */

/**
 * The action that is the most of some buttons at once, where a newer outweighs all the older.
 * @param {Controls} controls
 * @param {number[]} held actions, the oldest first
 */
function combine({ chords }, held) {
  const weigh = (/** @type {number[]} */ parts) =>
    parts.every((part) => held.includes(part))
      ? parts.reduce((sum, part) => sum + 2 ** held.indexOf(part), 0)
      : 0;
  const singles = held.map((action) => ({ action, parts: [action] }));
  return [...singles, ...chords].reduce(
    (best, each) => (weigh(each.parts) > weigh(best.parts) ? each : best),
    { action: 0, parts: [] },
  ).action;
}

export class Stick {
  /**
   * @param {Controls} controls
   * @param {(action: number, tap?: number) => void} send as env.hold takes them
   */
  constructor(controls, send) {
    this.controls = controls;
    this.send = send;
    /** @type {Map<string, number>} the action of each key, finger or button that is down */
    this.down = new Map();
    /** @type {?number[]} each knob's position, while the pointer steers */
    this.positions = null;
    this.knob = 0;
    this.sent = 0;
    this.repeating = false;
    this.timer = 0;
  }

  /** @param {number} action */
  isDirection(action) {
    return this.controls.buttons.some((each) => each.action === action && each.direction);
  }

  action() {
    const held = [...new Set(this.down.values())];
    if (!this.positions) return combine(this.controls, held);
    const knob = this.controls.knobs[this.knob];
    if (held.length && knob.fire_action === null) return combine(this.controls, held);
    return ((held.length && knob.fire_action) || knob.action) + this.positions[this.knob];
  }

  /** @param {number} [tap] */
  update(tap) {
    const action = this.controls.held || this.repeating ? this.action() : 0;
    if (action !== this.sent || tap !== undefined) this.send(action, tap);
    this.sent = action;
  }

  /**
   * A press always plays for a tick, however short it is.
   * @param {string} source
   * @param {number} action
   */
  press(source, action) {
    if (this.down.has(source)) return;
    this.down.set(source, action);
    this.stopRepeating();
    if (this.isDirection(action)) {
      this.positions = null;
      this.timer = setTimeout(() => ((this.repeating = true), this.update()), REPEAT_MS);
    }
    this.update(this.action());
  }

  /** @param {string} source */
  release(source) {
    if (!this.down.delete(source)) return;
    this.stopRepeating();
    this.update();
  }

  stopRepeating() {
    clearTimeout(this.timer);
    this.repeating = false;
  }

  /**
   * Turns the knobs to a pixel of the screen.
   * @param {{x: number, y: number}} place
   */
  point(place) {
    this.positions = this.controls.knobs.map(({ axis, positions, from_px: from, to_px: to }) => {
      const share = Math.min(1, Math.max(0, (place[axis] - from) / (to - from)));
      return Math.round(share * (positions - 1));
    });
    this.update();
  }

  /** An action turns one knob, so several take turns. */
  nextKnob() {
    this.knob = (this.knob + 1) % this.controls.knobs.length;
    this.update();
  }
}
