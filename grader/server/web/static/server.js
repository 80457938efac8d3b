// The class server's pages work without this: it only saves a paste or a reload.
(() => {
  "use strict";
  const signIn = document.getElementById("sign-in");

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

  async function refresh() {
    const response = await fetch(live.dataset.from ?? location.href);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("live");
    if (!fresh) return;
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
    setTimeout(() => (document.hidden ? keepLive() : refresh().then(keepLive, keepLive)), 1000 * live.dataset.seconds);
  }

  addEventListener("hashchange", takeTokenFromLink);
  takeTokenFromLink();
  keepLive();
})();
