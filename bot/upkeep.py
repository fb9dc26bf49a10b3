"""Keep the catalogs present, whole and fresh, from a short-lived background process."""

import logging
import multiprocessing
import time
from dataclasses import replace
from datetime import datetime, timedelta
from multiprocessing.process import BaseProcess

from bot.config import Settings
from bot.downloads import download, last_try_failed, may_download
from bot.logs import start_logging
from bot.workers import become_background_process
from data.cards import Catalog, CatalogDamaged, Catalogs, Game
from data.cards.update import fall_back_on_sample
from data.errors import Unavailable, UserError

log = logging.getLogger(__name__)

REFRESH_EVERY = timedelta(days=7)
_LONGEST_DOWNLOAD = 30 * 60


class Upkeep:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: BaseProcess | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.is_alive()

    @property
    def catalogs(self) -> Catalogs:
        catalogs = self._settings.catalogs
        if self._settings.offline or not self.running:
            return catalogs
        # Once a download has failed, the sample serves through the retries.
        loading = (
            game
            for game in Game
            if not (catalogs.path(game).exists() or last_try_failed(catalogs, game))
        )
        return replace(catalogs, loading=frozenset(loading))

    def tend(self, now: datetime, *, check: bool = False) -> None:
        """Start on whatever is due. With `check`, look the files over even if nothing is."""
        if not self.running and (check or any(_due(self._settings, game, now) for game in Game)):
            self._process = multiprocessing.get_context("spawn").Process(
                target=_tend_in_background, args=(self._settings, now), name="catalog upkeep"
            )
            self._process.start()

    def stop(self) -> None:
        if self._process:
            self._process.kill()  # it only ever writes drafts
            self._process.join()
            self._process = None


def _tend_in_background(settings: Settings, now: datetime) -> None:
    become_background_process()
    start_logging(settings.token)
    tend_catalogs(settings, now)
    try:
        if catalog := settings.catalogs.get(Game.MAGIC):
            _ready_for_cubes(settings, catalog)
    except UserError as error:
        log.warning("%s", error)


def _ready_for_cubes(settings: Settings, catalog: Catalog) -> None:
    """Index the cards now, so that no user's build has to."""
    from bot.cube import index, neural

    index.prepare(catalog)
    if not (settings.embedding_model and neural.installed()):
        return
    tenths = 0

    def tell(done: int, total: int) -> None:
        nonlocal tenths
        if done * 10 // total > tenths:
            tenths = done * 10 // total
            log.info("Embedding cards: %d of %d. Cubes use TF-IDF alone meanwhile.", done, total)

    neural.embed(catalog, settings.embedding_model, tell, offline=settings.offline)


def tend_catalogs(settings: Settings, now: datetime) -> None:
    catalogs = settings.catalogs
    for game in Game:
        try:
            _discard_if_damaged(catalogs, game)
            if _due(settings, game, now):
                _download(settings, game, now)
            if game is Game.MAGIC:
                fall_back_on_sample(catalogs, now)
        except (Unavailable, OSError) as error:
            log.warning("%s", error)


def _discard_if_damaged(catalogs: Catalogs, game: Game) -> None:
    try:
        if catalog := catalogs.get(game):
            catalog.verify()
    except CatalogDamaged:
        log.warning("The %s catalog is damaged, and will be built again.", game.label)
        catalogs.discard(game)


def _due(settings: Settings, game: Game, now: datetime) -> bool:
    try:
        catalog = settings.catalogs.get(game)
    except CatalogDamaged:
        return not settings.offline
    stale = catalog is None or catalog.sample or now - catalog.built >= REFRESH_EVERY
    return stale and may_download(settings, game, now)


def _download(settings: Settings, game: Game, now: datetime) -> None:
    started = time.monotonic()

    def keep_to_time(done: int, size: int | None) -> None:
        if time.monotonic() - started > _LONGEST_DOWNLOAD:
            raise TimeoutError("the download is too slow")

    log.info("Downloading the %s cards.", game.label)
    try:
        updated = download(settings, game, now, keep_to_time)
    except Unavailable as error:
        log.warning("%s It will be tried again later.", error)
    else:
        log.info("The %s catalog has %d cards.", game.label, updated.cards)
