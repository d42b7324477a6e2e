// What a visitor chooses before a game: its options, and the opponent.
import { get } from "./api.js";
import { el } from "./dom.js";

/**
 * @typedef {import("./api.js").Description} Description
 * @typedef {import("./api.js").Options} Options
 */

const MOST_NETWORKS = 50;

/**
 * @param {Description["options"][number]} option
 * @param {Options[string]} value
 */
function optionField({ type, choices, min, max }, value) {
  const words = type === "boolean" ? ["true", "false"] : choices;
  const field = words
    ? el("select", {}, ...words.map((word) => el("option", {}, word)))
    : el("input", { type: type === "integer" ? "number" : "text", min, max, required: "" });
  field.value = String(value);
  return field;
}

/**
 * A form of the game's options, which gives those that differ from their defaults.
 * @param {Description} game
 * @param {Options} chosen
 * @param {(options: Options) => void} apply
 */
export function optionsForm({ options }, chosen, apply) {
  const fields = options.map((each) => optionField(each, chosen[each.name] ?? each.default));
  const rows = options.map(({ name, help }, i) =>
    el("label", {}, el("span", {}, name.replace(/_/g, " "), el("small", {}, help)), fields[i]),
  );
  const submit = el("button", { class: "button" }, "Apply");
  const form = el("form", { class: "options" }, ...rows, submit);
  form.onsubmit = (event) => {
    event.preventDefault();
    const changed = options.flatMap(({ name, type, default: usual }, i) => {
      const { value } = fields[i];
      const typed = { integer: Number(value), boolean: value === "true" }[type] ?? value;
      return typed === usual ? [] : [[name, typed]];
    });
    apply(Object.fromEntries(changed));
  };
  return form;
}

/**
 * The networks that have been entered in the league of these options.
 * @param {Description} game
 * @param {Options} options
 * @param {AbortSignal} signal
 */
async function networks({ game }, options, signal) {
  /** @type {{entries: import("./api.js").Entry[]}} */
  const { entries } = await get(`leagues/${game}`, { options: JSON.stringify(options) }, signal);
  return entries.filter(({ player, error }) => player && !error).slice(0, MOST_NETWORKS);
}

/**
 * A list of the game's policies and the league's networks.
 * @param {Description} game
 * @param {Options} options
 * @param {string} chosen any policy, with its parameters
 * @param {AbortSignal} signal
 */
export async function opponentList(game, options, chosen, signal) {
  const robots = game.policies
    .filter(({ parameters }) => !parameters.some(({ type }) => type === "asset"))
    .map(({ name, help }) => el("option", { value: name, title: help }, name));
  const entered = (await networks(game, options, signal)).map(({ player, policy, rank }) =>
    el("option", { value: policy }, `${rank ? `${rank}. ` : ""}${player}'s network`),
  );
  const listed = [...robots, ...entered].some(({ value }) => value === chosen);
  const list = el(
    "select",
    { id: "opponent" },
    !listed && el("option", {}, chosen),
    el("optgroup", { label: "Robots" }, ...robots),
    entered.length > 0 && el("optgroup", { label: "The league" }, ...entered),
  );
  list.value = chosen;
  return list;
}
