"""Download a catalog, and remember failures so that no service is asked again too soon.

The record is on disk, so a bot that keeps restarting, or a script in a loop, is polite too.
"""

import json
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from bot.config import Settings
from data.cards import Catalogs, Game, sources
from data.cards.update import Updated, update_catalog
from data.errors import Unavailable

_FIRST_WAIT = timedelta(minutes=2)
_LONGEST_WAIT = timedelta(hours=6)
_LONGEST_ASKED = timedelta(days=7)


def download(settings: Settings, game: Game, now: datetime, on_bytes: sources.OnBytes) -> Updated:
    catalogs, url = settings.catalogs, settings.service_url(game)
    try:
        with sources.download(game, url, settings.download_timeout, on_bytes) as cards:
            updated = update_catalog(catalogs, game, cards, now)
    except Unavailable as error:
        failures = _failures(catalogs, game, now)[0]
        wait = min(_FIRST_WAIT * 2 ** min(failures, 10), _LONGEST_WAIT)
        if isinstance(error, sources.ServiceBusy):
            wait = max(wait, timedelta(seconds=min(error.wait, _LONGEST_ASKED.total_seconds())))
        with suppress(OSError):  # the error in hand says more than one about this note would
            catalogs.folder.mkdir(parents=True, exist_ok=True)
            _record(catalogs, game).write_text(json.dumps([failures + 1, str(now + wait)]))
        raise
    _record(catalogs, game).unlink(missing_ok=True)
    return updated


def may_download(settings: Settings, game: Game, now: datetime) -> bool:
    return not settings.offline and now >= _failures(settings.catalogs, game, now)[1]


def last_try_failed(catalogs: Catalogs, game: Game) -> bool:
    return _record(catalogs, game).exists()


def _record(catalogs: Catalogs, game: Game) -> Path:
    return catalogs.path(game).with_suffix(".retry")


def _failures(catalogs: Catalogs, game: Game, now: datetime) -> tuple[int, datetime]:
    """How many downloads in a row have failed, and when the next may be tried."""
    with suppress(OSError, ValueError, TypeError):
        failures, after = json.loads(_record(catalogs, game).read_text())
        return int(failures), datetime.fromisoformat(after)
    return 0, now
