// The screen on which a match is played, with all that goes around it.
import { action, el, fill, problem, sharing, to } from "./dom.js";
import { takeControls } from "./hands.js";
import { resultPanel, verdictOf } from "./result.js";
import { isLoss } from "./rpc.js";
import { HEIGHT, Screen, WIDTH } from "./screen.js";
import { allowSound, isMuted, mute, playSounds } from "./sound.js";
import { figure } from "./words.js";

/**
 * @typedef {import("./match.js").Match} Match
 * @typedef {import("./api.js").Present} Present
 */

/**
 * Changes an element's text only if it differs, so that a screen reader says it once.
 * @param {Element} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) fill(element, text);
}

/** @param {Present} now */
const isWaiting = (now) => now.players.some(({ open }) => open);

/** @param {Match} match */
function statusOf(match) {
  const { now, ticket, game } = match;
  if (!now) return "…";
  if (match.over) return verdictOf(match, now);
  if (isWaiting(now)) return "Waiting for your friend";
  if (now.paused) return "Paused";
  if (now.deserted) return "Your friend has left";
  const turn = match.turn();
  const hasRival = now.seats.length > ticket.seats.length;
  if (game.ticks_per_second) return hasRival ? `You are player ${ticket.seats[0] + 1}` : "";
  if (!turn) return "Your friend's move";
  return ticket.seats.length > 1 ? `Player ${turn.seat + 1} to move` : "Your move";
}

/**
 * In full screen, each of the game's pixels is a square of whole pixels, where twice the size fits.
 * @param {HTMLElement} holder
 */
function keepPixelsSquare(holder) {
  new ResizeObserver(([{ contentRect: room }]) => {
    const most = Math.min(room.width / WIDTH, room.height / HEIGHT) * devicePixelRatio;
    const scale = most >= 2 ? Math.floor(most) : most;
    holder.style.setProperty("--fitted", `${(scale * WIDTH) / devicePixelRatio}px`);
  }).observe(holder);
  return holder;
}

export class Cabinet {
  /**
   * @param {Match} match
   * @param {{again: () => void, leave: () => void}} exits
   */
  constructor(match, exits) {
    this.match = match;
    this.exits = exits;
    const screen = (this.screen = new Screen(match.game.title));
    this.sounds = new Map(match.game.cues.map(({ name, sound }) => [name, sound]));
    this.status = el("span", { class: "status", role: "status" });
    this.news = el("div", { class: "news" });
    this.seating = this.shownNews = "";
    this.controls = takeControls(match, {
      canvas: screen.canvas,
      signal: match.signal,
      interrupt: () => this.interrupt(),
      attempt: (request) => this.attempt(request),
    });
    this.interrupter = this.tool("Pause", () => this.interrupt());
    this.again = action("Play again", () => this.playAgain(), "button main");
    this.quit = action("Give up", exits.leave);
    this.again.hidden = true;
    screen.canvas.tabIndex = 0;
    this.monitor = el("div", { class: "monitor cabinet" });
    const glass = keepPixelsSquare(el("div", { class: "glass" }, screen.canvas));
    fill(this.monitor, glass, this.bar(), this.controls.panel, screen.notice);
    this.monitor.addEventListener("pointerup", allowSound);
    match.onpicture = (picture, pixels) => this.show(picture, pixels);
    match.onlink = (connected) => this.showLink(connected);
    match.onfailure = (error) => this.showFailure(error);
    const pauseUnseen = () => document.hidden && !match.terms?.shared && this.pause(true);
    document.addEventListener("visibilitychange", pauseUnseen, { signal: match.signal });
  }

  /**
   * A button that hands the keyboard back to the game.
   * @param {string} text
   * @param {() => void} work
   */
  tool(text, work) {
    return action(text, () => (work(), this.screen.canvas.focus({ preventScroll: true })));
  }

  bar() {
    const label = () => (isMuted() ? "Unmute" : "Mute");
    const muter = this.tool(label(), () => (mute(!isMuted()), say(muter, label())));
    const enlarger = this.tool("Full screen", () =>
      this.attempt(
        document.fullscreenElement ? document.exitFullscreen() : this.monitor.requestFullscreen(),
      ),
    );
    const tools = [this.interrupter, muter, document.fullscreenEnabled && enlarger];
    return el("div", { class: "bar" }, this.status, el("div", { class: "tools" }, ...tools));
  }

  stage() {
    const { game } = this.match;
    const pointing = "The mouse, or a finger on the screen, is the paddle.";
    return el(
      "div",
      { class: "stage" },
      this.monitor,
      el(
        "aside",
        {},
        this.screen.board,
        this.news,
        el("p", { class: "actions" }, this.again, this.quit),
        game.controls.knobs.length > 0 && el("p", { class: "dim" }, pointing),
        this.controls.keymap.list,
      ),
      el("p", { class: "rules dim" }, game.instructions),
      !game.ticks_per_second && el("details", {}, el("summary", {}, "As text"), this.screen.text),
    );
  }

  /**
   * A lost connection is being mended, and has its own notice.
   * @param {Promise<unknown>} request
   */
  attempt(request) {
    request.catch((error) => isLoss(error) || fill(this.screen.notice, problem(error)));
  }

  mayPause() {
    const { terms, over, now } = this.match;
    return Boolean(terms?.realtime && !terms.ranked && !over && now && !isWaiting(now));
  }

  /** @param {boolean} paused */
  pause(paused) {
    if (this.mayPause()) this.attempt(this.match.send("env.pause", { paused }));
  }

  interrupt() {
    if (this.match.terms?.realtime) this.pause(!this.match.now?.paused);
    else if (!this.match.now) this.attempt(this.match.show());
  }

  playAgain() {
    if (!this.match.terms?.shared) return this.exits.again();
    say(this.status, "Waiting for your friend to play again");
    this.screen.canvas.focus();
    this.attempt(this.match.send("env.reset", { observe: [] }));
  }

  /**
   * @param {import("./api.js").Picture} picture
   * @param {ImageData} pixels
   */
  show({ step, cues, text, now }, pixels) {
    const { screen, match } = this;
    screen.canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    screen.canvas.dataset.step = String(step);
    playSounds(cues.map((cue) => this.sounds.get(cue) ?? ""));
    say(screen.text, text ?? "");
    say(this.status, statusOf(match));
    say(this.interrupter, !match.game.ticks_per_second ? "Skip" : now?.paused ? "Go on" : "Pause");
    this.interrupter.hidden = match.game.ticks_per_second ? !this.mayPause() : match.over;
    this.controls.update();
    if (now) this.showPresent(now);
  }

  /** @param {Present} now */
  showPresent(now) {
    const { screen, match } = this;
    const seating = JSON.stringify(now.players);
    if (seating !== this.seating) screen.seat(now.players);
    this.seating = seating;
    now.seats.forEach(({ seat, score }) => say(screen.scores[seat], figure(score)));
    this.again.hidden = !match.over || now.deserted || Boolean(match.terms?.daily);
    say(this.quit, match.over || isWaiting(now) ? "Leave" : "Give up");
    const news = match.over ? "result" : isWaiting(now) ? "invite" : "";
    if (news === this.shownNews) return;
    this.shownNews = news;
    fill(this.news, match.over ? resultPanel(match, now) : isWaiting(now) && this.invite());
    if (match.over && document.fullscreenElement) this.attempt(document.exitFullscreen());
  }

  invite() {
    const { game, ticket } = this.match;
    return el(
      "section",
      { class: "box invite" },
      el("h2", {}, "Invite a friend"),
      el("p", {}, "The game starts when they open this link and join."),
      sharing("Invite", to(`play/${game.game}`, { invite: ticket.invite })),
    );
  }

  /** @param {boolean} connected */
  showLink(connected) {
    fill(this.screen.notice, !connected && problem("the connection is lost; trying again"));
  }

  /** @param {unknown} error */
  showFailure(error) {
    fill(this.screen.notice, problem(error));
    say(this.status, "");
    say(this.quit, "Leave");
  }
}
