"""A quote as messages."""

from collections.abc import Iterable

import discord

from bot.cost import wording
from bot.cost.jobs import Charted
from bot.cost.quote import Cut, Estimate, Quote
from cogs.common import Reply, clip, code_block, embed, escape, listing
from cogs.common.text import length

_SETS_SHOWN = 2
_FIELD = 1024
_NAMES = 130  # characters of a list of cards in the first reply: four lines on a phone


def summary(answer: Charted, name: str, start: str) -> discord.Embed:
    """The first reply. `start` names what the player already has, and is escaped."""
    quote = answer.quote
    today, baseline = quote.today, quote.baseline
    if not (today and baseline):
        return _paper_summary(quote, name)
    lines = [
        start and f"Starting from {start}.",
        _cost(today),
        answer.budget and f"**{answer.budget}**",
    ]
    shown = embed(
        _title(name, _headline(today) + " (partial)" * quote.partial),
        "\n".join(filter(None, lines)),
        wording.terms(quote),
    )
    wildcards = wording.wildcards(quote.wildcards)
    if today.missing != quote.wildcards:
        wildcards += f"\nNot owned: {wording.wildcards(today.missing)}"
    sets = _sets(today)
    if len(sets) > _SETS_SHOWN + 1:
        sets[_SETS_SHOWN:] = [f"…and {len(sets) - _SETS_SHOWN} more sets"]
    fields = {
        f"2021 baseline{', from nothing' * bool(start)}: {wording.boosters(baseline)}": _cost(
            baseline
        )
        or "Nothing to buy.",
        "Wildcards": wildcards,
        "Packs to open": "\n".join(sets),
        "On paper": wording.paper(quote.paper),
    }
    for heading, value in fields.items():
        if value:
            shown.add_field(name=heading, value=value, inline=False)
    _add_gaps(shown, quote)
    return shown


def plan(quote: Quote, cuts: Iterable[Cut]) -> Reply:
    today, baseline = quote.today, quote.baseline
    assert today and baseline
    golden = round(today.golden_packs)
    sections = {
        "Packs to open": _sets(today)
        + [f"They earn {wording.count_of(golden, 'Golden Pack')}."] * bool(golden),
        "Cuts that save the most boosters": [
            f"**{cut.saves:.0f}** without {cut.copies} {_card(cut.name)}" for cut in cuts
        ],
    }
    for card in today.crafts:
        crafted = f"{int(card.crafted + 0.5)} {_card(card.name)}"
        sections.setdefault(f"Expect to craft: {card.rarity}", []).append(crafted)
    sections["The baseline opens instead"] = _sets(baseline)
    advice = "Open packs first, and craft last."
    if not today.mean:
        advice = wording.failures(today) or "There are no packs to open."
    shown = embed("The plan", advice, "Averages; your own packs will differ.")
    cut_short = False
    for heading, lines in sections.items():
        if lines:
            value = listing(lines, _FIELD * 3 // 4)
            shown.add_field(name=heading, value=value, inline=False)
            cut_short |= length(value) != length("\n".join(lines))
    return Reply(embed=shown, files=[("plan.txt", _plan_file(today))] * cut_short)


def luck(quote: Quote) -> discord.Embed:
    today, baseline = quote.today, quote.baseline
    assert today and baseline
    columns = (["", "Lucky", "Typical", "Unlucky"], ["Today", *wording.luck(today)])
    rows = zip(*columns, ["Baseline", *wording.luck(baseline)], strict=True)
    table = code_block("\n".join(f"{label:<8}{now:>7}{then:>10}" for label, now, then in rows))
    return embed(
        "Boosters needed, by luck",
        f"{table}\nOne player in ten is done by the lucky count, half by the typical one, and "
        "nine in ten by the unlucky one.",
        f"From {today.trials:,} simulated players.",
    )


def budget(answer: Charted) -> discord.Embed:
    return embed(answer.budget, footer="Under today's rules.")


def _headline(today: Estimate) -> str:
    if today.mean == 0:
        return "no boosters needed"
    if today.price is None or today.failed:
        return f"over {wording.count_of(today.boosters or today.most_boosters)} today"
    return f"about {wording.boosters(today)} today"


def _title(name: str, headline: str) -> str:
    if name:
        return f"{escape(clip(name, 60))}: {headline}"
    return headline[0].upper() + headline[1:]


def _cost(estimate: Estimate) -> str:
    price = wording.price(estimate.price) if estimate.price and estimate.boosters else ""
    return f"{price}\n{wording.failures(estimate)}".strip()


def _sets(estimate: Estimate) -> list[str]:
    return [f"{int(s.packs + 0.5)} {escape(s.name)}" for s in wording.worth_opening(estimate)]


def _card(name: str) -> str:
    """A long name by its front face alone, as Arena has it."""
    return escape(name.partition(" // ")[0] if len(name) > 28 else name)


def _paper_summary(quote: Quote, name: str) -> discord.Embed:
    paper = quote.paper
    headline, detail = "no price known", "The catalog has no price for any of these cards."
    if paper.dearest:
        headline = f"{wording.dollars(paper.usd)} on paper{' (partial)' * quote.partial}"
        detail = f"Cheapest printings on {paper.dated}{wording.unpriced(paper)}."
    lines = f"{wording.paper_only(quote)}\n{detail}".strip()
    shown = embed(_title(name, headline), lines, wording.terms(quote))
    if paper.dearest:
        dearest = (
            f"{wording.dollars(usd)} for {n} {_card(card)}" for card, n, usd in paper.dearest
        )
        shown.add_field(name="Dearest", value=listing(dearest), inline=False)
        _add_names(shown, "No price", [n for n in paper.unpriced_names if n not in quote.unknown])
    _add_gaps(shown, quote)
    return shown


def _add_gaps(shown: discord.Embed, quote: Quote) -> None:
    _add_names(shown, "Unknown, so not counted", quote.unknown)
    _add_names(shown, "Not on Arena" + ", so not counted" * bool(quote.today), quote.not_on_arena)


def _names(names: Iterable[str]) -> str:
    return listing(map(escape, names), _NAMES, "; ")


def _add_names(shown: discord.Embed, heading: str, names: Iterable[str]) -> None:
    if listed := _names(names):
        shown.add_field(name=heading, value=listed, inline=False)


def left_out_file(quote: Quote) -> list[tuple[str, str]]:
    """Every card that was not counted, if the reply has no room to name them all."""
    groups = {"Unknown": quote.unknown, "Not on Arena": quote.not_on_arena if quote.today else ()}
    if all(_names(names) == "; ".join(map(escape, names)) for names in groups.values()):
        return []
    parts = ("\n".join([heading, *names]) for heading, names in groups.items() if names)
    return [("not-counted.txt", "\n\n".join(parts) + "\n")]


def _plan_file(today: Estimate) -> str:
    packs = [f"{each.packs:.1f} {each.name}" for each in today.packs]
    crafts = [f"{card.crafted:.1f} {card.name} ({card.rarity})" for card in today.crafts]
    return "\n".join(["Packs to open", *packs, "", "Expect to craft", *crafts, ""])
