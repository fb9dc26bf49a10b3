"""Putting cards forward, and taking them back."""

from collections.abc import Callable, Sequence

import discord

from bot.cube.edits import named
from bot.vote.rules import Rules, read_rules, sift
from cogs.common import (
    Chat,
    Given,
    Reply,
    clip,
    embed,
    escape,
    listing,
    plural,
    suggesting,
    take_list,
)
from cogs.cube.names import matching, of_several
from cogs.cube.render import add_corrections
from cogs.cube.vote.access import member_of, organiser_of, which_vote
from cogs.cube.vote.keeper import keeper_of
from data.cards import Card, Game
from data.errors import UserError
from data.lists import Board, Deck, find_card
from data.store.ballots import MOST_CANDIDATES, Nominated, Sheet
from data.store.vote_records import Candidate, Paper, Phase, Vote

_REFUSALS_SHOWN = 6


async def nominate(
    chat: Chat,
    vote: Vote,
    typed: str | None = None,
    file: discord.Attachment | None = None,
    *,
    cut: bool = False,
) -> None:
    """Nominate the card that was typed, or a list: typed with semicolons, attached or pasted."""
    vote.check_open(chat.bot.store.db.now(), Phase.NOMINATING)
    vote.check_role(member_of(chat))
    if cut and not vote.terms.refresh:
        raise UserError(f"“{vote.name}” makes a new cube, so there is nothing to cut yet.")
    if typed and not file and not {";", "\n"} & set(typed):
        card = await chat.bot.look_up(find_card, typed, chat.catalogs().magic)
        done = await _put_forward(chat, vote, [card], cut)
        if done.refused:
            raise UserError("{} is {}.".format(*done.refused[0]))
        verb = "is nominated" if done.added else "was nominated already, and has your backing"
        as_cut = " as a cut" if cut and done.added else ""
        await chat.send(Reply(f"**{escape(card.name)}** {verb}{as_cut}. {_left(done)}".strip()))
        return

    async def from_list(chat: Chat, given: Given) -> None:
        listed = (entry for entry in given.deck.entries if entry.board is not Board.MAYBE)
        cards = list({entry.name: entry.card for entry in listed if entry.card}.values())
        if len(cards) > MOST_CANDIDATES:
            raise UserError(
                f"That list has {len(cards):,} cards, and a vote holds {MOST_CANDIDATES:,}. "
                "Send your favourites."
            )
        done = await _put_forward(chat, vote, cards, cut)
        done.refused += [(clip(name, 60), "not a known card") for name in given.deck.unknown]
        await chat.send(_receipt(done, given.deck, cut))

    title, text = "Cards to cut" if cut else "Nominate cards", typed and typed.replace(";", "\n")
    await take_list(chat, from_list, title=title, file=file, text=text, game=Game.MAGIC)


async def withdraw(chat: Chat, vote: Vote, typed: str) -> None:
    member, ballots = member_of(chat), chat.bot.store.ballots
    vote.check_open(chat.bot.store.db.now(), Phase.NOMINATING)
    sheet = await ballots.sheet(member, vote.id)
    names = [card.name for card in sheet.candidates if _mine(sheet, card)]
    name = await chat.bot.look_up(named, typed, names, "among your nominations")
    stays = await ballots.withdraw(member, vote.id, name)
    keeper_of(chat).wake()
    others = " It stays on the ballot, since someone else nominated it too." if stays else ""
    await chat.send(f"You withdrew **{escape(name)}**.{others}")


async def veto(chat: Chat, vote: Vote, typed: str, undo: bool) -> None:
    ballots = chat.bot.store.ballots
    sheet = await ballots.sheet(member_of(chat), vote.id)
    names = [card.name for card in sheet.candidates if card.vetoed or not undo]
    among = "among the vetoed cards" if undo else "among the nominated cards"
    name = await chat.bot.look_up(named, typed, names, among)
    await ballots.veto(vote, name, vetoed=not undo)
    keeper_of(chat).wake()
    fate = "is back on the ballot" if undo else "is vetoed. It cannot win or be nominated again"
    await chat.send(f"**{escape(name)}** {fate}.")


@suggesting
@of_several
async def cards_to_add(chat: Chat, typed: str) -> list[tuple[str, str]]:
    """Allowed cards first. The others say why they are not."""
    rules, cube = await _rules_of(
        chat, await which_vote(chat, chat.option("vote"), Phase.NOMINATING)
    )
    catalog = chat.catalogs().magic

    def search() -> list[tuple[str, str]]:
        found = [(rules.objection(c, cube, False), c.name) for c in catalog.complete(typed, 50)]
        found.sort(key=lambda each: bool(each[0]))
        return [(f"{name} ({reason})" if reason else name, name) for reason, name in found]

    return await chat.bot.look_up(search)


@suggesting
@of_several
async def cards_to_cut(chat: Chat, typed: str) -> list[tuple[str, str]]:
    _, cube = await _rules_of(chat, await which_vote(chat, chat.option("vote"), Phase.NOMINATING))
    return await chat.bot.look_up(matching, typed, cube)


@suggesting
async def own_nominations(chat: Chat, typed: str) -> list[tuple[str, str]]:
    return await _candidates(chat, typed, Phase.NOMINATING, _mine)


@suggesting
async def cards_to_veto(chat: Chat, typed: str) -> list[tuple[str, str]]:
    await organiser_of(chat)
    undo = chat.option("undo") == "True"
    return await _candidates(chat, typed, None, lambda _, card: card.vetoed == undo)


def _mine(sheet: Sheet, card: Candidate) -> bool:
    return sheet.vote.phase is Phase.NOMINATING and card.id in sheet.marked


async def _candidates(
    chat: Chat, typed: str, phase: Phase | None, wanted: Callable[[Sheet, Candidate], bool]
) -> list[tuple[str, str]]:
    vote = await which_vote(chat, chat.option("vote"), phase)
    sheet = await chat.bot.store.ballots.sheet(member_of(chat), vote.id)
    names = [card.name for card in sheet.candidates if wanted(sheet, card)]
    return await chat.bot.look_up(matching, typed, names)


async def _rules_of(chat: Chat, vote: Vote) -> tuple[Rules, frozenset[str]]:
    """The rules, and the names now in the cube if the vote is on a saved one."""
    store = chat.bot.store
    papers = await store.votes.papers(vote, Paper.SETTINGS)
    if not papers:
        raise UserError(f"“{vote.name}” has closed. See /cube vote status.")
    rules = await chat.bot.look_up(read_rules, papers[Paper.SETTINGS])
    if not vote.terms.refresh:
        return rules, frozenset()
    cube = await store.cubes.load_by_id(vote.server, vote.cube_id or 0)
    return rules, frozenset(card["name"] for card in cube.body["cards"])


async def _put_forward(chat: Chat, vote: Vote, cards: Sequence[Card], cut: bool) -> Nominated:
    allowed, refused = await chat.bot.look_up(sift, cards, *await _rules_of(chat, vote), cut)
    done = await chat.bot.store.ballots.nominate(member_of(chat), vote.id, allowed)
    keeper_of(chat).wake()
    done.refused[:0] = refused
    return done


def _left(done: Nominated) -> str:
    return "" if done.left is None else f"You have {plural(done.left, 'nomination')} left."


def _receipt(done: Nominated, deck: Deck, cut: bool) -> Reply:
    taken = plural(len(done.added) + len(done.merged), "cut" if cut else "card")
    shown = embed(f"You nominated {taken}", _left(done))
    for heading, names in (("New", done.added), ("Nominated already", done.merged)):
        if names:
            value = listing(map(escape, names), 250, " · ")
            shown.add_field(name=f"{heading} ({len(names):,})", value=value, inline=False)
    files = []
    lines = [f"**{escape(name)}** is {escape(why)}" for name, why in done.refused[:_REFUSALS_SHOWN]]
    if more := len(done.refused) - len(lines):
        lines.append(f"…and {more:,} more in refused.txt")
        files.append(("refused.txt", "".join(f"{name}: {why}\n" for name, why in done.refused)))
    if lines:
        shown.add_field(name=f"Refused ({len(done.refused):,})", value=listing(lines), inline=False)
    add_corrections(shown, deck)
    return Reply(embed=shown, files=files)
