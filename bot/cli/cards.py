"""`deckwise cards`, and the catalogs that the other commands need."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import JsonFlag, print_json, progress, read_bytes, say, warn
from bot.config import Settings
from bot.downloads import download, may_download
from data.cards import SAMPLE_NOTE, CatalogDamaged, Catalogs, Game, sources
from data.cards.update import Updated, fall_back_on_sample, update_catalog
from data.errors import Unavailable, UserError
from data.lists import Deck, read_list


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
            result = _update(settings, each, folder)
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


def _update(settings: Settings, game: Game, folder: Path | None = None) -> Updated:
    now = datetime.now(UTC)
    with progress(f"Loading {game.label} cards") as on_bytes:
        if folder is None:
            return download(settings, game, now, on_bytes)
        with sources.from_folder(game, folder, on_bytes) as cards:
            return update_catalog(settings.catalogs, game, cards, now, may_shrink=True)


def ready_catalogs(settings: Settings, *games: Game) -> Catalogs:
    """The catalogs, after getting those of `games` that are missing or damaged, if possible."""
    catalogs, now = settings.catalogs, datetime.now(UTC)
    for game in games:
        try:
            catalogs.get(game)
        except CatalogDamaged:
            warn(f"The {game.label} card catalog was damaged, and has been removed.")
            catalogs.discard(game)
        if not catalogs.path(game).exists() and may_download(settings, game, now):
            try:
                _update(settings, game)
            except Unavailable as error:
                warn(error.message)
    if Game.MAGIC in games:
        fall_back_on_sample(catalogs, now)
    return catalogs


def read_file(file: str, settings: Settings, game: Game | None = None) -> Deck:
    """The list in a file. What the reader corrected, assumed or skipped goes to standard error."""
    content = read_bytes(file)
    catalogs = ready_catalogs(settings, *([game] if game else Game))
    deck = read_list(content, catalogs, game)
    if deck.game is Game.MAGIC and catalogs.sample:
        warn(SAMPLE_NOTE)
    for note in (*deck.notes, *(f"Not understood: {line}" for line in deck.skipped)):
        warn(note)
    return deck
