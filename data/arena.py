"""Arena's rates and prices: the packaged arena.toml, with the host's merged over it."""

import tomllib
from dataclasses import MISSING, dataclass, field, fields
from datetime import date
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from data.errors import ConfigError

FILE_NAME = "arena.toml"
T = TypeVar("T")


def _within(low: float, high: float, default: Any = MISSING) -> Any:
    """A field whose every number must lie in this range."""
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True, slots=True)
class Rules:
    duplicate_protection: bool
    golden_packs: bool
    vault: bool
    alchemy_packs: bool
    any_printing: bool
    smart_buying: bool
    cheapest_bundles: bool
    most_boosters: int = _within(1, 3000)
    bundles: tuple[tuple[int, float], ...] = _within(0.01, 1_000_000)  # gems, dollars


@dataclass(frozen=True, slots=True)
class Booster:
    filler: str
    commons: int = _within(1, 12)
    uncommons: int = _within(1, 6)
    wildcard_one_in: tuple[float, float, float, float] = _within(1, 1e9)
    gems: int = _within(1, 2000)
    gems_buy: int = _within(1, 100)
    gold: int = _within(1, 100_000)


@dataclass(frozen=True, slots=True)
class Tracks:
    packs: int = _within(1, 10_000)
    mythic_every: int = _within(1, 1000)


@dataclass(frozen=True, slots=True)
class Vault:
    points: tuple[int, int] = _within(0, 10)
    opens_at: int = _within(200, 1_000_000)
    wildcards: tuple[int, int, int, int] = _within(0, 8)


@dataclass(frozen=True, slots=True)
class Golden:
    standard_since: date
    every: int = _within(1, 10_000)
    cards: int = _within(1, 20)
    from_newest: int = _within(0, 20)
    mythic_one_in: float = _within(1, 1e9)


@dataclass(frozen=True, slots=True)
class Defaults:
    sheet_one_in: float = _within(1, 1e9)


@dataclass(frozen=True, slots=True)
class SetRates:
    code: str
    packs: bool = True
    mythic_one_in: float | None = _within(1, 1e9, None)
    last: int | None = _within(1, 100_000, None)
    standard: bool | None = None
    companion: str = ""
    since: date | None = None


@dataclass(frozen=True, slots=True)
class Sheet:
    pack: str
    code: str
    one_in: float = _within(1, 1e9)
    split: tuple[float, float, float] | None = _within(0, 1e9, None)
    numbers: tuple[int, int] | None = _within(0, 100_000, None)


@dataclass(frozen=True, slots=True)
class Arena:
    baseline: Rules
    today: Rules
    booster: Booster
    tracks: Tracks
    vault: Vault
    golden: Golden
    defaults: Defaults
    sets: tuple[SetRates, ...]
    sheets: tuple[Sheet, ...]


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
    tables = _merge(packaged, tomllib.loads(override))
    kinds = get_type_hints(Arena)
    if strays := tables.keys() - kinds.keys() - {"sources"}:
        raise ValueError(f"{min(strays)} is not one of its tables: {', '.join(kinds)}")
    del kinds["sets"], kinds["sheets"]
    arena = Arena(
        **{name: _build(kind, tables[name], name) for name, kind in kinds.items()},
        sets=tuple(
            _build(SetRates, table, f"sets.{code}", code=code)
            for code, table in _table(tables["sets"], "sets").items()
        ),
        sheets=tuple(
            _build(Sheet, table, f"sheets.{pack}.{code}", pack=pack, code=code)
            for pack, sheets in _table(tables["sheets"], "sheets").items()
            for code, table in _table(sheets, f"sheets.{pack}").items()
        ),
    )
    _check_together(arena)
    return arena


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for written, value in over.items():
        key = written.lower()  # players write set codes in capitals
        below = merged.get(key, {})
        both_tables = isinstance(value, dict) and isinstance(below, dict)
        merged[key] = _merge(below, value) if both_tables else value
    return merged


def _table(value: object, where: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{where} must be a table")
    return value


def _build(kind: type[T], table: object, where: str, **known: str) -> T:
    given = _table(table, where)
    hints = get_type_hints(kind)
    wanted = {f.name: f for f in fields(kind) if f.name not in known}  # type: ignore[arg-type]
    if strays := given.keys() - wanted.keys() - {"source"}:
        raise ValueError(f"{where} has no key {min(strays)}; its keys are {', '.join(wanted)}")
    values: dict[str, Any] = dict(known)
    for name, spec in wanted.items():
        if name in given:
            limits = spec.metadata.get("range", (0, 0))
            values[name] = _value(hints[name], given[name], f"{where}.{name}", *limits)
        elif spec.default is MISSING:
            raise ValueError(f"{where} needs {name}")
    return kind(**values)


def _value(kind: Any, value: Any, where: str, low: float, high: float) -> Any:
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple:
        parts = get_args(kind)
        any_length = parts[-1] is Ellipsis
        if not (isinstance(value, list) and value and (any_length or len(value) == len(parts))):
            size = "at least one entry" if any_length else f"{len(parts)} numbers"
            raise ValueError(f"{where} needs a list of {size}, not {value!r}")
        parts = parts[:1] * len(value) if any_length else parts
        return tuple(_value(p, v, where, low, high) for p, v in zip(parts, value, strict=True))
    if kind in (int, float):
        if type(value) not in (int, kind) or not low <= value <= high:
            number = "a whole number" if kind is int else "a number"
            raise ValueError(f"{where} needs {number} from {low:g} to {high:,.0f}, not {value!r}")
    elif type(value) is not kind:
        needs = {bool: "true or false", str: "a set code in quotes", date: "a date like 2025-09-26"}
        raise ValueError(f"{where} needs {needs[kind]}, not {value!r}")
    return value.lower() if kind is str else value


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
