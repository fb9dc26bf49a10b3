import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.odds.asking import Options, of_groups
from bot.odds.combo import combo_odds
from bot.odds.condition import parse_condition, spell_out
from bot.odds.groups import parse_groups
from data.errors import UserError

GROUPS = (
    '5 starter, 4 extender, 3x hand trap, 2 brick, 2 "Light and Darkness Dragon", 1 No More Lies, '
    '1 7 Colored Fish, 1 "Ash, the (Blue)", 3 Bug "C"'
)
POOL = parse_groups(GROUPS, 40)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("STARTER AND 2 Hand Traps", "starter and 2 hand trap"),
        ("starter or extender and no brick", "starter or (extender and no brick)"),
        ("((starter or extender))and(not brick)", "(starter or extender) and no brick"),
        ("at least two starters and exactly 1 brick", "2 starter and exactly 1 brick"),
        (
            "<=1 brick and >1 starter and 2+ extender",
            "at most 1 brick and 2 starter and 2 extender",
        ),
        ('2 bug “C” and "Bug "C"" or bug c', '(2 Bug "C" and Bug "C") or Bug "C"'),
        ("2-4 starter", "2-4 starter"),
        ("light and darkness dragon and starter", '"Light and Darkness Dragon" and starter'),
        ("no more lies or no no more lies", "No More Lies or no No More Lies"),
        ("7 colored fish and 2 7 colored fish", "7 Colored Fish and 2 7 Colored Fish"),
        ("2 “ash, the (blue)”", '2 "Ash, the (Blue)"'),
    ],
)
def test_conditions_are_read_as_meant_and_can_be_saved(typed, understood):
    condition = parse_condition(typed, POOL)
    assert spell_out(condition) == understood
    assert parse_condition(spell_out(condition, quoted=True), POOL, saved=True) == condition


@pytest.mark.parametrize(
    ("typed", "advice", "pointed_at"),
    [
        ("starter and extnder", 'Did you mean "extender"', "extnder"),
        ("starter + extender", "Did you mean: starter and extender", "starter + extender"),
        ("zzz", "It has: starter, extender", "zzz"),
        ("starter and (brick or extender", "never closed", "("),
        ("starter) or brick", "closes nothing", ")"),
        ("starter and or brick", "name is missing", "or"),
        ("at most brick", "number is missing", "brick"),
        ("starter (brick)", 'Put "and" or "or"', "("),
        ('starter and "brick', "quote is never closed", '"'),
        ("0 brick", 'write "no"', "0"),
        ("no (brick or starter)", "before each name", "("),
        ("brick <= 1", "count goes before", "brick <= 1"),
        ("starter and " * 9 + "brik and starter and starter and starter", '"brick"', "brik"),
        ("(" * 500 + "starter" + ")" * 500, "20 deep", "("),
    ],
)
def test_a_mistake_is_pointed_at_with_a_suggestion(typed, advice, pointed_at):
    with pytest.raises(UserError) as caught:
        parse_condition(typed, POOL)
    line, carets = caught.value.detail.split("\n")
    assert advice in caught.value.message
    assert line[carets.index("^") : len(carets)] == pointed_at


WORDS = ["starter", "brick", "and", "or", "(", ")", "no", "2", "0", "at most", '"', "<", "1-2", "é"]


@given(
    st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)
    | st.text('a2 ("<-é\t\0😀²', max_size=12)
)
def test_any_text_gets_a_chance_or_an_explanation(text):
    try:
        asked = of_groups(text, GROUPS, Options())
    except UserError as error:
        assert "^" in error.detail
    else:
        assert 0 <= combo_odds(asked.condition, asked.pool, asked.deal).chance <= 1
