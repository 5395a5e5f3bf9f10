// Appended to Preview's own script, to do what a Discord client does by itself.
{
  document.title = "Razzbot";
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");

  // Countdowns run. The demo keeps the bot's clock on this machine's.
  const relative = new Intl.RelativeTimeFormat("en-US", { numeric: "auto" });
  const units = [["day", 86400], ["hour", 3600], ["minute", 60], ["second", 1]];
  const count = () => {
    for (const time of messages.querySelectorAll("time.discord-timestamp")) {
      if (!/^in | ago$|^now$/.test(time.textContent)) continue;
      const seconds = (Date.parse(time.dateTime) - Date.now()) / 1000;
      const [unit, size] = units.find(([, size]) => Math.abs(seconds) >= size) ?? units.at(-1);
      const text = relative.format(Math.round(seconds / size), unit);
      if (time.textContent !== text) time.textContent = text;
    }
  };
  setInterval(count, 250);

  // The page stays at the newest message, unless the visitor has scrolled up to read.
  let following = true;
  let touchedAt = -Infinity;
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(kind, (event) => {
      if (event.target.closest("button") && kind === "pointerdown") following = true;
      else touchedAt = performance.now();
    }, { passive: true });
  }
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  timeline.addEventListener("scroll", () => {
    if (performance.now() - touchedAt > 500) return follow();
    touchedAt = performance.now();
    following = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 8;
  }, { passive: true });
  document.getElementById("channel-composer").addEventListener("keydown", () => { following = true; });
  new ResizeObserver(follow).observe(messages);

  // A message keeps its picture until the next has loaded, so that the table neither blinks nor jumps.
  const pictures = new WeakMap();
  new MutationObserver(() => {
    for (const next of messages.querySelectorAll("img.embed-image:not([hidden], .loaded)")) {
      const message = next.closest(".channel-message");
      const last = pictures.get(message);
      next.hidden = true;
      if (last) next.before(last);
      next.addEventListener("load", () => {
        if (!next.isConnected) return;
        last?.remove();
        next.classList.add("loaded");
        next.hidden = false;
        pictures.set(message, next);
      }, { once: true });
    }
  }).observe(messages, { childList: true, subtree: true });

  // A button redrawn while it is held down would never be clicked, so news waits for the release.
  let released = Promise.resolve();
  messages.addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      addEventListener("pointerup", () => setTimeout(resolve, 50), { once: true });
      setTimeout(resolve, 1500);
    });
  });
  const plainFetch = window.fetch;
  window.fetch = async (path, options) => {
    const response = await plainFetch(path, options);
    if (path === "/api/state") await released;
    return response;
  };
}
