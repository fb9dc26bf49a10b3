"""Who is asking, which vote they mean, and whether they may run it."""

import re

import discord

from cogs.common import Chat, suggesting
from data.errors import UserError
from data.store.vote_records import Member, Phase, Vote


def member_of(chat: Chat) -> Member:
    """The member, with the roles that Discord sent with this very command or click."""
    server = chat.caller.place
    if server == chat.user.id or not isinstance(chat.user, discord.Member):
        raise UserError("Votes run in a server that has added Deckwise, since I post in it later.")
    return Member(chat.user.id, server, frozenset(role.id for role in chat.user.roles))


async def organiser_of(chat: Chat) -> Member:
    member = member_of(chat)
    if not chat.caller.manager and (
        await chat.bot.store.votes.organiser_role(member.server) not in member.roles
    ):
        raise UserError(
            "That needs Manage Server, or the role that this server chose with "
            "/cube vote organisers."
        )
    return member


async def visible_votes(chat: Chat) -> list[Vote]:
    """The server's votes, less those in channels that the member cannot see."""
    server, user = member_of(chat).server, chat.user
    assert isinstance(user, discord.Member)

    def visible(vote: Vote) -> bool:
        channel = user.guild.get_channel_or_thread(vote.channel)
        return channel is None or chat.caller.manager or channel.permissions_for(user).view_channel

    return list(filter(visible, await chat.bot.store.votes.all(server)))


async def likely_votes(chat: Chat, typed: str | None, phase: Phase | None = None) -> list[Vote]:
    """The vote that was named, or else those that a command for `phase` most likely means."""
    votes = await visible_votes(chat)
    if typed:
        key = " ".join(typed.split()).casefold()
        picked = re.search(r"#([0-9]{1,18})$", key)
        found = [vote for vote in votes if vote.name.casefold() == key] or [
            vote for vote in votes if picked and vote.id == int(picked[1])
        ]
        if not found:
            raise UserError(f"No vote here is called “{typed[:60]}”. See /cube vote status.")
        return found[:1]
    if not votes:
        raise UserError("There is no vote here yet. An organiser can use /cube vote start.")
    running = [vote for vote in votes if vote.phase is not Phase.ENDED]
    fitting = [vote for vote in running if vote.phase is phase] or running or votes[:1]
    channel = chat.source.channel
    return [vote for vote in fitting if channel and vote.channel == channel.id] or fitting


async def which_vote(chat: Chat, typed: str | None, phase: Phase | None = None) -> Vote:
    votes = await likely_votes(chat, typed, phase)
    if len(votes) > 1:
        names = ", ".join(f"“{vote.name}”" for vote in votes)
        raise UserError(f"Several votes are running: {names}. Say which with the vote option.")
    return votes[0]


@suggesting
async def vote_names(chat: Chat, typed: str) -> list[tuple[str, str]]:
    # An ended vote may share its name with a later one, so the value is the number.
    return [
        (f"{vote.name} ({vote.phase}) #{vote.id}", f"#{vote.id}")
        for vote in await visible_votes(chat)
        if typed.strip().casefold() in vote.name.casefold()
    ]
