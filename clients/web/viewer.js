// The viewer's controls, and the pages of one replay and of one demo.
import { get } from "./api.js";
import { badge, button, command, el, fill, heading, timeOf, to } from "./dom.js";
import { gameOf, playButton, playLine } from "./games.js";
import { Playback } from "./playback.js";
import { seatsOf } from "./replays.js";
import { Screen, facts } from "./screen.js";
import { duration, figure, sentence, settings } from "./words.js";

const SPEEDS = [0.5, 1, 2, 4, 16];
const LEAP_SECONDS = 5;

/** @param {Playback} playback */
function controls(playback) {
  const { ticks, game } = playback.recording;
  const toggle = el("button", { class: "toggle", type: "button" });
  const slider = el("input", { type: "range", min: 0, max: ticks, "aria-label": "Step" });
  const clock = el("span", { class: "clock" });
  const speed = el(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((value) => el("option", { value }, `${value}×`)),
  );
  speed.value = String(playback.speed);
  toggle.onclick = playback.screen.canvas.onclick = () => playback.toggle();
  slider.oninput = () => playback.seek(slider.valueAsNumber);
  speed.onchange = () => playback.setSpeed(Number(speed.value));
  playback.onchange = () => {
    toggle.setAttribute("aria-label", playback.playing ? "Pause" : "Play");
    slider.valueAsNumber = playback.step;
    slider.style.setProperty("--played", `${(100 * playback.step) / (ticks || 1)}%`);
    fill(clock, `${duration(playback.step, game)} / ${duration(ticks, game)}`);
  };
  return el("div", { class: "bar" }, toggle, slider, clock, speed);
}

/**
 * @param {Playback} playback
 * @param {KeyboardEvent} event
 */
function takeKey(playback, event) {
  const owner = event.key === " " ? "button, select, summary" : "select";
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target instanceof Element && event.target.matches(owner)) return;
  const leap = LEAP_SECONDS * playback.rate;
  const steps = { ArrowLeft: -leap, ArrowRight: leap, ",": -1, ".": 1 }[event.key];
  if (event.key === " ") {
    playback.toggle();
  } else if (steps) {
    if (Math.abs(steps) === 1) playback.playing = false;
    playback.seek(playback.step + steps);
  } else {
    return;
  }
  event.preventDefault();
}

/**
 * Starts a recording. It waits, paused, if a step is given or the visitor wants no motion.
 * @param {import("./playback.js").Recording} recording
 * @param {import("./api.js").Seat[]} seats
 * @param {AbortSignal} signal
 * @param {string} [step]
 */
function start(recording, seats, signal, step) {
  const screen = new Screen(recording.game.title);
  screen.seat(seats);
  const playback = new Playback(recording, screen, signal);
  const bar = controls(playback);
  playback.playing = !step && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  playback.seek(Number(step) || 0);
  return { screen, playback, bar };
}

/**
 * The stage of a recording that has the page, and so the keyboard, to itself.
 * @param {ReturnType<typeof start>} started
 * @param {import("./dom.js").Child[]} beside
 */
function stage({ screen, playback, bar }, ...beside) {
  addEventListener("keydown", (event) => takeKey(playback, event), { signal: playback.signal });
  const keys = Object.entries({ play: ["space"], leap: ["←", "→"], step: [",", "."] }).map(
    ([effect, names]) => el("span", {}, ...names.map((name) => el("kbd", {}, name)), ` ${effect}`),
  );
  return screen.stage(bar, ...beside, el("p", { class: "keys" }, ...keys));
}

/**
 * Starts a game that robots play.
 * @param {import("./api.js").Game} game
 * @param {import("./dom.js").Visit} visit
 */
export async function startDemo(game, { query, signal }) {
  const recording = { path: `demos/${game.game}`, query: { seed: query.seed }, game };
  /** @type {import("./api.js").Demo} */
  const { ticks, policies } = await get(recording.path, recording.query, signal);
  const seats = policies.map((policy) => ({ policy }));
  return start({ ...recording, ticks }, seats, signal, query.step);
}

/** @type {import("./dom.js").Page} */
export async function demoPage(visit) {
  const game = gameOf(visit.id);
  const seed = crypto.getRandomValues(new Uint32Array(1))[0];
  return [
    heading("h1", game.title, badge("demo")),
    stage(
      await startDemo(game, visit),
      el("p", {}, `${sentence(game.summary)}.`),
      el(
        "p",
        { class: "actions" },
        playButton(game.game),
        button(to(`demos/${game.game}`, { seed }), "Another game"),
        button(to(`scores/${game.game}`), "High scores"),
      ),
      el("p", { class: "dim" }, "To play it in a terminal:"),
      command(playLine(game.game)),
    ),
  ];
}

/** @type {import("./dom.js").Page} */
export async function replayPage({ id = "", query, signal }) {
  const path = `replays/${encodeURIComponent(id)}`;
  /** @type {import("./api.js").Replay} */
  const replay = await get(path, {}, signal);
  if (replay.needs)
    return [
      heading("h1", `Replay #${replay.id}`, badge("not loaded")),
      el("p", { class: "empty" }, `It is kept, but ${replay.needs}.`),
      el("p", { class: "actions" }, button(`api/${path}/file`, "Download")),
    ];
  const game = gameOf(replay.game);
  const started = start({ path, ticks: replay.ticks, game }, seatsOf(replay), signal, query.step);
  const options = settings(replay.options) ? JSON.stringify(replay.options) : null;
  const mark = el("button", { class: "button", type: "button" }, "Link to this step");
  mark.onclick = () => {
    history.replaceState(null, "", to(path, { step: started.playback.step }));
    fill(mark, `The address has step ${figure(started.playback.step)}`);
  };
  return [
    heading("h1", game.title, replay.board && badge(replay.board)),
    stage(
      started,
      facts({
        Replay: `#${replay.id}`,
        Result: replay.scores.map(figure).join(" : "),
        Ending: replay.abandoned ? "abandoned" : replay.truncated && "at the cap on steps",
        [replay.imported ? "Imported" : "Played"]: timeOf(replay.at),
        Steps: figure(replay.ticks),
        Options: settings(replay.options),
        Rules: replay.rules !== game.rules && `version ${replay.rules}`,
        Seed: replay.seed,
      }),
      el("p", { class: "actions" }, button(`api/${path}/file`, "Download"), mark),
      el("p", { class: "actions" }, playButton(game.game, { options }, "Play it yourself")),
    ),
  ];
}
