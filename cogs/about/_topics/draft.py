"""/help on drafts."""

from cogs.about._topics.topic import Topic

TOPICS: tuple[Topic, ...] = ()
