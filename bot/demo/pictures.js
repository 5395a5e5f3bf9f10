// Appended to Preview's own script. A message keeps its picture until the next has loaded, so that it
// neither blinks nor jumps.
{
  const PICTURE = "img.embed-image, img.attachment-image";
  const shown = new WeakMap();
  new MutationObserver(() => {
    for (const message of ui.messageList.children) {
      const next = message.querySelector(PICTURE);
      if (!next) shown.delete(message);
      if (!next || next.hidden || next.classList.contains("loaded")) continue;
      const last = shown.get(message);
      next.hidden = true;
      if (last) next.before(last);
      next.addEventListener("load", () => {
        if (!next.isConnected) return;
        last?.remove();
        next.classList.add("loaded");
        next.hidden = false;
        shown.set(message, next);
      }, { once: true });
    }
  }).observe(ui.messageList, { childList: true, subtree: true });
}
