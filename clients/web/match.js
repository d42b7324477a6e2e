// One game in play at the daemon. It outlives a lost connection, and a reload of the page.
import { DeltaReader } from "./delta.js";
import { signIn } from "./identity.js";
import { inThisTab } from "./memory.js";
import { Connection, persist } from "./rpc.js";

const IDLE_MS = 5 * 60 * 1000; // in which to come back
const TURN_MS = 2 * 60 * 1000;

/**
 * @typedef {import("./api.js").Present} Present
 * @typedef {{env: string, seats: number[], invite?: string, wasPaused?: boolean}} Ticket
 */

/**
 * The unfinished match of a game that this tab has left, if there is one.
 * @param {string} game
 * @returns {?Ticket}
 */
export const ticketFor = (game) => inThisTab.get(`match ${game}`);

export class Match {
  /**
   * @param {import("./api.js").Description} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    /** @type {Ticket} */
    this.ticket = { env: "", seats: [] };
    /** @type {import("./api.js").LiveGame | undefined} */
    this.terms = undefined;
    /** @type {Connection | undefined} */
    this.connection = undefined;
    /** @type {?Present} null while the screen is behind the game */
    this.now = null;
    this.over = false;
    this.resumed = false;
    this.closed = false;
    /** @type {(picture: import("./api.js").Picture, pixels: ImageData) => void} */
    this.onpicture = () => {};
    /** @type {(connected: boolean) => void} */
    this.onlink = () => {};
    /** @type {(error: unknown) => void} */
    this.onfailure = () => {};
  }

  async connect() {
    this.connection?.close();
    const connection = (this.connection = new Connection(this.signal));
    const reader = new DeltaReader();
    connection.onnotify = (method, params, bytes) => {
      if (bytes) this.see(params, reader.read(bytes));
      else if (method === "env.closed") this.fail(new Error("this game has been closed"));
    };
    await signIn(connection);
    return connection;
  }

  /** @param {Ticket} ticket */
  keep(ticket) {
    this.ticket = ticket;
    inThisTab.set(`match ${this.game.game}`, ticket);
  }

  forget() {
    this.over = true;
    inThisTab.set(`match ${this.game.game}`, null);
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.over) return;
    this.forget();
    this.onfailure(error);
  }

  /** @param {{seats: string[]} & Record<string, unknown>} terms for env.create */
  async create(terms) {
    const realtime = this.game.ticks_per_second > 0;
    const turns = terms.seats.includes("open") && !realtime ? { turn_ms: TURN_MS } : {};
    const usual = { game: this.game.game, realtime, idle_ms: IDLE_MS, observe: [], ...turns };
    const connection = await this.connect();
    const { env, invites } = await connection.call("env.create", { ...usual, ...terms });
    const seats = terms.seats.flatMap((who, seat) => (who === "me" ? [seat] : []));
    this.keep({ env, seats, invite: Object.values(invites ?? {})[0] });
  }

  /** @param {string} invite */
  async join(invite) {
    const connection = await this.connect();
    /** @type {{env: string, seats: {seat: number}[]}} */
    const { env, seats } = await connection.call("env.join", { invite, observe: [] });
    this.keep({ env, seats: seats.map(({ seat }) => seat) });
  }

  /** @param {Ticket} ticket of a match that this tab has left */
  takeUp(ticket) {
    this.ticket = ticket;
    this.resumed = true;
  }

  /** Asks for the pictures, or skips to the last of them. */
  async show() {
    const connection = this.connection ?? (await this.connect());
    const text = !this.game.ticks_per_second;
    this.terms = await connection.call("env.show", { env: this.ticket.env, text });
    connection.onlost = () => this.resume();
  }

  async resume() {
    if (this.over || this.signal.aborted) return;
    this.onlink(false);
    try {
      await persist(() => this.connect().then(() => this.show()), this.signal);
      this.onlink(true);
    } catch (error) {
      this.fail(error);
    }
  }

  /**
   * @param {import("./api.js").Picture} picture
   * @param {ImageData} pixels
   */
  see(picture, pixels) {
    this.now = picture.now ?? null;
    if (this.now?.paused) this.keep({ ...this.ticket, wasPaused: true });
    if (this.now?.terminated || this.now?.truncated) {
      this.forget();
    } else if (this.over && this.terms?.shared && !this.closed) {
      this.over = false; // a rematch
      this.keep(this.ticket);
    }
    this.onpicture(picture, pixels);
  }

  /**
   * Calls a method on the handle.
   * @param {string} method
   * @param {object} [params]
   */
  async send(method, params) {
    await this.connection?.call(method, { env: this.ticket.env, ...params });
  }

  /** The visitor's seat that has a move, in a game of turns. */
  turn() {
    if (this.now?.players.some(({ open }) => open)) return undefined;
    return this.now?.seats.find(({ seat, acting }) => acting && this.ticket.seats.includes(seat));
  }

  /** @param {number} action in a game of turns */
  async move(action) {
    const turn = this.turn();
    if (!turn?.legal.includes(this.game.actions[action])) return;
    this.now = null;
    const actions = this.ticket.seats.map((seat) => (seat === turn.seat ? action : 0));
    await this.send("env.step", { action: actions, observe: [] });
  }

  /** Gives the game up. The request may wait behind a move, and then outlives the connection. */
  async close() {
    this.closed = true;
    this.forget();
    const patience = new Promise((resolve) => setTimeout(resolve, 500));
    await Promise.race([this.send("env.close").catch(() => {}), patience]);
  }
}
