// The front page: what is being played, who leads, and how to begin.
import { get } from "./api.js";
import { badge, button, chooser, command, el, heading, to } from "./dom.js";
import {
  gameCards, gameOf, mayPlay, needsToken, playButton, playLine, shellLine,
} from "./games.js";
import { liveCards } from "./live.js";
import { refreshing, repeat } from "./refresh.js";
import { PERIODS } from "./scores.js";
import { keyOf, loadTables, scoreRows, termsOf } from "./tables.js";
import { startDemo } from "./viewer.js";

const FEATURED_GAME = "uridium";
const LIVE_GAMES = 4;
const TABLES = 6;
const ROWS = 5;
const REFRESH_MS = 10000;
const EMPTY_REFRESH_MS = 2000;

function howToBegin() {
  const step = (/** @type {string} */ words, /** @type {string} */ line) =>
    el("li", {}, el("p", {}, words), command(line));
  return el(
    "ol",
    { class: "steps" },
    step(
      `Play in a terminal${needsToken() ? ", with your token" : ""}. Your score comes here.`,
      playLine("defender"),
    ),
    step(
      "Or let a program play, in JSON over TCP.",
      shellLine(`call env.create '{"game":"pong","realtime":true,"seats":["vic","vic"]}'`),
    ),
    step("Measure a policy, and read the report.", shellLine("odds transfer --episodes 1e6")),
  );
}

/**
 * What a daemon shows until its first score.
 * @param {import("./dom.js").Visit} visit
 */
async function welcome(visit) {
  const game = gameOf(FEATURED_GAME);
  const { screen, bar } = await startDemo(game, visit);
  return el(
    "section",
    { class: "welcome" },
    el(
      "div",
      {},
      el("h1", {}, "Ready, player one"),
      el("p", { class: "lead" }, `No scores yet, so a robot is keeping ${game.title} warm.`),
      el(
        "p",
        { class: "actions" },
        playButton(game.game, {}, `Play ${game.title}`),
        mayPlay() && button(to("play"), "All the games"),
      ),
    ),
    screen.monitor(bar),
    el("div", {}, howToBegin(), el("small", {}, "In a checkout, type ./run for playfield.")),
  );
}

/**
 * The tops of the busiest tables.
 * @param {string} period
 * @param {AbortSignal} signal
 */
async function leaders(period, signal) {
  const tables = (await loadTables({ period }, signal)).slice(0, TABLES);
  const panels = tables.map(async (table) => {
    const href = to(`scores/${table.game}`, keyOf(table));
    return el(
      "section",
      { class: "panel" },
      el("h3", {}, el("a", { href }, gameOf(table.game).title), badge(table.board)),
      el("small", {}, termsOf(table)),
      await scoreRows(table, { period, limit: ROWS }, signal),
    );
  });
  const none = el("p", { class: "empty" }, "No scores today.");
  return [tables.length ? el("div", { class: "leaders" }, ...(await Promise.all(panels))) : none];
}

/** @param {import("./dom.js").Visit} visit */
async function highScores({ query, signal }) {
  const chosen = query.period === "today" ? "today" : "all_time";
  const periods = PERIODS.map(([period, text]) => ({
    text,
    href: to("", { period }),
    chosen: period === chosen,
  }));
  return el(
    "section",
    {},
    heading("h1", "High scores", chooser("Period", periods)),
    await refreshing(REFRESH_MS, signal, () => leaders(chosen, signal)),
  );
}

/** @type {import("./dom.js").Page} */
export async function homePage(visit) {
  const { signal } = visit;
  const hasScores = async () => (await get("tables", { limit: 1 }, signal)).tables.length > 0;
  const begun = await hasScores();
  const all = el("a", { href: to("live") }, "All live games");
  const live = el("section", {}, heading("h2", "Playing now", all));
  const [top, cards] = await Promise.all([
    begun ? highScores(visit) : welcome(visit),
    liveCards({ limit: LIVE_GAMES }, signal, (count) => (live.hidden = count === 0)),
  ]);
  live.append(cards);
  if (!begun) {
    await repeat(EMPTY_REFRESH_MS, signal, async () => {
      if (await hasScores()) dispatchEvent(new HashChangeEvent("hashchange"));
    });
  }
  return [
    top,
    live,
    heading("h2", "The games", !mayPlay() && el("span", { class: "dim" }, "See a robot play")),
    gameCards(),
    begun && el("section", { class: "join" }, heading("h2", "Join in"), howToBegin()),
  ];
}
