"""Screenshots of the real bot at a phone's width, through SimCord's Preview and Chromium on the PATH."""

import io
import shutil
from contextlib import asynccontextmanager
from unittest import mock

from PIL import Image
from playwright.async_api import BrowserType, async_playwright, expect

from bot.demo.live_preview import LivePreview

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


class Reel:
    """The frames of an animation of one message, at a phone's own sharpness."""

    def __init__(self, env, preview, page):
        self._env, self._preview, self._page = env, preview, page
        self._frames, self._milliseconds = [], []

    async def shoot(self, message, *, seconds, pressing=None):
        """Adds a frame. `pressing` is the id of a button to ring, as if under a thumb."""
        await self._page.clock.set_fixed_time(self._env.now())
        async with self._preview.turn:
            await self._preview.refresh()
        await self._page.reload()
        await self._page.wait_for_function("() => window.simcordPreview?.ready")
        shown = self._page.locator(f'article[data-message-id="{message.id}"]')
        await expect(shown.locator("img[hidden]")).to_have_count(0)
        if pressing:
            (label,) = [
                b.label for row in message.components for b in row.children if b.custom_id == pressing
            ]
            button = shown.get_by_role("button", name=label, exact=True)
            await button.evaluate("button => { button.style.boxShadow = '0 0 0 3px white'; }")
        self._frames.append(Image.open(io.BytesIO(await shown.screenshot())).convert("RGB"))
        self._milliseconds.append(round(seconds * 1000))

    def save(self, path):
        """Frames stand on their foot, as a message does at the end of a channel."""
        margin = 16
        size = self._frames[0].width, max(frame.height for frame in self._frames) + 2 * margin
        canvases = [Image.new("RGB", size, frame.getpixel((0, 4))) for frame in self._frames]
        for canvas, frame in zip(canvases, self._frames, strict=True):
            canvas.paste(frame, (0, canvas.height - frame.height - margin))
        first, *rest = canvases
        first.save(path, save_all=True, append_images=rest, duration=self._milliseconds, loop=0, quality=85)


@asynccontextmanager
async def film(club, viewer, path):
    """Yields a `Reel`, and saves it as an animation."""
    async with (
        async_playwright() as playwright,
        await launch_chromium(playwright.chromium) as browser,
        LivePreview.serve(club.env, club.channel, viewer, 0) as preview,
    ):
        page = await browser.new_page(viewport={"width": PHONE_WIDTH, "height": 844}, device_scale_factor=2)
        await page.goto(preview.url)
        reel = Reel(club.env, preview, page)
        yield reel
        reel.save(path)
