// The server's list of debates and its websocket. Both are tried again until the server refuses.

const token = new URLSearchParams(location.search).get("token");
const POLL_MS = 3000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

// A browser does not say why a websocket failed, so only the list can tell a refusal from an outage.
let refused = false;

export function address(path, query = {}) {
  const url = new URL(path, location.href);
  url.search = new URLSearchParams({ ...query, ...(token && { token }) });
  return url;
}

export const pageOf = (debate) => address("./", { debate }).href;

/** Without the token: a link is passed on, and pasted in public. */
export function addressToShare(debate, page = location.pathname) {
  const url = new URL(page, location.href);
  url.search = new URLSearchParams({ debate });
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

export function listen(debate, on, retry = FIRST_RETRY_MS) {
  if (refused) return;
  const url = address(`ws/${encodeURIComponent(debate)}`);
  url.protocol = url.protocol.replace("http", "ws");
  const socket = new WebSocket(url);
  socket.onopen = on.opened;
  socket.onmessage = (message) => {
    retry = FIRST_RETRY_MS;
    on.event(JSON.parse(message.data));
  };
  socket.onclose = () => {
    if (!refused) on.closed();
    setTimeout(listen, retry, debate, on, Math.min(2 * retry, LAST_RETRY_MS));
  };
}
