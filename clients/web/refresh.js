// Keeps a part of the page up to date, while the page can be seen.
import { el, fill, problem } from "./dom.js";

/**
 * Waits for the first frame that is drawn after a time. A hidden page draws none.
 * @param {number} ms
 */
const visibleAfter = (ms) =>
  new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), ms));

/**
 * Runs `update` now and then at intervals. The first failure is thrown; later ones are shown in the
 * element that is returned, until an update succeeds again.
 * @param {number} intervalMs
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} update
 */
export async function repeat(intervalMs, signal, update) {
  const notice = el("div");
  await update();
  (async () => {
    for (await visibleAfter(intervalMs); !signal.aborted; await visibleAfter(intervalMs)) {
      await update().then(
        () => fill(notice),
        (error) => fill(notice, problem(error)),
      );
    }
  })();
  return notice;
}

/**
 * An element whose content is made at intervals. It is left alone unless that has changed, so that
 * focus and selections last.
 * @param {number} intervalMs
 * @param {AbortSignal} signal
 * @param {() => Promise<import("./dom.js").Child[]>} make
 */
export async function refreshing(intervalMs, signal, make) {
  let content = el("div");
  const notice = await repeat(intervalMs, signal, async () => {
    const fresh = el("div", {}, ...(await make()));
    if (fresh.isEqualNode(content)) return;
    content.replaceWith(fresh);
    content = fresh;
  });
  return el("div", {}, notice, content);
}
