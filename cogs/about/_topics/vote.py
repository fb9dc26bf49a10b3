"""/help on votes."""

from cogs.about._topics.topic import Example, Topic

TOPICS = (
    Topic(
        "Running a vote",
        "For those with Manage Server, or the organisers' role.",
        (
            Example("cube vote start", "Three days to nominate, three to vote", name="Friday"),
            Example("cube vote settings", "A role for reminders to ping, and more", vote="Friday"),
            Example("cube vote remove", "Clear one member's nominations", vote="Friday"),
            Example("cube vote extend", "More time for this phase", by="1d"),
            Example("cube vote close", "End this phase now"),
            Example("cube vote cancel", "End the vote with no result"),
            Example("cube vote refresh", "Vote on adds and cuts for a saved cube", name="Club"),
            Example("cube vote organisers", "Add a role to let it run votes; without, clear it"),
        ),
    ),
    Topic(
        "Voting",
        "Nominate cards, then approve as many as you like on a secret ballot.",
        (
            Example(
                "cube vote nominate", "Put cards forward", card="Duress; Negate", vote="Friday"
            ),
            Example("cube vote withdraw", "Take one back", card="Negate", vote="Friday"),
            Example("cube vote cut", "In a refresh, a card to leave", card="Opt", vote="Club"),
            Example("cube vote ballot", "Once voting is open, your ballot", vote="Friday"),
            Example("cube vote status", "The deadline, or the result", vote="Friday"),
            Example("cube vote veto", "Organisers: strike a card", card="Duress", vote="Friday"),
        ),
    ),
)
