"""/help on cubes."""

from cogs.about._topics.topic import Example, Topic

TOPICS = (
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
)
