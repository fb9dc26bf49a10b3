"""Who may start a vote on what, and on which terms."""

from dataclasses import dataclass

from bot.vote._services import Services
from bot.vote.durations import read_duration
from bot.vote.rules import NOMINATING, VOTING, Rules
from data.errors import UserError
from data.store import Caller, Saved, Store
from data.store.shelf import clean_name
from data.store.vote_records import Member, Outcome, Terms, Vote

_LEAST_DEFAULT_CAP = 100


@dataclass(frozen=True, slots=True)
class Motion:
    """What an organiser asks for, in a new cube's vote or a refresh."""

    name: str
    winners: int | None = None
    nominating: str = NOMINATING
    voting: str = VOTING
    voter_role: int | None = None
    per_person: int | None = None
    quorum: int | None = None

    def __post_init__(self) -> None:
        read_duration(self.nominating)
        read_duration(self.voting)


async def may_organise(store: Store, member: Member, manager: bool) -> bool:
    return manager or await store.votes.organiser_role(member.server) in member.roles


async def free_name(store: Store, caller: Caller, typed: str) -> str:
    """The name for a vote and its cube, refused now if the cube could not be saved under it."""
    name = clean_name(typed)
    if any(each.name.casefold() == name.casefold() for each in await store.cubes.all(caller.place)):
        raise UserError(
            f"There is a cube called “{name}”. Pick another name, or vote on changes to it "
            "with /cube vote refresh."
        )
    await store.cubes.check_can_save(caller, name)
    return name


async def check_can_refresh(store: Store, caller: Caller, cube: Saved) -> None:
    """What a vote made is the community's, whichever organiser ran it."""
    votes = await store.votes.all(caller.place)
    if not any(vote.cube_id == cube.id and vote.outcome is Outcome.COUNTED for vote in votes):
        store.cubes.check_can_change(caller, cube)


async def open_vote(
    bot: Services,
    organiser: Member,
    motion: Motion,
    rules: Rules,
    *,
    channel: int,
    open_to_all: bool,
    cube_id: int | None,
) -> Vote:
    refresh = cube_id is not None
    seats = rules.seats(motion.winners, refresh)
    terms = Terms(
        name=motion.name,
        about=await bot.look_up(rules.describe, bot.catalogs.magic, refresh),
        seats=seats,
        voting_seconds=int(read_duration(motion.voting).total_seconds()),
        voter_role=motion.voter_role,
        cap=motion.per_person or max(_LEAST_DEFAULT_CAP, seats),
        quorum=motion.quorum or 0,
        refresh=refresh,
        cap_spares_organisers=not motion.per_person,
        open_to_all=open_to_all,
    )
    settings, nominating = await bot.look_up(rules.to_bytes), read_duration(motion.nominating)
    return await bot.store.votes.start(organiser, channel, terms, nominating, settings, cube_id)
