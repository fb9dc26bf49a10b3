"""A vote's messages in its channel. If they cannot be posted, /cube vote status has everything."""

import discord

from bot.client import Deckwise
from cogs.common import Chat, Reply, _lasting, escape
from cogs.common._lasting import News, Noticeboard, lasting
from cogs.cube.vote import render
from cogs.cube.vote.controls import Action, button, button_id
from data.store.vote_records import Outcome, Phase, Vote


def check_can_post(chat: Chat) -> int:
    """The channel's id, if the bot may do there all that a vote needs."""
    return _lasting.check_can_post(chat, "a vote")


async def post_first(bot: Deckwise, vote: Vote) -> discord.Message:
    """Post a new vote's message. If that fails, there is no vote."""
    try:
        message = await _board(bot, vote).post(render.public_message(vote))
    except Exception:
        await bot.store.votes.discard(vote)
        raise
    await bot.store.votes.posted(vote, message.id)
    return message


async def redraw(bot: Deckwise, vote: Vote) -> None:
    if vote.message:
        await _board(bot, vote).edit(vote.message, render.public_message(vote), vote.redraw_at)
    await bot.store.votes.note_drawn(vote)


async def announce(bot: Deckwise, vote: Vote) -> None:
    """Tell the channel that voting has opened or the vote has ended, once."""
    await bot.store.votes.note_announcing(vote, done=False)
    key = f"vote:{vote.id}:{vote.phase}:{vote.deadline}"
    reply = await render.announcement(bot.store, vote)
    if vote.phase is Phase.VOTING:
        news = News(key, reply, button_id(vote, Action.OPEN))
    else:
        counted = vote.outcome is Outcome.COUNTED
        marker = button_id(vote, Action.WINNERS) if counted else ""
        news = News(key, reply, marker, _pointer(vote))
    await _board(bot, vote).announce(news, vote.announce_tried, vote.message or 0)
    await bot.store.votes.note_announcing(vote, done=True)


def _pointer(vote: Vote) -> Reply:
    """For a channel that takes text, but not embeds or files."""
    text = f"**{escape(vote.name)}** has ended. `/cube vote status` shows the result."
    counted = vote.outcome is Outcome.COUNTED
    view = lasting(button(vote, Action.WINNERS, "See the winners")) if counted else None
    return Reply(text, view=view, uses_cards=False)


def _board(bot: Deckwise, vote: Vote) -> Noticeboard:
    return Noticeboard(bot, vote.server, vote.channel)
