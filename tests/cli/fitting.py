"""Measures pages against a phone of 390 by 640, as a browser lays them out."""

import io

import discord
from playwright.async_api import expect

from bot.demo.live_preview import LivePreview
from tests.cli.visitor import phone

NAMES = (
    "Wheel (bot)",
    "Alexandria",
    "Smooth (bot)",
    "Bartholomew",
    "Brick (bot)",
    "Dee",
    "Scoop (bot)",
    "Hal",
)
PRIVATE_NOTE = 22
"""The height of "Only you can see this", which these posts lack."""


async def overflows(club, pages, look=None):
    """By how many pixels each page, from its heading down, is taller than the channel's window."""
    channel, ids = club.bot.get_channel(club.channel.id), []
    for page in pages:
        files = [discord.File(io.BytesIO(page.picture.png()), "a.png")] if page.picture else []
        files += [discord.File(io.BytesIO(b"{}"), "hand-1-proof.json")] * (
            "heck" in page.content[:30] and not page.body
        )
        with club.bot_scope():
            ids.append((await channel.send(**page.arguments(page.picture and "a.png"), files=files)).id)
    async with phone() as tab, LivePreview.serve(club.env, club.channel, club.member("Reader"), 0) as preview:
        await tab.goto(preview.url)
        await tab.wait_for_function("() => window.simcordPreview?.ready")
        window = (await tab.locator("#channel-timeline").bounding_box())["height"]
        await expect(tab.locator("article img[hidden]")).to_have_count(0)
        posts = [tab.locator(f'article[data-message-id="{each}"]') for each in ids]
        heights = [(await post.bounding_box())["height"] for post in posts]
        if look:
            await look(tab, posts)
    return [round(height + PRIVATE_NOTE - window) for height in heights]
