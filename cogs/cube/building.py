"""Making a cube or a new version of one: build, import, rebuild and swap."""

from dataclasses import replace

import discord

from bot.cube import edits, reports
from bot.cube.lists import different_names, every_copy
from bot.cube.model import CubeSettings, Replacement
from bot.cube.reports import CubeReport
from cogs.common import Chat, Reply, View, add_reading_notes, embed, escape
from cogs.common.shelf import add_changes, changes_file, undo_button
from cogs.cube.browse import browse_buttons
from cogs.cube.render import add_corrections, card_line, cube_embed, cube_reply, why
from cogs.cube.saving import SavedCube, add_save_button, save_and_tell, store_cube
from data.cards import Card, Catalog
from data.errors import UserError
from data.lists import Deck
from data.store import Saved


async def build(chat: Chat, picks: Deck, settings: CubeSettings, name: str | None) -> None:
    names, model = different_names(picks), chat.bot.settings.embedding_model
    report = await chat.run(reports.build_cube, chat.catalogs(), names, settings, (), model)
    await _present(chat, report, name, read=picks)


async def adopt(chat: Chat, listed: Deck, settings: CubeSettings, name: str) -> None:
    report = await chat.run(reports.import_cube, chat.catalogs(), every_copy(listed), settings)
    await _present(chat, report, name, read=listed)


async def rebuild(chat: Chat, old: SavedCube, settings: CubeSettings) -> None:
    model = chat.bot.settings.embedding_model
    report = await chat.run(reports.rebuild_cube, chat.catalogs(), old.cube, settings, model)
    await _present(chat, report, old.saved.name, over=old.saved)


async def offer_swaps(chat: Chat, old: SavedCube, name: str) -> None:
    catalogs, model = chat.catalogs(), chat.bot.settings.embedding_model
    leaving = await chat.bot.look_up(edits.card_in, old.cube, name, catalogs.magic)
    offers = await chat.run(reports.offer_swaps, catalogs, old.cube, leaving.name, model)
    if not offers:
        raise UserError(
            f"No card within the cube's restrictions can stand in for {leaving.name}. "
            "Use /cube cut and /cube add to choose one yourself."
        )

    async def swap(click: Chat, value: str) -> None:
        click.replace = True
        cube = edits.changed(old.cube, [offers[int(value)].card], [leaving])
        await save_and_tell(click, old.saved.name, cube, old.saved)

    cards = await chat.bot.look_up(_cards_of, offers, catalogs.magic)
    lines, options = [], []
    for number, (offer, card) in enumerate(zip(offers, cards, strict=True)):
        lines.append(card_line(offer.card, card))
        about = f"{card.type_line}: {' '.join(card.text.split())}" if card else None
        options.append(
            discord.SelectOption(label=offer.card.name, value=str(number), description=about)
        )
    shown = embed(f"Swap {escape(leaving.name)}", why(leaving))
    shown.add_field(name="Best replacements", value="\n".join(lines))
    await chat.send(Reply(embed=shown, view=View().select("Swap it for…", options, swap)))


def _cards_of(offers: tuple[Replacement, ...], catalog: Catalog) -> list[Card | None]:
    return [offer.card.card(catalog) for offer in offers]


async def _present(
    chat: Chat,
    report: CubeReport,
    name: str | None,
    *,
    read: Deck | None = None,
    over: Saved | None = None,
) -> None:
    cube = report.cube
    view = browse_buttons(name or "your cube", cube)
    shown = cube_embed(report, "Your cube")
    try:
        change = await store_cube(chat, name, cube, over) if name else None
    except UserError as error:  # the work is done, so show it, with a way to save it again
        change = None
        shown.add_field(name="Not saved", value=escape(error.message), inline=False)
    if change:
        saved = change.now.saved
        verb = "No change to" if change.unchanged else "Saved"
        shown.title = f"{verb} {escape(saved.name)}, version {saved.version}"
        add_changes(shown, change)
        undo_button(chat.bot.store.cubes, change, view=view)
    else:
        add_save_button(view, cube)
    if read and cube.left_out:  # which has the unknown picks
        add_corrections(shown, read)
    elif read:
        add_reading_notes(shown, read)
    reply = cube_reply(report, shown, name or "cube", view)
    await chat.send(replace(reply, files=[*reply.files, *(changes_file(change) if change else ())]))
