"""Which print is looked for, and in which packs."""

from datetime import date

import pytest

from bot.cost.packs import Shop
from tests.cost.world import ARENA, BASELINE, TODAY, World, playsets


def sought(world, name, others=None, rules=BASELINE, **changes):
    goal = world.goal({name: 4} | (others or {}), rules, **changes)
    want = next(want for want in goal.wants if want.name == name)
    return [f"{pool.set_code} {'curm'[pool.rarity]}" for pool in want.pools]


def packs_with(world, name, rules=BASELINE):
    goal = world.goal({name: 1}, rules)
    return [pack.code for pack in goal.packs if set(pack.pools) & set(goal.wants[0].pools)]


def test_only_the_least_rare_print_counts_however_likely_another_set_is(world):
    assert sought(world, "Shifted", playsets("stx c", 5) | playsets("blb c", 5)) == ["m19 c"]


def test_a_paper_only_print_does_not_lower_the_rarity(world):
    assert world.quote({"Cheap On Paper": 2}).wildcards == (0, 0, 2, 0)


@pytest.mark.parametrize("code", ["eld", "m21"])
def test_the_print_in_the_likelier_set_is_chosen(world, code):
    other = "m21" if code == "eld" else "eld"
    assert sought(world, "Passage", {f"{code} c 1": 1, f"{other} r 1": 4}) == [f"{code} r"]


def test_prints_are_chosen_in_alphabetical_order_and_each_sways_the_next(world):
    # Alone, Zenith would be M21's. Arch goes first, to THB, and Zenith follows it there.
    assert sought(world, "Zenith") == ["m21 r"]
    assert sought(world, "Zenith", {"Arch": 1}) == ["thb r"]
    assert sought(world, "Thrill", {"Passage": 1, "eld m 1": 1, "thb r 1": 1}) == ["eld c"]


def test_a_card_with_one_print_sways_the_choice_wherever_it_is_in_the_alphabet(world):
    assert sought(world, "Arch", {"eld m 1": 1}) == ["eld r"]


def test_else_the_latest_print_is_chosen_even_one_that_no_pack_holds(world):
    assert sought(world, "Passage") == ["m21 r"]
    assert sought(world, "Jumped") == []
    assert sought(world, "Jumped", {"m19 c 1": 1}) == ["m19 r"]


def test_as_of_ignores_later_printings(world):
    assert sought(world, "Passage", as_of=date(2020, 7, 2)) == ["eld r"]
    assert sought(world, "Passage", as_of=date(2020, 7, 3)) == ["m21 r"]
    quote = world.quote({"Passage": 4, "stx c 1": 1}, as_of=date(2020, 1, 1))
    assert quote.not_on_arena == ("stx c 1",)
    assert {each.code for each in quote.today.packs} <= {"eld", "m19"}


def test_today_any_printing_counts_and_the_least_rare_is_crafted(world):
    assert sought(world, "Shifted", rules=TODAY) == ["blb r", "m19 c", "sta u"]
    assert world.goal({"Shifted": 1}, TODAY).wants[0].rarity == 0


def test_bonus_sheets_come_in_their_parents_packs(world):
    assert packs_with(world, "sta r 1") == ["stx"]
    assert packs_with(world, "spg m 60") == ["blb"]
    assert packs_with(world, "spg m 1") == []
    pack = next(p for p in world.goal({"sta r 1": 1}).packs if p.code == "stx")
    shares = {pool.rarity: share for pool, share in pack.slots[1]}
    assert shares == pytest.approx({1: 0.67, 2: 0.264, 3: 0.066})
    assert len(pack.slots) == 8


@pytest.mark.parametrize(
    "name", ["ha1 r 1", "jmp r 1", "Starter Dragon", "Beyond The Last", "soon r 1", "yblb r 1"]
)
def test_what_no_pack_holds_is_crafted_from_core_2019(world, name):
    assert [each.code for each in world.quote({name: 1}).baseline.packs] == ["m19"]
    assert packs_with(world, name) == []


def test_today_alchemy_packs_hold_their_companions_commons(world):
    assert packs_with(world, "yblb r 1", TODAY) == ["yblb"]
    assert packs_with(world, "blb c 1", TODAY) == ["yblb", "blb"]
    assert packs_with(world, "blb u 1", TODAY) == ["blb"]


def test_sets_that_the_table_does_not_know_get_defaults(world):
    assert packs_with(world, "new r 1") == packs_with(world, "nwb r 1") == ["new"]
    assert packs_with(world, "ynew r 1", TODAY) == ["ynew"]
    goal = world.goal({"ynew r 1": 1, "eld r 1": 1}, TODAY)
    assert {p.code: p.standard for p in goal.packs} == {"ynew": True, "new": True, "eld": False}


@pytest.mark.parametrize(
    ("name", "packs"),
    [
        ("Fabled Passage", ["blb"]),
        ("Tendrils of Agony", ["stx"]),
        ("Muxus, Goblin Grandee", []),
        ("Llanowar Elves", ["fdn"]),
    ],
)
def test_real_cards(full, name, packs):
    assert packs_with(World(full), name) == packs


def test_a_set_that_reached_arena_late_counts_from_that_day(full):
    def quote(day):
        return World(full).quote({"Flooded Strand": 4, "Arclight Phoenix": 4}, as_of=day, trials=20)

    before, after = quote(date(2023, 12, 11)), quote(date(2023, 12, 12))
    assert before.not_on_arena == ("Flooded Strand",) and not after.not_on_arena
    assert "ktk" in {each.code for each in after.baseline.packs}


@pytest.mark.parametrize(
    ("code", "sizes"),
    [
        ("dom", [101, 80, 53, 15]),
        ("m20", [112, 80, 53, 15]),
        ("znr", [101, 80, 64, 20]),
        ("bro", [101, 80, 63, 23]),
        ("fdn", [90, 101, 60, 20]),
    ],
)
def test_real_packs_hold_the_published_numbers_of_cards(full, code, sizes):
    pools = Shop(full.magic, ARENA, "9999", alchemy=False).pack(code).pools
    assert [len(pool.cards) for pool in pools if pool.set_code == code] == sizes


def test_a_printing_that_can_only_be_conjured_is_not_crafted(world):
    assert world.quote({"sta r 30": 4, "sta r 29": 3, "Last Jumpstart": 1}).wildcards == (
        0,
        1,
        7,
        0,
    )
    quote = world.quote({"lea r 5": 4, "eld c 1": 4, "eld c 2": 4})
    assert (quote.not_on_arena, quote.partial, quote.wildcards) == (
        ("lea r 5",),
        True,
        (8, 0, 0, 0),
    )


def test_real_conjured_printings(full):
    def quote(name):
        return World(full).quote({name: 4, "Opt": 4, "Shock": 4}, trials=20)

    assert quote("Dark Ritual").wildcards == quote("Swords to Plowshares").wildcards == (8, 0, 4, 0)
    assert quote("Tropical Island").not_on_arena == ("Tropical Island",)
    assert quote("Hag of Dark Duress").partial and not quote("Ponder").partial
