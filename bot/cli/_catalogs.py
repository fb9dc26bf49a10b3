"""Get the catalogs that a terminal command needs."""

from datetime import UTC, datetime
from pathlib import Path

from bot.cli.terminal import progress, warn
from bot.config import Settings
from bot.downloads import download, may_download
from data.cards import CatalogDamaged, Catalogs, Game, sources
from data.cards.update import Updated, fall_back_on_sample, update_catalog
from data.errors import Unavailable


def load_cards(settings: Settings, game: Game, folder: Path | None = None) -> Updated:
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
                load_cards(settings, game)
            except Unavailable as error:
                warn(error.message)
    if Game.MAGIC in games:
        fall_back_on_sample(catalogs, now)
    return catalogs
