// Plays and seeks in a replay or demo, whose frames the daemon draws a batch ahead.
import { get } from "./api.js";
import { fill, problem } from "./dom.js";
import { decode } from "./screen.js";

/**
 * @typedef {import("./api.js").Frame} Frame
 * @typedef {{path: string, query?: import("./api.js").Query, ticks: number,
 *   game: import("./api.js").Game}} Recording
 */

const MAX_FPS = 50; // faster play skips steps
const TURNS_PER_SECOND = 1.5; // in a game that has no clock
const BATCH_MS = 600;
const STALL_MS = 250; // after a longer wait, play goes on from there and does not catch up

/** @param {number} timeMs */
async function until(timeMs) {
  while (performance.now() < timeMs) await new Promise(requestAnimationFrame);
}

export class Playback {
  /**
   * @param {Recording} recording
   * @param {import("./screen.js").Screen} screen
   * @param {AbortSignal} signal
   */
  constructor(recording, screen, signal) {
    this.recording = recording;
    this.screen = screen;
    this.signal = signal;
    this.rate = recording.game.ticks_per_second || TURNS_PER_SECOND;
    this.step = 0;
    this.speed = 1;
    this.playing = false;
    this.seeking = false;
    this.rolling = new AbortController();
    /** Is told when `step` or `playing` changes. */
    this.onchange = () => {};
    signal.addEventListener("abort", () => this.rolling.abort());
  }

  /** Plays, from the start if it has ended; or pauses. */
  toggle() {
    this.playing = !this.playing;
    this.seek(this.playing && this.step === this.recording.ticks ? 0 : this.step);
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.seek(this.step);
  }

  /**
   * Shows a step, and plays on from it if playing. While a slider is dragged, one request is under
   * way at a time, and the next is for wherever it has got to.
   * @param {number} step
   */
  async seek(step) {
    this.step = Math.max(0, Math.min(Math.round(step), this.recording.ticks));
    this.rolling.abort();
    this.onchange();
    if (this.seeking) return;
    this.seeking = true;
    try {
      for (let shown = -1; shown !== this.step; ) {
        shown = this.step;
        const [frame] = await this.frames({ from: shown }, this.signal);
        this.screen.show(frame, await decode(frame.png));
      }
      fill(this.screen.notice);
    } catch (error) {
      this.fail(error, this.signal);
    }
    this.seeking = false;
    if (!this.playing || this.signal.aborted) return;
    const { signal } = (this.rolling = new AbortController());
    await this.roll(signal).catch((error) => this.fail(error, signal));
  }

  /**
   * @param {{from: number, count?: number, stride?: number}} which
   * @param {AbortSignal} signal
   * @returns {Promise<Frame[]>}
   */
  async frames(which, signal) {
    const { path, query } = this.recording;
    return (await get(`${path}/frames`, { ...query, ...which }, signal)).frames;
  }

  /** @param {AbortSignal} signal */
  async roll(signal) {
    const { ticks } = this.recording;
    const stride = Math.ceil((this.rate * this.speed) / MAX_FPS);
    const intervalMs = (1000 * stride) / (this.rate * this.speed);
    const count = Math.ceil(BATCH_MS / intervalMs);
    const after = async (/** @type {number} */ step) =>
      step < ticks
        ? this.frames({ from: Math.min(step + stride, ticks), count, stride }, signal)
        : [];
    let batch = await after(this.step);
    let dueMs = performance.now();
    while (batch.length) {
      const next = after(batch[batch.length - 1].step);
      next.catch(() => {}); // it is thrown below, once this batch has been shown
      for (const frame of batch) {
        dueMs += intervalMs;
        const lateMs = performance.now() - dueMs;
        if (lateMs > STALL_MS) dueMs += lateMs;
        else if (lateMs > intervalMs && frame.step < ticks) continue;
        const [picture] = await Promise.all([decode(frame.png), until(dueMs)]);
        signal.throwIfAborted();
        this.screen.show(frame, picture);
        this.step = frame.step;
        this.onchange();
      }
      batch = await next;
    }
    signal.throwIfAborted();
    this.playing = false;
    this.onchange();
  }

  /**
   * @param {unknown} error
   * @param {AbortSignal} signal that of the work that failed
   */
  fail(error, signal) {
    if (signal.aborted) return;
    fill(this.screen.notice, problem(error));
    this.playing = false;
    this.onchange();
  }
}
