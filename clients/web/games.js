// The daemon's games, which are asked for once, and the commands that reach it.
import { get } from "./api.js";
import { chooser, to } from "./dom.js";

/** @type {import("./api.js").Game[]} */
export let games = [];

/** @type {import("./api.js").Info} */
let info;

/** @param {AbortSignal} signal */
export async function loadGames(signal) {
  if (games.length) return;
  [{ games }, info] = await Promise.all([get("games", {}, signal), get("info", {}, signal)]);
}

/** @param {string | undefined} id */
export function gameOf(id) {
  const game = games.find((each) => each.game === id);
  if (!game) throw new Error(`there is no game '${id}'`);
  return game;
}

/**
 * A game's title, or its name if it is from a plugin that is not loaded.
 * @param {string} id
 */
export const titleOf = (id) => games.find((each) => each.game === id)?.title ?? id;

export const needsToken = () => info.access === "tokens";

/**
 * A command that acts on this daemon.
 * @param {string} words
 */
export const shellLine = (words) =>
  `${needsToken() ? "PLAYFIELD_TOKEN=... " : ""}playfield ${words} ` +
  `--connect ${location.hostname}:${info.port}`;

/** @param {string} game */
export const playLine = (game) =>
  shellLine(`play ${game} --ranked${needsToken() ? "" : " --player Ada"}`);

/**
 * Links that narrow a list to one game.
 * @param {string} path
 * @param {import("./dom.js").Visit["query"]} query
 */
export const gameFilter = (path, query) =>
  chooser(
    "Game",
    [{ game: undefined }, ...games].map(({ game }) => ({
      text: game ?? "all",
      href: to(path, { ...query, game, cursor: null }),
      chosen: game === query.game,
    })),
    "chips",
  );
