"""The steps that take a closed vote to a saved cube. Any of them can be cut off and run again."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from bot.cube.model import Cube
from bot.vote import closing
from bot.vote._services import Services
from bot.vote.closing import Made
from bot.vote.result import Result
from data.errors import Unavailable, UserError
from data.store import Caller, Saved, Store
from data.store.database import Transaction
from data.store.shelf import LONGEST_NAME
from data.store.vote_records import Paper, Vote
from data.store.votes import load

_NOBODY = 0


async def count_ballots(bot: Services, vote: Vote) -> None:
    rules = (await bot.store.votes.papers(vote, Paper.SETTINGS))[Paper.SETTINGS]
    candidates, ballots = await bot.store.ballots.box(vote)
    result, file = await bot.jobs.run(
        closing.count_vote,
        *(vote.terms, rules, candidates, ballots, secrets.randbits(64)),
        server=vote.server,
    )
    papers = {Paper.RESULT: result.to_bytes()}
    if not result.approvals:  # which take the ballots' place in a small vote
        papers[Paper.BALLOTS] = file
    await bot.store.votes.record_count(vote, papers)


async def build_cube(bot: Services, vote: Vote, summary: Callable[[Cube], str]) -> None:
    """Make the cube, then save it and end the vote in one transaction."""
    store = bot.store
    papers = await store.votes.papers(vote, Paper.SETTINGS, Paper.RESULT)
    result = Result.from_bytes(papers[Paper.RESULT])
    made = over = None
    try:
        made, over = await _make(bot, vote, result, papers[Paper.SETTINGS])
    except Unavailable:
        raise
    except UserError as error:  # trying again would not help
        result = _noting(result, error.message)

    async with store.db.write() as tx:
        if not await store.votes.is_building(tx, vote):
            return
        vote = await load(tx, vote.server, vote.id)  # its organiser may have been forgotten
        papers, cube_id = {}, None
        if made:
            if over and (await store.cubes.by_id(tx, vote.server, over.id)).version != over.version:
                return  # edited meanwhile; the vote is still building, so it comes round again
            result = made.result
            papers = {Paper.LIST: made.report.listed.encode(), Paper.CHART: made.report.chart.png}
            try:
                saved = await _save(store, tx, vote, made, over, summary(made.report.cube))
                result, cube_id = (
                    replace(result, saved_as=saved.name, version=saved.version),
                    saved.id,
                )
            except UserError as error:  # the shelf is full
                result = _noting(
                    result, f"Not saved. {error.message} Then give the list to /cube import."
                )
        await store.votes.finish_in(tx, vote, papers | {Paper.RESULT: result.to_bytes()}, cube_id)


async def _make(
    bot: Services, vote: Vote, result: Result, rules: bytes
) -> tuple[Made, Saved | None]:
    if not result.winners:
        raise UserError("No ballot approved a card that could go in, so nothing was saved.")
    catalogs, model, run = bot.catalogs, bot.settings.embedding_model, bot.jobs.run
    if not vote.terms.refresh:
        return await run(
            closing.make_cube, catalogs, result, rules, model, server=vote.server
        ), None
    if vote.cube_id is None:
        raise UserError("The cube was deleted during the vote, so there was nothing to change.")
    old = await bot.store.cubes.load_by_id(vote.server, vote.cube_id)
    made = await run(
        closing.refresh_cube, catalogs, result, old.body, model, rules, server=vote.server
    )
    return made, old.saved


async def _save(
    store: Store, tx: Transaction, vote: Vote, made: Made, over: Saved | None, summary: str
) -> Saved:
    # The right to change the cube was checked when the vote began.
    caller = Caller(vote.organiser or _NOBODY, vote.server, manager=True)
    name, numbers = vote.name, count(2)
    # A cube that took the name during the vote is someone's work, and is not saved over.
    while not over and await store.cubes.find(tx, vote.server, name):
        name = f"{vote.name[: LONGEST_NAME - 6]} ({next(numbers)})"
    change = await store.cubes.save_in(tx, caller, name, made.body, f"{summary} · by vote", over)
    if vote.organiser is None:
        await store.cubes.forget_user(tx, _NOBODY)  # leaving it ownerless, like their other cubes
    return change.now.saved


def _noting(result: Result, note: str) -> Result:
    return replace(result, notes=(note, *result.notes))
