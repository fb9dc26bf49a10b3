"""`deckwise cards`."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli._catalogs import load_cards, ready_catalogs
from bot.cli._reading import read_file
from bot.cli.terminal import JsonFlag, print_json, say
from bot.config import Settings
from data.cards import Game, sources
from data.errors import Unavailable, UserError

__all__ = ["read_file", "ready_catalogs", "register", "update"]


def register(app: typer.Typer) -> None:
    cards = typer.Typer(help="The card catalog.", no_args_is_help=True)
    cards.command()(update)
    app.add_typer(cards, name="cards")


def update(
    folder: Annotated[
        Path | None,
        typer.Option("--from", help="A folder with default-cards.jsonl.gz or cardinfo.json.gz."),
    ] = None,
    game: Annotated[Game | None, typer.Option(help="Only this game.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Download the card catalogs, or load them from saved files."""
    settings = Settings.from_env()
    games = [game] if game else list(Game)
    if folder:
        games = [each for each in games if sources.saved_file(each, folder)]
        if not games:
            raise UserError(
                f"{folder} has no card data. It needs Scryfall's default-cards.jsonl.gz "
                "(with sets.json), YGOPRODeck's cardinfo.json.gz, or both."
            )
    elif settings.offline:
        raise Unavailable("DECKWISE_OFFLINE is set. Unset it, or load saved files with --from DIR.")
    results, failures = {}, []
    for each in games:
        try:
            result = load_cards(settings, each, folder)
        except Unavailable as error:
            failures.append(error.message)
            continue
        results[each.value] = {"cards": result.cards, "skipped": dict(result.skipped)}
        skipped = ", ".join(f"{kind} {count:,}" for kind, count in result.skipped.most_common())
        if not as_json:
            say(f"{each.label}: {result.cards:,} cards" + (skipped and f" (skipped: {skipped})"))
    if failures:
        raise Unavailable("\n".join(failures))
    if as_json:
        print_json(results)
