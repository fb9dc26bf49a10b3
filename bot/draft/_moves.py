"""The bots' turns in a draft among people."""

from collections.abc import Sequence

from bot.draft._passing import Layout, Passing
from bot.draft._referee import Referee, refereeing
from bot.jobs import Jobs
from data.cards import Catalogs
from data.store import Store
from data.store._draft_records import Taken


async def move_bots(
    store: Store, jobs: Jobs, catalogs: Catalogs, seen: Referee, user: int | None = None
) -> Referee:
    """Make every pick that bots could in `seen`. Two of these at once make each pick only once."""
    draft = seen.draft
    moves = await jobs.run(
        bots_moves,
        *(catalogs, draft.cards, seen.layout, draft.picks, seen.owed()),
        server=draft.server,
        user=user,
    )
    async with refereeing(store, draft.server, draft.id) as referee:
        referee.accept(moves)
    return referee


def bots_moves(
    catalogs: Catalogs,
    cards: tuple[str, ...],
    layout: Layout,
    picks: Sequence[Taken],
    owed: Sequence[int],
) -> list[tuple[int, Taken]]:
    """Up to `owed` picks for each seat, in order, each with its number for that seat."""
    from bot.draft._bots.facts import padded, scout_for
    from bot.draft._bots.picking import choose

    facts, passing, left = scout_for(catalogs).dealt(cards), Passing(layout, picks), list(owed)
    moves = []
    while seats := [seat for seat, count in enumerate(left) if count and passing.queued(seat)]:
        packs = [passing.pack(seat) for seat in seats]
        pools = padded([passing.pools[seat] for seat in seats])
        places = choose(facts, padded(packs), pools, layout.pack_size)
        for seat, pack, place in zip(seats, packs, places, strict=True):
            pick = Taken(seat, pack[place])
            moves.append((len(passing.pools[seat]), pick))
            passing.play(pick)
            left[seat] -= 1
    return moves
