import shutil

import pytest

from data.cards import Catalogs, Game
from data.errors import Unavailable, UserError
from data.lists import read_list

DECK = "2 Blue-Eyes White Dragon; 1 Ash Blossom & Joyous Spring; extra 1 Blue-Eyes Ultimate Dragon"
FUSION = "Blue-Eyes Ultimate Dragon"
TYPED = "2 Blue-Eyes White Dragon\n1 Ash Blossom & Joyous Spring\n1 Blue-Eyes Ultimate Dragon"


@pytest.mark.parametrize(
    "text",
    [
        "#main \n89631139\n089631139 # again\n14558128\n#extra\n23995346\n#case\n#1080001",
        "#created by 123456 #main 89631139 89631139 14558127 #extra 23995346 !side",
        "89631139\n89631139\n14558127\n23995346",
        "2 89631139\n14558127 x1\n1 23995346",
        "ydke://o6lXBaOpVwWvI94A!0iNuAQ==!!",
        "<ydke://o6lXBaOp\nVwWvI94A!0iNuAQ!!>",
        "https://example.com/?y=ydke%3A%2F%2Fo6lXBaOpVwWvI94A!0iNuAQ%3D%3D!!",
        TYPED,
        TYPED.replace("Spring", "Spring (MACR-EN036)"),
        TYPED.replace("\n", " "),
        "Monsters (3)\nBlue-Eyes White Dragon x2\nash blossom joyous spring x1\n\n"
        "Extra Deck:\nBlue-Eyes Ultimate Dragon x1",
    ],
)
def test_every_way_to_write_a_deck(read, brief, text):
    deck = read(text)
    assert (deck.game, brief(deck), deck.notes, deck.skipped) == (Game.YUGIOH, DECK, (), ())


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("#main\n83764718\n83764719\n!side\n2511", "2 Monster Reborn; side 1 Labrynth Cooclock"),
        ("ydke://o6lXBQAAAAA=!!!", "1 Blue-Eyes White Dragon; 1 ?0"),
        ("#main\n100200300\n23995346", "1 ?100200300; extra 1 Blue-Eyes Ultimate Dragon"),
        ("7", "1 7"),
        ("00002511", "1 Labrynth Cooclock"),
        ("7\n00002511", "1 7; 1 Labrynth Cooclock"),
        ("7 Colored Fish\n2 7 Colored Fish\n3 7", "3 7 Colored Fish; 3 7"),
        ("3 X Saber Axel\n2 Jinzo #7\n1 Jinzo #8", "3 X-Saber Axel; 2 Jinzo #7; 1 ?Jinzo #8"),
        ("Tearlaments Nosuchcard", "1 ?Tearlaments Nosuchcard"),
        ("3 Greed\n3 Pot of Greed", "3 Greed; 3 Pot of Greed"),
        (
            "40 Jinzo\n\n1 Blue-Eyes Ultimate Dragon\n\n2 7",
            "40 Jinzo; side 2 7; extra 1 Blue-Eyes Ultimate Dragon",
        ),
    ],
)
def test_passcodes_and_names_with_numbers(read, brief, text, cards):
    deck = read(text)
    assert (deck.game, brief(deck)) == (Game.YUGIOH, cards)


def test_names_that_magic_shares_do_not_spoil_a_flattened_list(read):
    deck = read("Greed Greed Greed " + "Blue-Eyes White Dragon Monster Reborn " * 3)
    assert (deck.game, deck.size(), deck.unknown) == (Game.YUGIOH, 9, ())


def test_a_link_keeps_its_name_and_drops_chat(read):
    deck = read("is this good?\nydke://o6lXBQ==!!!Kaiba 2")
    assert (deck.title, deck.skipped) == ("Kaiba 2", ("is this good?",))


@pytest.mark.parametrize("link", ["ydke://o6lXBaOp!!!", "ydke://o6lXBQ==", "ydke://é*!!!"])
def test_a_damaged_link_is_refused(read, link):
    with pytest.raises(UserError, match="ydke link on line 1"):
        read(link)


def test_the_wanted_game_settles_shared_names_and_refuses_the_other(read):
    assert read("3 Greed").game is Game.MAGIC
    assert read("3 Greed", Game.YUGIOH).entries[0].card.game is Game.YUGIOH
    for text in (TYPED, "#main\n2511"):
        with pytest.raises(UserError, match="That is a Yu-Gi-Oh! list"):
            read(text, Game.MAGIC)


@pytest.mark.parametrize(
    ("missing", "refused", "still_read"),
    [
        (Game.YUGIOH, "#main\n2511", "3 Opt\n3 New Card"),
        (Game.YUGIOH, "3 Jinzo\n1 Pot of Greed", "4 New Card\n3 Other Card"),
        (Game.MAGIC, "4 Opt\n1 Greed", TYPED),
    ],
)
def test_a_catalog_that_is_loading_says_so(small, tmp_path, missing, refused, still_read):
    shutil.copytree(small.folder, tmp_path / "catalog")
    catalogs = Catalogs(tmp_path / "catalog", frozenset({missing}))
    catalogs.discard(missing)
    with pytest.raises(Unavailable, match=f"{missing.label} card catalog is still loading"):
        read_list(refused, catalogs)
    assert read_list(still_read, catalogs).game is not missing


@pytest.mark.parametrize(
    ("text", "cards", "note"),
    [
        (f"Extra Deck\n1 {FUSION}\n\n3 Jinzo", f"3 Jinzo; extra 1 {FUSION}", "main deck has"),
        (
            f"3 Jinzo\nExtra Deck\n1 {FUSION}\n\n2 Pot of Greed",
            f"3 Jinzo; side 2 Pot of Greed; extra 1 {FUSION}",
            "Side Deck is",
        ),
        ("#main\n77585513\n#extra\n77585513", "1 Jinzo; extra 1 Jinzo", "left there"),
    ],
)
def test_main_deck_cards_are_never_lost_in_the_extra_deck(read, brief, text, cards, note):
    deck = read(text)
    assert brief(deck) == cards and note in deck.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Effect Monsters (3)\n3 Jinzo\nNormal Spells\n1 Pot of Greed [LOB-119]",
        "Jinzo\n3\nPot of Greed\n1",
        "3 Jinzo\n1 Pot <P> of Greed",
        "cardname,cardq,cardid\nJinzo,3,77585513\nPot of Greed,1,55144522",
        "#main\n" + "77585513\n" * 3 + "55144522\n#extra\n!side\n#pickup\n77585513#",
    ],
)
def test_what_sites_and_simulators_add(read, brief, text):
    deck = read(text)
    assert (brief(deck), deck.notes, deck.skipped) == ("3 Jinzo; 1 Pot of Greed", (), ())
    assert not any(entry.tags for entry in deck.entries)
