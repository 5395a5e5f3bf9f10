"""Screenshots of the real bot at a phone's width, through SimCord's Preview and Chromium on the PATH."""

import shutil
from unittest import mock

from playwright.async_api import BrowserType

PHONE_WIDTH = 390
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_launch = BrowserType.launch


async def launch_chromium(browser_type, **options):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    options["args"] = [*options.get("args", ()), *_QUIET]
    return await _launch(browser_type, **options, executable_path=path)


async def photograph(club, viewer, path, *, message=None, channel=None, height=844):
    """One message, or else the foot of the channel as `viewer` sees it."""
    channel = channel or club.channel
    layout = "message" if message else "channel"
    with mock.patch.object(BrowserType, "launch", launch_chromium):
        async with club.env.preview(channel, viewers=[viewer], layout=layout) as preview:
            await preview.screenshot(
                path,
                target=message or channel.history(viewer=viewer)[-1],
                mode="surface" if message else "viewport",
                viewport=(PHONE_WIDTH, height),
                allow_incomplete=True,
            )
