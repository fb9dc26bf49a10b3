"""Looking through a cube: its sections, why a card is there, and a pack from it."""

from random import Random

import discord

from bot.cube.model import Cube
from bot.cube.packs import PACK_SIZE, deal
from cogs.common import Chat, Reply, View, embed, escape, paged
from cogs.cube.render import card_line, in_order, pages_of, why


async def show_sections(chat: Chat, name: str, cube: Cube, start: str = "") -> None:
    pages = await chat.bot.look_up(pages_of, cube, chat.catalogs().magic)
    built = len(cube.picks) < len(cube.cards)

    def page(number: int) -> Reply:
        label, cards = pages[number]

        async def explain(click: Chat, value: str) -> None:
            click.private = True
            await click.send(Reply(why(cards[int(value)][0])))

        lines = "\n".join(card_line(*listed, star=built) for listed in cards)
        footer = f"Page {number + 1} of {len(pages)}" + (" · ★ is a pick" if built else "")
        options = [
            discord.SelectOption(label=each.name, value=str(index), description=each.theme or None)
            for index, (each, _) in enumerate(cards)
        ]
        view = View().select("Why is a card here?", options, explain) if built else None
        return Reply(embed=embed(f"{escape(name)}: {label}", lines, footer), view=view)

    labels = [label for label, _ in pages]
    at = next((n for n, label in enumerate(labels) if label.startswith(start)), 0)
    await chat.send(paged(chat, len(pages), page, labels, at))


async def open_pack(chat: Chat, name: str, cube: Cube, size: int = PACK_SIZE) -> None:
    [[pack]] = deal(cube.cards, Random(chat.source.id), size=size)
    cards = await chat.bot.look_up(in_order, pack, chat.catalogs().magic)
    lines = "\n".join(card_line(*listed) for listed in cards)
    view = View().button("Another pack", lambda click: open_pack(click, name, cube, size))
    await chat.send(Reply(embed=embed(f"A pack from {escape(name)}", lines), view=view))


def browse_buttons(name: str, cube: Cube) -> View:
    async def browse(click: Chat) -> None:
        click.private = True
        await show_sections(click, name, cube)

    view = View().button("Browse", browse)
    return view.button("Open a pack", lambda click: open_pack(click, name, cube))
