"""Time the odds engines, with urn-calculator beside them: python -m benchmarks.odds"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from fractions import Fraction
from importlib.resources import files
from pathlib import Path

import lark
from urn.evaluation import evaluate
from urn.parsing import BuildComputation

from bot.cli.terminal import print_table, say
from bot.config import Settings
from bot.odds import karsten
from bot.odds.asking import Options, of_groups
from bot.odds.combo import chance, combo_odds
from bot.odds.draws import answer, is_quick
from bot.odds.limits import TooBig
from bot.odds.mana import check_deck, mana_base
from bot.odds.question import parse_question
from bot.odds.wording import tell_answer
from data.cards import Game
from data.errors import UserError
from data.lists import read_list

COPIES = {"starter": 12, "extender": 8, "trap": 9, "brick": 3, "breaker": 4, "other": 4}
# Each question is branches of (group, sign, number).
FIRST = [
    [
        ("starter", ">=", 1),
        ("extender", ">=", 1),
        ("trap", ">=", 1),
        ("brick", "=", 0),
        ("breaker", "<=", 1),
    ]
]
SECOND = [
    [("starter", ">=", 1), ("trap", ">=", 1), ("brick", "=", 0)],
    [("extender", ">=", 2), ("brick", "<=", 1)],
    [("starter", ">=", 1), ("breaker", ">=", 1)],
]
NAMES = list(COPIES)[:5]
TEN = [[(a, ">=", 1), (b, ">=", 2)] for at, a in enumerate(NAMES) for b in NAMES[at + 1 :]]
LETTERS = "abcdefghij"


def milliseconds(work: Callable[[], object], runs: int) -> float:
    """The median, in processor time."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return statistics.median(times) * 1000


def ask(how: Callable[..., object], want: str, groups: str, options: Options) -> object:
    asked = of_groups(want, groups, options)
    return how(asked.condition, asked.pool, asked.deal)


def beside_urn() -> None:
    # Both built once: the parser that urn ships with, and the quickest that its grammar allows.
    grammar = (files("urn") / "grammar.lark").read_text()
    shipped, tuned = lark.Lark(grammar), lark.Lark(grammar, parser="lalr")
    groups = ", ".join(f"{count} {name}" for name, count in COPIES.items())
    urn = ", ".join(f"{name} = {count}" for name, count in COPIES.items())
    words = {">=": "", "=": "exactly ", "<=": "at most "}

    def row(label: str, branches: list[list[tuple[str, str, int]]], target: int) -> list[str]:
        want = " or ".join(" and ".join(f"{words[s]}{k} {n}" for n, s, k in b) for b in branches)
        where = " OR ".join(" AND ".join(f"{n} {s} {k}" for n, s, k in b) for b in branches)

        def theirs(parser: lark.Lark = shipped) -> Fraction:
            tree = parser.parse(f"PROBABILITY DRAW 5 FROM {urn} WHERE {where};")
            computation = BuildComputation().transform(tree).computation
            computation.finalise()
            return Fraction(str(evaluate(computation)[0]))

        if theirs() != ask(chance, want, groups, Options()):
            raise SystemExit(f"The answers to {label} differ.")
        peer = milliseconds(theirs, 3 if target > 3 else 51)
        quickest = milliseconds(lambda: theirs(tuned), 3 if target > 3 else 51)
        ours = milliseconds(lambda: ask(chance, want, groups, Options()), 51)
        whole = milliseconds(lambda: ask(combo_odds, want, groups, Options()), 51)
        met = "met" if peer / ours >= target else "MISSED"
        times = (f"{each:.2f}" for each in (peer, quickest, ours, whole))
        return [label, *times, f"{peer / ours:.1f}", f"{target}, {met}"]

    print_table(
        ("Question", "urn", "LALR urn", "Ours", "+ advice", "urn/ours", "Target"),
        [row("one branch", FIRST, 3), row("three", SECOND, 3), row("ten", TEN, 100)],
        "The same exact chance, parsing included (ms)",
    )


def overlapping() -> None:
    rng = random.Random(1)

    def tangle(kinds: int) -> str:
        mixes = [
            *LETTERS,
            *("/".join(rng.sample(LETTERS, rng.randint(2, 3))) for _ in range(kinds)),
        ]
        return ", ".join(f"{60 // kinds} {mix}" for mix in mixes[:kinds])

    ring = ", ".join(f"3 {a}, 2 {a}/{LETTERS[at - 1]}" for at, a in enumerate(LETTERS))
    wants = [
        "a and b and c and d and e and (f or g) and (h or i or j)",
        "(a and b and c) or (d and e and f) or (g and h and 2 i and no j)",
        "a and b and c and d and e and at most 1 f and at most 2 g and (h or i) and no j",
        " or ".join(" and ".join(LETTERS[at - gap] for gap in (0, 1, 3)) for at in range(10)),
    ]

    def row(label: str, groups: str) -> list[str]:
        def worst(how: Callable[..., object]) -> float:
            return max(
                milliseconds(lambda w=want, s=shared: ask(how, w, groups, Options(60, 7, s)), 3)
                for want in wants
                for shared in (False, True)
            )

        alone, whole = worst(chance), worst(combo_odds)
        return [label, *(f"{ms:.1f}, {'met' if ms < 100 else 'MISSED'}" for ms in (alone, whole))]

    print_table(
        ("Deck", "Chance", "With advice"),
        [
            row("each group overlaps two others", ring),
            row("20 random mixes of groups", tangle(20)),
            row("30 random mixes", tangle(30)),
            row("every card its own mix", tangle(60)),
        ],
        "Ten overlapping groups, 60 cards, a hand of 7: slowest of 8 questions (ms; target 100)",
    )


def others() -> None:
    def refused() -> None:
        rng, names = random.Random(1), "abcdefghijklmnopqrst"
        groups = ", ".join(f"1 {'/'.join(rng.sample(names, 4))}" for _ in range(99))
        want = " or ".join(" and ".join(rng.sample(names, 6)) for _ in range(15))
        try:
            ask(combo_odds, want, groups, Options(100, 12))
        except TooBig:
            return
        raise SystemExit("The oversized question was not refused.")

    def plain(text: str) -> Callable[[], object]:
        if not is_quick(parse_question(text)):
            raise SystemExit(f"{text} is not answered on the event loop.")
        return lambda: tell_answer(answer(parse_question(text)))

    spells = "12 a, 8 b, 3 a/b, 6 c, 3 brick, 3 pot draws 2, 2 peek looks at 6"
    cases = {
        **{
            f"/odds {text}": plain(text)
            for text in ("40 9 5", "40 1-15 5", "99 ? 7 90%", "60 1-40 20", "300 150 150")
        },
        "two kinds of draw spell, with advice": lambda: ask(
            combo_odds, "a and (b or c) and no brick", spells, Options()
        ),
        "the same, with mulligans from 7 to 4": lambda: ask(
            combo_odds, "a and (b or c) and no brick", spells, Options(60, mulligan_to=4)
        ),
        "refusing an oversized combo": refused,
    }
    rows = [(label, f"{milliseconds(work, 5):.2f}") for label, work in cases.items()]
    print_table(("Question", "ms"), rows, "Other questions")


def mana(folder: Path) -> None:
    catalogs, times = Settings.from_env().catalogs, []
    for path in sorted(folder.glob("*/*")):
        if path.parent.name in ("cube", "collection", "draftmancer"):
            continue
        try:
            deck = read_list(path.read_bytes(), catalogs, Game.MAGIC)
            check_deck(deck)
            karsten.sources_needed.cache_clear()
            times.append(milliseconds(lambda deck=deck: mana_base(deck), 1))
        except UserError:
            continue
    if times:
        median, slowest = statistics.median(times), max(times)
        say(f"Mana of {len(times)} real decks: median {median:.0f} ms, slowest {slowest:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lists", type=Path, default=Path("../shared/lists"))
    lists = parser.parse_args().lists
    beside_urn()
    overlapping()
    others()
    mana(lists)


if __name__ == "__main__":
    main()
