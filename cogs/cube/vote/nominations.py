"""Putting cards forward, and taking them back."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import discord

from bot.vote._nominating import (
    Refusals,
    admit,
    cards_listed,
    names_in_cube,
    picked_out,
    stored_rules,
)
from cogs.common import Chat, Given, Reply, clip, embed, escape, listing, plural, read, take_list
from cogs.common._lasting import lasting
from cogs.cube.render import add_corrections
from cogs.cube.vote.access import is_organiser, member_of
from cogs.cube.vote.controls import Action, button
from cogs.cube.vote.keeper import keeper_of
from data.cards import Card, Game
from data.errors import UserError
from data.lists import Deck, find_card
from data.store._vote_nominators import veto_all, withdraw_all
from data.store.ballots import Nominated
from data.store.vote_records import Phase, Vote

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
    if typed and not file and (card := await _lone_card(chat, typed)):
        done = await put_forward(chat, vote, [card], cut)
        if done.refused:
            raise UserError("{} is {}.".format(*done.refused[0]))
        where = f"{'as a cut ' * cut}in **{escape(vote.name)}**"
        verb = "is nominated {}" if done.added else "was nominated already {}, and has your backing"
        told = f"**{escape(card.name)}** {verb.format(where)}. {_left(done)}"
        await chat.send(Reply(told.strip(), view=_see_the_cards(vote)))
        return

    async def from_list(chat: Chat, given: Given) -> None:
        done = await put_forward(chat, vote, cards_listed(given.deck), cut)
        done.refused += [(clip(name, 60), "not a known card") for name in given.deck.unknown]
        await chat.send(_receipt(vote, done, given.deck, cut))

    title, text = "Cards to cut" if cut else "Nominate cards", typed and typed.replace(";", "\n")
    await take_list(chat, from_list, title=title, file=file, text=text, game=Game.MAGIC)


async def _lone_card(chat: Chat, typed: str) -> Card | None:
    """None if it is a list. Names have commas too, so those alone do not make it one."""
    if {";", "\n"} & set(typed):
        return None
    try:
        return await chat.bot.look_up(find_card, typed, chat.catalogs().magic)
    except UserError:
        with suppress(UserError):
            if "," in typed and len(cards_listed(await read(chat, typed, Game.MAGIC))) > 1:
                return None
        raise


async def put_forward(chat: Chat, vote: Vote, cards: Sequence[Card], cut: bool) -> Nominated:
    store, run = chat.bot.store, chat.run if len(cards) > 1 else chat.bot.look_up
    rules, cube = await stored_rules(store, vote), await names_in_cube(store, vote)
    allowed, refused = await run(admit, cards, rules, cube, cut)
    done = await store.ballots.nominate(member_of(chat), vote.id, allowed, await is_organiser(chat))
    keeper_of(chat).wake()
    done.refused[:0] = refused
    return done


async def withdraw(chat: Chat, vote: Vote, typed: str) -> None:
    member, store = member_of(chat), chat.bot.store
    vote.check_open(store.db.now(), Phase.NOMINATING)
    sheet = await store.ballots.sheet(member, vote.id)
    mine = [card.name for card in sheet.candidates if card.id in sheet.marked]
    names, refused = await _picked_out(chat, typed, mine, "among your nominations")
    stays = await withdraw_all(store.db, member, vote.id, names)
    keeper_of(chat).wake()
    text = f"You withdrew {_bold(stays)} from **{escape(vote.name)}**." if stays else ""
    if backed := [name for name in stays if stays[name]]:
        stay = "stays" if len(backed) == 1 else "stay"
        text += f" {_bold(backed)} {stay} on the ballot, with someone else's backing."
    await chat.send(with_refusals(text, refused))


async def veto(chat: Chat, vote: Vote, typed: str, undo: bool) -> None:
    store = chat.bot.store
    sheet = await store.ballots.sheet(member_of(chat), vote.id)
    listed = [card.name for card in sheet.candidates if card.vetoed or not undo]
    among = "among the vetoed cards" if undo else "among the nominated cards"
    names, refused = await _picked_out(chat, typed, listed, among)
    await veto_all(store.db, vote, names, vetoed=not undo)
    keeper_of(chat).wake()
    fate = "back on the ballot of {}" if undo else "vetoed in {}, and cannot win or be nominated"
    verb, fate = "is" if len(names) == 1 else "are", fate.format(f"**{escape(vote.name)}**")
    await chat.send(with_refusals(f"{_bold(names)} {verb} {fate}." if names else "", refused))


def with_refusals(text: str, refused: Refusals) -> str:
    return f"{text}\n{listing(_refusal_lines(refused), 600)}".strip()


async def _picked_out(
    chat: Chat, typed: str, names: list[str], among: str
) -> tuple[list[str], Refusals]:
    if typed in names:
        return [typed], []
    return await chat.run(picked_out, chat.bot.catalogs, typed, names, among)


def _bold(names: Iterable[str]) -> str:
    return listing((f"**{escape(name)}**" for name in names), 500, "; ")


def _refusal_lines(refused: Refusals) -> list[str]:
    return [f"**{escape(name)}** is {escape(why)}" for name, why in refused]


def _left(done: Nominated) -> str:
    return "" if done.left is None else f"You have {plural(done.left, 'nomination')} left."


def _see_the_cards(vote: Vote) -> discord.ui.View:
    return lasting(button(vote, Action.OPEN, "See the cards"))


def _receipt(vote: Vote, done: Nominated, deck: Deck, cut: bool) -> Reply:
    taken = plural(len(done.added) + len(done.merged), "cut" if cut else "card")
    shown = embed(f"You nominated {taken}", f"In **{escape(vote.name)}**. {_left(done)}")
    for heading, names in (("New", done.added), ("Nominated already", done.merged)):
        if names:
            value = listing(map(escape, names), 250, " · ")
            shown.add_field(name=f"{heading} ({len(names):,})", value=value, inline=False)
    files, lines = [], _refusal_lines(done.refused[:_REFUSALS_SHOWN])
    if more := len(done.refused) - len(lines):
        lines.append(f"…and {more:,} more in refused.txt")
        files.append(("refused.txt", "".join(f"{name}: {why}\n" for name, why in done.refused)))
    if lines:
        shown.add_field(name=f"Refused ({len(done.refused):,})", value=listing(lines), inline=False)
    add_corrections(shown, deck)
    return Reply(embed=shown, files=files, view=_see_the_cards(vote))
