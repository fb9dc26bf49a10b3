"""/help."""

from discord import app_commands
from discord.ext import commands

from cogs.about.examples import TOPICS
from cogs.common import Chat, Interaction, Reply, embed, guarded, paged

_NAMES = [topic.name for topic in TOPICS]
_NOTICE = (
    "Unofficial fan content, not approved or endorsed by Wizards of the Coast or Konami. "
    "Card data is from Scryfall and YGOPRODeck."
)


class Help(commands.Cog):
    @app_commands.command(description="Every command, with an example")
    @app_commands.describe(topic="Where to start")
    @app_commands.choices(topic=[app_commands.Choice(name=name, value=name) for name in _NAMES])
    @guarded
    async def help(self, interaction: Interaction, topic: str = _NAMES[0]) -> None:
        chat = Chat.of(interaction, private=True)
        await chat.send(paged(chat, len(TOPICS), _page, _NAMES, _NAMES.index(topic)))


def _page(number: int) -> Reply:
    topic = TOPICS[number]
    parts = [topic.intro, *(f"`{example}`\n{example.does}" for example in topic.examples)]
    if not number:
        others = (example.command for topic in TOPICS[1:] for example in topic.examples)
        shown = {example.command.split()[0] for example in topic.examples}
        more = dict.fromkeys(f"`/{c.split()[0]}`" for c in others if c.split()[0] not in shown)
        parts.append(f"The menu below has more, with {', '.join(more)} and `/cube vote`.")
    footer = "" if number else _NOTICE
    return Reply(embed=embed(topic.name, "\n\n".join(parts), footer), uses_cards=False)
