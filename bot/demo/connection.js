// Appended to Preview's own script. A request outlasts a cut connection, and the page says what is wrong.
{
  const RETRY_MS = 500;
  const notice = Object.assign(document.createElement("p"), { id: "connection-notice", role: "alert", hidden: true });
  document.body.append(notice);

  // An action keeps its id when it is sent again, so the demo does it once.
  let cut = false;
  const plainFetch = window.fetch;
  window.fetch = async (path, options) => {
    for (;;) {
      try {
        const response = await plainFetch(path, options);
        await response.clone().arrayBuffer();
        cut = false;
        return response;
      } catch (error) {
        if (options?.signal?.aborted) throw error;
        cut = true;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  };

  const trouble = () => {
    const refused = state.diagnostics.some(({ code }) => ["bootstrap-failed", "missing-capability"].includes(code));
    if (refused) return "This address is out of date. Open the one that the demo printed.";
    if (cut) return "The connection is lost. Trying again… If the demo has stopped, start it again.";
    if (state.closed || state.uncertainAction) return "This page has lost its place. Reload it to play on.";
    return "";
  };
  setInterval(() => {
    const text = trouble();
    if (notice.textContent !== text) notice.textContent = text;
    notice.hidden = !text;
  }, 250);
}
