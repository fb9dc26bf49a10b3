"""An example of every command, by topic. The tests run them all, in this order."""

from dataclasses import dataclass


class Example:
    def __init__(self, command: str, does: str, /, **options: str | int) -> None:
        self.command, self.does, self.options = command, does, options

    def __str__(self) -> str:
        return " ".join([f"/{self.command}", *(f"{k}:{v}" for k, v in self.options.items())])


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    intro: str
    examples: tuple[Example, ...]


_BURN = "4 Shock 4 Lightning Strike 4 Goblin Chainwhirler 20 Mountain"

TOPICS = (
    Topic(
        "Start here",
        "Will I draw it, what will it cost, and what goes in our cube? "
        "The menu below leads to every command.",
        (
            Example("odds", "The chance of one of 9 copies, in 5 cards from 40", question="40 9 5"),
            Example("cost", "Paste a decklist, and see what it costs in Arena boosters"),
            Example("cube build", "A cube around cards that you love", picks="Opt; Risen Reef"),
            Example("help", "Every command of a topic", topic="Odds"),
            Example("privacy", "What I store, and how to export or delete it"),
        ),
    ),
    Topic(
        "Decks",
        "Anyone here can use a saved deck. Its owner, or a manager, can change it.",
        (
            Example("deck save", "Save one. With no list, a form opens", name="Burn", list=_BURN),
            Example("deck save", "Save a new version", name="Burn", list=f"{_BURN} 4 Lava Coil"),
            Example("deck show", "Show it by type, with its curve", name="Burn"),
            Example("deck list", "The decks saved here"),
            Example("deck export", "Export it", name="Burn"),
            Example("deck history", "List its versions", name="Burn"),
            Example("deck undo", "Go back a version", name="Burn"),
            Example("deck rename", "Rename it", name="Burn", new_name="Red"),
            Example("deck delete", "Delete it, after asking", name="Red"),
        ),
    ),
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
            Example("mana", "Whether it has its colours on curve", deck="Red"),
            Example("mana", "The sources that a cost needs", cost="1CC"),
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
    Topic(
        "Cubes",
        "Your picks stay in, and the rest is chosen to suit them and a template's shape.",
        (
            Example(
                "cube build", "Build and save", picks="Opt; Shock", template="dom", name="Ours"
            ),
            Example("cube show", "Page through it", name="Ours"),
            Example("cube why", "Why a card is there", name="Ours", card="Opt"),
            Example("cube swap", "The best replacements", name="Ours", card="Opt"),
            Example("cube cut", "Take cards out", name="Ours", cards="Opt; Shock"),
            Example("cube add", "Put cards in", name="Ours", cards="Opt"),
            Example("cube rebuild", "Fill it again", name="Ours", size=360),
            Example("cube analyze", "Charts, and a map of its themes", name="Ours"),
            Example("cube pack", "Open a pack", name="Ours"),
        ),
    ),
    Topic(
        "Saved cubes",
        "Anyone here can use a saved cube. Its owner, or a manager, can change it.",
        (
            Example("cube import", "Paste or attach a cube that you have", name="Old"),
            Example("cube export", "Export it", name="Ours"),
            Example("cube list", "The cubes saved here"),
            Example("cube history", "List its versions", name="Ours"),
            Example("cube undo", "Go back a version", name="Ours"),
            Example("cube rename", "Rename it", name="Ours", new_name="Club"),
            Example("cube delete", "Delete it, after asking", name="Club"),
        ),
    ),
    Topic(
        "Running a vote",
        "For those with Manage Server, or the organisers' role.",
        (
            Example("cube vote start", "Three days to nominate, three to vote", name="Friday"),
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
