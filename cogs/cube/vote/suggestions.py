"""The cards that a vote's commands suggest as one types."""

from collections.abc import Callable

from bot.vote._nominating import names_in_cube, stored_rules
from bot.vote.rules import read_rules
from cogs.common import Chat, suggesting
from cogs.cube.names import matching, of_several
from cogs.cube.vote.access import member_of, organiser_of, which_vote
from data.store.ballots import Sheet
from data.store.vote_records import Candidate, Phase


@suggesting
@of_several
async def cards_to_add(chat: Chat, typed: str) -> list[tuple[str, str]]:
    """Allowed cards first. The others say why they are not."""
    vote, store = await which_vote(chat, chat.option("vote"), Phase.NOMINATING), chat.bot.store
    stored, cube = await stored_rules(store, vote), await names_in_cube(store, vote)
    catalog = chat.catalogs().magic

    def search() -> list[tuple[str, str]]:
        rules = read_rules(stored)
        found = [(rules.objection(c, cube, False), c.name) for c in catalog.complete(typed, 50)]
        found.sort(key=lambda each: bool(each[0]))
        return [(f"{name} ({reason})" if reason else name, name) for reason, name in found]

    return await chat.bot.look_up(search)


@suggesting
@of_several
async def cards_to_cut(chat: Chat, typed: str) -> list[tuple[str, str]]:
    vote = await which_vote(chat, chat.option("vote"), Phase.NOMINATING)
    return await chat.bot.look_up(matching, typed, await names_in_cube(chat.bot.store, vote))


@suggesting
@of_several
async def own_nominations(chat: Chat, typed: str) -> list[tuple[str, str]]:
    def mine(sheet: Sheet, card: Candidate) -> bool:
        return sheet.vote.phase is Phase.NOMINATING and card.id in sheet.marked

    return await _candidates(chat, typed, Phase.NOMINATING, mine)


@suggesting
@of_several
async def cards_to_veto(chat: Chat, typed: str) -> list[tuple[str, str]]:
    await organiser_of(chat)
    undo = chat.option("undo") == "True"
    return await _candidates(chat, typed, None, lambda _, card: card.vetoed == undo)


@suggesting
async def cards_on_ballot(chat: Chat, typed: str) -> list[tuple[str, str]]:
    return await _candidates(chat, typed, Phase.VOTING, lambda _, card: not card.vetoed)


async def _candidates(
    chat: Chat, typed: str, phase: Phase | None, wanted: Callable[[Sheet, Candidate], bool]
) -> list[tuple[str, str]]:
    vote = await which_vote(chat, chat.option("vote"), phase)
    sheet = await chat.bot.store.ballots.sheet(member_of(chat), vote.id)
    names = [card.name for card in sheet.candidates if wanted(sheet, card)]
    return await chat.bot.look_up(matching, typed, names)
