"""`deckwise odds`, `combo` and `mana`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import typer

from bot.cli._mana import mana
from bot.cli._reading import read_file
from bot.cli._told import show
from bot.cli.terminal import JsonFlag, print_json
from bot.config import Settings
from data.cards import name_key
from data.errors import UserError
from data.lists import Deck
from data.tags import Tag

__all__ = ["DeckFile", "TagOption", "combo", "mana", "odds", "register"]

DeckFile = Annotated[str | None, typer.Option("--deck", metavar="FILE", help="A decklist.")]
TagOption = Annotated[
    list[str] | None, typer.Option("--tag", help='Name cards of the deck: "burn=Shock, Fling".')
]


def register(app: typer.Typer) -> None:
    # So that "-5" is refused as a number, not as an option.
    app.command(context_settings={"ignore_unknown_options": True})(odds)
    app.command()(combo)
    app.command()(mana)


def odds(
    question: Annotated[
        list[str],
        typer.Argument(help="Deck size, copies, cards drawn; with --deck, a card or tag."),
    ],
    file: DeckFile = None,
    tags: TagOption = None,
    as_json: JsonFlag = False,
) -> None:
    """The chance of drawing a card: 40 9 5, or 40 '?' 5 90%, or 40 1-15 5."""
    from bot.odds import as_json as plain
    from bot.odds import decks, draws, wording
    from bot.odds.question import parse_question

    text = " ".join(question)
    if file:
        deck = read_file(file, Settings.from_env())
        result = decks.deck_odds(text, deck, _tags(deck, tags or ()))
        if as_json:
            return print_json(plain.deck_odds(result))
        by_turn = [wording.turns_table(result)] if len(result.by_turn) > 1 else []
        return show(wording.tell_deck_odds(result), *by_turn)
    if tags:
        raise UserError("--tag names cards of a deck, so it needs --deck FILE.")
    answer = draws.answer(parse_question(text))
    if as_json:
        return print_json(plain.answer(answer))
    told = wording.tell_answer(answer)
    if answer.rows and answer.question.target is None:
        told = replace(told, table=wording.range_table(answer, answer.counts))
    show(told)


def combo(
    want: Annotated[str, typer.Argument(help='Such as "starter and (extender or no brick)".')],
    groups: Annotated[
        str | None, typer.Option(help='Such as "12 starter, 3 starter/extender, 3 pot draws 2".')
    ] = None,
    size: Annotated[int | None, typer.Option(help="Cards in the deck; 40 if left out.")] = None,
    hand: Annotated[int | None, typer.Option(help="Cards in the opening hand.")] = None,
    shared: Annotated[bool, typer.Option("--shared", help="Let a card count twice.")] = False,
    mulligan_to: Annotated[int | None, typer.Option(help="The fewest cards to keep.")] = None,
    file: DeckFile = None,
    tags: TagOption = None,
    draws: Annotated[
        list[str] | None, typer.Option(help='Mark a card or tag of the deck: "Divination=2".')
    ] = None,
    looks_at: Annotated[
        list[str] | None, typer.Option(help='Likewise, if it keeps one card: "Ponder=3".')
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """The chance that a hand meets a condition, and what to change."""
    from bot.odds import as_json as plain
    from bot.odds import asking, wording
    from bot.odds.combo import combo_odds

    options = asking.Options(size, hand, shared, mulligan_to)
    if groups is not None and not (file or tags or draws or looks_at):
        asked = asking.of_groups(want, groups, options)
    elif file and groups is None:
        deck = read_file(file, Settings.from_env())
        asked = asking.of_deck(
            want, deck, _tags(deck, tags or (), draws or (), looks_at or ()), options
        )
    else:
        raise UserError(
            'Give either --groups "12 starter, 8 extender", or --deck FILE with any tags and marks.'
        )
    result = combo_odds(asked.condition, asked.pool, asked.deal)
    print_json(plain.combo(result)) if as_json else show(wording.tell_combo(result))


def _tags(
    deck: Deck, named: Sequence[str], draws: Sequence[str] = (), looks_at: Sequence[str] = ()
) -> list[Tag]:
    from bot.odds.groups import draw_effect
    from bot.odds.tagging import check_tag_name, known_tag, named_cards, one_group, taggable

    tags: dict[str, Tag] = {}
    for option in named:
        name, _, cards = map(str.strip, option.partition("="))
        if not (name and cards):
            raise UserError(f'"{option}" needs a name and cards, like: --tag "burn=Shock, Fling"')
        pool = taggable(deck, list(tags.values()))
        name = known_tag(name, deck, list(tags.values()))
        check_tag_name(name, pool)
        tag = tags.get(name_key(name), Tag(name))
        tags[name_key(name)] = replace(tag, cards=tag.cards + named_cards(cards, pool))
    for keeps_one, options in ((False, draws), (True, looks_at)):
        for option in options:
            name, _, number = map(str.strip, option.rpartition("="))
            if not (name and number.isdecimal() and len(number) < 9):
                raise UserError(f'"{option}" needs a name and a number, like: "Divination=2"')
            name = one_group(name, taggable(deck, list(tags.values()))).name
            tag = tags.get(name_key(name), Tag(name))
            tags[name_key(name)] = replace(tag, effect=draw_effect(int(number), keeps_one))
    return list(tags.values())
