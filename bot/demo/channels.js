// Appended to Preview's own script. Tabs, channel mentions and links lead to a thread or the DMs and back,
// and a switch changes member.
{
  const tabs = Object.assign(document.createElement("nav"), { id: "channel-tabs", ariaLabel: "Channels" });
  const members = Object.assign(document.createElement("nav"), { id: "member-tabs", ariaLabel: "Members" });
  const dms = Object.assign(document.createElement("button"), { id: "dms-tab", textContent: "DMs" });
  document.querySelector(".channel-header").append(tabs, dms, members);

  let drawn = "";
  const present = presentation.update;
  presentation.update = (snapshot, generation) => {
    present(snapshot, generation);
    if (!snapshot.member) return;
    dms.dataset.channelId = snapshot.member.dms;
    dms.dataset.unread = snapshot.member.unread;
    dms.ariaCurrent = snapshot.member.dms === snapshot.channelId ? "page" : null;
    const wanted = JSON.stringify([snapshot.channelId, snapshot.tabs, snapshot.member.all]);
    if (wanted === drawn) return;
    drawn = wanted;
    tabs.replaceChildren(...snapshot.tabs.map(({ id, name }) => {
      const tab = Object.assign(document.createElement("button"), { textContent: `# ${name}`, title: name });
      tab.dataset.channelId = id;
      if (id === snapshot.channelId) tab.ariaCurrent = "page";
      return tab;
    }));
    members.replaceChildren(...snapshot.member.all.map(({ id, name, shown }) => {
      const tab = Object.assign(document.createElement("button"), { textContent: name, title: `Play as ${name}` });
      tab.ariaPressed = shown;
      tab.addEventListener("click", () => dispatch("refresh", { show_member: id }));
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
