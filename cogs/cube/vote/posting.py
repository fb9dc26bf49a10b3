"""A vote's messages in its channel, which outlive any interaction and may vanish at any time."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any

import discord

from bot.client import PERMISSIONS, Deckwise
from cogs.common import Chat, Reply, escape
from cogs.cube.vote import render
from cogs.cube.vote.controls import Action, button, button_id, lasting, parts_of
from data.cards import SAMPLE_NOTE
from data.errors import UserError
from data.store.vote_records import Outcome, Phase, Vote

log = logging.getLogger(__name__)

_CLOCKS_DIFFER = 60  # seconds, at most, between ours and Discord's


def check_can_post(chat: Chat) -> int:
    """The channel's id, if the bot may do there all that a vote needs."""
    source = chat.source
    assert isinstance(source, discord.Interaction) and source.channel_id
    in_thread = isinstance(source.channel, discord.Thread)
    needless = "send_messages" if in_thread else "send_messages_in_threads"
    granted = source.app_permissions
    missing = [
        name.replace("read_messages", "view_channel").replace("_", " ").title()
        for name, needed in PERMISSIONS
        if needed and name != needless and not (getattr(granted, name) or granted.administrator)
    ]
    if missing:
        raise UserError(
            f"I can't run a vote in this channel without: {', '.join(missing)}. "
            "Grant that, or start it in another channel."
        )
    return source.channel_id


async def post_first(bot: Deckwise, vote: Vote) -> discord.Message:
    """Post a new vote's message. If that fails, there is no vote."""
    try:
        message = await _send(bot, vote, render.public_message(vote))
    except Exception:
        await bot.store.votes.discard(vote)
        raise
    await bot.store.votes.posted(vote, message.id)
    return message


async def redraw(bot: Deckwise, vote: Vote) -> None:
    if vote.message:
        with _unless_refused(vote):
            message = _channel(bot, vote).get_partial_message(vote.message)
            await message.edit(**render.public_message(vote).arguments(editing=True))
    await bot.store.votes.note_drawn(vote)


async def announce(bot: Deckwise, vote: Vote) -> None:
    """Tell the channel that voting has opened or the vote has ended, once."""
    if not await _was_announced(bot, vote):
        await bot.store.votes.note_announcing(vote, done=False)
        # Discord drops a second message with the same nonce, for a few minutes.
        nonce = f"{vote.id}:{vote.phase}:{vote.deadline % 10**6}"[:25]
        with _unless_refused(vote):
            try:
                await _send(bot, vote, await render.announcement(bot.store, vote), nonce=nonce)
            except discord.HTTPException as error:
                if vote.phase is not Phase.ENDED or error.status not in (403, 413):
                    raise
                await _send(bot, vote, _pointer(vote), nonce=nonce)
    await bot.store.votes.note_announcing(vote, done=True)


def _pointer(vote: Vote) -> Reply:
    """For a channel that takes text, but not embeds or files."""
    text = f"**{escape(vote.name)}** has ended. `/cube vote status` shows the result."
    counted = vote.outcome is Outcome.COUNTED
    view = lasting(button(vote, Action.WINNERS, "See the winners")) if counted else None
    return Reply(text, view=view, uses_cards=False)


async def _was_announced(bot: Deckwise, vote: Vote) -> bool:
    """Whether an attempt that seemed to fail, or that a crash cut off, reached the channel."""
    if vote.announce_tried is None:
        return False
    since = datetime.fromtimestamp(vote.announce_tried - _CLOCKS_DIFFER, UTC)
    marker = button_id(vote, Action.OPEN if vote.phase is Phase.VOTING else Action.WINNERS)
    # A vote that ends uncounted has no button to be known by.
    uncounted = vote.phase is Phase.ENDED and vote.outcome is not Outcome.COUNTED
    ending = render.public_message(vote).embed if uncounted else None
    with suppress(discord.Forbidden, discord.NotFound):
        async for message in _channel(bot, vote).history(after=since, limit=200):
            ours = message.author == bot.user and not message.interaction_metadata
            if ours and message.id > (vote.message or 0):
                words = [(each.title, each.description) for each in message.embeds]
                if ending and (ending.title, ending.description) in words:
                    return True
                if any(part.custom_id == marker for part in parts_of(message)):
                    return True
    return False


def _channel(bot: Deckwise, vote: Vote) -> discord.PartialMessageable:
    return bot.get_partial_messageable(vote.channel, guild_id=vote.server)


async def _send(bot: Deckwise, vote: Vote, reply: Reply, **more: Any) -> discord.Message:
    note = SAMPLE_NOTE if reply.uses_cards and bot.catalogs.sample else ""
    return await _channel(bot, vote).send(**reply.arguments(editing=False, note=note), **more)


@contextmanager
def _unless_refused(vote: Vote) -> Iterator[None]:
    """Give up where trying again cannot help. /cube vote status still shows everything."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status >= 500 or error.status in (401, 429):
            raise
        log.info("Vote %d cannot reach its channel or message: %s", vote.id, error)
