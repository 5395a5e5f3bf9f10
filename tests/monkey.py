"""Members who type any command with any options, and press any button: fresh, stale or made up."""

from contextlib import suppress
from enum import StrEnum
from random import Random

from discord import AppCommandOptionType as Option
from discord import app_commands
from simcord.backend.errors import SetupError

from bot.engine.games import GAMES
from tests.harness import answer, ids_of, text_of

EVERYDAY = (
    *("sit", "sit", "sit", "cards", "back", "topup", "table resume"),
    *("tournament register", "tournament register", "tournament start", "tournament resume"),
)
"""Typed more often and without options, so that play goes on."""
PLAUSIBLE = {
    "start": ("in 2 minutes", "in 2 minutes", "when full", "friday 8pm ET"),
    "name": ("Cup", "<@1>'s **cup**", "4"),
    "game": tuple(GAMES),
    "hands": ("A23 vs 456", "(A2)3 vs xx5", "wheel vs 6432A"),
    "structure": ("turbo", "deep"),
    "stakes": ("20/40", "100/200"),
    "payouts": ("50/30/20", "winner takes all"),
    "tournament": ("1", "2", "Cup"),
    "time_zone": ("Paris", "Pacific Time"),
    "starting_stack": (300,),
    "table_size": (2, 3),
}
JUNK = (
    "0",
    "-1",
    "1",
    "3 days",
    "9" * 30,
    "@everyone",
    "=1+1",
    "'; --",
    "🂡\u202e",
    "```",
    "x" * 100,
    "who brings in",
)
SHEETS = (b"Level,Ante,Bring-in,Limits\n1,10,20,50/100\n2,20,30,100/200", b"\x00\xff", b"PK\x03\x04")
STEPS = (-86_400, -3_600, -5, 5, 3_600, 86_400)


class Monkey:
    def __init__(self, club, seed):
        self.club, self.rng, self._stale = club, Random(seed), []
        self.members = [club.member(f"Monkey{number}", manage_guild=number < 3) for number in range(4)]
        self._role = club.guild.create_role("Regulars", mentionable=True)
        self._ahead, self._untyped, self._unpressed = 0, [], []
        self.typed, self.pressed = set(), set()
        self._wind_clock()

    def commands(self):
        walk = self.club.bot.tree.walk_commands()
        return {each.qualified_name: each for each in walk if isinstance(each, app_commands.Command)}

    def controls(self):
        """Each kind of button, with the types of its arguments."""
        return {kind: handler.types for kind, handler in self.club.bot._controls._handlers.items()}

    async def step(self):
        club, rng = self.club, self.rng
        member, roll = rng.choice(self.members), rng.random()
        channel = rng.choice([club.channel, club.channel, *club.channel.threads[-2:]])
        if (view := club.view(channel)) and view.awaited and roll < 0.25:
            member = club.members.get(view.awaited[0], member)
        # SimCord itself refuses what Discord's client would not send, such as a command in a locked thread.
        with suppress(SetupError):
            if roll < 0.45:
                await self._press_one_on_show(member, channel)
            elif roll < 0.65:
                await self.press_made_up(member, channel)
            elif roll < 0.78:
                await self.type_next(member, channel)
            elif roll < 0.88:
                await self._check(member, await member.slash(channel, rng.choice(EVERYDAY)))
            elif roll < 0.97:
                await club.wait(rng.choice([1, 3, 10, 60]))
            elif roll < 0.99:
                self._ahead += rng.choice(STEPS)
            else:
                await club.restart(60)
                self._wind_clock()

    async def type_next(self, member, channel):
        """Goes through every command before it repeats one."""
        commands = self.commands()
        self._untyped = self._untyped or self.rng.sample(sorted(commands), len(commands))
        name = self._untyped.pop()
        chance = min(0.4, 3 / (len(commands[name].parameters) or 1))
        wanted = [
            p
            for p in commands[name].parameters
            if p.required or p.name in ("name", "start") or self.rng.random() < chance
        ]
        result = await member.slash(
            channel, name, **{each.display_name: self._value(each) for each in wanted}
        )
        self.typed.add(name)
        await self._check(member, result)

    async def press_made_up(self, member, channel):
        """Goes through every kind of button before it repeats one, with small numbers that may well be real."""
        controls, rng = self.controls(), self.rng
        if messages := [each for each in channel.history(viewer=member) if each.author.bot]:
            self._unpressed = self._unpressed or rng.sample(sorted(controls), len(controls))
            kind = self._unpressed.pop()
            numbers, words = (0, 1, 1, 1, 2, 3, member.id, 2**63 - 1), ("", "razz", "call", "x", "1")
            pools = [
                numbers if t is int else list(t) if issubclass(t, StrEnum) else words for t in controls[kind]
            ]
            self.club.forged.add(messages[-1].id)
            await self._press(
                member, messages[-1], ":".join([kind, *(str(rng.choice(each)) for each in pools)])
            )

    async def _press_one_on_show(self, member, channel):
        offered = [(member, m, each) for m in channel.history(viewer=member)[-3:] for each in ids_of(m)]
        if offered:
            self._stale.append(self.rng.choice(offered))
            member, message, custom_id = self.rng.choice(
                self._stale[-9 if self.rng.random() < 0.15 else -1 :]
            )
            if message.id in [each.id for each in channel.history(viewer=member)]:
                await self._press(member, message, custom_id)

    async def _press(self, member, message, custom_id):
        self.pressed.add(custom_id.partition(":")[0])
        await self._check(member, await self.club.press_id(member, message, custom_id))

    async def _check(self, member, result):
        assert result.acknowledged
        if result.modal:
            fields = [each["component"] for each in result.modal["components"]]
            await self._check(
                member, await member.submit_modal(result, {f["custom_id"]: self._fill(f) for f in fields})
            )
        elif message := answer(result):
            assert not message.flags.loading and "went wrong" not in text_of(message)

    def _fill(self, field):
        if "options" in field:
            return [self.rng.choice(field["options"])["value"]]
        if field["type"] == 8:
            return [self.club.channel]
        if field["type"] != 4:
            return [self.rng.choice(self.members) if field["type"] == 5 else self._role]
        if field.get("value") and self.rng.random() < 0.7:
            return field["value"]
        return str(self._typed_for(field["custom_id"]))[: field["max_length"]]

    def _typed_for(self, name):
        return self.rng.choice(PLAUSIBLE[name] if name in PLAUSIBLE and self.rng.random() < 0.85 else JUNK)

    def _value(self, option):
        rng = self.rng
        if option.choices:
            return rng.choice(option.choices).value
        if option.type is Option.string:
            return str(self._typed_for(option.display_name))[: option.max_value]
        if option.type is Option.integer:
            low, high = -1 if option.min_value is None else option.min_value, option.max_value or 2**53 - 1
            return min(max(rng.choice(PLAUSIBLE.get(option.name, (low, 1, 2, 3, 500, high))), low), high)
        return {
            Option.boolean: rng.random() < 0.5,
            Option.user: rng.choice(self.members),
            Option.role: self._role,
            Option.channel: self.club.channel,
            Option.attachment: ("levels.csv", rng.choice(SHEETS)),
        }[option.type]

    def _wind_clock(self):
        clock = self.club.bot.clock
        true_time = clock.now
        clock.now = lambda: true_time() + self._ahead
