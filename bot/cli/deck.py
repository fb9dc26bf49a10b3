"""`deckwise deck`: show how a list is read, or write it in another format."""

import sys
from typing import Annotated

import typer

from bot.cli.cards import read_file
from bot.cli.terminal import JsonFlag, print_json, print_table, say
from bot.config import Settings
from data.cards import Game
from data.lists import Board, Deck, Format, write_list

_BOARDS = {
    Board.COMMANDER: "Commander",
    Board.MAIN: "Main deck",
    Board.EXTRA: "Extra Deck",
    Board.SIDE: "Sideboard",
    Board.MAYBE: "Maybeboard",
}


def register(app: typer.Typer) -> None:
    app.command()(deck)


def deck(
    file: Annotated[str, typer.Argument(help="A deck, cube or collection; - for standard input.")],
    export: Annotated[Format | None, typer.Option(help="Print the list in this format.")] = None,
    game: Annotated[Game | None, typer.Option(help="The game, if its names do not tell.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Read a list in any format and show its cards, or convert it."""
    settings = Settings.from_env()
    found = read_file(file, settings, game)
    written = write_list(found, export, settings.catalogs.need(found.game)) if export else None
    if as_json:
        print_json(_as_json(found) | ({"export": written} if written else {}))
    elif written:
        # As bytes, so that the file is UTF-8 with the format's own line ends on any system.
        sys.stdout.buffer.write(written.encode() + b"\n" * (not written.endswith("\n")))
    else:
        _show(found)


def _as_json(found: Deck) -> dict[str, object]:
    return {
        "game": found.game.value,
        "title": found.title,
        **{board.value: found.counts(board) for board in Board},
        "companion": found.companion or None,
        "unknown": found.unknown,
        "skipped": found.skipped,
        "notes": found.notes,
    }


def _show(found: Deck) -> None:
    say(" · ".join(filter(None, (found.title, found.game.label))), "bold")
    kinds = {e.name: e.card.type_line.split(" // ")[0] for e in found.entries if e.card}
    for board, label in _BOARDS.items():
        if counts := found.counts(board):
            rows = [(copies, name, kinds.get(name, "Unknown")) for name, copies in counts.items()]
            print_table(("Copies", "Card", "Type"), rows, f"{label} ({counts.total():,})")
    if found.companion:
        say(f"Companion: {found.companion}")
