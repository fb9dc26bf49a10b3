"""/help on odds and tags."""

from cogs.about._topics.topic import Example, Topic

TOPICS = (
    Topic(
        "Odds",
        "All are exact. Red is a saved deck: see Decks.",
        (
            Example("odds", "At least 2 of 9 copies", question="40 9 5 2"),
            Example("odds", "A table, from 1 to 15 copies", question="40 1-15 5"),
            Example("odds", "The copies needed for 90%", question="40 ? 5 90%"),
            Example("odds", "A card, tag or type, turn by turn", question="3 lands", deck="Red"),
            Example(
                "combo",
                "Whether a hand works, and what to change",
                want="starter and extender and no brick",
                groups="12 starter, 8 extender, 2 brick",
            ),
        ),
    ),
    Topic(
        "Tags",
        "Name groups of a saved deck's cards, to use in /odds and /combo.",
        (
            Example("deck tag", "Tag some cards", name="Red", tag="burn", cards="shock, strike"),
            Example("combo", "Ask, then press Save condition", want="2 burn and land", deck="Red"),
            Example(
                "deck draw-spell", "Mark a tag as draw spells", name="Red", tag="burn", draws=1
            ),
            Example("deck tags", "Its tags and saved conditions", name="Red"),
            Example(
                "deck drop-condition", "Remove a saved condition", name="Red", condition="Fast"
            ),
            Example("deck untag", "Remove a tag", name="Red", tag="burn"),
        ),
    ),
)
