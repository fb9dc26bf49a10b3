"""Answer a question, or ask back for the number that it lacks or the reading that is meant."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial

import discord

from bot._answers.odds import chart
from bot.odds import _door
from bot.odds._grammar.doubts import Blank, MissingNumber, TwoReadings
from bot.odds._grammar.reading import Reading
from bot.odds.asking import Options
from bot.odds.draws import Answer
from bot.odds.question import Question
from cogs.common import Chat, Given, Modal, View, report, take_list
from cogs.common._told import send_then_chart
from cogs.common.packed import Packed
from cogs.decks._testing import tags_of
from cogs.decks._working import read_names
from cogs.decks.conditions import saved_condition
from cogs.odds._replies import answered_reply
from data.errors import UserError


@dataclass(frozen=True, slots=True)
class Query:
    """What was typed and chosen so far. With `options` it is for /combo."""

    text: str
    given: Given | None = None
    groups: str | None = None
    options: Options | None = None
    picks: tuple[int, ...] = ()


async def respond(chat: Chat, query: Query) -> None:
    try:
        reading = await _read(chat, query)
    except (MissingNumber, TwoReadings) as doubt:
        await report(chat, doubt, _ways_on(chat, doubt, query))
        return
    quick = _door.is_quick(reading)
    run = chat.run if isinstance(reading.asked, Question) else chat.run_briefly
    answered = _door.count(reading) if quick else await run(_door.count, reading)
    reply = answered_reply(answered, query.given)
    if isinstance(answered.result, Answer):
        await send_then_chart(chat, reply, chart, answered.turns or answered.result)
    else:
        await chat.send(reply)


async def _read(chat: Chat, query: Query) -> Reading:
    given, text = query.given, query.text
    deck, tags = (given.deck, await tags_of(chat, given)) if given else (None, [])
    saved = await saved_condition(chat, given.saved, text) if given and given.saved else None
    read = partial(read_names, chat, deck, text + (query.groups or ""))
    if query.options or saved:
        source, options = deck or query.groups or "", query.options or Options()
        return await read(_door.read_combo, saved or text, source, tags, options, query.picks)
    return await read(_door.read_odds, text, deck, tags, query.picks)


def _ways_on(chat: Chat, doubt: MissingNumber | TwoReadings, query: Query) -> View:
    view, packed = View(only=chat.user.id), Packed(query)

    async def pick(number: int, click: Chat) -> None:
        asked = packed.open()
        await respond(click, replace(asked, picks=(*asked.picks, number)))

    async def add(form: Chat, words: str) -> None:
        asked = packed.open()
        await respond(form, replace(asked, text=f"{asked.text}, {words}"))

    async def with_list(form: Chat, given: Given) -> None:
        await respond(form, replace(packed.open(), given=given))

    if isinstance(doubt, TwoReadings):
        for number, reading in enumerate(doubt.readings):
            view.button(f"{number + 1}. {reading}", partial(pick, number))
        return view
    blanks = doubt.blanks
    label = "Give the number" + "s" * (len(blanks) > 1)
    view.button(
        label, lambda click: click.show_modal(_form(blanks, add)), discord.ButtonStyle.primary
    )
    if not (query.given or query.groups):
        view.button("Paste a deck", lambda click: take_list(click, with_list, title="Your deck"))
    return view


def _form(blanks: tuple[Blank, ...], then: Callable[[Chat, str], Awaitable[None]]) -> Modal:
    fields: list[discord.ui.TextInput[Modal]] = [
        discord.ui.TextInput(custom_id=f"number{at}", placeholder=str(blank.example), max_length=6)
        for at, blank in enumerate(blanks, 1)
    ]

    async def done(chat: Chat) -> None:
        numbers = [field.value.strip().removesuffix("%") for field in fields]
        if not all(number.replace(".", "", 1).isdecimal() for number in numbers):
            raise UserError("Type just the number, like: 40")
        words = (b.wording.replace("{}", n, 1) for b, n in zip(blanks, numbers, strict=True))
        await then(chat, ", ".join(words))

    form = Modal("One more thing", done)
    for blank, field in zip(blanks, fields, strict=True):
        form.ask(blank.label.capitalize()[:45], field)
    return form
