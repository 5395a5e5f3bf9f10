"""Filling in forms as a member would."""


def filled_in(opened):
    """What a form that has just opened holds, by key."""
    values = {}
    for label in opened.modal["components"]:
        field = label["component"]
        chosen = [option["value"] for option in field.get("options", ()) if option.get("default")]
        if value := field.get("value") or "".join(chosen):
            values[field["custom_id"]] = value
    return values


async def submit(member, opened, **typed):
    selects = [
        each["component"]["custom_id"]
        for each in opened.modal["components"]
        if each["component"]["type"] != 4
    ]
    values = filled_in(opened) | typed
    return await member.submit_modal(opened, {key: [v] if key in selects else v for key, v in values.items()})


async def fill(club, member, message, pattern, **typed):
    """Opens a form, types over some of its fields and submits it. Gives the member's newest private message."""
    opened = await club.press(member, message, pattern)
    assert (await submit(member, opened, **typed)).acknowledged
    return newest(club, member)


def newest(club, member):
    return next(each for each in reversed(club.channel.history(viewer=member)) if each.flags.ephemeral)


async def pressed(club, member, message, pattern):
    await club.press(member, message, pattern)
    return newest(club, member)
