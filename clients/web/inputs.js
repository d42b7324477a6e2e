// The keyboard, gamepads, the pointer and the buttons on the screen, as presses and releases.
import { el } from "./dom.js";
import { keyOf } from "./keys.js";
import { HEIGHT, WIDTH } from "./screen.js";
import { allowSound } from "./sound.js";

/**
 * @typedef {import("./api.js").Button} Button
 * @typedef {object} Hands what the inputs work; hand 1 is a second person's
 * @property {number} count
 * @property {(hand: number, source: string, action: number) => void} press
 * @property {(hand: number, source: string) => void} release
 * @property {(hand: number, place: {x: number, y: number}) => void} point
 * @property {() => void} interrupt pauses, or skips an animation
 */

const DIRECTIONS = ["up", "down", "left", "right"];
const GAMEPAD = { start: 9, firstDirection: 12, others: 8, tilt: 0.5 }; // in the standard layout
const PAD_TILT = 0.3;

/**
 * Whether each of DIRECTIONS is pushed.
 * @param {number} x
 * @param {number} y
 * @param {number} tilt
 */
const pushes = (x, y, tilt) => [y < -tilt, y > tilt, x < -tilt, x > tilt];

/** @param {Button[]} buttons */
const sortButtons = (buttons) => ({
  arrows: DIRECTIONS.map((way) => buttons.find(({ direction }) => direction === way)),
  others: buttons.filter(({ direction }) => !direction),
});

/**
 * @param {Hands} hands
 * @param {import("./keys.js").Keymap} keymap
 * @param {AbortSignal} signal
 */
export function listenToKeys(hands, keymap, signal) {
  /** @type {Map<string, number>} the hand of each key that is down */
  const down = new Map();
  const release = (/** @type {string} */ code) => {
    hands.release(down.get(code) ?? 0, code);
    down.delete(code);
  };
  const press = (/** @type {KeyboardEvent} */ event) => {
    const key = keyOf(event);
    const owners = key === "space" || key === "enter" ? "input, a, button, summary" : "input";
    const binding = keymap.find(key);
    if (event.target instanceof Element && event.target.matches(owners)) return;
    if (key === "escape" && !event.repeat) hands.interrupt();
    if (!binding || event.metaKey || (event.ctrlKey && !keymap.find("control"))) return;
    event.preventDefault();
    allowSound();
    if (down.has(event.code)) return;
    down.set(event.code, binding.hand);
    hands.press(binding.hand, event.code, binding.action);
  };
  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => release(code), { signal });
  addEventListener("blur", () => [...down.keys()].forEach(release), { signal });
}

/**
 * Tells of those of some buttons that have changed.
 * @param {Hands} hands
 * @param {number} hand
 * @param {string} device
 * @param {(Button | undefined)[]} buttons
 */
function switches(hands, hand, device, buttons) {
  /** @type {boolean[]} */
  let before = [];
  return (/** @type {boolean[]} */ now) => {
    buttons.forEach((button, i) => {
      if (button && now[i] && !before[i]) hands.press(hand, `${device} ${i}`, button.action);
      if (!now[i] && before[i]) hands.release(hand, `${device} ${i}`);
    });
    before = now;
  };
}

/**
 * @param {Hands} hands
 * @param {Button[]} buttons
 * @param {AbortSignal} signal
 */
export function listenToGamepads(hands, buttons, signal) {
  const { arrows, others } = sortButtons(buttons);
  const all = [...arrows, ...others.slice(0, GAMEPAD.others)];
  const pads = [0, 1].map((i) => switches(hands, i % hands.count, `gamepad ${i}`, all));
  let starting = false;
  const poll = () => {
    if (signal.aborted) return;
    const present = [...(navigator.getGamepads?.() ?? [])].flatMap((pad) => pad ?? []);
    pads.forEach((tell, i) => {
      const down = present[i]?.buttons.map(({ pressed }) => pressed) ?? [];
      const [x, y] = present[i]?.axes ?? [0, 0];
      const cross = down.slice(GAMEPAD.firstDirection);
      tell([...pushes(x, y, GAMEPAD.tilt).map((tilted, way) => tilted || cross[way]), ...down]);
    });
    const start = present.some((pad) => pad.buttons[GAMEPAD.start]?.pressed);
    if (start && !starting) hands.interrupt();
    starting = start;
    requestAnimationFrame(poll);
  };
  poll();
}

/**
 * Makes the mouse, or a finger on the screen, the paddle, and pressing its button. Two people's
 * fingers have half of the screen each.
 * @param {Hands} hands
 * @param {Button[]} buttons
 * @param {HTMLCanvasElement} canvas
 * @param {AbortSignal} signal
 */
export function listenToPointer(hands, buttons, canvas, signal) {
  const [fire] = sortButtons(buttons).others;
  /** @type {Map<number, number>} the hand of each pointer that is down */
  const down = new Map();
  const placeOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { x, y, width, height } = canvas.getBoundingClientRect();
    return { x: ((clientX - x) * WIDTH) / width, y: ((clientY - y) * HEIGHT) / height };
  };
  const move = (/** @type {PointerEvent} */ event) => {
    const hand = event.pointerType === "mouse" ? 0 : down.get(event.pointerId);
    if (hand !== undefined) hands.point(hand, placeOf(event));
  };
  canvas.classList.add("paddle");
  addEventListener("pointermove", move, { signal });
  canvas.onpointerdown = (event) => {
    const second = hands.count > 1 && event.pointerType !== "mouse" && placeOf(event).x > WIDTH / 2;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, Number(second));
    move(event);
    if (fire) hands.press(Number(second), `pointer ${event.pointerId}`, fire.action);
  };
  canvas.onlostpointercapture = ({ pointerId }) => {
    hands.release(down.get(pointerId) ?? 0, `pointer ${pointerId}`);
    down.delete(pointerId);
  };
}

/**
 * Follows one finger on an element: across and down from its middle, each from -1 to 1.
 * @param {HTMLElement} element
 * @param {(place: ?number[]) => void} tell with null when it lifts
 */
function follow(element, tell) {
  const move = (/** @type {PointerEvent} */ { pointerId, clientX, clientY }) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    if (!element.hasPointerCapture(pointerId)) return;
    tell([(2 * (clientX - x)) / width - 1, (2 * (clientY - y)) / height - 1]);
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    element.classList.add("pressed");
    move(event);
  };
  element.onpointermove = move;
  element.onlostpointercapture = () => {
    element.classList.remove("pressed");
    tell(null);
  };
  element.oncontextmenu = (event) => event.preventDefault();
  return element;
}

/**
 * One person's touch controls: a cross on which a thumb can slide, and the other buttons.
 * @param {Hands} hands
 * @param {number} hand
 * @param {Button[]} buttons
 */
export function touchPad(hands, hand, buttons) {
  const { arrows, others } = sortButtons(buttons);
  const push = switches(hands, hand, "cross", arrows);
  const arms = arrows.map((arrow, i) => arrow && el("span", { class: DIRECTIONS[i] }, arrow.label));
  const cross = follow(el("div", { class: "cross" }, ...arms), (place) =>
    push(place ? pushes(place[0], place[1], PAD_TILT) : []),
  );
  const rounds = others.map((button) => {
    const tell = switches(hands, hand, button.label, [button]);
    return follow(el("span", {}, button.label), (place) => tell([place !== null]));
  });
  return el(
    "div",
    { class: "pad", "aria-hidden": "true" },
    arrows.some(Boolean) && cross,
    el("div", { class: "rounds" }, ...rounds),
  );
}
