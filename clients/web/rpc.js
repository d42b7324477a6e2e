// The daemon's protocol over a WebSocket, which is opened again whenever it is lost.
import { ApiError } from "./api.js";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const STOPPING = 7; // the code of a daemon that may soon be back
const HEARTBEAT_MS = 4000; // a line that has died shows it in no other way

/** @typedef {{resolve: (result: any) => void, reject: (error: Error) => void}} Pending */

const lost = () => new ApiError(0, "the daemon cannot be reached");

export const socketAddress = () => new URL("rpc", location.href).href.replace(/^http/, "ws");

/** One WebSocket. */
export class Connection {
  /** @param {AbortSignal} signal closes it */
  constructor(signal) {
    this.socket = new WebSocket(socketAddress());
    this.socket.binaryType = "arraybuffer";
    this.lastId = 0;
    this.silences = 0;
    /** @type {Map<number, Pending>} */
    this.pending = new Map();
    /** @type {any} the notification whose bytes come next */
    this.announced = null;
    /** @type {(method: string, params: any, bytes?: Uint8Array) => void} */
    this.onnotify = () => {};
    this.onlost = () => {};
    this.opened = new Promise((resolve, reject) => {
      this.socket.onopen = resolve;
      this.pending.set(0, { resolve, reject });
    });
    this.socket.onmessage = ({ data }) => this.receive(data);
    this.socket.onclose = () => this.close();
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS);
    signal.addEventListener("abort", () => this.close());
  }

  /** @param {string | ArrayBuffer} data */
  receive(data) {
    this.silences = 0;
    if (typeof data !== "string") {
      this.onnotify(this.announced.method, this.announced.params, new Uint8Array(data));
      return;
    }
    const message = JSON.parse(data);
    const { id, error, method, params } = message;
    if (params?.bytes) this.announced = message;
    else if (method) this.onnotify(method, params);
    else if (id === null) this.close(new ApiError(error.code, error.message));
    else if (error) this.pending.get(id)?.reject(new ApiError(error.code, error.message));
    else this.pending.get(id)?.resolve(message.result);
    if (id) this.pending.delete(id);
  }

  beat() {
    if (this.silences === 1) this.call("server.info").catch(() => {});
    if (this.silences++ === 2) this.close();
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>} its result
   */
  async call(method, params = {}) {
    await this.opened;
    if (this.socket.readyState !== WebSocket.OPEN) throw lost();
    const id = ++this.lastId;
    this.socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }));
    return new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
  }

  close(cause = lost()) {
    if (!this.socket.onclose) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    clearInterval(this.heartbeat);
    for (const { reject } of this.pending.values()) reject(cause);
    this.onlost();
  }
}

/** @param {unknown} error */
export const isLoss = (error) => error instanceof ApiError && error.status === 0;

/**
 * Runs `attempt` until it does not fail for want of a connection, with longer and longer waits.
 * @param {() => Promise<void>} attempt
 * @param {AbortSignal} signal
 */
export async function persist(attempt, signal) {
  for (let wait = FIRST_RETRY_MS; !signal.aborted; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
    try {
      return await attempt();
    } catch (error) {
      if (!isLoss(error) && !(error instanceof ApiError && error.status === STOPPING)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
