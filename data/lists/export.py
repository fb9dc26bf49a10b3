"""Write a list for another program. Whatever is written here, `read_list` reads back."""

import base64
import csv
import io
import re
import struct
from collections import Counter
from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import NamedTuple

from data.cards import Card, Catalog, Game, Printing, scryfall_set_code
from data.errors import UserError
from data.lists.deck import Board, Deck, Entry


class Format(StrEnum):
    ARENA = "arena"
    MTGO = "mtgo"
    YDK = "ydk"
    YDKE = "ydke"
    TEXT = "text"  # a plain name per line per copy, for cubes
    CUBECOBRA = "cubecobra"
    DRAFTMANCER = "draftmancer"

    @property
    def label(self) -> str:
        return _WRITERS[self].label

    @property
    def extension(self) -> str:
        """Without the dot."""
        return _WRITERS[self].extension


def formats_for(game: Game) -> tuple[Format, ...]:
    """The formats that a deck of this game is offered in, the usual one first."""
    return (Format.ARENA, Format.MTGO) if game is Game.MAGIC else (Format.YDK, Format.YDKE)


def write_list(deck: Deck, format: Format, catalog: Catalog) -> str:
    """The list as text. Encode it as UTF-8, and leave its line ends as they are."""
    writer = _WRITERS[format]
    if writer.game not in (None, deck.game):
        choices = " or ".join(each.value for each in formats_for(deck.game))
        raise UserError(f"{format.label} cannot hold a {deck.game.label} list. Choose {choices}.")
    return writer.write(deck, catalog)


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _name(entry: Entry, catalog: Catalog, joiner: str = " // ") -> str:
    """The name that other programs know: a split card's halves, any other card's front."""
    card = entry.card
    if card is None or not card.faces:
        return _one_line(entry.name)
    if card.layout == "split" or catalog.find(card.front_name) != card:
        return joiner.join(face.name for face in card.faces)
    return card.front_name


def _printing(entry: Entry, catalog: Catalog) -> Printing | None:
    """The printing that the list named, if it is really one of this card's."""
    if not (entry.card and entry.set_code):
        return None
    wanted = (scryfall_set_code(entry.set_code), entry.number.lower())
    printings = catalog.printings(entry.card)
    return next((p for p in printings if (p.set_code, p.number.lower()) == wanted), None)


def _counted(entries: Iterable[Entry], describe: Callable[[Entry], str]) -> list[str]:
    copies: Counter[str] = Counter()
    for entry in entries:
        copies[describe(entry)] += entry.copies
    return [f"{count} {text}" for text, count in copies.items()]


def _blocks(*blocks: tuple[str, list[str]]) -> str:
    """Each block that has lines, under its heading if it has one, with blank lines between."""
    written = ["\n".join(filter(None, [heading, *lines])) for heading, lines in blocks if lines]
    return "\n\n".join(written) + "\n"


def _arena(deck: Deck, catalog: Catalog) -> str:
    def describe(entry: Entry) -> str:
        aftermath = entry.card is not None and "Aftermath" in entry.card.text
        name = _name(entry, catalog, " /// " if aftermath else " // ")
        printing = _printing(entry, catalog)
        # Arena refuses a printing that it lacks, but picks one itself for a bare name.
        if printing and printing.arena and printing.number.isdecimal():
            code = "DAR" if printing.set_code == "dom" else printing.set_code.upper()
            if not code.startswith("Y"):  # Alchemy sets have other codes there
                return f"{name} ({code}) {printing.number}"
        return name

    companion = [f"1 {describe(e)}" for e in deck.board(Board.SIDE) if e.name == deck.companion]
    return _blocks(
        ("About", [f"Name {_one_line(deck.title)}"] if deck.title.strip() else []),
        ("Commander", _counted(deck.board(Board.COMMANDER), describe)),
        ("Companion", companion[:1]),
        ("Deck", _counted(deck.board(Board.MAIN), describe)),
        ("Sideboard", _counted(deck.board(Board.SIDE), describe)),
    )


def _mtgo(deck: Deck, catalog: Catalog) -> str:
    main, side, commander = (
        _counted(deck.board(board), lambda entry: _name(entry, catalog, "/"))
        for board in (Board.MAIN, Board.SIDE, Board.COMMANDER)
    )
    # MTGO keeps a commander in the sideboard, which is whatever follows the blank line.
    # A heading is added where that alone could be misread, as a commander or as the lands.
    usual = deck.size() in (40, 60, 80) and deck.size(Board.SIDE) <= 15
    marked = not usual or all(e.card and e.card.is_land for e in deck.board(Board.SIDE))
    return _blocks(("", main), ("Sideboard" if marked else "", side), ("Commander", commander))


def _passcodes(deck: Deck, board: Board) -> list[tuple[int, Entry]]:
    """One for each copy. Simulators take 0 for a card that they do not know."""
    return [
        (entry.passcode or (int(entry.card.id) if entry.card else 0), entry)
        for entry in deck.board(board)
        for _ in range(entry.copies)
    ]


def _ydk(deck: Deck, catalog: Catalog) -> str:
    lines = ["#created by Deckwise"]
    for marker, board in (("#main", Board.MAIN), ("#extra", Board.EXTRA), ("!side", Board.SIDE)):
        lines.append(marker)
        for code, entry in _passcodes(deck, board):
            lines.append(str(code) if code or entry.name == "0" else f"0 #{_one_line(entry.name)}")
    return "\n".join(lines) + "\n"


def _ydke(deck: Deck, catalog: Catalog) -> str:
    link = "ydke://"
    for board in (Board.MAIN, Board.EXTRA, Board.SIDE):
        codes = [code if code < 2**32 else 0 for code, _ in _passcodes(deck, board)]
        link += base64.b64encode(struct.pack(f"<{len(codes)}I", *codes)).decode() + "!"
    return link


_CUBE_BOARDS = {
    Board.MAIN: "mainboard",
    Board.COMMANDER: "commander",
    Board.EXTRA: "extra deck",
    Board.SIDE: "sideboard",
    Board.MAYBE: "maybeboard",
}


def _text(deck: Deck, catalog: Catalog) -> str:
    headed = any(entry.board is not Board.MAIN for entry in deck.entries)
    blocks = []
    for board, heading in _CUBE_BOARDS.items():
        names = [_name(e, catalog) for e in deck.board(board) for _ in range(e.copies)]
        blocks.append((f"# {heading}" if headed else "", names))
    return _blocks(*blocks)


def _draftmancer(deck: Deck, catalog: Catalog) -> str:
    def describe(entry: Entry) -> str:
        printing = _printing(entry, catalog)
        suffix = f" ({printing.set_code.upper()}) {printing.number}" if printing else ""
        return _name(entry, catalog) + suffix

    return _blocks(("", _counted(deck.board(Board.MAIN), describe)))


_CUBECOBRA_HEADER = (
    "name,CMC,Type,Color,Set,Collector Number,Rarity,Color Category,status,Finish,board,"
    "maybeboard,image URL,image Back URL,tags,Notes,MTGO ID,Custom,Voucher,Artist"
)
_COLOR_NAMES = {"": "Colorless", "W": "White", "U": "Blue", "B": "Black", "R": "Red", "G": "Green"}
# A spreadsheet set to split at semicolons starts a new cell after each.
_FORMULA = re.compile(r"""(^|;)(?=['" ]*[=+\-@])""")


def _cubecobra(deck: Deck, catalog: Catalog) -> str:
    out = io.StringIO()
    writer = csv.DictWriter(out, _CUBECOBRA_HEADER.split(","))
    writer.writeheader()
    for entry in deck.entries:
        row = {
            "name": _name(entry, catalog),
            "status": "Not Owned",
            "Finish": "Non-foil",
            "board": _CUBE_BOARDS[entry.board],
            "maybeboard": str(entry.board is Board.MAYBE).lower(),
            "tags": ";".join(_one_line(tag).replace(";", ",") for tag in entry.tags),
        }
        if entry.card:
            row |= _card_columns(entry.card, _printing(entry, catalog))
        safe = {column: _FORMULA.sub(r"\1'", cell) for column, cell in row.items()}
        writer.writerows([safe] * entry.copies)
    return out.getvalue()


def _card_columns(card: Card, printing: Printing | None) -> dict[str, str]:
    category = "Lands" if card.is_land else _COLOR_NAMES.get(card.colors, "Multicolored")
    return {
        "CMC": f"{card.mana_value:g}",
        "Type": card.type_line.split(" // ")[0].replace("—", "-"),
        "Color": card.identity if card.is_land else card.colors,
        "Set": printing.set_code if printing else "",
        "Collector Number": printing.number if printing else "",
        "Rarity": printing.rarity if printing else card.rarity,
        "Color Category": category,
    }


class _Writer(NamedTuple):
    label: str
    extension: str
    game: Game | None
    write: Callable[[Deck, Catalog], str]


_WRITERS = {
    Format.ARENA: _Writer("Arena", "txt", Game.MAGIC, _arena),
    Format.MTGO: _Writer("MTGO text", "txt", Game.MAGIC, _mtgo),
    Format.YDK: _Writer(".ydk file", "ydk", Game.YUGIOH, _ydk),
    Format.YDKE: _Writer("ydke link", "txt", Game.YUGIOH, _ydke),
    Format.TEXT: _Writer("Plain text", "txt", None, _text),
    Format.CUBECOBRA: _Writer("CubeCobra CSV", "csv", Game.MAGIC, _cubecobra),
    Format.DRAFTMANCER: _Writer("Draftmancer", "txt", Game.MAGIC, _draftmancer),
}
