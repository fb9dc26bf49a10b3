"""What running a vote needs from the bot, which an engine may not import."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from bot.config import Settings
from bot.jobs import Jobs
from data.cards import Catalogs
from data.store import Store

T = TypeVar("T")


class Services(Protocol):
    store: Store
    jobs: Jobs
    settings: Settings

    @property
    def catalogs(self) -> Catalogs: ...

    async def look_up(self, function: Callable[..., T], *args: Any) -> T: ...
