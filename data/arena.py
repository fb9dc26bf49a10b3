"""Arena's rates and prices: the packaged arena.toml, with the host's merged over it."""

import tomllib
from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import get_type_hints

from data._arena.conjured import Conjured
from data._arena.reading import as_table, build, merge, within
from data.errors import ConfigError

FILE_NAME = "arena.toml"


@dataclass(frozen=True, slots=True)
class PackRules:
    duplicate_protection: bool
    golden_packs: bool
    vault: bool
    alchemy_packs: bool
    any_printing: bool
    smart_buying: bool
    cheapest_bundles: bool
    most_boosters: int = within(1, 3000)
    bundles: tuple[tuple[int, float], ...] = within(0.01, 1_000_000)  # gems, dollars


@dataclass(frozen=True, slots=True)
class Booster:
    filler: str
    commons: int = within(1, 12)
    uncommons: int = within(1, 6)
    wildcard_one_in: tuple[float, float, float, float] = within(1, 1e9)
    gems: int = within(1, 2000)
    gems_buy: int = within(1, 100)
    gold: int = within(1, 100_000)


@dataclass(frozen=True, slots=True)
class Tracks:
    packs: int = within(1, 10_000)
    mythic_every: int = within(1, 1000)


@dataclass(frozen=True, slots=True)
class Vault:
    points: tuple[int, int] = within(0, 10)
    opens_at: int = within(200, 1_000_000)
    wildcards: tuple[int, int, int, int] = within(0, 8)


@dataclass(frozen=True, slots=True)
class Golden:
    standard_since: date
    every: int = within(1, 10_000)
    cards: int = within(1, 20)
    from_newest: int = within(0, 20)
    mythic_one_in: float = within(1, 1e9)


@dataclass(frozen=True, slots=True)
class Defaults:
    sheet_one_in: float = within(1, 1e9)


@dataclass(frozen=True, slots=True)
class SetRates:
    code: str
    packs: bool = True
    mythic_one_in: float | None = within(1, 1e9, None)
    last: int | None = within(1, 100_000, None)
    standard: bool | None = None
    companion: str = ""
    since: date | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    pack: str
    code: str
    one_in: float = within(1, 1e9)
    split: tuple[float, float, float] | None = within(0, 1e9, None)
    numbers: tuple[int, int] | None = within(0, 100_000, None)


@dataclass(frozen=True, slots=True)
class Arena:
    baseline: PackRules
    today: PackRules
    booster: Booster
    tracks: Tracks
    vault: Vault
    golden: Golden
    defaults: Defaults
    sets: tuple[SetRates, ...]
    sheets: tuple[Sheet, ...]
    conjured: tuple[Conjured, ...] = ()


def load_arena(home: Path | None = None) -> Arena:
    """The figures in force. The host's file is read each time, so a change needs no restart."""
    if home is None:
        return _parse("")
    path = home / FILE_NAME
    try:
        return _parse(path.read_text(encoding="utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return _parse("")
    except (OSError, ValueError) as error:
        raise ConfigError(f"{FILE_NAME} in DECKWISE_HOME: {_reason(error)}. {_MEND}") from error


_MEND = "Mend the file, or remove it to use the packaged figures."


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error)


@lru_cache(maxsize=2)
def _parse(override: str) -> Arena:
    packaged = tomllib.loads(files("data").joinpath(FILE_NAME).read_text(encoding="utf-8"))
    tables = merge(packaged, tomllib.loads(override))
    kinds = get_type_hints(Arena)
    if strays := tables.keys() - kinds.keys() - {"sources"}:
        raise ValueError(f"{min(strays)} is not one of its tables: {', '.join(kinds)}")
    del kinds["sets"], kinds["sheets"], kinds["conjured"]
    arena = Arena(
        **{name: build(kind, tables[name], name) for name, kind in kinds.items()},
        sets=tuple(
            build(SetRates, table, f"sets.{code}", code=code)
            for code, table in as_table(tables["sets"], "sets").items()
        ),
        sheets=tuple(
            build(Sheet, table, f"sheets.{pack}.{code}", pack=pack, code=code)
            for pack, sheets in as_table(tables["sheets"], "sheets").items()
            for code, table in as_table(sheets, f"sheets.{pack}").items()
        ),
        conjured=tuple(
            build(Conjured, table, f"conjured.{code}", code=code)
            for code, table in as_table(tables["conjured"], "conjured").items()
        ),
    )
    _check_together(arena)
    return arena


def _check_together(arena: Arena) -> None:
    if sum(1 / one_in for one_in in arena.booster.wildcard_one_in[2:]) > 1:
        raise ValueError("booster.wildcard_one_in gives the rare slot more than one wildcard")
    if arena.golden.from_newest > arena.golden.cards:
        raise ValueError("golden.from_newest is more than golden.cards")
    for sheet in arena.sheets:
        where = f"sheets.{sheet.pack}.{sheet.code}"
        if sheet.code == sheet.pack:
            raise ValueError(f"{where} makes a set a sheet of itself")
        if sheet.split and not any(sheet.split):
            raise ValueError(f"{where}.split needs a share above 0")
        if sheet.numbers and sheet.numbers[0] > sheet.numbers[1]:
            raise ValueError(f"{where}.numbers needs the lower number first")
        if sum(other.pack == sheet.pack for other in arena.sheets) >= arena.booster.commons:
            raise ValueError(f"sheets.{sheet.pack} has more sheets than a pack has room for")


# Released under another name.
Rules = PackRules
