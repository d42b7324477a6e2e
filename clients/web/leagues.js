// The leagues: networks that the daemon has played itself, ranked.
import { get } from "./api.js";
import {
  badge, chooser, command, el, empty, heading, holderOf, tableOf, timeOf, to,
} from "./dom.js";
import { gameOf, games, mayPlay, needsToken, shellLine } from "./games.js";
import { refreshing } from "./refresh.js";
import { counted, figure, settings } from "./words.js";

/**
 * @typedef {import("./api.js").League} League
 * @typedef {import("./api.js").Entry} Entry
 */

const REFRESH_MS = 3000;
const MAX_CHIPS = 40;

const NOTES = {
  rating: "Every pair meets from both seats. 400 more means odds of ten to one; random has 0.",
  return: "Every entry plays the same seeds.",
};

/** @param {League} league */
const keyOf = ({ rules, options }) => ({ rules, options: JSON.stringify(options) });

/** @param {League} league */
const nameLeague = ({ options, entries }) =>
  `${settings(options) || "standard rules"} · ${counted(entries, "network")}`;

/** @param {string} policy */
const shorten = (policy) => policy.replace(/([0-9a-f]{12})[0-9a-f]{52}/, "$1…");

/** @param {Entry} entry */
const describe = ({ player, policy, settled, error }) => [
  holderOf({ player, policy }),
  !settled && " ",
  !settled && badge(error ? "failed" : "running"),
  player && el("small", { title: policy }, error ?? shorten(policy)),
];

/**
 * @param {Entry[]} entries
 * @param {"rating" | "return"} by
 * @param {League} league
 */
function entryRows(entries, by, { game, options }) {
  const challenge = (/** @type {Entry} */ { policy: opponent, error }) => {
    const href = to(`play/${game}`, { options: JSON.stringify(options), opponent });
    const link = el("a", { class: "watch", href, title: "Play against it" });
    return mayPlay() && by === "rating" && !error && link;
  };
  const show = (/** @type {?number} */ value) =>
    figure(value !== null && by === "rating" ? Math.round(value) + 0 : value);
  const rows = tableOf(entries, [
    ["#", "rank", (row) => [figure(row.rank)]],
    ["Player", "who", describe],
    ["Entered", "number minor", (row) => [row.player && timeOf(row.at)]],
    ["Games", "number minor", (row) => [figure(row.episodes)]],
    ["95% interval", "number minor", (row) => [
      row.low !== null && `${show(row.low)} to ${show(row.high)}`,
    ]],
    [by === "rating" ? "Rating" : "Return", "number score", (row) => [show(row.mean)]],
    ["Challenge", "end", (row) => [challenge(row)]],
  ]);
  rows.className = "ranking";
  return rows;
}

/**
 * @param {string} game
 * @param {import("./dom.js").Visit} visit
 */
async function standings(game, { query, signal }) {
  /** @type {{leagues: League[]}} */
  const { leagues } = await get("leagues", {}, signal);
  const own = leagues.filter((each) => each.game === game).sort((a, b) => b.entries - a.entries);
  const league = own.find((each) => keyOf(each).options === query.options) ?? own[0];
  const name = needsToken() ? "" : " --player Ada";
  const sets = Object.entries(league?.options ?? {}).map((pair) => ` --set ${pair.join("=")}`);
  const submit = `--submit net:file=mine.safetensors${name}`;
  const entering = command(shellLine(`league ${game}${sets.join("")} ${submit}`));
  if (!league) return [empty("No network has entered yet. Be the first:", entering)];
  /** @type {{by: "rating" | "return", entries: Entry[]}} */
  const { by, entries } = await get(`leagues/${game}`, keyOf(league), signal);
  const variants = own.slice(0, MAX_CHIPS).map((each) => ({
    text: nameLeague(each),
    href: to(`leagues/${game}`, { options: keyOf(each).options }),
    chosen: each === league,
  }));
  const title = heading("h2", nameLeague(league), el("small", {}, NOTES[by]));
  return [
    own.length > 1 && chooser("League", variants, "chips"),
    el("section", { class: "panel" }, title, entryRows(entries, by, league)),
    empty("To enter yours:", entering),
  ];
}

/** @type {import("./dom.js").Page} */
export async function leaguesPage(visit) {
  /** @type {{leagues: League[]}} */
  const { leagues } = await get("leagues", {}, visit.signal);
  const first = leagues.find((each) => games.some(({ game }) => game === each.game));
  const chosen = gameOf(visit.id ?? (first ?? games[0]).game);
  const choices = games.map(({ game }) => ({
    text: game,
    href: to(`leagues/${game}`),
    chosen: game === chosen.game,
  }));
  return [
    heading("h1", `${chosen.title} league`),
    el("p", { class: "dim" }, "The server plays each network itself, on secret seeds."),
    chooser("Game", choices, "chips"),
    await refreshing(REFRESH_MS, visit.signal, () => standings(chosen.game, visit)),
  ];
}
