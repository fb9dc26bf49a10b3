"""Cubes on the shelf."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.cube.model import Cube
from cogs.common import Chat, Reply, View, escape, listing, suggesting
from cogs.common.packed import Packed
from cogs.common.shelf import ask_for_name, change_embed, changes_file, undo_button
from cogs.cube.render import summary
from data.store import Change, Saved


@dataclass(frozen=True, slots=True)
class SavedCube:
    saved: Saved
    cube: Cube


@suggesting
async def cube_names(chat: Chat, typed: str) -> list[str]:
    return await chat.bot.store.cubes.suggest(chat.caller.place, typed)


async def load_cube(chat: Chat, name: str, *, to_change: bool = False) -> SavedCube:
    shelf = chat.bot.store.cubes
    loaded = await shelf.load(chat.caller.place, name)
    if to_change:
        shelf.check_can_change(chat.caller, loaded.saved)
    return SavedCube(loaded.saved, await chat.bot.look_up(Cube.from_json, loaded.body))


async def store_cube(chat: Chat, name: str, cube: Cube, over: Saved | None = None) -> Change:
    body = await chat.bot.look_up(cube.to_json)
    return await chat.bot.store.cubes.save(chat.caller, name, body, summary(cube), over)


async def save_and_tell(
    chat: Chat, name: str, cube: Cube, over: Saved | None = None, remarks: Sequence[str] = ()
) -> None:
    """Save a version, and show what changed."""
    change = await store_cube(chat, name, cube, over)
    shown = change_embed(change)
    if remarks:
        shown.add_field(name="Notes", value=listing(map(escape, remarks), 700), inline=False)
    view = undo_button(chat.bot.store.cubes, change)
    await chat.send(Reply(embed=shown, files=changes_file(change), view=view))


def add_save_button(view: View, cube: Cube) -> View:
    packed = Packed(cube)

    async def save(chat: Chat, name: str) -> None:
        await save_and_tell(chat, name, await chat.bot.look_up(packed.open))

    return view.button("Save", lambda click: ask_for_name(click, click.bot.store.cubes, save))
