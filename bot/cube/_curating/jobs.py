"""Jobs behind the cube commands. They import the heavy parts only when a worker runs them."""

from dataclasses import replace

from bot.cube import reports
from bot.cube._curating.findings import Suggestions
from bot.cube._curating.imports import as_deck, entries_of, with_entries
from bot.cube.lists import write_cube
from bot.cube.model import MAX_SIZE, MIN_SIZE, Cube, CubeSettings, Source
from bot.cube.reports import CubeReport
from data.cards import Catalogs
from data.lists import Deck, Format
from data.lists._losses import export_notes

_LONGEST_NAME = 24  # of an archetype or a creature type
_MOST_LINES = 60  # a longer list is an export, in which such words are headings


def split_shorthand(catalogs: Catalogs, text: str) -> tuple[tuple[str, ...], str]:
    """The lines that name an archetype or a creature type, and the rest of the text.

    The list reader would take "tokens" for a heading, or mend a word into some card's name.
    """
    from bot.cube._building.shorthand import meant_by
    from bot.cube.index import prepare

    catalog, lines = catalogs.magic, text.splitlines()
    if len(lines) > _MOST_LINES or any(line.strip()[:1].isdecimal() for line in lines):
        return (), text

    def shorthand(line: str) -> bool:
        word = line.strip()
        if not 0 < len(word) <= _LONGEST_NAME:
            return False
        card = catalog.find(word)  # "burn" is not Turn // Burn
        whole = card is not None and card.front_name.lower() == word.lower()
        return not whole and meant_by(prepare(catalog), word) is not None

    found = [line for line in lines if shorthand(line)]
    rest = "\n".join("" if line in found else line for line in lines)
    return tuple(map(str.strip, found)), rest if rest.strip() else ""


def imported(catalogs: Catalogs, deck: Deck, settings: CubeSettings) -> Cube:
    """A list as a cube of picks, with its curator's overrides and its link."""
    from bot.cube.analysis import adopt

    entries = entries_of(deck)
    settings = replace(settings, size=max(MIN_SIZE, min(len(entries), MAX_SIZE)))
    cube = adopt(catalogs.magic, [entry.name for entry in entries], settings)
    return replace(with_entries(cube, entries), link=deck.link)


def import_list(catalogs: Catalogs, deck: Deck, settings: CubeSettings) -> CubeReport:
    return reports.report(catalogs, imported(catalogs, deck, settings))


def update_from_link(catalogs: Catalogs, deck: Deck, old: Cube) -> CubeReport:
    """The list as it is now. Limits, cuts and filler that the list lacks are the curator's own."""
    cube = imported(catalogs, deck, old.settings)
    listed = set(cube.names)
    filler = [each for each in old.cards if each.source is Source.FILL and each.name not in listed]
    size = len(old.cards) if filler else 0
    cube = replace(
        cube,
        cards=(*cube.cards, *filler[: max(size - len(cube.cards), 0)]),
        cuts=tuple(name for name in old.cuts if name not in listed),
        settings=old.settings if filler else cube.settings,
    )
    return reports.report(catalogs, cube)


def exported(catalogs: Catalogs, cube: Cube, format: Format) -> tuple[str, list[str]]:
    """The list, and what the format could not hold."""
    catalog = catalogs.magic
    notes = export_notes(as_deck(cube, catalog), format, catalog)
    return write_cube(cube, format, catalog), list(notes)


def suggest_changes(catalogs: Catalogs, cube: Cube, limit: int, model: str) -> Suggestions:
    from bot.cube._curating.suggest import suggest

    return suggest(catalogs.magic, cube, limit, model)
