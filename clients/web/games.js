// The daemon's games, which are asked for once, and the commands that reach it.
import { get } from "./api.js";
import { button, chooser, el, to } from "./dom.js";
import { HEIGHT, WIDTH } from "./screen.js";
import { sentence } from "./words.js";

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
export const mayPlay = () => info.http_play;
export const usesTls = () => Boolean(info.public_address?.startsWith("tls://"));
export const agentAddress = () =>
  info.public_address?.replace("tls://", "") ?? `${location.hostname}:${info.port}`;

/** The commands speak no TLS, so they reach a daemon that does through a tunnel. */
export const TUNNEL_PORT = 6510;

/**
 * A command that acts on this daemon.
 * @param {string} words
 */
export const shellLine = (words) =>
  `${needsToken() ? "PLAYFIELD_TOKEN=... " : ""}playfield ${words} ` +
  `--connect ${usesTls() ? `:${TUNNEL_PORT}` : agentAddress()}`;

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

/**
 * The way into a game, unless the page is read-only.
 * @param {string} game
 * @param {import("./api.js").Query} [query]
 */
export function playButton(game, query, text = "Play") {
  const link = button(to(`play/${game}`, query), text);
  link.classList.add("main");
  return mayPlay() && link;
}

/** @param {import("./api.js").Game} game */
const gameCard = ({ game, title, summary }) =>
  el(
    "a",
    { class: "card game", href: to(`${mayPlay() ? "play" : "demos"}/${game}`) },
    el("img", {
      loading: "lazy",
      src: `api/demos/${game}/picture`,
      width: WIDTH,
      height: HEIGHT,
      alt: "",
    }),
    el("div", {}, el("h3", {}, title), el("p", { class: "dim" }, `${sentence(summary)}.`)),
    mayPlay() && el("span", { class: "button main" }, "Play"),
  );

export const gameCards = () => el("div", { class: "cards five" }, ...games.map(gameCard));
