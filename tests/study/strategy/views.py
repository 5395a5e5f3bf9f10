"""What one player sees of a scripted hand."""

from bot.engine.view import own_view, public_view


def view(play, seat=None):
    public = public_view(play.hand, play.events)
    return own_view(play.hand, public, public.deciding[0] if seat is None else seat)
