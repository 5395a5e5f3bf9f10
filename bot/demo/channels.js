// Appended to Preview's own script. Tabs, channel mentions and links lead to a thread and back.
{
  const tabs = Object.assign(document.createElement("nav"), { id: "channel-tabs", ariaLabel: "Channels" });
  document.querySelector(".channel-header").append(tabs);

  let drawn = "";
  const present = presentation.update;
  presentation.update = (snapshot, generation) => {
    present(snapshot, generation);
    const wanted = JSON.stringify([snapshot.channelId, snapshot.tabs]);
    if (wanted === drawn) return;
    drawn = wanted;
    tabs.replaceChildren(...snapshot.tabs.map(({ id, name }) => {
      const tab = Object.assign(document.createElement("button"), { textContent: `# ${name}`, title: name });
      tab.dataset.channelId = id;
      if (id === snapshot.channelId) tab.ariaCurrent = "page";
      return tab;
    }));
    ui.timeline.dispatchEvent(new Event("channelchange"));
  };

  ui.channel.addEventListener("click", (event) => {
    const link = event.target.closest("a")?.href.match(/^https:\/\/discord\.com\/channels\/\d+\/(\d+)/);
    const id = link?.[1] ?? event.target.closest("[data-channel-id]")?.dataset.channelId;
    if (!id) return;
    event.preventDefault();
    dispatch("refresh", { show_channel: id });
  });
}
