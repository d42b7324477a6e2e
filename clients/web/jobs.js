// The daemon's jobs, with their progress and reports.
import { ApiError, get } from "./api.js";
import { badge, button, command, el, empty, heading, pager, tableOf, timeOf } from "./dom.js";
import { games, shellLine } from "./games.js";
import { refreshing } from "./refresh.js";
import { sentence, settings } from "./words.js";

/** @typedef {import("./api.js").Job} Job */

const REFRESH_MS = 2000;
const PAGE_JOBS = 25;

/** @param {Job} job */
function describe({ kind, request, error }) {
  const title = games.find(({ game }) => game === request.game)?.title ?? request.game;
  const swept = Object.keys(request.sweep ?? {});
  const terms = [
    request.policies?.join(kind === "arena" ? ", " : " v "),
    settings(request.options ?? {}),
    swept.length > 0 && `sweeping ${swept.join(" and ")}`,
    error,
  ];
  return [
    el("b", {}, `${sentence(kind)} · ${title}`),
    el("small", {}, terms.filter(Boolean).join(" · ")),
  ];
}

/** @param {Job} job */
const stateOf = ({ state, progress }) => [
  badge(state),
  state === "running" && el("progress", { value: progress, "aria-label": "Progress" }),
];

/** @param {Job} job */
const resultsOf = ({ job, has_report: hasReport }) => [
  el("a", { class: "minor", href: `api/jobs/${job}` }, "JSON"),
  hasReport && button(`api/jobs/${job}/report`, "Report"),
];

/** @param {Job[]} jobs */
const jobRows = (jobs) =>
  tableOf(jobs, [
    ["Id", "minor", (job) => [String(job.job)]],
    ["Work", "who", describe],
    ["State", "", stateOf],
    ["Submitted", "number minor", (job) => [timeOf(job.submitted)]],
    ["Results", "results", resultsOf],
  ]);

/** @type {import("./dom.js").Page} */
export async function jobsPage({ query, signal }) {
  const list = refreshing(REFRESH_MS, signal, async () => {
    const { jobs, next } = await get("jobs", { cursor: query.cursor, limit: PAGE_JOBS }, signal);
    const none = empty(
      "No jobs yet. Have the daemon measure something, and its report appears here:",
      command(shellLine("odds transfer --episodes 1e6")),
    );
    return [
      jobs.length ? el("section", { class: "panel" }, jobRows(jobs)) : none,
      pager("jobs", query, next),
    ];
  }).catch((error) => {
    if (!(error instanceof ApiError && error.status === 403)) throw error;
    return empty(`${sentence(error.message)}.`);
  });
  return [heading("h1", "Jobs"), await list];
}
