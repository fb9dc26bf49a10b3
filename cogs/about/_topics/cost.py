"""/help on costs."""

from cogs.about._topics.topic import Example, Topic

TOPICS = (
    Topic(
        "Cost",
        "You can also mention me with a list, or choose Apps → Deck cost on a message.",
        (
            Example("cost", "With your chance on a budget", deck="Red", budget="$20"),
            Example("cost", "With wildcards in hand", deck="Red", wildcards="3 rare, 1 mythic"),
            Example("compare", "Rank the saved decks by cost"),
            Example("account set", "Remember what you have, privately", wildcards="3 rare"),
            Example("account show", "What is remembered"),
            Example("account clear", "Forget it"),
        ),
    ),
)
