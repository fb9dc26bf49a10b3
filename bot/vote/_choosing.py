"""Which of a server's votes a command means."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence

from data.errors import UserError
from data.store.vote_records import Phase, Vote

CanSee = Callable[[Vote], Awaitable[bool]]

_MOST_LOOKED_AT = 40  # asking who can see a thread may take a request


def label_of(vote: Vote) -> str:
    return f"{vote.name} ({vote.phase}) #{vote.id}"


async def first_visible(votes: Sequence[Vote], can_see: CanSee, most: int) -> list[Vote]:
    found: list[Vote] = []
    for vote in votes[:_MOST_LOOKED_AT]:
        if len(found) < most and await can_see(vote):
            found.append(vote)
    return found


async def votes_meant(
    votes: Sequence[Vote], can_see: CanSee, typed: str | None, phase: Phase | None, channel: int
) -> list[Vote]:
    """The vote that was named, or else those that a command for `phase` most likely means."""
    if typed:
        if found := await first_visible(_called(typed, votes), can_see, 1):
            return found
        raise UserError(f"No vote here is called “{typed[:60]}”. See /cube vote status.")
    running = [vote for vote in votes if vote.phase is not Phase.ENDED and await can_see(vote)]
    fitting = [vote for vote in running if vote.phase is phase] or running
    if not (fitting := fitting or await first_visible(votes, can_see, 1)):
        raise UserError("There is no vote here yet. An organiser can use /cube vote start.")
    return [vote for vote in fitting if vote.channel == channel] or fitting


def _called(typed: str, votes: Iterable[Vote]) -> list[Vote]:
    """By number first, as suggestions give it: `#1`, or with its own name, `Friday (voting) #1`."""
    key, numbered, by_name = " ".join(typed.split()).casefold(), [], []
    for vote in votes:
        name = vote.name.casefold()
        label = rf"({re.escape(name)} (\(({'|'.join(Phase)})\) )?)?#{vote.id}"
        if key.endswith(f"#{vote.id}") and re.fullmatch(label, key):
            numbered.append(vote)
        elif key == name:
            by_name.append(vote)
    return numbered + by_name
