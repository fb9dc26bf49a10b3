import csv
import io
import json
import os
import subprocess
import sys

import pytest

from data.cards import Game
from data.errors import UserError
from data.lists import Board, Deck, Entry, Format, formats_for, write_list

LIST = (
    "About\nName Odds 4 Ends\nCompanion\n1 Lurrus of the Dream-Den\nDeck\n"
    "2 Llanowar Elves (DOM) 168\n1 Opt (XYZ) 1\n1 Claim // Fame\n1 Brazen Borrower\n1 New Card"
)


def test_arena_and_mtgo_get_the_names_they_know(read, small):
    assert write_list(read(LIST), Format.ARENA, small.magic) == (
        "About\nName Odds 4 Ends\n\nCompanion\n1 Lurrus of the Dream-Den\n\n"
        "Deck\n2 Llanowar Elves (DAR) 168\n1 Opt\n1 Claim /// Fame\n1 Brazen Borrower\n"
        "1 New Card\n\nSideboard\n1 Lurrus of the Dream-Den\n"
    )
    mtgo = write_list(read("60 Wear // Tear\n\n2 Opt"), Format.MTGO, small.magic)
    assert mtgo == "60 Wear/Tear\n\n2 Opt\n"


def test_yugioh_exports_keep_the_artwork(read, small):
    deck, catalog = read("#main\n83764718\n#extra\n23995346"), small.need(Game.YUGIOH)
    assert write_list(deck, Format.YDK, catalog).endswith(
        "#main\n83764718\n#extra\n23995346\n!side\n"
    )
    assert write_list(deck, Format.YDKE, catalog) == "ydke://7iX+BA==!0iNuAQ==!!"


def test_csv_cells_are_quoted_and_never_formulas(read, small):
    known = read('+2 Mace\nKongming, "Sleeping Dragon"').entries
    deck = Deck(Game.MAGIC, (*known, Entry("=SUM(A1)", 1, tags=("@home", "-1/-1", "'=x"))))
    written = write_list(deck, Format.CUBECOBRA, small.magic)
    assert '\r\n"Kongming, ""Sleeping Dragon""",' in written
    for delimiter in ",;":
        for row in csv.reader(io.StringIO(written), delimiter=delimiter):
            assert not any(cell.startswith(tuple("=+-@")) for cell in row)
    again = read(written)
    assert again.counts(Board.MAIN) == deck.counts(Board.MAIN)
    assert again.entries[2].tags == ("@home", "-1/-1", "'=x")


def test_a_format_of_the_other_game_is_refused(read, small):
    for format in formats_for(Game.YUGIOH):
        with pytest.raises(UserError, match="Choose arena or mtgo"):
            write_list(read("4 Opt"), format, small.magic)


def test_the_terminal_command(small, tmp_path):
    (tmp_path / "catalog").symlink_to(small.folder)

    def run(text, *options):
        return subprocess.run(
            [sys.executable, "-m", "bot", "deck", "-", *options],
            input=text,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"DECKWISE_HOME": str(tmp_path), "DECKWISE_OFFLINE": "1"},
        )

    result = json.loads(run("4 Brazen Borrower\n1 New Card\nSB: 2 Opt\nthanks", "--json").stdout)
    assert result["main"] == {"Brazen Borrower // Petty Theft": 4, "New Card": 1}
    assert (result["game"], result["side"], result["extra"]) == ("magic", {"Opt": 2}, {})
    assert (result["unknown"], result["skipped"]) == (["New Card"], ["thanks"])
    assert run("4 opt", "--export", "arena").stdout == "Deck\n4 Opt\n"
    assert "Main deck (4)" in run("4 opt").stdout
    refused = run("4 opt", "--export", "ydk")
    assert (refused.returncode, refused.stdout) == (2, "")
