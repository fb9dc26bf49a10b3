"""Which of a server's drafts a command means."""

from collections.abc import Callable

from cogs.common import Chat, suggesting
from cogs.common._lasting import can_see
from data.errors import UserError
from data.store._draft_records import ListedDraft

Test = Callable[[ListedDraft], bool]


def server_of(chat: Chat) -> int:
    if chat.caller.place == chat.user.id:
        raise UserError("Drafts run in a server that has added Deckwise, since I post in it later.")
    return chat.caller.place


async def which_draft(chat: Chat, typed: str | None, likely: Test) -> int:
    """The one that was named. Else one that is running, `likely` and here, as far as there is."""
    drafts = await _visible(chat)
    if typed:
        key = " ".join(typed.split()).casefold()
        drafts = [draft for draft in drafts if key in _spellings(draft)]
        if not drafts:
            raise UserError(f"No draft here is called “{typed[:60]}”. Choose one of those offered.")
    if not drafts:
        raise UserError("There is no draft here yet. Open one with /draft start.")
    here = chat.source.channel and chat.source.channel.id
    tests: list[Test] = [likely, lambda d: d.stage.running, lambda d: d.channel == here]
    for test in tests:
        drafts = list(filter(test, drafts)) or drafts
    if len(drafts) > 1 and drafts[0].stage.running:
        names = ", ".join(f"“{draft.name} #{draft.id}”" for draft in drafts)
        raise UserError(f"Several drafts are running: {names}. Say which with the draft option.")
    return drafts[0].id


@suggesting
async def draft_names(chat: Chat, typed: str) -> list[tuple[str, str]]:
    key = typed.strip().casefold()
    labelled = ((f"{d.name} #{d.id} ({d.stage})", f"#{d.id}") for d in await _visible(chat))
    return [(label, value) for label, value in labelled if key in label.casefold()]


def _spellings(draft: ListedDraft) -> tuple[str, ...]:
    name, number = draft.name.casefold(), f"#{draft.id}"
    return name, number, str(draft.id), f"{name} {number}", f"{name} draft {number}"


async def _visible(chat: Chat) -> list[ListedDraft]:
    drafts = await chat.bot.store.drafts.all(server_of(chat), chat.user.id)
    channels = {draft.channel for draft in drafts if not draft.seated}
    seen = {channel: await can_see(chat, channel) for channel in channels}
    return [draft for draft in drafts if draft.seated or seen[draft.channel]]
