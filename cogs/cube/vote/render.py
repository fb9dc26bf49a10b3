"""A vote's public message, and its result."""

from datetime import timedelta

import discord

from bot.charts.chart import Chart
from bot.cube.shape import Section
from bot.vote import ballot_file
from bot.vote.durations import in_words
from bot.vote.result import Elected, Result, Swap
from cogs.common import Chat, Reply, embed, escape, file_name, listing, paged, plural
from cogs.common._lasting import lasting
from cogs.cube.render import link, short_name
from cogs.cube.vote.controls import Action, button
from data.errors import UserError
from data.store import Store
from data.store.vote_records import Outcome, Paper, Phase, Vote

_PRIMARY = discord.ButtonStyle.primary
_WINNERS_PER_PAGE = 20
_SWAPS_SHOWN = 10
_LARGEST_FILE = discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES


def when(moment: int) -> str:
    """Discord shows this in each reader's own time."""
    return f"<t:{moment}:R>, on <t:{moment}:f>"


def public_message(vote: Vote) -> Reply:
    """The phase, the deadline and the turnout. Never how any card is doing."""
    terms, title = vote.terms, escape(vote.name)
    if not vote.phase.open:
        counted = vote.outcome is Outcome.COUNTED
        view = lasting(button(vote, Action.WINNERS, "See the winners")) if counted else None
        return Reply(embed=embed(title, _ending(vote)), view=view, uses_cards=False)
    if vote.phase is Phase.NOMINATING:
        lead = f"**Nominations are open.** They close {when(vote.deadline)}."
        figures = f"**{plural(vote.candidates, 'card')}** nominated"
        if terms.cap:
            figures += f", up to {terms.cap:,} each"
        figures += f". Voting then lasts {in_words(timedelta(seconds=terms.voting_seconds))}."
        items = [button(vote, Action.NOMINATE, "Nominate", style=_PRIMARY)]
        if terms.refresh:
            items.append(button(vote, Action.CUT, "Nominate cuts"))
        items.append(button(vote, Action.OPEN, "See the cards"))
        footer = "For one card at a time, use /cube vote nominate."
    else:
        lead = f"**Voting is open.** It closes {when(vote.deadline)}."
        figures = f"**{plural(vote.turnout, 'ballot')}** cast on {plural(vote.candidates, 'card')}."
        items = [_ballot_button(vote)]
        footer = "Ballots are secret, and can be changed until the deadline."
    if terms.quorum:
        figures += f" It needs {plural(terms.quorum, 'ballot')} to count."
    aim = "Each takes the place of a cut" if terms.refresh else "I fill in the rest"
    shown = embed(title, f"{lead}\n\n{figures}", footer)
    shown.add_field(
        name="The cube", value=f"{escape(terms.about)}. Winners: up to {terms.seats:,}. {aim}."
    )
    # Outside the embed, where a phone would show the mention as a number.
    role = f"For members with <@&{terms.voter_role}>" if terms.voter_role else ""
    return Reply(role, shown, view=lasting(*items), uses_cards=False)


async def announcement(store: Store, vote: Vote) -> Reply:
    """What is posted when voting opens or the vote ends, since an edit alerts nobody."""
    if vote.phase is not Phase.VOTING:
        return await status(store, vote)
    text = f"Voting on **{escape(vote.name)}** is open until <t:{vote.deadline}:f>."
    return Reply(text, view=lasting(_ballot_button(vote)), uses_cards=False)


async def status(store: Store, vote: Vote) -> Reply:
    if vote.outcome is not Outcome.COUNTED:
        return public_message(vote)
    papers = await store.votes.papers(vote, Paper.RESULT, Paper.BALLOTS, Paper.LIST, Paper.CHART)
    result = Result.from_bytes(papers[Paper.RESULT])
    files: list[tuple[str, str | bytes]] = []
    if Paper.LIST in papers:
        files.append((file_name(result.saved_as or vote.name, "txt"), papers[Paper.LIST]))
    if len(result.swaps) > _SWAPS_SHOWN:
        files.append(("changes.txt", "".join(f"+{s.add}\n-{s.cut}\n" for s in result.swaps)))
    ballots = papers[Paper.BALLOTS]
    footer = "The ballots are too large for Discord to take."
    if len(ballots) <= _LARGEST_FILE:
        files.append((ballot_file.file_name(ballots), ballots))
        footer = f"To recount: deckwise cube tally {files[-1][0]}"
    return Reply(
        embed=_result_embed(vote, result, footer),
        chart=Chart(papers[Paper.CHART], result.chart_alt) if Paper.CHART in papers else None,
        files=files,
        view=lasting(button(vote, Action.WINNERS, "See the winners")),
    )


def overview(votes: list[Vote]) -> Reply:
    lines = [
        f"**{escape(vote.name)}** in <#{vote.channel}>\n{vote.phase.capitalize()}"
        + (f", closes <t:{vote.deadline}:R>" if vote.phase.open else "")
        for vote in votes
    ]
    footer = "Name one in the vote option to see more."
    return Reply(
        embed=embed(plural(len(votes), "vote"), "\n".join(lines), footer), uses_cards=False
    )


async def show_winners(chat: Chat, vote: Vote) -> None:
    papers = await chat.bot.store.votes.papers(vote, Paper.RESULT)
    if not papers:
        raise UserError(f"“{vote.name}” has not been counted. See /cube vote status.")
    result = Result.from_bytes(papers[Paper.RESULT])

    def line(lead: str, card: Elected) -> str:
        return f"{lead} {link(card.name, card.url)} · {card.approvals:,}"

    lines = [line(f"`{n}`", card) for n, card in enumerate(result.winners, 1)]
    lines += [line("Cut:", card) for card in result.cuts]
    footer = (
        f"In order of election, with approvals out of {vote.turnout:,}. A ballot weighs less "
        "for each winner that it has, so every group of voters gets its share."
    )

    def page(number: int) -> Reply:
        text = "\n".join(lines[number * _WINNERS_PER_PAGE :][:_WINNERS_PER_PAGE])
        shown = embed(f"Winners of {escape(vote.name)}", text or "No card won.", footer)
        return Reply(embed=shown, uses_cards=False)

    await chat.send(paged(chat, -(-len(lines) // _WINNERS_PER_PAGE), page))


def _ballot_button(vote: Vote) -> discord.ui.Item[discord.ui.View]:
    return button(vote, Action.OPEN, "Open my ballot", style=_PRIMARY)


def _ending(vote: Vote) -> str:
    ballots = plural(vote.turnout, "ballot")
    cube = "The cube is unchanged." if vote.terms.refresh else "No cube was built."
    match vote.outcome:
        case Outcome.CANCELLED:
            return f"**Cancelled** by an organiser. {cube}"
        case Outcome.NO_NOMINATIONS:
            what = "no nominations of cards to add" if vote.terms.refresh else "no nominations"
            return f"**Ended with {what}**, so there was nothing to vote on. {cube}"
        case Outcome.NO_BALLOTS:
            return f"**Ended with no ballots.** {cube}"
        case Outcome.NO_QUORUM:
            return (
                f"**Ended without a quorum**: {ballots} of the {vote.terms.quorum:,} needed. {cube}"
            )
    closed = f"**Voting closed** on <t:{vote.deadline}:f> with {ballots}."
    waiting = "The result is on its way." if vote.phase is not Phase.ENDED else ""
    return f"{closed} {waiting or '`/cube vote status` shows the result.'}"


def _result_embed(vote: Vote, result: Result, footer: str) -> discord.Embed:
    lead = (
        f"**{plural(len(result.winners), 'winner')}** from {plural(vote.candidates, 'card')}, "
        f"chosen by **{plural(vote.turnout, 'ballot')}**."
    )
    if vote.phase is Phase.BUILDING:
        lead += "\nThe cube is not built yet. I'll post it when it is."
    elif result.saved_as:
        lead += (
            f"\nSaved as **{escape(result.saved_as)}**, version {result.version}, with "
            f"{plural(result.size, 'card')}. `/cube show` lists them."
        )
    shown = embed(f"Result of {escape(vote.name)}", lead, footer)
    if result.swaps:
        lines = list(map(_swap_lines, result.swaps[:_SWAPS_SHOWN]))
        if more := len(result.swaps) - len(lines):
            lines.append(f"…and {more:,} more in changes.txt")
        for start in range(0, len(lines), 6):
            name = "\u200b" if start else "Changes"
            shown.add_field(name=name, value="\n".join(lines[start : start + 6]), inline=False)
    else:
        for section in Section:
            if names := [short_name(w.name) for w in result.winners if w.section == section]:
                value = listing(names, 220, " · ")
                shown.add_field(name=f"{section.label} ({len(names)})", value=value, inline=False)
    if result.notes:
        shown.add_field(name="Notes", value=listing(map(escape, result.notes), 700), inline=False)
    return shown


def _swap_lines(swap: Swap) -> str:
    why = "voted out" if swap.voted else "to keep the shape" if swap.filler else "closest slot"
    add = f"{short_name(swap.add)} (filler)" if swap.filler else f"**{short_name(swap.add)}**"
    return f"{add}\nfor {short_name(swap.cut)} ({why})"
