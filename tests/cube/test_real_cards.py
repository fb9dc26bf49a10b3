from random import Random

import numpy as np
import pytest

from benchmarks import cube_peers
from benchmarks.cube import Bench
from bot.cube.builder import build
from bot.cube.index import prepare
from bot.cube.model import CubeSettings, Restrictions, Source
from bot.cube.restrictions import refusal
from bot.cube.shape import shape_of

STAPLES = ["Lightning Bolt", "Counterspell", "Blood Artist", "Gilded Goose", "Ephemerate"]


def test_sets_outside_the_benchmark_meet_its_targets(full):
    bench, found = Bench(full.magic, ""), {"Deckwise": [], "article": []}
    for code, template in (("neo", "khm"), ("mid", "snc"), ("tla", "dmu"), ("znr", "eld")):
        cards = [card for card, _ in full.magic.set_cards(code)]
        picks = Random(0).sample([card for card in cards if not card.is_land], 50)
        chosen = CubeSettings(template, power=0)
        for name, rows in found.items():
            cube = bench.methods[name](picks, chosen)
            rebuilt = bench.reconstruction(cube, picks, cards)
            rows.append(bench.measure(cube, picks, cards, chosen) | {"Reconstruction": rebuilt})
    ours, theirs = ({k: np.mean([r[k] for r in rows]) for k in rows[0]} for rows in found.values())
    assert ours["Colour distance"] <= 0.01 and ours["Type distance"] <= 0.025
    assert ours["Curve KL"] <= 0.005 and ours["Picks kept"] == 1 and ours["Exact recall"] >= 0.15
    assert all(ours[key] >= theirs[key] for key in ("Cohesion", "Reconstruction"))


def test_real_cubes_are_recalled_from_fifty_cards(full, shared):
    recalls = []
    for cards in cube_peers.real_cubes(shared / "lists", full).values():
        picks = {card.name for card in Random(0).sample(cards, 50)}
        built = build(full.magic, picks, CubeSettings(size=540, power=1)).names
        recalls.append(np.mean([card.name in built for card in cards if card.name not in picks]))
    assert np.mean(recalls) >= 0.2


def test_power_brings_stronger_cards_and_only_high_power_the_broken_ones(full):
    index = prepare(full.magic)
    cubes = [build(full.magic, STAPLES, CubeSettings(power=power)) for power in (0, 0.5, 1)]
    low, middle, high = (index.strength[index.rows(c.known_cards(full.magic))] for c in cubes)
    assert low.mean() < middle.mean() < high.mean()
    assert ["Sol Ring" in cube.names for cube in cubes] == [False, False, True]


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_a_sets_rarities_hold_at_any_power(full, power):
    cube = build(full.magic, STAPLES, CubeSettings("dom", power=power))
    found = shape_of(cube.known_cards(full.magic)).rarities
    wanted = shape_of(card for card, _ in full.magic.set_cards("dom")).rarities
    assert all(abs(found[r] - wanted[r]) < 0.05 * len(cube.cards) for r in found), found


@pytest.mark.parametrize(
    "limits",
    [
        Restrictions(format="pioneer", max_price=1),
        Restrictions(arena_only=True, rarity="peasant"),
        Restrictions(format="pauper", banned=("Delver of Secrets", "fire // ice")),
    ],
)
def test_the_index_and_refusal_agree_on_restrictions(full, limits):
    catalog, index = full.magic, prepare(full.magic)
    rows = np.flatnonzero(index.playable(limits, []))[::9]
    passes = [not refusal(card, limits) for card in index.cards(rows)]
    assert passes == index.allowed(limits, [], ())[rows].tolist()
    cube = build(catalog, STAPLES, CubeSettings(restrictions=limits))
    filler = [card.card(catalog) for card in cube.cards if card.source is Source.FILL]
    assert not limits.max_price or all(card.usd for card in filler)
    assert len(filler) == 355 and not any(refusal(card, limits) for card in filler)


def test_odd_picks_bring_no_odd_filler(full):
    odd = [
        "Command Tower",
        "Contract from Below",
        "Blade of Selves",
        "Squadron Hawk",
        "Backup Plan",
    ]
    cube = build(full.magic, odd, CubeSettings(power=0, size=720))
    assert sorted(cube.picks) == sorted(odd)
    for card in (each.card(full.magic) for each in cube.cards if each.source is Source.FILL):
        assert card.paper and not card.novelty and "Conspiracy" not in card.type_line
        assert not any(word in card.text.lower() for word in ("commander", " ante", "myriad"))
        assert f"named {card.name}" not in card.text or "token" in card.text
