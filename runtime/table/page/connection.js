// The page's line to the server: requests go up, and the person's state comes down whenever it changes.

/**
 * @import { State, Update } from "./api.js"
 * @typedef {"connected" | "lost" | "refused" | "unheard"} Status
 */

/** In milliseconds: the longest wait between tries, and the silence after which a connection counts as lost. */
const [MAX_BACKOFF, MAX_SILENCE] = [3000, 40_000];
/** A try is given up after these many milliseconds, each in turn. The server carries a request out only once. */
const TRIES = [4000, 8000, 15_000, 30_000, 60_000];
/** What a proxy answers when it cannot reach the server. */
const isGatewayError = (/** @type {number} */ status) => status > 501;

const token = takeToken();
/** @type {Update | null} */
let latest = null;
/** @type {(state: State) => void} */
let onState = () => {};
let pending = 0;
/** @type {() => void} Ends the present connection, or the wait for the next. */
let reconnect = () => {};

class Refusal extends Error {
  status = 0;
}

/** The token leaves the address bar, where it would be shown or copied by mistake. Each tab keeps its own. */
function takeToken() {
  const key = `token ${location.pathname}`;
  const given = location.hash.match(/^#([\w-]+)/)?.[1];
  const found = given ?? sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "";
  sessionStorage.setItem(key, found);
  if (given) localStorage.setItem(key, given);
  history.replaceState(null, "", location.pathname);
  return found;
}

export const isQuick = () => localStorage.getItem("quick") === "true";

/** @param {boolean} isOn Whether the bots play without pauses. */
export function setQuick(isOn) {
  localStorage.setItem("quick", String(isOn));
  return join();
}

const join = () => post("join", { is_quick: isQuick() }, {}, MAX_SILENCE);
const wait = (/** @type {number} */ time) => new Promise((resolve) => setTimeout(resolve, time));

/** @param {Update | null} update */
function apply(update) {
  if (!update || (update.run === latest?.run && update.serial <= latest.serial)) return;
  latest = update;
  try {
    onState(update.state);
  } catch (error) {
    // A fault in drawing is no fault of the connection.
    reportError(error);
  }
}

/**
 * @param {string} path
 * @param {unknown} body
 * @param {Record<string, string>} headers
 * @param {number} patience
 */
async function post(path, body, headers, patience) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }), ...headers },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patience),
  });
  if (isGatewayError(response.status)) throw new Error(response.statusText);
  if (!response.ok) {
    const isJson = response.headers.get("content-type") === "application/json";
    const message = isJson ? (await response.json()).error : `The table refused that (${response.status}).`;
    throw Object.assign(new Refusal(message), { status: response.status });
  }
  const { reply, update } = await response.json();
  apply(update);
  return reply;
}

/**
 * Asks the server to do something, once, however often it has to be sent. The state is up to date when it resolves.
 * It throws an error whose message is for the person.
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function request(path, body = null) {
  const key = { "idempotency-key": `${latest?.run}-${crypto.getRandomValues(new Uint32Array(3)).join("-")}` };
  setPending(pending + 1);
  try {
    for (const [tries, patience] of TRIES.entries()) {
      if (tries > 0) await wait(300 * tries);
      try {
        return await post(`api/${path}`, body, key, patience);
      } catch (error) {
        if (error instanceof Refusal) throw error;
      }
    }
    reconnect();
    throw new Error("The table does not answer. Try again once it is back.");
  } finally {
    setPending(pending - 1);
  }
}

/** @param {number} count */
function setPending(count) {
  pending = count;
  document.body.ariaBusy = String(pending > 0);
}

/**
 * Keeps the page connected for as long as it is open.
 * @param {(state: State) => void} draw
 * @param {(status: Status) => void} onStatus
 */
export async function connect(draw, onStatus) {
  onState = draw;
  setPending(pending);
  addEventListener("hashchange", () => location.reload());
  for (const event of ["online", "offline"]) addEventListener(event, () => reconnect());
  for (let failures = 0; ; failures += 1) {
    try {
      const wasOpen = await listen(await join(), () => onStatus("connected"));
      if (wasOpen) failures = 0;
      else onStatus("unheard");
    } catch (error) {
      onStatus(error instanceof Refusal && error.status === 401 ? "refused" : "lost");
    }
    await new Promise((resolve) => {
      reconnect = () => resolve(null);
      // Without a socket, each try still fetches the state.
      setTimeout(resolve, Math.min(200 * 2 ** failures, MAX_BACKOFF));
    });
  }
}

/**
 * Resolves when the socket ends, with whether anything came through it.
 * @param {string} ticket
 * @param {() => void} onOpen
 * @returns {Promise<boolean>}
 */
function listen(ticket, onOpen) {
  const address = new URL("api/socket", location.href).href.replace(/^http/, "ws");
  const socket = new WebSocket(address, ["cardwright", ticket]);
  return new Promise((resolve) => {
    let [wasOpen, timer] = [false, 0];
    const end = () => {
      clearTimeout(timer);
      socket.onmessage = socket.onclose = null;
      socket.close();
      resolve(wasOpen);
    };
    timer = setTimeout(end, MAX_SILENCE);
    socket.onclose = reconnect = end;
    socket.onmessage = ({ data }) => {
      clearTimeout(timer);
      timer = setTimeout(end, MAX_SILENCE);
      if (!wasOpen) onOpen();
      wasOpen = true;
      if (data) apply(JSON.parse(data));
    };
  });
}
