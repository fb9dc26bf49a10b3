"""The `deckwise` command: the same engines from a terminal."""

import sys

import typer

from bot.cli import cards, cost, cube, deck, host, odds
from data.errors import UserError


def create_app() -> typer.Typer:
    app = typer.Typer(
        name="deckwise",
        help="Draw odds, Arena deck costs and community cubes, in Discord or here.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    host.register(app)
    cards.register(app)
    deck.register(app)
    cost.register(app)
    cube.register(app)
    odds.register(app)
    return app


def main() -> None:
    try:
        create_app()(prog_name="deckwise")
    except UserError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_code)
