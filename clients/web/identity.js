// Who the visitor is: a claimed name and its token, and the form that gets them.
import { action, el, fill, nameOf, problem } from "./dom.js";
import { needsToken } from "./games.js";
import { lasting } from "./memory.js";
import { Connection } from "./rpc.js";

/** @returns {?{name: string, token: string}} */
export const visitor = () => lasting.get("visitor");

/**
 * Presents the visitor's token, if they have one.
 * @param {Connection} connection
 */
export async function signIn(connection) {
  const token = visitor()?.token;
  if (token && !(await connection.call("auth", { token })).name) {
    throw new Error("this daemon does not know your token: sign out, and claim a name again");
  }
}

/**
 * @param {Connection} connection
 * @param {string} player
 */
async function claim(connection, player) {
  const claimed = await connection.call("player.claim", { player });
  return { name: claimed.player, token: claimed.token };
}

/**
 * @param {Connection} connection
 * @param {string} typed
 */
async function present(connection, typed) {
  const token = typed.trim();
  const { name } = await connection.call("auth", { token });
  if (!name) throw new Error("the token is not known");
  return { name, token };
}

const BY_NAME = { id: "name", label: "Claim a name for the tables", deed: "Claim", ask: claim };
const BY_TOKEN = { id: "token", label: "Your token", deed: "Sign in", ask: present };

/**
 * A form with one field, which makes the visitor somebody.
 * @param {{id: string, label: string, deed: string, ask: typeof claim}} terms
 * @param {() => void} done
 */
function form({ id, label, deed, ask }, done) {
  const field = el("input", { id, required: "", autocomplete: "off", spellcheck: "false" });
  const submit = el("button", { class: "button" }, deed);
  const notice = el("div");
  const row = el("div", { class: "field" }, field, submit);
  const whole = el("form", {}, el("label", { for: id }, label), row, notice);
  whole.onsubmit = async (event) => {
    event.preventDefault();
    const asking = new AbortController();
    submit.disabled = true;
    try {
      lasting.set("visitor", await ask(new Connection(asking.signal), field.value));
      done();
    } catch (error) {
      fill(notice, problem(error));
    }
    submit.disabled = false;
    asking.abort();
  };
  return whole;
}

/**
 * The visitor's name, or the ways to get one.
 * @param {() => void} changed
 */
export function identityPanel(changed) {
  const panel = el("section", { class: "box identity" });
  const more = (/** @type {string} */ title, /** @type {Node[]} */ ...content) =>
    el("details", {}, el("summary", {}, title), ...content);
  const update = () => {
    show();
    changed();
  };
  function show() {
    const known = visitor();
    const byToken = form(BY_TOKEN, update);
    if (known) {
      const leave = action("Sign out", () => (lasting.set("visitor", null), update()));
      const advice = "Keep it: it is the only way to play under this name anywhere else.";
      const token = el("pre", { class: "secret" }, known.token);
      const details = more("Your token", el("small", {}, advice), token, leave);
      fill(panel, el("p", {}, "Playing as ", el("strong", {}, nameOf(known.name)), " ✓"), details);
    } else if (needsToken()) {
      fill(panel, byToken, el("small", {}, "This daemon's operator gives out the tokens."));
    } else {
      fill(panel, form(BY_NAME, update), more("I have a token", byToken));
    }
  }
  show();
  return panel;
}
