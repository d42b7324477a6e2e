// The games that are being played now, and watching one.
import { get, request } from "./api.js";
import { badge, button, command, el, empty, fill, heading } from "./dom.js";
import { holdersOf, pager, problem, to } from "./dom.js";
import { gameFilter, gameOf, playLine } from "./games.js";
import { repeat } from "./refresh.js";
import { HEIGHT, Screen, WIDTH, decode, facts } from "./screen.js";
import { figure, settings } from "./words.js";

/**
 * @typedef {import("./api.js").LiveGame} LiveGame
 * @typedef {import("./api.js").LiveFrame} LiveFrame
 */

const PAGE_GAMES = 12;
const LIST_MS = 2000;
const RETRY_MS = 3000;

/** @param {LiveGame} live */
const stateOf = (live) =>
  live.over ? "over" : live.players.some((seat) => seat.open) ? "waiting" : "live";

/**
 * A card, and the function that brings it up to date.
 * @param {LiveGame} first
 */
function liveCard({ id, game }) {
  const picture = el("canvas", { width: WIDTH, height: HEIGHT });
  const [state, holders] = [el("span"), el("span")];
  const line = el("p", { class: "spread" }, holders, state);
  const words = el("div", {}, el("h3", {}, gameOf(game).title), line);
  let drawnStep = -1;
  const draw = async () => {
    const image = await createImageBitmap(await (await request(`live/${id}/picture`)).blob());
    picture.getContext("2d")?.drawImage(image, 0, 0);
    image.close();
  };
  const update = async (/** @type {LiveGame} */ live) => {
    fill(state, badge(stateOf(live)));
    fill(holders, ...holdersOf(live.players));
    if (live.step === drawnStep) return;
    drawnStep = live.step;
    await draw().catch(() => (drawnStep = -1)); // it may have closed since it was listed
  };
  return { element: el("a", { class: "card", href: to(`live/${id}`) }, picture, words), update };
}

/**
 * Cards of the newest live games, which keep themselves up to date.
 * @param {import("./api.js").Query} query env.list's
 * @param {AbortSignal} signal
 * @param {(count: number, next: ?number) => void} listed is told after each update
 */
export async function liveCards(query, signal, listed) {
  const grid = el("div", { class: "cards" });
  /** @type {Map<number, ReturnType<typeof liveCard>>} */
  let cards = new Map();
  const notice = await repeat(LIST_MS, signal, async () => {
    /** @type {{envs: LiveGame[], next: ?number}} */
    const { envs, next } = await get("live", query, signal);
    const before = String([...cards.keys()]);
    cards = new Map(envs.map((live) => [live.id, cards.get(live.id) ?? liveCard(live)]));
    const drawn = envs.map((live) => cards.get(live.id)?.update(live));
    if (String([...cards.keys()]) !== before) {
      fill(grid, ...[...cards.values()].map((card) => card.element));
    }
    listed(envs.length, next);
    if (before) await Promise.all(drawn); // so that a slow link is never asked for more
  });
  return el("div", {}, notice, grid);
}

/** @type {import("./dom.js").Page} */
export async function livePage({ query, signal }) {
  const none = empty(
    "Nobody is playing just now. Start a game, and it appears here:",
    command(playLine(query.game ?? "defender")),
  );
  const pages = el("div");
  const which = { game: query.game, cursor: query.cursor, limit: PAGE_GAMES };
  const cards = await liveCards(which, signal, (count, next) => {
    none.hidden = count > 0;
    fill(pages, pager("live", query, count < PAGE_GAMES ? null : next));
  });
  return [heading("h1", "Live games"), gameFilter("live", query), cards, none, pages];
}

/**
 * Follows a game's events while the page can be seen, until the game closes. A stream that
 * breaks is opened again.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {{game: (live: LiveGame) => void, frame: (frame: LiveFrame) => void, closed: () => void,
 *   failed: (error: unknown) => void}} on
 */
function follow(path, signal, on) {
  /** @type {EventSource | undefined} */
  let source;
  let opened = false;
  let closed = false;
  const close = () => {
    closed = true;
    source?.close();
  };
  // An EventSource does not say why it failed, so the route is asked once more.
  const explain = async () => {
    source?.close();
    try {
      await (await request(path, {}, signal)).body?.cancel();
    } catch (error) {
      closed = closed || !opened || Object(error).status === 404;
      on.failed(error);
    }
    setTimeout(connect, RETRY_MS);
  };
  const connect = () => {
    source?.close();
    if (closed || document.hidden) return;
    source = new EventSource(`api/${path}`);
    source.addEventListener("game", (event) => on.game(JSON.parse(event.data)));
    source.addEventListener("frame", (event) => on.frame(JSON.parse(event.data)));
    source.addEventListener("closed", close);
    source.addEventListener("closed", on.closed);
    source.onopen = () => (opened = true);
    source.onerror = explain;
  };
  signal.addEventListener("abort", close);
  document.addEventListener("visibilitychange", connect, { signal });
  connect();
}

/**
 * Gives a function that shows frames, and passes over those that come while one is being decoded.
 * @param {Screen} screen
 */
function latestOnly(screen) {
  /** @type {?LiveFrame} */
  let latest = null;
  return async (/** @type {LiveFrame} */ frame) => {
    const busy = latest !== null;
    latest = frame;
    if (busy) return;
    try {
      for (let shown = null; shown !== latest; ) {
        shown = latest;
        const scores = shown.seats.map((seat) => seat.score);
        screen.show({ ...shown, scores, text: shown.seats[0].obs.text }, await decode(shown.png));
      }
    } finally {
      latest = null;
    }
  };
}

/** @type {import("./dom.js").Page} */
export async function watchPage({ id = "", signal }) {
  const screen = new Screen("the live game");
  const show = latestOnly(screen);
  const [title, about, state] = [el("div"), el("div"), el("span")];
  const clock = el("span", { class: "clock" });
  const replay = el("a", { class: "button", hidden: "" }, "Watch the replay");
  const setState = (/** @type {string} */ word) =>
    state.textContent !== word && fill(state, badge(word));
  let waiting = false;

  await new Promise((resolve, reject) =>
    follow(`live/${encodeURIComponent(id)}`, signal, {
      game(live) {
        waiting = stateOf(live) === "waiting";
        screen.seat(live.players);
        fill(screen.notice);
        fill(title, heading("h1", gameOf(live.game).title, live.ranked && badge("ranked")));
        const pace = live.realtime ? "real time" : "as its players move";
        fill(about, facts({ Game: `#${live.id}`, Pace: pace, Options: settings(live.options) }));
        resolve(null);
      },
      frame(frame) {
        show(frame);
        fill(clock, `step ${figure(frame.step)}`);
        const over = frame.terminated || frame.truncated;
        setState(over ? "over" : waiting && !frame.step ? "waiting" : "live");
        if (waiting && frame.step) {
          waiting = false;
          get("live", { cursor: Number(id) + 1, limit: 1 }, signal).then(
            ({ envs: [live] }) => live?.id === Number(id) && screen.seat(live.players),
            () => {}, // the seat then stays marked as open
          );
        }
        if (!frame.replay) return;
        replay.href = to(`replays/${frame.replay}`);
        replay.hidden = false;
      },
      closed: () => setState("closed"),
      failed(error) {
        setState("offline");
        fill(screen.notice, problem(error));
        reject(error);
      },
    }),
  );
  const actions = el("p", { class: "actions" }, replay, button(to("live"), "All live games"));
  return [title, screen.stage(el("div", { class: "bar" }, state, clock), about, actions)];
}
