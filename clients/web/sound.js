// Sound, made here from a game's cues. Each cue names one of a few kinds of sound.
import { lasting } from "./memory.js";

const VOLUME = 0.16;
const MOST_AT_ONCE = 4;

/**
 * A wave that glides between two pitches as it dies away. Noise is filtered at that pitch.
 * @typedef {[wave: OscillatorType | "noise", fromHz: number, toHz: number, seconds: number,
 *   loudness?: number]} Note
 */

/**
 * @param {OscillatorType} wave
 * @param {number} seconds each
 * @param {number[]} pitches
 * @returns {Note[]}
 */
const tune = (wave, seconds, ...pitches) => pitches.map((hz) => [wave, hz, hz, seconds, 0.6]);

/** @type {Record<string, Note[]>} */
const SOUNDS = {
  tick: [["square", 1400, 1400, 0.02, 0.25]],
  thud: [["triangle", 170, 55, 0.13, 1.6]],
  bounce: [["square", 520, 520, 0.08, 0.6]],
  shot: [["sawtooth", 1700, 280, 0.13, 0.45]],
  zap: [["square", 420, 1100, 0.1, 0.3]],
  hit: [["square", 880, 440, 0.07, 0.6]],
  explosion: [["noise", 2600, 160, 0.35, 1.4]],
  blast: [["noise", 1500, 40, 1.1, 2.2]],
  engine: [["noise", 240, 200, 0.07, 0.5]],
  sweep: [["sawtooth", 130, 1500, 0.4, 0.4]],
  alarm: tune("square", 0.1, 880, 660, 880, 660),
  pickup: tune("square", 0.07, 660, 990, 1320),
  miss: [["sawtooth", 260, 90, 0.35, 0.6]],
  win: tune("square", 0.13, 523, 659, 784, 1047, 784, 1047),
  lose: tune("triangle", 0.24, 392, 370, 349, 262),
};

/** @type {AudioContext | undefined} */
let context;
/** @type {AudioBuffer} */
let noise;

export const isMuted = () => lasting.get("muted") === true;

/** @param {boolean} muted */
export function mute(muted) {
  lasting.set("muted", muted);
  if (muted) context?.suspend();
  else allowSound();
}

/** A browser makes no sound until this has been called during a click or a key press. */
export function allowSound() {
  if (isMuted()) return;
  if (!context) {
    context = new AudioContext();
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    noise.getChannelData(0).forEach((_, i, samples) => (samples[i] = 2 * Math.random() - 1));
  }
  if (context.state === "suspended") context.resume();
}

/**
 * @param {AudioContext} audio
 * @param {Note} note
 * @param {number} start in the context's seconds
 */
function playNote(audio, [wave, fromHz, toHz, seconds, loudness = 1], start) {
  const source =
    wave === "noise"
      ? new AudioBufferSourceNode(audio, { buffer: noise, loop: true })
      : new OscillatorNode(audio, { type: wave });
  const pitched = source instanceof OscillatorNode ? source : new BiquadFilterNode(audio);
  if (pitched !== source) source.connect(pitched);
  const fader = new GainNode(audio);
  pitched.connect(fader).connect(audio.destination);
  pitched.frequency.setValueAtTime(fromHz, start);
  pitched.frequency.exponentialRampToValueAtTime(toHz, start + seconds);
  fader.gain.setValueAtTime(VOLUME * loudness, start);
  fader.gain.linearRampToValueAtTime(0, start + seconds);
  source.start(start);
  source.stop(start + seconds);
}

/** @param {string[]} kinds */
export function playSounds(kinds) {
  if (context?.state !== "running") return;
  for (const kind of [...new Set(kinds)].slice(0, MOST_AT_ONCE)) {
    let start = context.currentTime;
    for (const note of SOUNDS[kind] ?? SOUNDS.tick) {
      playNote(context, note, start);
      start += note[3];
    }
  }
}
