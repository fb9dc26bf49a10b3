"""A member's private view of the candidates: a list while nominating, and then their ballot."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.cube.paging import PER_PAGE
from bot.vote.pages import Page, pages_of
from cogs.common import Chat, Reply, clip, embed, escape, listing, plural
from cogs.common._lasting import lasting
from cogs.common.text import length
from cogs.cube.render import link, mana_cost, short_name
from cogs.cube.vote.access import member_of
from cogs.cube.vote.controls import Action, button, menu
from data.errors import UserError
from data.store.ballots import Sheet
from data.store.vote_records import Candidate, Phase


async def show_page(chat: Chat, vote_id: int, number: int = 0, remark: str = "") -> None:
    sheet, pages = await _read(chat, vote_id)
    number = min(number, len(pages) - 1)
    vote, page = sheet.vote, pages[number]
    voting = vote.phase is Phase.VOTING
    marked = _marked(sheet, pages)
    if voting:
        footer = f"{remark} You approve {plural(len(marked), 'card')} in all."
    else:
        footer = f"✓ marks your {plural(len(marked), 'nomination')}."
    ask = "Approve those that you want **out** of the cube.\n" if voting and page.cut else ""
    shown = embed(
        _label(page, vote.terms.refresh),
        ask + _lines(page, sheet),
        f"{footer.strip()}\nPage {number + 1} of {len(pages)}",
    ).set_author(name=vote.name)

    items: list[discord.ui.Item[Any]] = []
    if voting:
        options = [
            discord.SelectOption(
                label=card.name,
                value=str(card.id),
                description=" · ".join(filter(None, (mana_cost(card.mana_cost), card.type_line)))
                or None,
                default=card.id in sheet.marked,
            )
            for card in page.cards
        ]
        prompt = "Choose cards to cut" if page.cut else "Choose the cards you approve"
        items.append(menu(vote, Action.APPROVE, prompt, options, number))
    last = number == len(pages) - 1
    primary = discord.ButtonStyle.primary
    if len(pages) > 1:
        items.append(button(vote, Action.PREVIOUS, "Back", max(0, number - 1), disabled=not number))
    if not last:
        items.append(button(vote, Action.NEXT, "Next", number + 1, primary))
    if voting:
        whole = all(card.id in sheet.marked for card in page.cards)
        action, label = (Action.NONE, "None") if whole else (Action.ALL, "All")
        items.append(button(vote, action, label, number))
        style = primary if last else discord.ButtonStyle.secondary
        items.append(button(vote, Action.REVIEW, "Done", number, style))
    if len(pages) > 1:
        items.append(
            menu(vote, Action.GO, "Go to a section", _contents(sheet, pages, number), number)
        )
    await chat.send(Reply(embed=shown, view=lasting(*items), uses_cards=False))


async def show_review(chat: Chat, vote_id: int, number: int, *, clearing: bool = False) -> None:
    sheet, pages = await _read(chat, vote_id)
    vote, marked = sheet.vote, _marked(sheet, pages)
    until = f"until <t:{vote.deadline}:f>"
    items = [button(vote, Action.GO, "Keep it" if clearing else "Back to the cards", number)]
    if not sheet.marked:
        lead = f"Your ballot is empty, so it does not count. You can fill it in {until}."
    elif clearing:
        lead = "Take back every approval on your ballot?"
        items.append(button(vote, Action.CONFIRM_CLEAR, "Clear it", 0, discord.ButtonStyle.danger))
    else:
        lead = f"**Saved**, with {plural(len(marked), 'card')}. You can change it {until}."
        items.append(button(vote, Action.CLEAR, "Clear my ballot", number))
    shown = embed("Your ballot", lead).set_author(name=vote.name)
    firsts = [page for page in pages if page.part == 1]
    for page in firsts:
        names = [
            short_name(c.name) for c in marked if (c.section, c.cut) == (page.section, page.cut)
        ]
        if names:
            heading = f"{_section(page, vote.terms.refresh)} ({len(names)})"
            value = listing(names, min(1000, 4800 // len(firsts)), " · ")
            shown.add_field(name=heading, value=value, inline=False)
    await chat.send(Reply(embed=shown, view=lasting(*items), uses_cards=False))


async def _read(chat: Chat, vote_id: int) -> tuple[Sheet, list[Page]]:
    member = member_of(chat)
    sheet = await chat.bot.store.ballots.sheet(member, vote_id)
    if sheet.vote.phase is Phase.VOTING:
        sheet.vote.check_role(member)
    if not (pages := pages_of(sheet.candidates)):
        hint = " Add one with /cube vote nominate." if sheet.vote.phase is Phase.NOMINATING else ""
        raise UserError(f"There are no cards on the ballot.{hint}")
    return sheet, pages


def _marked(sheet: Sheet, pages: Sequence[Page]) -> list[Candidate]:
    return [card for page in pages for card in page.cards if card.id in sheet.marked]


def _lines(page: Page, sheet: Sheet) -> str:
    """A line for each card. Subtypes are in the menu, where they have room."""

    def line(card: Candidate, linked: bool) -> str:
        name = link(card.name, card.url) if linked else clip(escape(card.name), 70)
        kind = card.type_line.split(" — ")[0].replace("Legendary ", "")
        cost = card.mana_cost and f" `{mana_cost(card.mana_cost)}`"
        name = f"✓ **{name}**" if card.id in sheet.marked else name
        return f"{name}{cost} {escape(kind)}"

    text = "\n".join(line(card, True) for card in page.cards)
    return text if length(text) <= 4000 else "\n".join(line(card, False) for card in page.cards)


def _section(page: Page, refresh: bool) -> str:
    return (("Cuts: " if page.cut else "Adds: ") if refresh else "") + page.section.label


def _label(page: Page, refresh: bool) -> str:
    return _section(page, refresh) + (f", {page.part} of {page.parts}" if page.parts > 1 else "")


def _contents(sheet: Sheet, pages: Sequence[Page], at: int) -> list[discord.SelectOption]:
    """Every page if the menu can hold them; else each section's first, and those near this one."""
    ranked = sorted(range(len(pages)), key=lambda n: (pages[n].part > 1, abs(n - at)))
    verb = "approved" if sheet.vote.phase is Phase.VOTING else "yours"
    return [
        discord.SelectOption(
            label=_label(pages[n], sheet.vote.terms.refresh),
            value=str(n),
            description=f"{plural(len(pages[n].cards), 'card')}, "
            f"{len(_marked(sheet, [pages[n]]))} {verb}",
        )
        for n in sorted(ranked[:PER_PAGE])
    ]
