import pytest

from data.errors import UserError
from data.lists import Board, read_list

DECK = "4 Opt; 56 Island; side 2 Negate"


@pytest.mark.parametrize(
    "text",
    [
        "Deck\n4 Opt (ELD) 59\n56 Island (M21) 263\n\nSideboard\n2 Negate (M20) 69",
        "\n\n4 Opt\n56 Island\n\n\n2 Negate\n\n",
        "4 Opt () 59\n56 Island (Y22) 1\n\n2 Negate (PLST) M20-69",
        "4 Opt (ELD) 59 *F*\n56 Island\n\nSIDEBOARD:\n2 Negate (M20) 69★ *E*",
        "4x Opt (eld) 59 [Draw,Sideboard]\n2x Negate [Sideboard] ^Have,#37d67a^\n56x Island [Land]",
        "4 Opt <showcase> [ELD] (F)\n56 Island [TE]\n\n2 Negate",
        "//Main\n4 [ELD#59] Opt\n\n//my lands\n56 Island\n\n//Sideboard\n2 Negate",
        "// MAINBOARD (60)\n4 Opt\n\n56 Island\n// SIDEBOARD\n2 Negate",
        "[metadata]\nName=4\n[main]\n4 Opt+|ELD|1\n56 Island\n[Sideboard]\n2 Negate|M20",
        "NAME:Sea\n4 [ELD:59] Opt\n56 [M21:263] Island\nSB: 2 Negate\nLAYOUT MAIN:(1,1)|([A:1])",
        "// Spells\n    4 [ELD]Opt\n    56 [] Island (2)\nSB:  2 [M20] Negate",
        "SB: 2 Negate\n4 Opt\n56 Island",
        "Opt x4\nisland x 56\nSB:\nNegate 2x",
        '"Decklist:\n 4Opt \n56xIsland\n-----\nside deck\n2 - Negate"',
        "4\tOpt\tThrone of Eldraine\nIsland\t56\tMagic 2021\nSideboard: 2 Negate",
        "4,Opt\n56;Island;M21\n\nNegate,2",
        "> **Deck**\n> - 4 [[Opt]]\n> - 56 Island\n> ## Sideboard (2)\n> • 2 Negate",
        "4 INSTANTS and SORC.\n4 Opt\n\n56 LANDS\n56 Island\n60 Cards\n\n2 Sideboard\n2 Negate",
        "Mazo\n2 Opt\n56 Island\n2 Opt\n\nBanquillo\n2 Negate",
        "デッキ\n4 Opt\n56 Island\n\nサイドボード\n2 Negate",
        "2 Opt\n\n2 Opt\n\n50 Island\n\n6 Island\n\n\n\n2 Negate",
        "```ansi\n\x1b[1;32m4 Opt\x1b[0m\n56 Island\n\n2 Negate```",
        "```text\n4 Opt\n56 Island\n\n2 Negate```",
        "Main:\n```\n4 Opt\n56 Island\n```\nSide:\n```2 Negate```",
        "4 Opt\\n56 Island\\n\\n2 Negate",
    ],
)
def test_clean_lists_read_without_remark(read, brief, text):
    deck = read(text)
    assert (brief(deck), deck.notes, deck.skipped) == (DECK, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Krenko, Mob Boss\n\nDeck\n99 Mountain",
        "// COMMANDER\n1 Krenko, Mob Boss\n\n99 Mountain",
        "Commander: Krenko, Mob Boss\n99 Mountain",
        "99x Mountain\n1x Krenko, Mob Boss *CMDR*",
        "1 Krenko, Mob Boss # !Commander\n99 Mountain",
        "1x Krenko, Mob Boss [Commander{top}]\n99x Mountain [Land]",
        "Commander\n1 Krenko, Mob Boss\nLands (99)\n99 Mountain",
    ],
)
def test_marked_commander_is_not_drawn(read, brief, text):
    deck = read(text)
    assert (brief(deck), deck.notes) == ("99 Mountain; commander 1 Krenko, Mob Boss", ())


@pytest.mark.parametrize(
    "text",
    [
        "99 Mountain\n\n1 Krenko, Mob Boss",
        "1 Krenko, Mob Boss\n\n99 Mountain",
        "99 Mountain\nSB: 1 Krenko, Mob Boss",
        "99 Mountain\n\nSIDEBOARD:\n1 Shock\n\n1 Krenko, Mob Boss",
        "99 Mountain\n\n1 Shock\n\n1 Krenko, Mob Boss",
        "Commander\n1 Krenko, Mob Boss\n1 Sol Ring\n98 Mountain",
    ],
)
def test_unmarked_commander_is_assumed_aloud(read, text):
    deck = read(text)
    assert (deck.counts(Board.COMMANDER), deck.size()) == ({"Krenko, Mob Boss": 1}, 99)
    assert deck.notes[0].startswith("Assumed")


def test_commander_is_told_by_alphabetical_order(sample):
    names = [card.name for card in sample.magic.cards() if not card.is_basic][:990:10]
    rest = [f"1 {name}" for name in names]
    first = read_list("\n".join(["1 Shalai, Voice of Plenty", *rest]), sample)
    assert list(first.counts(Board.COMMANDER)) == ["Shalai, Voice of Plenty"]
    among = read_list("\n".join(sorted(["1 Shalai, Voice of Plenty", *rest])), sample)
    assert among.size() == 100
    assert "No commander is marked" in among.notes[0]


@pytest.mark.parametrize("again", ["\n\nSideboard\n1 Lurrus of the Dream Den", ""])
def test_companion_is_one_sideboard_card(read, brief, again):
    deck = read(
        f"About\nName 4 Rogues\n\nCompanion\n1 Lurrus of the Dream-Den\n\nDeck\n4 Opt{again}"
    )
    assert brief(deck) == "4 Opt; side 1 Lurrus of the Dream-Den"
    assert (deck.title, deck.companion) == ("4 Rogues", "Lurrus of the Dream-Den")


@pytest.mark.parametrize(
    ("text", "cards", "note"),
    [
        ("36 Opt\n\n24 Island", "36 Opt; 24 Island", "main deck includes"),
        ("48 Opt\n\n12 Island", "48 Opt; 12 Island", "main deck includes"),
        ("4 Opt\n\n2 Negate", "4 Opt; side 2 Negate", "Assumed that the sideboard"),
        ("Deck\n60 Opt\n\n2 Negate", "60 Opt; side 2 Negate", "Assumed that the sideboard"),
        ("4 Opt\n4 Shock\n52 Island\n15 Negate", "4 Opt; 4 Shock; 52 Island; 15 Negate", "all 75"),
        ("4 Opt\nShock\n2 Negate", "4 Opt; 1 Shock; 2 Negate", "Line 2: “Shock” has no count"),
        ("Greed\n4 Greed\n20 Swamp", "4 Greed; 20 Swamp", "“Greed” is taken as the deck's name"),
        ("4 Opt\n1 Play Again?", "4 Opt; 1 ?Play Again?", "“Play Again?”"),
        ("4 Opt\n0 Shock", "4 Opt", "Line 2: “Shock” has no copies"),
        ("4 Opt (for the mirror)", "4 Opt", "Line 1: ignored “(for the mirror)”"),
        ("4 Opt\n20 lands", "4 Opt; 20 ?lands", "“lands”"),
        ("4 Opt\nTokens\n1 Treasure\n1 Shock", "4 Opt; 1 Shock; maybe 1 Treasure", "as tokens"),
        ("Deck\n4 Opt\nDeck\n4 Shock", "4 Opt; 4 Shock", "Line 3 starts another deck"),
        ("odd bits\n1 Opt\n1 Opt\n\nGreed\n1 Opt\n\nfun stuff\n1 Opt", "4 Opt", "“Greed”"),
        ("# mainboard\nOpt\n\n# basics\nIsland", "1 Opt; maybe 1 Island", "“basics”"),
    ],
)
def test_whatever_is_assumed_is_said(read, brief, text, cards, note):
    deck = read(text)
    assert brief(deck) == cards
    assert note in " ".join(deck.notes)


@pytest.mark.parametrize(
    "remark",
    [
        "what will this cost?",
        "Reply",
        "Fire?",
        "should I play 2 Shock or 3 Duress?",
        "2 Shock or 3 Duress instead?",
        "2024 Worlds",
        "https://example.com/deck",
        "-2 Shock",
        "2.5 Shock",
    ],
)
def test_remarks_are_reported_and_never_counted(read, brief, remark):
    for text in (f"{remark}\n4 Opt\n20 Island", f"4 Opt\n20 Island\n{remark}"):
        deck = read(text)
        assert (brief(deck), deck.skipped) == ("4 Opt; 20 Island", (remark,))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("4 Opt\n\n4 Shock\n\n2 Negate", "4 Opt; 4 Shock; 2 Negate"),
        ("# mainboard\nOpt\nOpt\n\n# maybeboard\nShock", "2 Opt; maybe 1 Shock"),
        ("Blue\nOpt\n\nRed\nShock", "1 Opt; 1 Shock"),
        ("1. Opt\n2. Shock\n3. Duress", "1 Opt; 1 Shock; 1 Duress"),
        ("```opt\nshock```", "1 Opt; 1 Shock"),
        ("Greed\n1x Opt [Greed]\n1x Shock [Cuts{noDeck},Burn]", "1 Opt; maybe 1 Shock"),
        (
            "4 Opt\nSideboard\nInstants\n1 Shock\nSorceries\n1 Duress",
            "4 Opt; side 1 Shock; side 1 Duress",
        ),
        ("[Spells(13)]\n1 Opt\n\n[Odd ones(2)]\nShock (M21) 159 F", "1 Opt; 1 Shock"),
        ("1 Hazmat Suit (Used) (UST) 57\n2 +2 Mace", "1 Hazmat Suit (Used); 2 +2 Mace"),
    ],
)
def test_categories_and_lists_without_counts(read, brief, text, cards):
    deck = read(text)
    assert (brief(deck), deck.notes, deck.skipped) == (cards, (), ())


def test_tags_and_printings_are_kept(read):
    moxfield, archidekt = read(
        "1 Opt (ELD) 59 *F* #!card draw #a / b\n1x Shock (m21) 159 [Burn{noPrice},Win Con]"
    ).entries
    assert (moxfield.set_code, moxfield.number) == ("ELD", "59")
    assert (moxfield.tags, archidekt.tags) == (("card draw", "a / b"), ("Burn", "Win Con"))


@pytest.mark.parametrize("text", ["", " \n ", "hello there", "Deck\n\nSideboard", "4", "0 Opt"])
def test_no_cards_is_an_error(read, text):
    with pytest.raises(UserError, match="no cards in that list"):
        read(text)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Sideboard:\n2 Negate\n\n4 Opt\n56 Island", DECK),
        ("4\nOpt\n56\nIsland\nSideboard\n2\nNegate", DECK),
        ("Opt\n4\nIsland\n56\n\nNegate\n2", DECK),
        ("* 4 [Opt](https://example.org/opt)\n56 [card]Island[/card]\n\n2 Negate (M20:69)", DECK),
        ("[Main]\n4 Opt\n56 Island\n[Sideboard]\n2 Negate\n[Conspiracy]\n[Dungeon]", DECK),
        (
            "section,count,name\nnonlands,4,Opt\nlands,56,Island\nsideboard,2,Negate",
            DECK,
        ),
        (
            "4 Opt\n56 Island\n\nSideboard\n2 Negate\n\nTokens\n1 Treasure",
            f"{DECK}; maybe 1 Treasure",
        ),
    ],
)
def test_more_ways_to_lay_a_deck_out(read, brief, text, cards):
    deck = read(text)
    assert (brief(deck), deck.skipped) == (cards, ())


@pytest.mark.parametrize(
    "text",
    [
        "1 Krenko, Mob Boss (Commander)\n99 Mountain",
        "1 Krenko, Mob Boss (Commander) 99 Mountain",
        'Board,Qty,Name,Commander\nmain,1,"Krenko, Mob Boss",True\nmain,99,Mountain,False',
    ],
)
def test_a_commander_marked_beside_its_name(read, brief, text):
    assert brief(read(text)) == "99 Mountain; commander 1 Krenko, Mob Boss"


def test_categories_run_on_past_a_maybeboard_and_become_tags(read):
    deck = read(
        "Greed\n1x Opt\n\nLand\n9x Island\n\nMaybeboard\n1x Negate\n\n"
        "Ramp (1)\n1x Sol Ring\n\nWin Cons\n1x Shock"
    )
    assert {entry.name: entry.tags for entry in deck.board(Board.MAIN)} == {
        "Opt": ("Greed",),
        "Island": (),
        "Sol Ring": ("Ramp",),
        "Shock": ("Win Cons",),
    }
    assert deck.counts(Board.MAYBE) == {"Negate": 1}
