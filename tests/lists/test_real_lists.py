"""Every real list in ../shared, as it is and as chat mangles it."""

import csv

import pytest

from data.lists import Board, read_list

# These have no counts or hold JSON, so unknown names cannot be told apart on one line.
NEED_LINE_BREAKS = (
    "cube-csv",
    "cube-txt",
    "collection-csv",
    "collection-txt",
    "manabox-csv",
    "draftmancer",
)


@pytest.fixture(scope="module")
def real(shared, full):
    with (shared / "lists" / "MANIFEST.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert len(rows) > 100
    contents = [(shared / "lists" / row["file"]).read_bytes() for row in rows]
    return [(row, text, read_list(text, full)) for row, text in zip(rows, contents, strict=True)]


def boards_of(deck):
    return {board: deck.counts(board) for board in Board}


def test_counts_match_the_manifest(real):
    for row, _, deck in real:
        sizes = {board: deck.size(board) for board in Board}
        assert sizes == {board: int(row[board]) for board in Board}, row["file"]
        assert bool(deck.companion) == bool(int(row["companion"])), row["file"]


def test_exports_are_never_corrected(real):
    for row, _, deck in real:
        if row["format"] != "pasted":
            assert not [note for note in deck.notes if ": read “" in note], row["file"]


def test_fenced_and_flattened_decks_read_the_same(real, full):
    for at, (row, content, deck) in enumerate(real):
        if row["format"] in NEED_LINE_BREAKS:
            continue
        text = content.decode("utf-8-sig").replace("\r\n", "\n")
        flat = text.replace("\n", " ")
        fenced = [f"what does this cost?\n```\n{text}\n```\nthanks!"] * (at % 4 == 0)
        for mangled in (f"<@1> how much is this deck? {flat} thanks for the help", *fenced):
            assert boards_of(read_list(mangled, full)) == boards_of(deck), row["file"]


def test_a_trackers_count_is_taken_once_for_each_card(shared, full):
    collection = read_list((shared / "lists/collection/arena-tracker.csv").read_bytes(), full)
    assert collection.size() == 6057
