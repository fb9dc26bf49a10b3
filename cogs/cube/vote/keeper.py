"""Keeps every vote moving. The store says what is due, so a restart forgets nothing."""

import asyncio
import logging
from contextlib import suppress
from typing import cast

from discord.ext import commands

from bot.client import Deckwise
from cogs.common import Chat
from cogs.common.errors import DISCORD_FAULTS
from cogs.cube.vote import posting, steps
from data.cards import CatalogDamaged
from data.errors import UserError
from data.store.vote_records import Phase, Vote

log = logging.getLogger(__name__)

_FIRST_RETRY = 180
_LONGEST_RETRY = 3600
_LONGEST_SLEEP = 6 * 3600  # between looks at the clock, which may jump when a host wakes


class Keeper(commands.Cog):
    """One task sleeps until something is due, and starts a task for each vote that has work."""

    def __init__(self, bot: Deckwise) -> None:
        self.bot = bot
        self._watcher: asyncio.Task[None] | None = None
        self._asleep = self._look_again = self._stopped = False
        self._working: dict[int, asyncio.Task[None]] = {}
        self._retries: dict[int, tuple[int, int]] = {}  # when, and after how long a wait

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self.wake()

    async def cog_unload(self) -> None:
        self._stopped = True
        tasks = [task for task in (self._watcher, *self._working.values()) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def wake(self) -> None:
        """Read the schedule again, after anything that may have changed it."""
        self._look_again = True
        if self._stopped or (self._watcher and not self._watcher.done() and not self._asleep):
            return
        if self._watcher:
            self._watcher.cancel()
        self._asleep = False
        self._watcher = asyncio.create_task(self._watch())

    def hurry(self, vote: Vote) -> None:
        """See to a vote now, even if it is waiting to be tried again."""
        self._retries.pop(vote.id, None)
        self.wake()

    async def _watch(self) -> None:
        while not self.bot.draining:
            self._look_again = False
            try:
                wait = await self._start_what_is_due()
            except Exception as error:
                _log_fault("The schedule of votes", error)
                wait = _FIRST_RETRY
            if not self._look_again:
                self._asleep = True
                await asyncio.sleep(wait)
                self._asleep = False

    async def _start_what_is_due(self) -> float:
        """Returns the seconds until something else is."""
        schedule = await self.bot.store.votes.schedule()
        now, wait = self.bot.clock().timestamp(), float(_LONGEST_SLEEP)
        for server, vote_id, due in schedule:
            if vote_id in self._working:
                continue
            due = max(due, self._retries.get(vote_id, (0, 0))[0])
            if due > now:
                wait = min(wait, due - now)
            else:
                task = self._working[vote_id] = asyncio.create_task(self._see_to(server, vote_id))
                self.bot.answering.add(task)  # a shutdown gives it time to finish
                task.add_done_callback(self.bot.answering.discard)
        return wait

    async def _see_to(self, server: int, vote_id: int) -> None:
        vote = None
        try:
            while await self._step(vote := await self.bot.store.votes.get(server, vote_id)):
                pass
            self._retries.pop(vote_id, None)
        except Exception as error:
            _log_fault(f"Vote {vote_id}", error)
            if isinstance(error, CatalogDamaged):
                self.bot.upkeep.tend(self.bot.clock(), check=True)
            self._put_off(vote_id, vote)
            if vote and vote.phase in (Phase.COUNTING, Phase.BUILDING) and vote.redraw_at:
                with suppress(UserError, *DISCORD_FAULTS):  # at least stop inviting ballots
                    await posting.redraw(self.bot, vote)
        finally:
            del self._working[vote_id]
        self.wake()

    async def _step(self, vote: Vote) -> bool:
        """Do the next thing that is due, if any. Discord comes last, so it holds up no count."""
        now = self.bot.store.db.now()
        if vote.phase.open and now >= vote.deadline:
            await self.bot.store.votes.close(vote)
        elif vote.phase is Phase.COUNTING:
            await steps.count_ballots(self.bot, vote)
        elif vote.phase is Phase.BUILDING:
            await steps.build_cube(self.bot, vote)
        elif vote.unannounced:  # before the edit, since a new message reopens an archived thread
            await posting.announce(self.bot, vote)
        elif vote.redraw_at is not None and now >= vote.redraw_at:
            await posting.redraw(self.bot, vote)
        else:
            return False
        return True

    def _put_off(self, vote_id: int, vote: Vote | None) -> None:
        now = self.bot.store.db.now()
        wait = min(max(_FIRST_RETRY, self._retries.get(vote_id, (0, 0))[1] * 2), _LONGEST_RETRY)
        sooner = vote and vote.phase.open and now < vote.deadline < now + wait
        self._retries[vote_id] = (vote.deadline if vote and sooner else now + wait), wait


def keeper_of(chat: Chat) -> Keeper:
    return cast(Keeper, chat.bot.get_cog(Keeper.__cog_name__))


def _log_fault(what: str, error: Exception) -> None:
    if isinstance(error, (UserError, *DISCORD_FAULTS)):
        log.warning("%s will be tried again later: %s", what, error)
    else:
        log.error("%s will be tried again later.", what, exc_info=error)
