// The class server's pages work without this: it only saves a paste or a reload.
(() => {
  "use strict";
  const signIn = document.getElementById("sign-in");

  // A sign-in link opens a page of its own, which must also lead back to where the session ended.
  function rememberWhereToReturn() {
    if (!signIn) return localStorage.removeItem("return");
    const { next } = signIn.elements;
    const { page, until } = JSON.parse(localStorage.return ?? "{}");
    if (next.value) localStorage.return = JSON.stringify({ page: next.value, until: Date.now() + 15 * 60_000 });
    else if (Date.now() < until) next.value = page;
  }

  function takeTokenFromLink() {
    if (!signIn || !/^#\w{20,}$/.test(location.hash)) return;
    signIn.elements.token.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    // Someone else's link must not change who is signed in without their seeing it.
    if ("atOnce" in signIn.dataset) signIn.submit();
  }

  // A double click must not use up two attempts.
  let sentAt = -Infinity;
  document.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < 5000 && event.target.matches("[action^='/exercises/']")) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  const live = document.getElementById("live");
  let shown = live?.innerHTML;

  let updated = new Date();
  const warning = Object.assign(document.createElement("p"), { className: "alert not_graded stale", role: "alert" });

  function warn(cause, ...more) {
    const time = updated.toLocaleTimeString([], { timeStyle: "short" });
    const text = `${cause} This page is as it was at ${time}. `;
    if (warning.isConnected && warning.firstChild.data === text) return;
    warning.replaceChildren(text, ...more);
    live.before(warning);
  }

  async function refresh() {
    const response = await fetch(live.dataset.from ?? location.href, { signal: AbortSignal.timeout(30_000) });
    if (response.status === 401) {
      return warn("Your session has ended.", Object.assign(document.createElement("a"), { href: location.pathname + location.search, textContent: "Sign in again" }));
    }
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
    if (!fresh) throw new Error(response.statusText);
    warning.remove();
    updated = new Date();
    live.dataset.seconds = fresh.dataset.seconds ?? "";
    if (fresh.innerHTML === shown) return;
    shown = fresh.innerHTML;
    const stops = () => [...live.querySelectorAll("a, button, summary")];
    const focused = document.activeElement;
    const twins = (all) => all.filter((stop) => stop.outerHTML === focused.outerHTML);
    const place = twins(stops()).indexOf(focused);
    const open = [...live.querySelectorAll("details[open]")].map((details) => details.id);
    live.replaceChildren(...fresh.childNodes);
    for (const details of live.querySelectorAll("details")) details.open = open.includes(details.id);
    twins(stops())[place]?.focus({ preventScroll: true });
  }

  function keepLive() {
    if (!live?.dataset.seconds) return;
    // A server that is restarting is simply asked again.
    const noAnswer = () => warn("The server is not answering.", "It will catch up when the server is back.");
    setTimeout(() => (document.hidden ? keepLive() : refresh().catch(noAnswer).then(keepLive)), 1000 * live.dataset.seconds);
  }

  try {
    rememberWhereToReturn();
  } catch {
    // A browser that refuses storage starts from the first page.
  }
  addEventListener("hashchange", takeTokenFromLink);
  takeTokenFromLink();
  keepLive();
})();
