// Shows the page that the address names: #/SECTION, or #/SECTION/ID, with a query.
import { connectPage } from "./connect.js";
import { button, el, fill, problem, to } from "./dom.js";
import { loadGames, mayPlay } from "./games.js";
import { homePage } from "./home.js";
import { jobsPage } from "./jobs.js";
import { leaguesPage } from "./leagues.js";
import { livePage, watchPage } from "./live.js";
import { playPage, roomPage } from "./play.js";
import { replaysPage } from "./replays.js";
import { scoresPage } from "./scores.js";
import { demoPage, replayPage } from "./viewer.js";

/** @type {Map<string, import("./dom.js").Page>} */
const PAGES = new Map([
  ["", homePage],
  ["play", playPage],
  ["play/ID", roomPage],
  ["connect", connectPage],
  ["scores", scoresPage],
  ["scores/ID", scoresPage],
  ["leagues", leaguesPage],
  ["leagues/ID", leaguesPage],
  ["live", livePage],
  ["live/ID", watchPage],
  ["replays", replaysPage],
  ["replays/ID", replayPage],
  ["demos/ID", demoPage],
  ["jobs", jobsPage],
]);

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();
let shownPath = "";

/**
 * @param {string} section
 * @param {import("./dom.js").Visit} visit
 */
async function contentOf(section, visit) {
  try {
    const page = PAGES.get(visit.id ? `${section}/ID` : section);
    if (!page) throw new Error("there is no such page");
    await loadGames(visit.signal);
    document.querySelector('nav [href="#/play"]')?.toggleAttribute("hidden", !mayPlay());
    return await page(visit);
  } catch (error) {
    return [problem(error), el("p", { class: "actions" }, button(to(""), "Front page"))];
  }
}

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [path, ...search] = location.hash.replace(/^#\/?/, "").split("?");
  const [section, id] = path.split("/");
  const query = Object.fromEntries(new URLSearchParams(search.join("?")));
  for (const link of document.querySelectorAll("header nav a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === to(section)));
  }
  main.setAttribute("aria-busy", "true");
  // Pictures that are still on their way would keep the browser's few connections busy.
  for (const image of main.querySelectorAll("img")) if (!image.complete) image.src = "icon.svg";
  const content = await contentOf(section, { id: id || undefined, query, signal });
  if (signal.aborted) return;
  fill(main, ...content);
  main.setAttribute("aria-busy", "false");
  const title = path && main.querySelector("h1")?.textContent;
  document.title = title ? `${title} · Playfield` : "Playfield";
  const chip = main.querySelector(".chips [aria-current]");
  chip?.scrollIntoView({ inline: "center", block: "nearest" });
  if (path !== shownPath || query.cursor) scrollTo(0, 0);
  shownPath = path;
  main.focus({ preventScroll: true });
}

addEventListener("hashchange", show);
show();
