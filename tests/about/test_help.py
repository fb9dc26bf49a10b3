from discord import app_commands

from cogs.about.examples import TOPICS
from tests.table import said

EXAMPLES = [example for topic in TOPICS for example in topic.examples]


async def test_every_command_has_an_example_that_help_shows(table):
    commands = (c for c in table.bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    assert {c.qualified_name for c in commands} == {example.command for example in EXAMPLES}

    shown = await table.alice.slash(table.channel, "help")
    seen = said(shown)
    for _ in TOPICS[1:]:
        await table.alice.click(shown.response, label="Next")
        seen += said(shown)
    assert shown.ephemeral and all(f"`{example}`" in seen for example in EXAMPLES)


async def test_every_example_works(table, monkeypatch):
    monkeypatch.setattr("cogs.common.errors._explain", lambda _, error: f"REFUSED: {error}")
    for example in EXAMPLES:
        if "Once voting is open" in example.does:
            asked = await table.carol.slash(table.channel, "cube vote close", vote="Friday")
            await table.carol.click(asked.response, label="Close")
        result = await table.carol.slash(table.channel, example.command, **example.options)
        assert result.modal or said(result), str(example)
        assert "REFUSED" not in said(result), str(example)
        if "press Save condition" in example.does:
            form = await table.carol.click(result.response, label="Save condition")
            await table.carol.submit_modal(form, {"name": "Fast"})


async def test_commands_keep_to_discords_limits_and_are_offered_where_they_work(table):
    def characters(node):
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(characters, (*node.get("options", ()), *node.get("choices", ()))))

    sent = {c.name: c.to_dict(table.bot.tree) for c in table.bot.tree.get_commands()}
    assert max(map(characters, sent.values())) <= 8000
    for name in ("odds", "combo", "mana", "cost", "Deck cost", "help", "privacy"):
        assert sent[name]["integration_types"] == [0, 1] and sent[name]["contexts"] == [0, 1, 2]
    required = [option["name"] for option in sent["odds"]["options"] if option["required"]]
    assert required == ["question"]
