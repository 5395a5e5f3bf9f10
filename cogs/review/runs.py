"""/review: the costliest decisions of a member's last hands, or of hands that they bring from elsewhere."""

from contextlib import suppress
from functools import partial

import discord
from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.storage import hand_copies, hands
from bot.study.review.habits import HANDS, review_run
from bot.study.review.uploads import Upload, check_size, read_upload, settled
from bot.study.review.verdict_cache import Judging
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.attachments import content_of
from bot.ui.interactions.played_lookup import find_upload, seat_here
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages import uploads as pages
from bot.ui.pages.page import Page
from bot.ui.pages.played import at_a_table
from bot.ui.pages.review import nothing_to_review_page, run_page

_HANDS_READ = 3 * HANDS
"""Some may hold no decision of the member's."""
_MEDIA = ("image/", "video/", "audio/")


class Runs(AppCog):
    async def cog_load(self) -> None:
        self.bot.tree.add_command(
            app_commands.ContextMenu(name="Review this hand", callback=self.review_message)
        )

    @app_commands.command(
        description="Find the costliest decisions of your last ten hands, or of hands from PokerStars"
    )
    @app_commands.describe(
        file="A PokerStars hand history or a PHH file, in place of your hands here",
        paste="Open a form to paste a hand into",
    )
    async def review(
        self, interaction: Interaction, file: discord.Attachment | None = None, paste: bool = False
    ) -> None:
        if paste and not file:
            await self.paste_pressed(interaction)
            return
        await defer_private(interaction)
        page = await (self._bring(interaction, file) if file else self._run(interaction))
        await reply(interaction, page)

    async def review_message(self, interaction: Interaction, message: discord.Message) -> None:
        """Discord turns a long paste into a file."""
        await defer_private(interaction)
        files = [each for each in message.attachments if not (each.content_type or "").startswith(_MEDIA)]
        if len(files) > 1:
            raise Refusal("That message has several files. Give one of them to `/review`.")
        content = files[0] if files else message.content
        await reply(
            interaction, await self._bring(interaction, content, message.author.id == interaction.user.id)
        )

    @control("paste")
    async def paste_pressed(self, press: Interaction) -> None:
        await press.response.send_modal(pages.PASTE_FORM.modal())

    @control("pasted")
    async def pasted(self, form: Interaction) -> None:
        await defer_private(form)
        await reply(form, await self._bring(form, form_values(form).get("text", "")))

    @control("leaks")
    async def leaks_pressed(self, press: Interaction) -> None:
        """Answered by a new message, since only that can say "Thinking…" for the seconds that this may take."""
        await defer_private(press)
        await reply(press, await self._run(press))

    @control("leaklist")
    async def list_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, await self._run(press))

    @control("uplist")
    async def upload_list_pressed(self, press: Interaction, upload_id: int) -> None:
        await acknowledge(press)
        upload = await find_upload(self.bot, press, upload_id)
        await amend(press, await self._opening(press, upload_id, upload, self._judging(press)))

    @control("upseat")
    async def seat_pressed(self, press: Interaction, upload_id: int, person: int) -> None:
        """The question's own copy stays, so that a wrong answer can be put right."""
        await defer_private(press)
        judging, unclear = self._judging(press), await find_upload(self.bot, press, upload_id)
        await reply(press, await self._keep(press, await judging.run(settled, unclear, person), judging))

    def _judging(self, interaction: Interaction) -> Judging:
        return self.bot.verdicts.asked_by(interaction.user.id)

    async def _run(self, interaction: Interaction) -> Page:
        user_id = interaction.user.id
        latest = await hands.of_player(self.bot.database.reader, guild_of(interaction), user_id, _HANDS_READ)
        played = {hand.id: at_a_table(hand, hand.user_ids.index(user_id)) for hand in latest}
        histories = {hand_id: (each.history, each.player) for hand_id, each in played.items()}
        run = await review_run(histories, self._judging(interaction))
        seat = seat_here(self.bot, interaction)
        return run_page(run, played, seat) if run.costliest else nothing_to_review_page(seat)

    async def _bring(
        self, interaction: Interaction, given: discord.Attachment | str, is_own: bool = True
    ) -> Page:
        judging = self._judging(interaction)
        try:
            upload = await judging.run(read_upload, await _content(given), is_own)
        except Refusal as refusal:
            return pages.refused_page(str(refusal))
        return await self._keep(interaction, upload, judging)

    async def _keep(self, interaction: Interaction, upload: Upload, judging: Judging) -> Page:
        if not upload.hands:
            return pages.nothing_read_page(upload)
        async with self.bot.database.transaction() as tx:
            owner = guild_of(interaction), interaction.user.id
            await hand_copies.add_upload(tx, interaction.id, *owner, upload, self.bot.clock.now())
        return await self._opening(interaction, interaction.id, upload, judging)

    async def _opening(self, asked: Interaction, upload_id: int, upload: Upload, judging: Judging) -> Page:
        if not upload.count:
            return pages.whose_page(upload_id, upload)
        if upload.count == 1 or not upload.decisions:
            return await judging.run(pages.replay_page, upload_id, upload, min(upload.hands), 0, 0)
        # Coming back to the list takes no time, since its verdicts are remembered.
        progress = partial(_show_progress, asked, upload) if asked.id == upload_id else None
        run = await review_run(upload.played, judging, len(upload.hands), progress)
        return pages.list_page(upload_id, upload, run, seat_here(self.bot, asked))


async def _content(given: discord.Attachment | str) -> bytes:
    if isinstance(given, str):
        return given.encode(errors="replace")
    check_size(given.size)
    return await content_of(given)


async def _show_progress(interaction: Interaction, upload: Upload, done: float) -> None:
    with suppress(*DISCORD_FAILURES):
        await interaction.edit_original_response(**pages.progress_page(upload, done).arguments())


async def setup(bot: App) -> None:
    await bot.add_cog(Runs(bot))
