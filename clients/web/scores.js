// A game's high scores, today's beside all time's.
import { button, chooser, command, el, empty, heading, to } from "./dom.js";
import { gameOf, games, playButton, playLine } from "./games.js";
import { refreshing } from "./refresh.js";
import { hasKey, keyOf, loadTables, scoreRows, termsOf } from "./tables.js";
import { counted } from "./words.js";

const REFRESH_MS = 5000;
const ROWS = 20;
const ALL_ROWS = 1000;
const MAX_CHIPS = 40;

export const PERIODS = Object.entries({ today: "Today", all_time: "All time" });

const LONGER_PERIODS = Object.entries({ week: "This week", month: "This month" });

const NOTES = {
  ranked: "The server drew each seed, and hid it until the end.",
  open: "Players chose their own seeds, or imported their replays.",
  daily: "One seed for everyone each day, and one try for each claimed name.",
  mean: "By a cautious mean return, over 30 games or more.",
};

/** @param {import("./api.js").Table} table */
const nameTable = (table) => `${termsOf(table)} · ${counted(table.players, "player")}`;

/**
 * The tables of one game, as the address picks them.
 * @param {string} game
 * @param {import("./dom.js").Visit} visit
 */
async function standings(game, { query, signal }) {
  const all = await loadTables({ game }, signal);
  const asked = query.board ?? all[0]?.board;
  const board = asked === "open" || asked === "daily" ? asked : "ranked";
  const by = board === "ranked" && query.by === "mean" ? "mean" : undefined;
  const tables = all.filter((each) => each.board === board);
  const table = tables.find((each) => hasKey(each, query)) ?? tables[0];
  const path = `scores/${game}`;
  const key = table ? keyOf(table) : { board };

  const choices = el(
    "div",
    { class: "choices" },
    chooser("Board", [
      { text: "Ranked", href: to(path, { ...key, board: "ranked" }), chosen: board === "ranked" },
      { text: "Open", href: to(path, { ...key, board: "open" }), chosen: board === "open" },
      { text: "Daily", href: to(path, { board: "daily" }), chosen: board === "daily" },
    ]),
    board === "ranked" &&
      chooser("Order", [
        { text: "Best", href: to(path, key), chosen: !by },
        { text: "Mean", href: to(path, { ...key, by: "mean" }), chosen: Boolean(by) },
      ]),
    el("p", { class: "dim" }, NOTES[by ?? board]),
  );
  if (!table) {
    const line = playLine(game);
    const flag = { ranked: " --ranked", open: "", daily: " --daily" }[board];
    const first = command(line.replace(" --ranked", flag));
    return [choices, empty(`The ${board} board is empty. Be the first:`, first)];
  }

  const variants = tables
    .filter((each, i) => i < MAX_CHIPS || each === table)
    .map((each) => ({
      text: nameTable(each),
      href: to(path, { ...keyOf(each), by }),
      chosen: each === table,
    }));
  const limit = query.all ? ALL_ROWS : ROWS;
  const panels = [...PERIODS, ...LONGER_PERIODS].map(async ([period, title]) =>
    el(
      "section",
      { class: "panel", id: period },
      heading("h2", title, el("small", {}, period === "all_time" ? nameTable(table) : "UTC")),
      await scoreRows(table, { period, by, limit }, signal),
    ),
  );
  return [
    choices,
    tables.length > 1 && chooser("Table", variants, "chips"),
    el("div", { class: "pair" }, ...(await Promise.all(panels))),
    !query.all &&
      table.players > ROWS &&
      el("p", { class: "actions" }, button(to(path, { ...key, by, all: 1 }), "More players")),
  ];
}

/** @type {import("./dom.js").Page} */
export async function scoresPage(visit) {
  const chosen = gameOf(visit.id ?? ((await loadTables({}, visit.signal))[0] ?? games[0]).game);
  const choices = games.map(({ game }) => ({
    text: game,
    href: to(`scores/${game}`),
    chosen: game === chosen.game,
  }));
  const demo = el("a", { href: to(`demos/${chosen.game}`) }, "See a robot play");
  return [
    heading("h1", chosen.title, el("span", { class: "links" }, demo, playButton(chosen.game))),
    chooser("Game", choices, "chips"),
    await refreshing(REFRESH_MS, visit.signal, () => standings(chosen.game, visit)),
  ];
}
