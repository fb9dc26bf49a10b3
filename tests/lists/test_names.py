import pytest

from data.cards import Game
from data.errors import UserError
from data.lists import find_card, read_list


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Wear/Tear", "Wear // Tear"),
        ("wear / tear", "Wear // Tear"),
        ("Claim /// Fame", "Claim // Fame"),
        ("Fire (UMA) 225", "Fire // Ice"),
        ("Fire", "Fire // Ice"),
        ("brainstorm", "Brainstorm"),
        ("Brazen Borrower", "Brazen Borrower // Petty Theft"),
        ("A-The One Ring (LTR) 246", "The One Ring"),
        ("Llanowar Elves (DAR) 168", "Llanowar Elves"),
        ("Opt (M21) 159", "Opt"),
        ("Æther Vial", "Aether Vial"),
        ("LORIEN REVEALED", "Lórien Revealed"),
        ("LÃ³rien Revealed", "Lórien Revealed"),
        ("Urza’s Saga", "Urza's Saga"),
        ("Urza&#39;s Saga", "Urza's Saga"),
        ("Sol Ring // Sol Ring", "Sol Ring"),
        ("Uharis, the Stormspinner", "Spider-Man 2099"),
        ("Godzilla, King of the Monsters", "Zilortha, Strength Incarnate"),
    ],
)
def test_names_match_however_written(read, brief, typed, name):
    deck = read(f"1 {typed}")
    assert (brief(deck), deck.notes) == (f"1 {name}", ())


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Lightnig Bolt", "Lightning Bolt"),
        ("Shokc", "Shock"),
        ("Islands", "Island"),
        ("Knight of Ebon Legion", "Knight of the Ebon Legion"),
        ("Lanowar Elvs", "Llanowar Elves"),
        ("Lightning Blot (M11) 149", "Lightning Bolt"),
        ("Petty Theft", "Brazen Borrower // Petty Theft"),
        ("Bosque (M21) 272", "Forest"),
        ("Montaña", "Mountain"),
        ("Relámpago (M11) 149", "Lightning Bolt"),
    ],
)
def test_corrections_are_noted(read, brief, typed, name):
    deck = read(f"4 Opt\n4 {typed}")
    assert brief(deck) == f"4 Opt; 4 {name}"
    assert f"” as {name}." in deck.notes[0]


@pytest.mark.parametrize(
    "typed",
    [
        "Mortify",
        "Lightning Axe",
        "Lightning Colt",
        "Lightnin Bolt (NEW) 12",
        "A Card From Next Week (M21) 159",
        "Zorblax (M21) 159",
        "Fire // Water",
        "Treasure",
    ],
)
def test_a_missing_card_is_not_made_into_another(read, typed):
    deck = read(f"4 Opt (ELD) 59\n4 {typed}")
    assert (deck.unknown, deck.size()) == ((typed.split(" (")[0],), 8)
    assert "line 2" in deck.notes[0].lower()


def test_a_translated_list_goes_by_printing(read, brief):
    german = read("4 Blitzschlag (M11) 149\n4 Schock (M21) 159\n2 Zwang (M20) 97")
    assert brief(german) == "4 Lightning Bolt; 4 Shock; 2 Duress"
    japanese = read("デッキ\n4 選（せん）択（たく） (ELD) 59\n1 新 (NEW) 1")
    assert brief(japanese) == "4 Opt; 1 ?新"


def test_one_translated_line_is_enough_with_no_english_beside_it(read, brief):
    lone = read("4 Choque (M21) 159")
    assert brief(lone) == "4 Shock" and "“Choque” as Shock" in lone.notes[0]
    assert brief(read("4 Choque (M21) 159\n20 Island")) == "4 ?Choque; 20 Island"
    assert read("4 Lightning Elves (M21) 159").unknown == ("Lightning Elves",)


def test_the_note_that_only_lists_unknown_names_is_told_apart(read):
    deck = read("4 Shokc\n4 Zorblax Quux")
    assert deck.unknown_note == "Not in the card catalog: “Zorblax Quux” (line 2)."
    assert deck.notes[1:] == (deck.unknown_note,)


def test_the_sample_corrects_less(sample):
    absent = ["Divert", "Mirror Match", "Bat Colony", "Shield Mate", "Lightning Bolt"]
    deck = read_list("\n".join([*absent, "Llanowar Elvs", "Thoughtseize (M19) 156"]), sample)
    assert deck.unknown == (*absent, "Thoughtseize")
    assert "Llanowar Elves" in deck.counts("main")


def test_notes_and_skipped_lines_are_bounded(read):
    deck = read("".join(f"1 Lightnig Bolt\n1 Unheard Of {n}A\nreally {n}?\n" for n in range(500)))
    assert deck.size() == 1000
    assert len(deck.notes) < 25
    assert "…and 490 more corrections." in deck.notes
    assert deck.skipped[50:] == ("…and 450 more lines.",)


def test_find_card(small):
    yugioh = small.need(Game.YUGIOH)
    assert find_card(" lightnig bolt ", small.magic).name == "Lightning Bolt"
    assert find_card("7", yugioh).id == "67048711"
    assert find_card("00002511", yugioh).name == "Labrynth Cooclock"
    assert find_card("The Fallen & The Virtuous", yugioh).id == "2"
    for typed, message in {
        "Ash Blossom": "Did you mean Ash Blossom & Joyous Spring",
        "Harpie Lady 2": "Did you mean Harpie Lady",
        "Tearlaments Nosuchcard": "Did you mean Tearlaments Merrli",
        "z" * 10_000: "Check the spelling",
        " ": "Give a card",
    }.items():
        with pytest.raises(UserError, match=message):
            find_card(typed, yugioh)
    with pytest.raises(UserError, match="It is a token"):
        find_card("Treasure", small.magic)
