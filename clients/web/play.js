// The way into a game: choosing it, reading its rules, and picking how to play.
import { get } from "./api.js";
import { Cabinet } from "./cabinet.js";
import { opponentList, optionsForm } from "./choices.js";
import { action, badge, el, fill, heading, problem, to } from "./dom.js";
import { gameCards, gameOf, mayPlay } from "./games.js";
import { identityPanel, visitor } from "./identity.js";
import { Keymap } from "./keys.js";
import { Match, ticketFor } from "./match.js";
import { HEIGHT, WIDTH } from "./screen.js";
import { allowSound } from "./sound.js";

/** @typedef {(match: Match) => Promise<void> | void} Beginning gets a match its ticket */

/** One game's page, which shows its lobby and its matches in turn. */
class Room {
  /**
   * @param {import("./api.js").Description} game
   * @param {import("./api.js").Options} options
   * @param {import("./dom.js").Visit} visit
   */
  constructor(game, options, { query, signal }) {
    this.game = game;
    this.options = options;
    this.query = query;
    this.content = el("div");
    this.notice = el("div");
    this.playing = new AbortController();
    this.starting = false;
    /** @type {?HTMLSelectElement} */
    this.opponents = null;
    signal.addEventListener("abort", () => this.playing.abort());
  }

  /** @param {Beginning} begin */
  async start(begin) {
    if (this.starting) return;
    this.starting = true;
    this.playing.abort();
    const match = new Match(this.game, (this.playing = new AbortController()).signal);
    try {
      await begin(match);
      const leave = () => match.close().then(() => this.showLobby());
      const again = () => match.close().then(() => this.start(begin));
      const cabinet = new Cabinet(match, { again: match.resumed ? leave : again, leave });
      await match.show();
      this.showCabinet(cabinet);
    } catch (error) {
      if (match.resumed) match.forget();
      this.showLobby(match.resumed ? new Error("your last game could not go on") : error);
    }
    this.starting = false;
  }

  /** @param {Cabinet} cabinet */
  showCabinet(cabinet) {
    const { daily, ranked, shared } = cabinet.match.terms ?? {};
    const mode = daily ? "daily" : ranked ? "ranked" : shared ? "shared" : "practice";
    fill(this.content, heading("h1", this.game.title, badge(mode)), cabinet.stage());
    requestAnimationFrame(() => {
      cabinet.screen.canvas.focus({ preventScroll: true });
      cabinet.monitor.scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * @param {string} id
   * @param {string} title
   * @param {string} help
   * @param {Beginning} begin
   */
  way(id, title, help, begin) {
    const way = action(title, () => (allowSound(), this.start(begin)), "way");
    way.id = id;
    way.append(el("small", {}, help));
    return way;
  }

  /**
   * @param {?string} second who has the other seat; by default the chosen opponent
   * @param {{ranked?: true, daily?: true}} terms
   * @returns {Beginning}
   */
  creating(second, terms = {}) {
    return (match) => {
      if ((terms.ranked || terms.daily) && !visitor()) throw new Error("claim a name first");
      if (terms.daily) return match.create({ seats: ["me"], ...terms });
      const seats = ["me", second ?? this.opponents?.value ?? ""].slice(0, this.game.seats);
      return match.create({ seats, options: this.options, ...terms });
    };
  }

  ways() {
    const { invite } = this.query;
    if (invite) {
      const join = async (/** @type {Match} */ match) => {
        await match.join(invite);
        delete this.query.invite;
        history.replaceState(null, "", to(`play/${this.game.game}`));
      };
      return [this.way("join", "Join the game", "A friend is waiting for you.", join)];
    }
    const pair = [
      this.way("together", "Two players", "At this keyboard.", this.creating("me")),
      this.way("invite", "Invite a friend", "Send them a link.", this.creating("open")),
    ];
    const ranked = this.creating(null, { ranked: true });
    const daily = this.creating(null, { daily: true });
    return [
      this.way("ranked", "Play ranked", "For the table. No pause, and giving up counts.", ranked),
      this.way("practice", "Practise", "No name is needed.", this.creating(null)),
      this.way("daily", "Daily challenge", "The same game for all, and one try.", daily),
      ...(this.game.seats > 1 ? pair : []),
    ];
  }

  /** @param {unknown} [error] */
  showLobby(error) {
    const { game, options, opponents } = this;
    this.playing.abort();
    fill(this.notice, Boolean(error) && problem(error));
    const apply = (/** @type {import("./api.js").Options} */ chosen) =>
      (location.hash = to(`play/${game.game}`, { options: JSON.stringify(chosen) }));
    const poster = { src: `api/demos/${game.game}/picture`, width: WIDTH, height: HEIGHT, alt: "" };
    const links = el(
      "span",
      { class: "links" },
      el("a", { href: to(`demos/${game.game}`) }, "See a robot play"),
      el("a", { href: to(`scores/${game.game}`) }, "High scores"),
    );
    const rules = el("p", { class: "rules" }, game.instructions);
    const changed = Object.keys(options).length > 0;
    const ways = this.ways();
    fill(
      this.content,
      heading("h1", game.title, links),
      el(
        "div",
        { class: "lobby" },
        el("div", { class: "about" }, el("img", poster), rules),
        el(
          "aside",
          {},
          identityPanel(() => (fill(this.notice), ways[0].focus())),
          opponents && el("label", { class: "field" }, "Opponent", opponents),
          this.notice,
          el("div", { class: "ways" }, ...ways),
        ),
        el("details", { class: "keyboard" }, el("summary", {}, "Keys"), new Keymap(game, 1).list),
        game.options.length > 0 &&
          !this.query.invite &&
          el(
            "details",
            { open: changed ? "" : null },
            el("summary", {}, "Options, each with tables of its own"),
            optionsForm(game, options, apply),
          ),
      ),
    );
    (document.getElementById(visitor() || !error ? ways[0].id : "name") ?? ways[0]).focus();
  }
}

function checkMayPlay() {
  if (!mayPlay()) throw new Error("this daemon's page is read-only");
}

/** @type {import("./dom.js").Page} */
export async function roomPage(visit) {
  checkMayPlay();
  const { query, signal } = visit;
  /** @type {import("./api.js").Description} */
  const game = await get(`games/${gameOf(visit.id).game}`, { options: query.options }, signal);
  const room = new Room(game, JSON.parse(query.options ?? "{}"), visit);
  if (game.seats > 1 && !query.invite) {
    const chosen = query.opponent ?? game.default_policy;
    room.opponents = await opponentList(game, room.options, chosen, signal);
  }
  const ticket = !query.invite && ticketFor(game.game);
  if (ticket) await room.start((match) => match.takeUp(ticket));
  else room.showLobby();
  return [room.content];
}

/** @type {import("./dom.js").Page} */
export async function playPage() {
  checkMayPlay();
  return [heading("h1", "Choose a game"), gameCards()];
}
