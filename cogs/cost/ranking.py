"""Rank a server's saved decks by what they cost."""

from bot.cost import wording
from bot.cost.jobs import Ranked, quote_saved
from cogs.common import Chat, Given, Reply, clip, embed, escape, paged
from cogs.cost.accounts import Holdings, account_for, with_deck
from data.errors import Unavailable, UserError

MOST_RANKED = 100
_PER_JOB = 5
_PER_PAGE = 10


async def rank(chat: Chat, have: Given | None, matching: str) -> None:
    shelf, place = chat.bot.store.decks, chat.caller.place
    everything = await shelf.all(place)
    if not everything:
        raise UserError("No decks are saved here yet. Add some with /deck save, then compare them.")
    owned = have and have.saved
    saved = [s for s in everything if matching.strip().casefold() in s.name.casefold()]
    saved = [s for s in saved if not (owned and s.id == owned.id)]
    if not saved:
        raise UserError("No other saved deck matches. /deck list shows their names.")
    newest = sorted(saved, key=lambda s: (-s.saved_at, -s.id))[:MOST_RANKED]

    await chat.begin()
    account, _ = await account_for(chat, Holdings())
    account, start = with_deck(account, have)
    ranked: list[Ranked] = []
    for first in range(0, len(newest), _PER_JOB):
        bodies = {}
        for each in newest[first : first + _PER_JOB]:
            try:
                bodies[each.name] = (await shelf.load_by_id(place, each.id)).body
            except Unavailable:
                raise
            except UserError:  # deleted while the others were being priced
                continue
        job = (bodies, chat.catalogs(), chat.bot.settings.home, account)
        # Later batches queue afresh, so that a long ranking lets other servers take turns.
        ranked += await (
            chat.bot.jobs.run(quote_saved, *job, server=place)
            if first
            else chat.run(quote_saved, *job)
        )
    ranked.sort(key=lambda each: (each.order, each.name))

    lines = [f"**{n}. {escape(each.name)}**\n{_cost(each)}" for n, each in enumerate(ranked, 1)]
    heading = f"Boosters today, from {start or 'an empty account'}."
    footer = "Sideboards included."
    if len(saved) > len(newest):
        footer += f" The {len(newest)} newest of {len(saved):,}; narrow them with “matching”."
    pages = -(-len(lines) // _PER_PAGE)

    def page(number: int) -> Reply:
        text = "\n".join([heading, "", *lines[number * _PER_PAGE :][:_PER_PAGE]])
        where = f"Page {number + 1} of {pages}. " * (pages > 1)
        return Reply(embed=embed("Saved decks, cheapest first", text, where + footer))

    await chat.send(paged(chat, max(pages, 1), page))


def _cost(ranked: Ranked) -> str:
    quote = ranked.quote
    if quote is None:
        return escape(clip(ranked.problem, 120))
    partial = " (partial)" * quote.partial
    if not (quote.today and quote.baseline):
        priced = quote.paper.unpriced < quote.paper.cards
        return (
            f"{wording.dollars(quote.paper.usd)} on paper{partial}" if priced else "No price known"
        )
    today, baseline = quote.today, quote.baseline
    usd = f" · {wording.dollars(today.price.usd)}" if today.price else ""
    over = "over " * bool(today.failed and today.price)
    then = wording.boosters(baseline).rpartition(" ")[0]
    return f"{over}{wording.boosters(today)}{usd} · baseline {then}{partial}"
