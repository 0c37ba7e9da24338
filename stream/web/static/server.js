// The server's list of debates and its websocket. Both are tried again until the server refuses.

const token = new URLSearchParams(location.search).get("token");
const POLL_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
const POLICY_VIOLATION = 1008;
const READ_AGAIN = 4000;

// A browser does not say why a websocket failed, so only the list can tell a refusal from an outage.
let refused = false;

export function address(path, query = {}) {
  const url = new URL(path, location.href);
  url.search = new URLSearchParams({ ...query, ...(token && { token }) });
  return url;
}

export const pageOf = (debate) => address("./", { debate }).href;

/** Without the token: a link is passed on, and pasted in public. */
export function addressToShare(debate, page = location.pathname, query = {}) {
  const url = new URL(page, location.href);
  url.search = new URLSearchParams({ debate, ...query });
  return url.href;
}

export async function pollDebates(on) {
  try {
    const response = await fetch(address("debates"), { cache: "no-store" });
    refused = response.status === 401;
    if (refused) return on.refused("This server needs its token. Add token=… to the query of this page’s address.");
    on.listed(await response.json());
  } catch {
    on.failed();
  }
  setTimeout(pollDebates, POLL_MS, on);
}

/** What the page's token allows: `write`, and the `read_token` that an overlay should have in its place. */
export async function access() {
  const response = await fetch(address("access")).catch(() => null);
  if (response?.ok || response?.status === 401) return response.ok ? response.json() : { write: false };
  await new Promise((resolve) => setTimeout(resolve, LAST_RETRY_MS));
  return access();
}

/** Each final event comes once, however often the connection is lost. Returns a function that stops it. */
export function listen(debate, on) {
  const had = new Map();
  let [socket, retry, stopped] = [null, FIRST_RETRY_MS, false];

  function connect() {
    if (refused || stopped) return;
    const url = address(`ws/${encodeURIComponent(debate)}`, { health: "", have: [...had].map((count) => count.join(":")).join() });
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url);
    socket.onopen = on.opened;
    socket.onmessage = (message) => {
      const event = JSON.parse(message.data);
      const kind = event.kind ?? event.type;
      if (event.final) had.set(kind, (had.get(kind) ?? 0) + 1);
      retry = FIRST_RETRY_MS;
      if (!stopped) on.event(event);
    };
    socket.onclose = ({ code, reason }) => {
      if (stopped) return;
      if (code === POLICY_VIOLATION) return on.refused(reason);
      // The events that the page has may quote a debate that has been deleted.
      if (code === READ_AGAIN) return location.reload();
      if (!refused) on.closed();
      setTimeout(connect, retry);
      retry = Math.min(2 * retry, LAST_RETRY_MS);
    };
  }

  connect();
  return () => ((stopped = true), socket?.close());
}
