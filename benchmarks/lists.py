"""Time the list reader, and measure how safely it corrects spelling."""

import argparse
import csv
import io
import random
import re
import statistics
import string
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import openpyxl
from rapidfuzz import fuzz, process

from bot.cli.terminal import print_table
from bot.config import Settings
from data.cards import Catalog, Catalogs, name_key
from data.cards.names import name_words
from data.errors import UserError
from data.lists import read_list
from data.lists.limits import MAX_FLAT_WORDS, MAX_OTHER_LINES
from data.lists.spelling import correct

_SIMPLE_LINE = re.compile(r'(?:\d+[ ,]"?)?([^("\r]*)')
_FUZZY_CUTOFF = 90


def _milliseconds(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.process_time()
        with suppress(UserError):
            work()
        times.append((time.process_time() - start) * 1000)
    return statistics.median(times)


def _baseline(text: str, catalog: Catalog) -> object:
    """The least that a reader can do: one pattern and one look-up a line."""
    return [catalog.find(m[1]) for line in text.split("\n") if (m := _SIMPLE_LINE.match(line))]


def _as_workbook(text: str) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in csv.reader(io.StringIO(text)):
        sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def _speed(lists: Path, catalogs: Catalogs) -> None:
    deck = (lists / "arena/2020-standard-gw-adventures.txt").read_text("utf-8")
    collection = (lists / "collection/arena-tracker.csv").read_text("utf-8")
    cube = (lists.parent / "links/cubecobra-cubeJSON.json").read_bytes()
    rng = random.Random(1)
    names = (
        "".join(rng.choices(string.ascii_lowercase, k=20)).title() for _ in range(MAX_OTHER_LINES)
    )
    cases = [
        ("75 cards, Arena", deck, 101, "5"),
        ("75 cards, flattened", deck.replace("\n", " "), 101, "5"),
        ("Yu-Gi-Oh! .ydk", (lists / "ydk/2017-crlf.ydk").read_text("utf-8"), 101, "5"),
        ("60 cards, 3 misspelt", (lists / "pasted/misspelt.txt").read_text("utf-8"), 21, ""),
        ("540-card cube", (lists / "cube/mtgo-vintage-cube-2026.txt").read_text("utf-8"), 5, ""),
        ("17,000-row collection", collection, 3, "2,000"),
        ("The same with no header", collection.partition("\n")[2], 1, ""),
        ("The same as .xlsx", _as_workbook(collection), 1, ""),
        ("CubeCobra's JSON, 1 MB", cube, 3, ""),
        ("20,000 unknown names", "\n".join(f"1 {name}" for name in names), 1, ""),
        ("20,000 words on a line", "Lightning Bolt " * (MAX_FLAT_WORDS // 2), 1, ""),
    ]
    rows = []
    for label, text, runs, target in cases:
        ours = _milliseconds(partial(read_list, text, catalogs), runs)
        comparable = label.startswith(("75 cards, Arena", "540", "17,000", "60", "20,000 unknown"))
        plain = _milliseconds(partial(_baseline, text, catalogs.magic), runs) if comparable else 0
        rows.append((label, f"{ours:,.1f}", f"{plain:,.1f}" if plain else "", target))
    print_table(("List", "Reader", "Look-ups alone", "Target"), rows, "Median CPU time, ms")
    tracemalloc.start()
    read_list(collection, catalogs)
    print(f"Peak memory for the collection: {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB\n")
    tracemalloc.stop()


class _Without(Catalog):
    """A catalog in which the name being corrected is never found."""

    def within_edits(self, name: str, edits: int, limit: int = 5) -> list[tuple[str, int]]:
        return [each for each in super().within_edits(name, edits, limit + 1) if each[1]]


def _typo(name: str, rng: random.Random) -> str:
    at = rng.choice([i for i in range(1, len(name) - 1) if name[i].isalpha()])
    head, letter, tail = name[:at], name[at], name[at + 1 :]
    middle = rng.choice(["", letter * 2, rng.choice(string.ascii_lowercase), None])
    return head + tail[0] + letter + tail[1:] if middle is None else head + middle + tail


def _spelling(catalog: Catalog, count: int) -> None:
    rng = random.Random(1)
    names = [c.name for c in catalog.cards() if not (c.novelty or c.faces) and len(c.name) > 4]
    keys = list(map(name_key, names))
    trial = rng.sample(names, min(count, len(names)))
    without = _Without(catalog.path)
    uses = Counter(word for name in names for word in set(name_words(name)))

    def by_ratio(typed: str, skip: int = 0) -> str | None:
        found = process.extract(
            name_key(typed), keys, scorer=fuzz.ratio, score_cutoff=_FUZZY_CUTOFF
        )
        return names[found[skip][2]] if len(found) > skip else None

    def by_rules(typed: str, skip: int = 0) -> str | None:
        if skip:
            without.words = catalog.words - {w for w in name_words(typed) if uses[w] == 1}
        card = correct(typed, without) if skip else catalog.find(typed) or correct(typed, catalog)
        return card.name if card else None

    typos = [_typo(name, rng) for name in trial]
    rows = []
    for label, method in (("Deckwise", by_rules), (f"Best ratio over {_FUZZY_CUTOFF}", by_ratio)):
        answers = [method(typo) for typo in typos]
        right = sum(answer == name for answer, name in zip(answers, trial, strict=True))
        wrong = sum(answer is not None for answer in answers) - right
        replaced = sum(method(name, skip=1) is not None for name in trial)
        rows.append((label, *(f"{n / len(trial):.2%}" for n in (right, wrong, replaced))))
    headings = ("Method", "Typo mended", "Typo made wrong", "Missing card replaced")
    print_table(headings, rows, f"Spelling, over {len(trial):,} Magic names")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, default=Path("../shared/lists"))
    parser.add_argument("--names", type=int, default=3000, help="how many names to misspell")
    options = parser.parse_args()
    catalogs = Settings.from_env().catalogs
    _speed(options.lists, catalogs)
    _spelling(catalogs.magic, options.names)


if __name__ == "__main__":
    main()
