"""/help on mana."""

from cogs.about._topics.topic import Example, Topic

TOPICS = (
    Topic(
        "Mana",
        "Whether a Magic deck can cast its spells on time.",
        (
            Example("mana", "Whether it has its colours on curve", deck="Red"),
            Example("mana", "The sources that a cost needs", cost="1CC"),
        ),
    ),
)
