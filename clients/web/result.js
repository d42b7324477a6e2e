// What a finished game came to: the verdict, the player's place on its table, and the replay.
import { get } from "./api.js";
import { button, el, fill, problem, sharing, to } from "./dom.js";
import { rowsOf } from "./tables.js";
import { figure, sentence } from "./words.js";

const NEIGHBOURS = 5;

/**
 * @typedef {import("./match.js").Match} Match
 * @typedef {import("./api.js").Present} Present
 */

/**
 * @param {Match} match
 * @param {Present} end
 */
export function verdictOf({ game, ticket }, { seats }) {
  const own = seats[ticket.seats[0]];
  if (!game.contest || seats.length < 2) return `Game over: ${figure(own.score)}`;
  if (!own.return) return "A draw";
  if (ticket.seats.length > 1) return `Player ${own.return > 0 ? 1 : 2} wins`;
  return own.return > 0 ? "You win" : "You lose";
}

/**
 * The rows around the player's, on the table that the game entered.
 * @param {Match} match
 * @param {Present} end
 */
async function standing({ game, terms, ticket, signal }, { board, players }) {
  const [seat] = ticket.seats;
  const player = players[seat].player ?? "";
  const key = {
    board,
    options: Object.keys(terms?.options ?? {}).length ? JSON.stringify(terms?.options) : null,
    seat: seat || null,
    opponent: players.length > 1 ? players[1 - seat].policy ?? "me" : null,
    realtime: terms?.realtime && !ticket.wasPaused ? "true" : null,
  };
  const rows = { around: player, limit: NEIGHBOURS };
  const table = await get(`scores/${game.game}`, { ...key, ...rows }, signal);
  const version = { rules: table.rules, opponent_version: table.opponent_version };
  const href = to(`scores/${game.game}`, { ...key, ...version });
  return [
    el(
      "p",
      { class: "place" },
      table.rank ? `Your best is number ${figure(table.rank)} on ` : "It has entered ",
      el("a", { href }, `the ${board} table`),
      ".",
    ),
    rowsOf(table.scores, { own: player, hidden: board === "daily" }),
  ];
}

/**
 * @param {Match} match
 * @param {Present} end
 */
export function resultPanel(match, end) {
  const table = el("div");
  if (end.entered) {
    standing(match, end).then(
      (content) => fill(table, ...content),
      (error) => fill(table, problem(error)),
    );
  } else if (end.store_error) {
    fill(table, problem(`the game is not stored yet: ${end.store_error}`));
  } else if (end.reason) {
    const nameless = !end.players[match.ticket.seats[0]].player && !match.terms?.shared;
    const why = nameless ? "Claim a name to enter the tables." : `${sentence(end.reason)}.`;
    fill(table, el("p", { class: "dim" }, why));
  }
  const replay = to(`replays/${end.replay}`);
  const links = match.terms?.daily
    ? [el("small", {}, "Its replay opens when the UTC day ends."), sharing("Replay", replay)]
    : [sharing("Replay", replay), el("p", { class: "actions" }, button(replay, "Watch it"))];
  return el(
    "section",
    { class: "box result" },
    el("h2", {}, verdictOf(match, end)),
    table,
    ...(end.replay ? links : []),
  );
}
