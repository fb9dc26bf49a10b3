"""Starting a vote: on a new cube, on a saved one, or on changes that were suggested for it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.vote._starting import Motion, check_can_refresh, free_name, open_vote
from bot.vote.rules import Rules
from cogs.common import Chat, Reply, View, escape, plural
from cogs.common._lasting import check_can_post, lasting, open_to_all
from cogs.cube.options import given_options, settings_from
from cogs.cube.saving import load_cube
from cogs.cube.vote import posting
from cogs.cube.vote.access import organiser_of
from cogs.cube.vote.controls import PRIMARY, Action, button
from cogs.cube.vote.keeper import keeper_of
from cogs.cube.vote.nominations import put_forward, with_refusals
from data.errors import UserError
from data.store.vote_records import Vote


async def start(chat: Chat, motion: Motion) -> None:
    await organiser_of(chat)
    check_can_post(chat, "a vote")
    catalog = chat.catalogs().magic
    motion = replace(motion, name=await free_name(chat.bot.store, chat.caller, motion.name))
    rules = await chat.bot.look_up(Rules.for_new_cube, catalog, await settings_from(chat))
    await chat.send(_started(await _open(chat, motion, rules, None)))


async def refresh(chat: Chat, motion: Motion) -> None:
    await chat.send(_started(await _open_refresh(chat, motion, given_options(chat))))


async def offer_refresh(
    chat: Chat, cube: str, *, adds: Sequence[str] = (), cuts: Sequence[str] = ()
) -> None:
    """Answer a click: ask, and then start a refresh with these cards nominated by the organiser."""
    chat.private = True
    await organiser_of(chat)
    wanted = {False: tuple(adds), True: tuple(cuts)}

    async def begin(click: Chat) -> None:
        click.private = click.replace = True
        await click.begin()
        vote, refused = await _open_refresh(click, Motion(cube), {}), []
        catalog = click.catalogs().magic
        for cut, names in wanted.items():
            cards = await click.bot.look_up(lambda names=names: list(map(catalog.find, names)))
            refused += [(n, "not a known card") for n, c in zip(names, cards, strict=True) if not c]
            try:
                refused += (await put_forward(click, vote, list(filter(None, cards)), cut)).refused
            except UserError as error:  # the vote is up, so say what it lacks
                refused += [(name, f"not nominated. {error.message}") for name in names]
        reply = _started(vote)
        await click.send(replace(reply, content=with_refusals(reply.content, refused)))

    question = (
        f"Start a vote on **{escape(cube)}** in this channel, with {plural(len(adds), 'add')} and "
        f"{plural(len(cuts), 'cut')} nominated? Members get three days to nominate more, and "
        "three to vote."
    )
    view = View(only=chat.user.id).button("Start the vote", begin, PRIMARY)
    await chat.send(Reply(question, view=view, uses_cards=False))


async def _open_refresh(chat: Chat, motion: Motion, limits: dict[str, Any]) -> Vote:
    await organiser_of(chat)
    check_can_post(chat, "a vote")
    old = await load_cube(chat, motion.name)
    await check_can_refresh(chat.bot.store, chat.caller, old.saved)
    asked = await settings_from(chat, limits, old.cube.settings)
    rules = await chat.bot.look_up(Rules.for_refresh, chat.catalogs().magic, old.cube, asked)
    return await _open(chat, replace(motion, name=old.saved.name), rules, old.saved.id)


async def _open(chat: Chat, motion: Motion, rules: Rules, cube_id: int | None) -> Vote:
    await chat.defer()
    vote = await open_vote(
        chat.bot,
        await organiser_of(chat),
        motion,
        rules,
        channel=check_can_post(chat, "a vote"),
        open_to_all=open_to_all(chat),
        cube_id=cube_id,
    )
    try:
        await posting.post_first(chat.bot, vote)
    finally:
        keeper_of(chat).wake()
    return vote


def _started(vote: Vote) -> Reply:
    more = "" if vote.terms.refresh else ", and give the cube a budget or its lands"
    text = (
        f"**{escape(vote.name)}** has started, and will run by itself. **Settings** can have its "
        f"reminders ping a role{more}. To step in, use "
        "`/cube vote veto`, `remove`, `extend`, `close` or `cancel`."
    )
    return Reply(text, view=lasting(button(vote, Action.SETTINGS, "Settings")), uses_cards=False)
