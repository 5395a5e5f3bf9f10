// Appended to Preview's own script, to do what a Discord client does by itself.
{
  document.title = "Razzbot";
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");

  // Times are in the browser's own zone.
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const present = presentation.update;
  presentation.update = (snapshot, generation) =>
    present({ ...snapshot, profile: { ...snapshot.profile, timezone: timeZone } }, generation);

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
  timeline.addEventListener("channelchange", () => { following = true; touchedAt = -Infinity; });
  for (const box of [messages, timeline]) new ResizeObserver(follow).observe(box);

  // Preview greys Send while it fetches suggestions, so a tap then is kept until they have come.
  const send = document.getElementById("send-message");
  const isOnSend = (event) => {
    const box = send.getBoundingClientRect();
    return event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  };
  let waitingToSend = null;
  // The option's box keeps the focus, so that nothing moves under the finger.
  send.form.addEventListener("mousedown", (event) => { if (isOnSend(event)) event.preventDefault(); });
  send.form.addEventListener("click", (event) => {
    if (send.contains(event.target) || !isOnSend(event) || waitingToSend) return;
    if (state.pendingAction && state.pendingAction.kind !== "autocomplete_command") return;
    waitingToSend = setInterval(() => {
      if (state.pendingAction) return;
      waitingToSend = clearInterval(waitingToSend);
      send.click();
    }, 20);
  });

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
