// Joins a match to the people who play it: their keys, sticks and buttons.
import { action, el } from "./dom.js";
import { listenToGamepads, listenToKeys, listenToPointer, touchPad } from "./inputs.js";
import { Keymap } from "./keys.js";
import { Stick } from "./stick.js";

/**
 * @typedef {import("./match.js").Match} Match
 * @typedef {import("./inputs.js").Hands} Hands
 * @typedef {{canvas: HTMLCanvasElement, interrupt: () => void, signal: AbortSignal,
 *   attempt: (request: Promise<unknown>) => void}} Surroundings
 * @typedef {{keymap: Keymap, panel: HTMLElement, update: () => void}} Controls
 */

/**
 * @param {Match} match
 * @param {Hands} hands
 * @param {AbortSignal} signal
 */
function listen({ game }, hands, signal) {
  const keymap = new Keymap(game, hands.count);
  listenToKeys(hands, keymap, signal);
  listenToGamepads(hands, game.controls.buttons, signal);
  return keymap;
}

/**
 * In real time each person has a stick, which is sent whenever it changes.
 * @param {Match} match
 * @param {Surroundings} around
 * @returns {Controls}
 */
function inRealTime(match, { canvas, interrupt, attempt, signal }) {
  const { controls, ticks_per_second: rate } = match.game;
  const sticks = match.ticket.seats.map(
    (seat) =>
      new Stick(controls, (held, tap) => {
        if (match.over) return;
        const params = { seat, action: held, tap: match.now?.paused ? null : tap };
        attempt(match.send("env.hold", params));
      }),
  );
  /** @type {Hands} */
  const hands = {
    count: sticks.length,
    press: (hand, source, pressed) => sticks[hand].press(source, pressed),
    release: (hand, source) => sticks[hand].release(source),
    point: (hand, place) => sticks[hand].point(place),
    interrupt,
  };
  if (controls.knobs.length) listenToPointer(hands, controls.buttons, canvas, signal);
  if (controls.knobs.length > 1) {
    const timer = setInterval(() => sticks.forEach((stick) => stick.nextKnob()), 1000 / rate);
    signal.addEventListener("abort", () => clearInterval(timer));
  }
  const pads = sticks.map((_, hand) => touchPad(hands, hand, controls.buttons));
  let connection = match.connection;
  const update = () => {
    if (connection !== match.connection) sticks.forEach((stick) => stick.send(stick.sent));
    connection = match.connection;
  };
  const panel = el("div", { class: "pads" }, ...(controls.knobs.length ? [] : pads));
  return { keymap: listen(match, hands, signal), panel, update };
}

/**
 * In a game of turns, any key or button plays for whoever is to move.
 * @param {Match} match
 * @param {Surroundings} around
 * @returns {Controls}
 */
function inTurns(match, { canvas, interrupt, attempt, signal }) {
  const { actions, controls } = match.game;
  const move = (/** @type {number} */ chosen) => attempt(match.move(chosen));
  const press = /** @type {Hands["press"]} */ ((_hand, _source, pressed) => move(pressed));
  const hands = { count: 1, press, release() {}, point() {}, interrupt };
  const buttons = controls.buttons.map((button) => {
    const made = action(button.label, () => (move(button.action), canvas.focus()));
    made.title = button.help;
    return made;
  });
  const update = () =>
    buttons.forEach((button, i) => {
      const legal = match.turn()?.legal.includes(actions[controls.buttons[i].action]);
      button.setAttribute("aria-disabled", String(!legal));
    });
  const panel = el("div", { class: "moves" }, ...buttons);
  return { keymap: listen(match, hands, signal), panel, update };
}

/**
 * @param {Match} match
 * @param {Surroundings} around
 * @returns {Controls} whose `update` is for each picture
 */
export const takeControls = (match, around) =>
  match.game.ticks_per_second ? inRealTime(match, around) : inTurns(match, around);
