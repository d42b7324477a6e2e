// One high-score table: how it is named, asked for and shown.
import { get } from "./api.js";
import { el, empty, nameOf, tableOf, timeOf, to } from "./dom.js";
import { gameOf, games } from "./games.js";
import { visitor } from "./identity.js";
import { figure, settings } from "./words.js";

/**
 * @typedef {import("./api.js").Table} Table
 * @typedef {import("./api.js").Score} Score
 */

const MAX_TABLE_PAGES = 5;

/**
 * The tables that exist: the ranked ones first, and then by their number of players.
 * @param {import("./api.js").Query} filter score.tables's
 * @param {AbortSignal} signal
 */
export async function loadTables(filter, signal) {
  /** @type {Table[]} */
  const tables = [];
  for (let page = 0, cursor = null; page === 0 || (cursor && page < MAX_TABLE_PAGES); page++) {
    /** @type {{tables: Table[], next: ?number}} */
    const reply = await get("tables", { ...filter, cursor }, signal);
    tables.push(...reply.tables.filter((table) => games.some(({ game }) => game === table.game)));
    cursor = reply.next;
  }
  const rank = (/** @type {Table} */ table) => Number(table.board === "ranked");
  return tables.sort((a, b) => rank(b) - rank(a) || b.players - a.players);
}

/**
 * The parameters of score.top that pick a table of a game.
 * @param {Table} table
 * @returns {import("./api.js").Query}
 */
export const keyOf = (table) => ({
  board: table.board,
  rules: table.rules,
  options: Object.keys(table.options).length ? JSON.stringify(table.options) : null,
  seat: table.seat || null,
  opponent: table.opponent || null,
  opponent_version: table.opponent_version || null,
  max_steps: table.max_steps,
  realtime: table.realtime ? "true" : null,
});

/**
 * Whether an address's query picks a table.
 * @param {Table} table
 * @param {import("./dom.js").Visit["query"]} query
 */
export const hasKey = (table, query) =>
  Object.entries(keyOf(table)).every(([name, value]) => `${value ?? ""}` === (query[name] ?? ""));

/**
 * What sets a table apart from the others of its game and board.
 * @param {Table} table
 */
export function termsOf(table) {
  const { game, rules, options, seat, opponent, opponent_version: version } = table;
  const rival = { me: "playing both seats", unverified: "imported" }[opponent ?? ""];
  const terms = [
    opponent && (rival ?? `against ${opponent}${version && version > 1 ? ` v${version}` : ""}`),
    seat > 0 && `in seat ${seat}`,
    settings(options),
    table.max_steps && `cut off at step ${table.max_steps}`,
    table.realtime && "in real time",
    rules !== gameOf(game).rules && `rules ${rules}`,
  ];
  return terms.filter(Boolean).join(", ") || "standard rules";
}

/** @param {number} id a replay's */
export const watchLink = (id) =>
  el("a", { class: "watch", href: to(`replays/${id}`), "aria-label": `Watch replay ${id}` });

/**
 * Asks for a table's rows, and shows them.
 * @param {Table} table
 * @param {{period: string, by?: string, limit: number}} which
 * @param {AbortSignal} signal
 */
export async function scoreRows(table, which, signal) {
  /** @type {{scores: Score[]}} */
  const { scores } = await get(`scores/${table.game}`, { ...keyOf(table), ...which }, signal);
  const byMean = which.by === "mean";
  if (!scores.length) {
    const when = { today: "today", week: "this week", month: "this month" }[which.period] ?? "yet";
    return empty(byMean ? `Nobody has played 30 games ${when}.` : `No scores ${when}.`);
  }
  return rowsOf(scores, { byMean, hidden: table.board === "daily", own: visitor()?.name });
}

/** @param {?string} at an ISO 8601 time */
const isToday = (at) => at?.slice(0, 10) === new Date().toISOString().slice(0, 10);

/**
 * @param {Score[]} scores
 * @param {{byMean?: boolean, hidden: boolean, own?: string}} how today's replays may be `hidden`,
 *   and the `own` player's row stands out
 */
export function rowsOf(scores, { byMean, hidden, own }) {
  const replayOf = (/** @type {Score} */ { replay, at }) =>
    replay !== null && !(hidden && isToday(at)) && watchLink(replay);
  const rows = tableOf(scores, [
    ["#", "rank", (row) => [String(row.rank)]],
    [
      "Player",
      "who",
      (row) => [
        el("a", { href: to("replays", { player: row.player }) }, nameOf(row.player)),
        row.claimed && el("span", { class: "dim", title: "A claimed name" }, " ✓"),
        settings(row.played ?? {}) && el("small", {}, settings(row.played ?? {})),
      ],
    ],
    byMean
      ? ["Mean", "number minor", (row) => [figure(row.mean)]]
      : ["When", "number minor", (row) => [row.at && timeOf(row.at)]],
    ["Games", "number minor", (row) => [figure(row.episodes)]],
    byMean
      ? ["Cautious", "number score", (row) => [figure(row.low)]]
      : ["Score", "number score", (row) => [figure(row.score)]],
    ["Replay", "end", (row) => [replayOf(row)]],
  ]);
  rows.className = scores[0]?.rank === 1 ? "ranking" : "";
  rows.tBodies[0].rows[scores.findIndex(({ player }) => player === own)]?.classList.add("own");
  return rows;
}
