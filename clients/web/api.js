// The daemon's JSON routes, and the shapes of their replies.

/**
 * @typedef {Record<string, string | number | boolean>} Options
 * @typedef {Record<string, string | number | null | undefined>} Query
 * @typedef {{game: string, title: string, summary: string, rules: number, contest: boolean,
 *   ticks_per_second: number}} Game
 * @typedef {{access: "open" | "public" | "tokens", port: number, http_play: boolean,
 *   public_address: ?string}} Info
 * @typedef {{game: string, rules: number, options: Options, seat: number, opponent: ?string,
 *   opponent_version: ?number, board: string, players: number, episodes: number,
 *   max_steps: ?number, realtime: boolean}} Table
 * @typedef {{rank: number, player: string, score: ?number, replay: ?number, at: ?string,
 *   episodes: number, mean: number, low: ?number, claimed: boolean, played: ?Options}} Score
 * @typedef {{id: number, at: string, game: string, rules: number, options: Options, seed: string,
 *   ticks: number, truncated: boolean, abandoned: boolean, imported: boolean, scores: number[],
 *   players: (?string)[], policies: (?string)[], board: ?string, needs?: string}} Replay
 * @typedef {{game: string, rules: number, options: Options, entries: number}} League
 * @typedef {{rank: ?number, player: ?string, policy: string, at: string, episodes: number,
 *   settled: boolean, mean: ?number, low: ?number, high: ?number, error: ?string}} Entry
 * @typedef {{ticks: number, policies: string[]}} Demo
 * @typedef {{step: number, scores: number[], text: string, png: string}} Frame
 * @typedef {{player?: ?string, policy?: ?string, open?: boolean}} Seat
 * @typedef {{id: number, game: string, options: Options, ranked: boolean, shared: boolean,
 *   daily: boolean, realtime: boolean, players: Seat[], step: number, over: boolean}} LiveGame
 * @typedef {{step: number, terminated: boolean, truncated: boolean, replay?: number, png: string,
 *   seats: {score: number, obs: {text: string}}[]}} LiveFrame
 * @typedef {{action: number, label: string, help: string, keys: string[],
 *   direction: ?string}} Button
 * @typedef {{axis: "x" | "y", positions: number, action: number, fire_action: ?number,
 *   from_px: number, to_px: number}} Knob
 * @typedef {{held: boolean, buttons: Button[], chords: {action: number, parts: number[]}[],
 *   knobs: Knob[]}} Controls
 * @typedef {{name: string, type: string, default: Options[string], help: string, min?: number,
 *   max?: number, choices?: string[]}} Option
 * @typedef {Game & {seats: number, instructions: string, actions: string[], controls: Controls,
 *   cues: {name: string, sound: string}[], options: Option[], default_policy: string,
 *   policies: {name: string, help: string, parameters: Option[]}[]}} Description
 * @typedef {{terminated: boolean, truncated: boolean, paused: boolean, deserted: boolean,
 *   seats: {seat: number, acting: boolean, score: number, return: number, legal: string[]}[],
 *   players: Seat[], replay?: ?number, entered?: boolean, board?: string, reason?: string,
 *   store_error?: string}} Present
 * @typedef {{step: number, cues: string[], text?: string, now?: Present}} Picture
 * @typedef {{job: number, kind: string, state: string, progress: number, submitted: string,
 *   error: ?string, has_report: boolean,
 *   request: {game: string, options?: Options, policies?: string[], sweep?: object}}} Job
 */

/** A refusal, with its HTTP status or RPC code; or with 0, a failure to reach the daemon. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * A path with those parameters that have a value.
 * @param {string} path
 * @param {Query} query
 */
export function withQuery(path, query = {}) {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null) params.set(name, String(value));
  }
  return String(params) ? `${path}?${params}` : path;
}

/**
 * The successful response of a route. Addresses are relative, so a proxy may add a prefix.
 * @param {string} path below api/
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 */
export async function request(path, query, signal) {
  const response = await fetch(withQuery(`api/${path}`, query), { signal }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(0, "the daemon cannot be reached");
  });
  if (response.ok) return response;
  const body = await response.json().catch(() => null); // a proxy's own errors are not JSON
  throw new ApiError(response.status, body?.error?.message ?? `HTTP status ${response.status}`);
}

/**
 * A route's JSON, for the caller to give a type.
 * @param {string} path below api/
 * @param {Query} [query]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function get(path, query, signal) {
  return (await request(path, query, signal)).json();
}
