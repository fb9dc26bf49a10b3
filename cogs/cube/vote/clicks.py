"""What a vote's buttons and menus do. Nothing is taken on trust from the message they are on."""

import re
from collections.abc import Iterable

import discord

from cogs.common import Chat
from cogs.common._lasting import Click, parts_of
from cogs.cube.vote import ballot, nominations, render
from cogs.cube.vote.access import member_of
from cogs.cube.vote.controls import CONTROLS, Action
from cogs.cube.vote.keeper import keeper_of
from data.errors import UserError


async def _act(chat: Chat, click: Click) -> None:
    vote_id, action, page, chosen = click.id, click.action, click.number, _numbers(click.values)
    member, store = member_of(chat), chat.bot.store
    # The first four are on public messages. The others are on a ballot, and redraw it.
    chat.replace = action not in (Action.NOMINATE, Action.CUT, Action.WINNERS, Action.OPEN)
    match action:
        case Action.NOMINATE | Action.CUT:
            vote = await store.votes.get(member.server, vote_id)
            await nominations.nominate(chat, vote, cut=action == Action.CUT)
        case Action.WINNERS:
            await render.show_winners(chat, await store.votes.get(member.server, vote_id))
        case Action.OPEN | Action.PREVIOUS | Action.NEXT | Action.GO:
            await ballot.show_page(chat, vote_id, chosen[0] if chosen else page)
        case Action.APPROVE | Action.ALL | Action.NONE:
            shown = _offered(chat)
            approved = shown if action == Action.ALL else chosen
            vetoed = await store.ballots.mark(member, vote_id, shown, approved)
            keeper_of(chat).wake()
            remark = f"Saved, without {'; '.join(vetoed)} (vetoed)." if vetoed else "Saved."
            await ballot.show_page(chat, vote_id, page, remark)
        case Action.REVIEW | Action.CLEAR:
            await ballot.show_review(chat, vote_id, page, clearing=action == Action.CLEAR)
        case Action.CONFIRM_CLEAR:
            await store.ballots.clear(member, vote_id)
            keeper_of(chat).wake()
            await ballot.show_review(chat, vote_id, page)
        case _:
            raise UserError("That button is from another version of me. Use /cube vote status.")


def _offered(chat: Chat) -> list[int]:
    """The cards on the page as the member saw it, which a veto may since have changed."""
    assert isinstance(chat.source, discord.Interaction) and chat.source.message
    return _numbers(
        option.value
        for part in parts_of(chat.source.message)
        if f":{Action.APPROVE}:" in part.custom_id
        for option in part.options
    )


def _numbers(values: Iterable[str]) -> list[int]:
    values = list(values)
    if not all(re.fullmatch(r"[0-9]{1,18}", value) for value in values):
        raise UserError("That is not on this ballot. Open the ballot again.")
    return list(map(int, values))


VoteButton, VoteMenu = CONTROLS.answered_by(_act)
