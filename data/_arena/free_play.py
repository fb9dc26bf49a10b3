"""What Arena pays for playing, and when sets leave Standard."""

from dataclasses import dataclass

from data._arena.reading import within


@dataclass(frozen=True, slots=True)
class DailyPay:
    win_gold: tuple[int, ...] = within(0, 100_000)  # for the day's first win, its second…
    quest_gold: int = within(1, 100_000)


@dataclass(frozen=True, slots=True)
class Mastery:
    packs: int = within(0, 1000)
    levels: int = within(1, 1000)  # by which they have all been paid
    days: int = within(1, 1000)  # until the next set starts the track again
    level_xp: int = within(1, 1_000_000)
    quest_xp: int = within(0, 100_000)
    daily_win_xp: int = within(0, 100_000)
    daily_wins: int = within(0, 100)
    weekly_win_xp: int = within(0, 100_000)
    weekly_wins: int = within(0, 1000)


@dataclass(frozen=True, slots=True)
class DraftEvent:
    name: str
    gold: int = within(1, 1_000_000)
    gems: int = within(1, 1_000_000)
    losses: int = within(1, 10)
    prize_gems: tuple[int, ...] = within(0, 100_000)  # by wins, from none to the last
    prize_packs: tuple[float, ...] = within(0, 100)
    rares: float = within(0, 45)  # and mythics, among the picks


@dataclass(frozen=True, slots=True)
class RotationYear:
    year: str
    sets: tuple[str, ...]
