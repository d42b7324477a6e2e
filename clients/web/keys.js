// Which key is which of a game's buttons, and the list in which a visitor changes that.
import { action, el, fill } from "./dom.js";
import { lasting } from "./memory.js";

/**
 * @typedef {import("./api.js").Button} Button
 * @typedef {import("./api.js").Description} Description
 * @typedef {{key: string, hand: number, action: number}} Binding `hand` is 0, or 1 for a second
 *   person at the keyboard
 */

/** @type {Record<string, string | undefined>} */
const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
const SPARE_KEYS = [..."1234567890qertyuiopfghjklzxcvbnm"];
const SECOND_KEYS = [..."/.,;'"];
const KEPT_KEYS = ["tab", "escape"];

/**
 * A key's name, as games give it.
 * @param {KeyboardEvent} event
 */
export const keyOf = ({ key }) => (key === " " ? "space" : key.toLowerCase().replace("arrow", ""));

/**
 * The game's own keys. Of two people, the second has the arrows, enter, and the keys near them.
 * @param {Button[]} buttons
 * @param {number} hands
 * @returns {Binding[]}
 */
function usualBindings(buttons, hands) {
  const spare = SPARE_KEYS.filter((key) => !buttons.some(({ keys }) => keys.includes(key)));
  const nearEnter = [...SECOND_KEYS];
  return buttons.flatMap((button) => {
    const keys = button.keys.length ? button.keys : spare.splice(0, 1);
    const bind = (/** @type {number} */ hand, /** @type {string[]} */ own) =>
      own.map((key) => ({ key, hand, action: button.action }));
    if (hands === 1) return bind(0, keys);
    const first = keys.filter((key) => !ARROWS[key] && key !== "enter");
    const second = keys.includes("space") ? ["enter"] : keys.filter((key) => ARROWS[key]);
    return [
      ...bind(0, first.length ? first : spare.splice(0, 1)),
      ...bind(1, second.length ? second : nearEnter.splice(0, 1)),
    ];
  });
}

export class Keymap {
  /**
   * @param {Description} game
   * @param {number} hands how many people play at once
   */
  constructor(game, hands) {
    this.buttons = game.controls.buttons;
    this.hands = hands;
    this.name = `keys ${game.game} ${game.rules} ${hands}`;
    /** @type {Binding[]} */
    this.bindings = lasting.get(this.name) ?? usualBindings(this.buttons, hands);
    this.list = el("div", { class: "keymap" });
    this.show();
  }

  /** @param {string} key */
  find(key) {
    return this.bindings.find((binding) => binding.key === key);
  }

  /** @param {?Binding[]} bindings null for the game's own */
  keep(bindings) {
    lasting.set(this.name, bindings);
    this.bindings = bindings ?? usualBindings(this.buttons, this.hands);
    this.show();
  }

  /**
   * Shows a button's keys. When pressed, it takes the next key in their place.
   * @param {Button} button
   * @param {number} hand
   */
  changer(button, hand) {
    const isOwn = (/** @type {Binding} */ b) => b.hand === hand && b.action === button.action;
    const keys = this.bindings.filter(isOwn).map(({ key }) => el("kbd", {}, ARROWS[key] ?? key));
    const id = `key-${hand}-${button.action}`;
    const title = `Change the key for ${button.label}`;
    const changer = el("button", { type: "button", id, title });
    const rest = () => {
      changer.onkeydown = null;
      fill(changer, ...keys, !keys.length && "none");
    };
    changer.onblur = rest;
    changer.onclick = () => {
      fill(changer, "press a key");
      changer.focus();
      changer.onkeydown = (event) => {
        const key = keyOf(event);
        if (key !== "tab") event.preventDefault();
        event.stopPropagation();
        if (KEPT_KEYS.includes(key)) return rest();
        const others = this.bindings.filter((binding) => !isOwn(binding) && binding.key !== key);
        this.keep([...others, { key, hand, action: button.action }]);
        document.getElementById(id)?.focus();
      };
    };
    rest();
    return changer;
  }

  show() {
    const hands = [0, 1].slice(0, this.hands);
    const titles = hands.map((hand) => el("th", { scope: "col" }, `Player ${hand + 1}`));
    const rows = this.buttons.map((button) =>
      el(
        "tr",
        {},
        el("td", { title: button.help }, button.label),
        ...hands.map((hand) => el("td", {}, this.changer(button, hand))),
      ),
    );
    fill(
      this.list,
      el("table", {}, this.hands > 1 && el("tr", {}, el("td"), ...titles), ...rows),
      lasting.get(this.name)
        ? action("The usual keys", () => this.keep(null))
        : el("small", {}, "Pick a key to change it. A gamepad works too."),
    );
  }
}
