"""What an organiser does: start a vote, move its deadline, close it or call it off."""

from dataclasses import dataclass

import discord

from bot.vote.durations import LONGEST, read_duration
from bot.vote.rules import Rules
from cogs.common import Chat, confirm, escape, plural
from cogs.cube.options import settings_from
from cogs.cube.saving import load_cube
from cogs.cube.vote import posting, render
from cogs.cube.vote.access import member_of, organiser_of
from cogs.cube.vote.keeper import keeper_of
from data.errors import UserError
from data.store.shelf import clean_name
from data.store.vote_records import Outcome, Phase, Terms, Vote


@dataclass(frozen=True, slots=True)
class Asked:
    """The options that a new cube's vote and a refresh share."""

    name: str
    winners: int | None
    nominating: str
    voting: str
    voter_role: discord.Role | None
    per_person: int | None
    quorum: int | None


async def start(chat: Chat, asked: Asked, *, refresh: bool) -> None:
    organiser, bot = await organiser_of(chat), chat.bot
    channel = posting.check_can_post(chat)
    nominating, voting = read_duration(asked.nominating), read_duration(asked.voting)
    catalog = chat.catalogs().magic
    if refresh:
        old = await load_cube(chat, asked.name)
        name, cube_id = old.saved.name, old.saved.id
        # What a vote made is the community's, whichever organiser ran it.
        if not any(
            vote.cube_id == cube_id and vote.outcome is Outcome.COUNTED
            for vote in await bot.store.votes.all(organiser.server)
        ):
            bot.store.cubes.check_can_change(chat.caller, old.saved)
        rules = await bot.look_up(Rules.for_refresh, catalog, old.cube)
    else:
        name, cube_id = await _free_name(chat, asked.name), None
        rules = await bot.look_up(Rules.for_new_cube, catalog, await settings_from(chat))
    role = asked.voter_role
    terms = Terms(
        name=name,
        about=await bot.look_up(rules.describe, catalog, refresh),
        seats=rules.seats(asked.winners, refresh),
        voting_seconds=int(voting.total_seconds()),
        voter_role=role.id if role and not role.is_default() else None,
        cap=asked.per_person,
        quorum=asked.quorum or 0,
        refresh=refresh,
    )
    await chat.defer()
    settings = await bot.look_up(rules.to_bytes)
    vote = await bot.store.votes.start(organiser, channel, terms, nominating, settings, cube_id)
    try:
        await posting.post_first(bot, vote)
    finally:
        keeper_of(chat).wake()
    await chat.send(
        f"**{escape(name)}** has started, and will run by itself. To step in, use "
        "`/cube vote veto`, `extend`, `close` or `cancel`."
    )


async def extend(chat: Chat, vote: Vote, by: str) -> None:
    vote = await chat.bot.store.votes.extend(vote, read_duration(by), LONGEST)
    keeper_of(chat).hurry(vote)
    what = "Voting now closes" if vote.phase is Phase.VOTING else "Nominations now close"
    await chat.send(f"**{escape(vote.name)}**: {what} {render.when(vote.deadline)}.")


async def ask_to_close(chat: Chat, vote: Vote) -> None:
    if not vote.phase.open:
        keeper_of(chat).hurry(vote)
        vote.check_open(chat.bot.store.db.now())
    name, voting = f"**{escape(vote.name)}**", vote.phase is Phase.VOTING

    async def close(click: Chat) -> str:
        await organiser_of(click)
        # Only the phase that was asked about, so that two organisers cannot close two.
        if not await click.bot.store.votes.close(vote, early=True):
            return f"That phase of {name} has closed already."
        keeper_of(click).hurry(vote)
        where = f"I'll post what comes next in <#{vote.channel}>"
        return f"Closed {'voting on' if voting else 'nominations for'} {name}. {where}."

    if voting:
        question = f"Close voting on {name} now, with {plural(vote.turnout, 'ballot')}?"
        doomed = vote.turnout < max(1, vote.terms.quorum)
    else:
        question = f"Close nominations for {name} now, with {plural(vote.candidates, 'card')}?"
        doomed = not vote.candidates
    if doomed:
        question += " That is too few, so the vote would end with no result."
    await chat.send(confirm(chat, question, "Close", close))


async def ask_to_cancel(chat: Chat, vote: Vote) -> None:
    vote.check_open(chat.bot.store.db.now())

    async def cancel(click: Chat) -> str:
        await organiser_of(click)
        await click.bot.store.votes.cancel(vote)
        keeper_of(click).hurry(vote)
        return f"**{escape(vote.name)}** is cancelled."

    question = (
        f"End **{escape(vote.name)}** with no result? Its nominations and ballots are deleted."
    )
    await chat.send(confirm(chat, question, "End the vote", cancel))


async def choose_organisers(chat: Chat, role: discord.Role | None) -> None:
    server = member_of(chat).server
    if not chat.caller.manager:
        raise UserError("Choosing who runs votes needs Manage Server.")
    await chat.bot.store.votes.set_organiser_role(server, role.id if role else None)
    who = f"members with **{escape(role.name)}** or" if role else "only members with"
    await chat.send(f"From now on, {who} Manage Server can run votes.")


async def _free_name(chat: Chat, typed: str) -> str:
    """The name for a vote and its cube, refused now if the cube could not be saved under it."""
    name, shelf = clean_name(typed), chat.bot.store.cubes
    if any(each.name.casefold() == name.casefold() for each in await shelf.all(chat.caller.place)):
        raise UserError(
            f"There is a cube called “{name}”. Pick another name, or vote on changes to it "
            "with /cube vote refresh."
        )
    await shelf.check_can_save(chat.caller, name)
    return name
