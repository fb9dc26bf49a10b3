"""Where card data comes from: the two services, or a folder of their saved files."""

import gzip
import http.client
import io
import json
import time
import urllib.error
import urllib.request
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

from data.cards.records import Game
from data.cards.scryfall import Json
from data.errors import Unavailable, UserError

SCRYFALL = "https://api.scryfall.com"
YGOPRODECK = "https://db.ygoprodeck.com/api/v7"
_HEADERS = {"User-Agent": "Deckwise/1.0", "Accept": "application/json, */*"}
_REQUEST_GAP = 0.1  # Scryfall allows ten a second
_MOST_PAGES = 50
_PATTERNS = {Game.MAGIC: "default[-_]cards*.json*", Game.YUGIOH: "cardinfo.json*"}
# What a broken connection or a broken file raises, at any layer.
_FAULTS = (
    OSError,
    EOFError,
    ValueError,
    KeyError,
    TypeError,
    zlib.error,
    http.client.HTTPException,
)

OnBytes = Callable[[int, int | None], None]  # bytes read so far, and of how many if known


class ServiceBusy(Unavailable):
    """The service asked us to stay away for a while."""

    wait: float = 0


@dataclass(frozen=True, slots=True)
class CardData:
    objects: Iterator[Json]
    sets: list[Json]
    dated: str


@contextmanager
def download(game: Game, base: str, timeout: float, on_bytes: OnBytes) -> Iterator[CardData]:
    """Stream a game's cards from its service. `timeout` is the longest silence to put up with."""
    with _reporting(f"The {game.label} cards could not be downloaded"):
        if game is Game.MAGIC:
            entry = _get_json(f"{base}/bulk-data/default_cards", timeout)
            sets = _all_sets(f"{base}/sets", timeout)
            url, dated = entry["jsonl_download_uri"], entry["updated_at"][:10]
        else:
            url, sets, dated = (
                f"{base}/cardinfo.php?misc=yes",
                [],
                datetime.now(UTC).date().isoformat(),
            )
        response = _get(url, timeout)
    with response:
        yield CardData(_objects(game, response, response.length, on_bytes), sets, dated)


def saved_file(game: Game, folder: Path) -> Path | None:
    return max(folder.glob(_PATTERNS[game]), default=None)


@contextmanager
def from_folder(game: Game, folder: Path, on_bytes: OnBytes) -> Iterator[CardData]:
    path = saved_file(game, folder)
    if path is None:
        raise UserError(f"{folder} has no file named like {_PATTERNS[game]}.")
    with _reporting(f"The files in {folder} could not be read"):
        sets_file = folder / "sets.json"
        listed = json.loads(sets_file.read_bytes()) if sets_file.exists() else []
        sets = listed["data"] if isinstance(listed, dict) else listed
        stat = path.stat()
        file = path.open("rb")
    with file:
        dated = datetime.fromtimestamp(stat.st_mtime, UTC).date().isoformat()
        yield CardData(_objects(game, file, stat.st_size, on_bytes), sets, dated)


@contextmanager
def _reporting(what: str) -> Iterator[None]:
    try:
        yield
    except urllib.error.HTTPError as error:
        if error.code != 429:
            raise Unavailable(f"{what}: the service answered {error.code}.") from error
        busy = ServiceBusy(f"{what}: the service asks for fewer requests. Wait a few minutes.")
        after = error.headers.get("Retry-After", "")
        busy.wait = float(after) if after.isdecimal() else 0
        raise busy from error
    except _FAULTS as error:
        reason = getattr(error, "reason", error) if isinstance(error, OSError) else None
        raise Unavailable(f"{what}: {reason or 'the data is damaged or cut short'}.") from error


def _get(url: str, timeout: float) -> http.client.HTTPResponse:
    if urlsplit(url).scheme not in ("http", "https"):
        raise ValueError(f"not a web address: {url}")
    time.sleep(_REQUEST_GAP)
    response: http.client.HTTPResponse = urllib.request.urlopen(
        urllib.request.Request(url, headers=_HEADERS), timeout=timeout
    )
    return response


def _get_json(url: str, timeout: float) -> Any:
    with _get(url, timeout) as response:
        return json.load(response)


def _all_sets(url: str, timeout: float) -> list[Json]:
    sets: list[Json] = []
    for _ in range(_MOST_PAGES):
        page = _get_json(url, timeout)
        sets += [dict(item) for item in page["data"]]
        if sets and not page.get("has_more"):
            return sets
        url = page["next_page"]
    raise ValueError("the list of sets never ends")


class _Metered(io.RawIOBase):
    """Reports progress, and notices a body that stops short of its announced length."""

    def __init__(self, source: IO[bytes], size: int | None, on_bytes: OnBytes) -> None:
        self._source, self._size, self._on_bytes, self._done = source, size, on_bytes, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._source.read(len(buffer))
        if not chunk and self._done < (self._size or 0):
            raise EOFError
        buffer[: len(chunk)] = chunk
        self._done += len(chunk)
        self._on_bytes(self._done, self._size)
        return len(chunk)


def _objects(game: Game, raw: IO[bytes], size: int | None, on_bytes: OnBytes) -> Iterator[Json]:
    with _reporting(f"The {game.label} cards could not be read"):
        stream = io.BufferedReader(_Metered(raw, size, on_bytes), 1 << 18)
        body = gzip.GzipFile(fileobj=stream) if stream.peek(2)[:2] == b"\x1f\x8b" else stream
        if game is Game.YUGIOH:
            yield from json.load(body, object_hook=_without_sets)["data"]
        elif body.peek(16).lstrip()[:1] == b"[":  # a bulk file saved before July 2026
            yield from json.load(body)
        else:
            yield from (json.loads(line) for line in body if line.strip())


def _without_sets(obj: Json) -> Json:
    """The sets are half of the download, and nothing reads them."""
    obj.pop("card_sets", None)
    return obj
