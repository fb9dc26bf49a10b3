"""`deckwise mana`."""

from typing import Annotated

import typer

from bot.cli._reading import read_file
from bot.cli._told import show
from bot.cli.terminal import JsonFlag, print_json, say
from bot.config import Settings
from data.errors import UserError


def mana(
    file: Annotated[str | None, typer.Argument(help="A Magic decklist, or - for stdin.")] = None,
    cost: Annotated[str | None, typer.Option(help="A cost alone, such as 1CC or 1WU.")] = None,
    size: Annotated[int | None, typer.Option(help="With --cost; 60 if left out.")] = None,
    lands: Annotated[int | None, typer.Option(help="With --cost; 25 in 60 if left out.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Each spell's chance of its colours on curve, or the sources that a cost needs."""
    from bot._mana import colours_json as plain
    from bot._mana import colours_told as wording
    from bot.odds.mana import check_cost, cost_sources, mana_base

    if cost is not None and not file:
        needed = cost_sources(*check_cost(cost, size, lands))
        print_json(plain.cost(needed)) if as_json else show(wording.tell_cost(needed))
    elif file and (cost, size, lands) == (None, None, None):
        base = mana_base(read_file(file, Settings.from_env()))
        if as_json:
            return print_json(plain.mana(base))
        show(wording.tell_mana(base))
        say(wording.LAND_RULES, "dim")
    else:
        raise UserError("Give either a decklist FILE, or --cost 1CC with any --size and --lands.")
