"""Who is asking, which vote they mean, and whether they may run it."""

import discord

from bot.vote._choosing import CanSee, first_visible, label_of, votes_meant
from bot.vote._starting import may_organise
from cogs.common import Chat, suggesting
from cogs.common._lasting import can_see
from data.errors import UserError
from data.store.vote_records import Member, Phase, Vote


def member_of(chat: Chat) -> Member:
    """The member, with the roles that Discord sent with this very command or click."""
    server = chat.caller.place
    if server == chat.user.id or not isinstance(chat.user, discord.Member):
        raise UserError("Votes run in a server that has added Deckwise, since I post in it later.")
    return Member(chat.user.id, server, frozenset(role.id for role in chat.user.roles))


async def is_organiser(chat: Chat) -> bool:
    return await may_organise(chat.bot.store, member_of(chat), chat.caller.manager)


async def organiser_of(chat: Chat) -> Member:
    if not await is_organiser(chat):
        raise UserError(
            "That needs Manage Server, or the role that this server chose with "
            "/cube vote organisers."
        )
    return member_of(chat)


async def clicked_vote(chat: Chat, vote_id: int) -> Vote:
    """Its buttons can be posted in other channels, and outlive a member's access to its own."""
    vote = await chat.bot.store.votes.get(member_of(chat).server, vote_id)
    if not await _sight_of(chat)(vote):
        raise UserError("That vote is in a channel that you cannot see.")
    return vote


async def likely_votes(chat: Chat, typed: str | None, phase: Phase | None = None) -> list[Vote]:
    votes, here = await chat.bot.store.votes.all(member_of(chat).server), chat.source.channel
    return await votes_meant(votes, _sight_of(chat), typed, phase, here.id if here else 0)


async def which_vote(chat: Chat, typed: str | None, phase: Phase | None = None) -> Vote:
    votes = await likely_votes(chat, typed, phase)
    if len(votes) > 1:
        names = ", ".join(f"“{vote.name}”" for vote in votes)
        raise UserError(f"Several votes are running: {names}. Say which with the vote option.")
    return votes[0]


@suggesting
async def vote_names(chat: Chat, typed: str) -> list[tuple[str, str]]:
    votes = await chat.bot.store.votes.all(member_of(chat).server)
    votes = [vote for vote in votes if typed.strip().casefold() in vote.name.casefold()]
    # An ended vote may share its name with a later one, so the value is the number.
    return [(label_of(v), f"#{v.id}") for v in await first_visible(votes, _sight_of(chat), 25)]


def _sight_of(chat: Chat) -> CanSee:
    known: dict[tuple[int, bool], bool] = {}

    async def sees(vote: Vote) -> bool:
        if (place := (vote.channel, vote.terms.open_to_all)) not in known:
            known[place] = await can_see(chat, vote.channel, if_gone=vote.terms.open_to_all)
        return known[place]

    return sees
