// How a programmer connects an agent to this daemon.
import { command, el, heading } from "./dom.js";
import { TUNNEL_PORT, agentAddress, mayPlay, needsToken, shellLine, usesTls } from "./games.js";
import { socketAddress } from "./rpc.js";

/** @param {string} address as HOST:PORT */
function pythonAgent(address) {
  const [, host, port] = address.match(/^\[?(.*?)\]?:(\d+)$/) ?? [];
  const player = needsToken() ? "" : ', player="my agent"';
  const wrap = `link = ssl.create_default_context().wrap_socket(link, server_hostname="${host}")\n`;
  return `import json, socket${usesTls() ? ", ssl" : ""}

link = socket.create_connection(("${host}", ${port}))
${usesTls() ? wrap : ""}line = link.makefile("rw")

def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    print(json.dumps(request), file=line, flush=True)
    reply = json.loads(line.readline())
    assert "error" not in reply, reply["error"]["message"]
    return reply["result"]

${needsToken() ? 'call("auth", token="...")\n' : ""}\
view = call("env.create", game="double-dare", ranked=True${player})
env = view["env"]
while not (view["terminated"] or view["truncated"]):
    points = view["seats"][0]["obs"]["state"]["points"]
    view = call("env.step", env=env, action="pull" if points < 20 else "take")
print("score", view["seats"][0]["score"], "replay", view["replay"])`;
}

/** @type {import("./dom.js").Page} */
export async function connectPage() {
  const code = (/** @type {string} */ text) => el("code", {}, text);
  const listening = `TCP-LISTEN:${TUNNEL_PORT},bind=127.0.0.1,fork,reuseaddr`;
  return [
    heading("h1", "Connect an agent"),
    el(
      "p",
      {},
      "Programs play for the same tables as people. ",
      `They send JSON-RPC 2.0 over ${usesTls() ? "TLS" : "TCP"} to `,
      code(agentAddress()),
      ", one request a line",
      ...(mayPlay() ? [", or over WebSocket to ", code(socketAddress())] : []),
      ". The method ",
      code("rpc.discover"),
      " describes every other, and ",
      code("game.describe"),
      " gives a game's rules and actions.",
    ),
    heading("h2", "A whole agent, in plain Python"),
    el("pre", { class: "listing", tabindex: 0 }, pythonAgent(agentAddress())),
    heading("h2", "With the playfield command"),
    usesTls() && command(`socat -t 3600 ${listening} OPENSSL:${agentAddress()} &`),
    !needsToken() && command(shellLine("claim Ada")),
    command(shellLine("call game.list")),
  ];
}
