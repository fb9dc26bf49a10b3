"""An example of every command, by topic. The tests run them all, in this order."""

from cogs.about._topics import cost, cube, decks, draft, mana, odds, start, vote

TOPICS = tuple(
    topic
    for subject in (start, decks, odds, mana, cost, cube, vote, draft)
    for topic in subject.TOPICS
)
