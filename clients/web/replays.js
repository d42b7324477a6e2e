// The list of stored replays.
import { get } from "./api.js";
import { badge, el, empty, heading, holdersOf, nameOf, pager, tableOf, timeOf, to } from "./dom.js";
import { gameFilter, titleOf } from "./games.js";
import { refreshing } from "./refresh.js";
import { watchLink } from "./tables.js";
import { figure } from "./words.js";

const REFRESH_MS = 5000;
const PAGE_REPLAYS = 25;

/**
 * Who played each seat of a replay.
 * @param {import("./api.js").Replay} replay
 */
export const seatsOf = ({ players, policies }) =>
  players.map((player, seat) => ({ player, policy: policies?.[seat] }));

/** @param {import("./api.js").Replay} replay */
const boardOf = ({ abandoned, board }) => (abandoned ? badge("abandoned") : board && badge(board));

/** @param {import("./api.js").Replay[]} replays */
const replayRows = (replays) =>
  tableOf(replays, [
    ["Id", "minor", (row) => [String(row.id)]],
    ["Game", "", (row) => [titleOf(row.game), row.needs && badge("not loaded")]],
    ["Players", "who", (row) => holdersOf(seatsOf(row))],
    ["Board", "minor", (row) => [boardOf(row)]],
    ["When", "number minor", (row) => [timeOf(row.at)]],
    ["Score", "number score", (row) => [row.scores.map(figure).join(" : ")]],
    ["Replay", "end", (row) => [watchLink(row.id)]],
  ]);

/** @type {import("./dom.js").Page} */
export async function replaysPage({ query, signal }) {
  const { game, player, cursor } = query;
  const everyone = el("a", { href: to("replays", { game }) }, "show everyone's");
  return [
    heading("h1", "Replays", player && el("span", {}, "of ", nameOf(player), " · ", everyone)),
    gameFilter("replays", query),
    await refreshing(REFRESH_MS, signal, async () => {
      const which = { game, player, cursor, limit: PAGE_REPLAYS };
      const { replays, next } = await get("replays", which, signal);
      return [
        replays.length
          ? el("section", { class: "panel" }, replayRows(replays))
          : empty("No replays yet. Every recorded game is kept here when it ends."),
        pager("replays", query, next),
      ];
    }),
  ];
}
