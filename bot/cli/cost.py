"""`deckwise cost`: what decks cost on Arena and on paper."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.cli.cards import read_file
from bot.cli.terminal import JsonFlag, print_json, print_table, progress, say, warn
from bot.config import Settings
from bot.cost import wording
from bot.cost.owning import cards_owned, parse_wildcards
from bot.cost.prices import Budget, boosters_for, parse_budget
from bot.cost.quote import Cut, Estimate, Options, Quote, parse_day
from data.account import Account
from data.arena import load_arena
from data.cards import RARITIES, Game
from data.errors import UserError

Spending = tuple[Budget, int]  # with the boosters that it buys


def register(app: typer.Typer) -> None:
    app.command()(cost)


def cost(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Decks; - reads stdin.")],
    as_of: Annotated[
        str | None, typer.Option(metavar="DATE", help="Ignore printings after this day.")
    ] = None,
    trials: Annotated[int, typer.Option(help="Simulated players.")] = Options().trials,
    seed: Annotated[int, typer.Option(help="The same seed gives the same answer.")] = 0,
    sideboard: Annotated[bool, typer.Option(help="Count the sideboard.")] = True,
    wildcards: Annotated[str | None, typer.Option(help='In hand: "3 rare, 1 mythic".')] = None,
    collection: Annotated[
        str | None, typer.Option(metavar="FILE", help="The cards that you own.")
    ] = None,
    have: Annotated[
        list[str] | None,
        typer.Option(
            "--have", "--from", metavar="FILE", help="A deck that you own, to price the step from."
        ),
    ] = None,
    budget: Annotated[
        str | None, typer.Option(help="The chance of finishing on: 60 packs, 9200 gems, 50 usd.")
    ] = None,
    cuts: Annotated[
        bool | None,
        typer.Option(help="Find the cuts that save most. On for one file, unless with --json."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Price decks in Arena boosters and on paper."""
    from bot.cost.cuts import find_cuts
    from bot.cost.pricing import price_deck

    owned_files = [*([collection] if collection else []), *(have or [])]
    if [*files, *owned_files].count("-") > 1:
        raise UserError("Standard input can be read once. Give the other lists as files.")
    settings = Settings.from_env()
    arena = load_arena(settings.home)
    options = Options(sideboard, None if as_of is None else parse_day(as_of), trials, seed)
    spending = None
    if budget is not None:
        spending = (parsed := parse_budget(budget)), boosters_for(parsed, arena)
    account = Account() if wildcards is None else Account(parse_wildcards(wildcards))
    for file in owned_files:
        owned = read_file(file, settings, Game.MAGIC)
        account = account.owning(cards_owned(owned))
        if owned.unknown:
            warn(f"{file}: {wording.count_of(len(owned.unknown), 'unknown card')} not counted.")

    if cuts is None:
        cuts = len(files) == 1 and not as_json

    def quote_file(file: str) -> tuple[Quote, Sequence[Cut] | None]:
        deck, done = read_file(file, settings), 0
        with progress("Opening boosters") as show:

            def on_trials(more: int) -> None:
                nonlocal done
                show(done := done + more, 2 * trials)

            quote = price_deck(deck, settings.catalogs, arena, options, account, on_trials)
        if not (cuts and quote.today):
            return quote, None
        with progress("Trying cuts"):
            return quote, find_cuts(deck, settings.catalogs.magic, arena, options, account)

    quotes = []
    for file in files:
        try:
            quotes.append((file, *quote_file(file)))
        except UserError as error:
            if len(files) > 1 and file not in error.message:
                raise type(error)(f"{file}: {error.message}", error.detail) from error
            raise
    if as_json:
        results = [{"file": file} | _as_json(quote, best, spending) for file, quote, best in quotes]
        print_json(results if len(files) > 1 else results[0])
        return
    for file, quote, best in quotes:
        _print_summary(Path(file).name, quote, bool(account), spending)
        if len(files) == 1:
            _print_detail(quote)
        if best:
            rows = [(cut.name, cut.copies, f"{cut.saves:.0f}") for cut in best]
            print_table(("Card", "Copies", "Boosters saved"), rows, "Cuts that save the most")


def _print_summary(name: str, quote: Quote, personal: bool, spending: Spending | None) -> None:
    say(f"== {name}", "bold")
    baseline, today = quote.baseline, quote.today
    if baseline and today:
        mine = "today, with what you have" if personal else "today"
        for estimate, rules in ((baseline, "baseline"), (today, mine)):
            say(f"- {wording.boosters(estimate)} ({rules}{', partial' * quote.partial})")
            if estimate.price:
                say(f"- (for a cost of {wording.price(estimate.price)})")
            if failures := wording.failures(estimate):
                say(f"- {failures}")
        if spending:
            say(f"- {wording.budget(*spending, today)}")
        say(f"- Wildcards: {wording.wildcards(quote.wildcards)}")
        if today.missing != quote.wildcards:
            say(f"- Cards you lack: {wording.wildcards(today.missing)}")
    elif reason := wording.paper_only(quote):
        say(f"- {reason}")
    say(f"- Paper: {wording.paper(quote.paper)}")
    if quote.unknown:
        say(f"- Unknown, so not counted: {'; '.join(quote.unknown)}")
    if quote.not_on_arena:
        say(f"- Not on Arena: {'; '.join(quote.not_on_arena)}")
    say(f"- {wording.terms(quote)}\n")


def _print_detail(quote: Quote) -> None:
    baseline, today = quote.baseline, quote.today
    if not (baseline and today):
        if rows := [(name, n, wording.dollars(usd)) for name, n, usd in quote.paper.dearest]:
            print_table(("Card", "Copies", "Price"), rows, "Dearest cards")
        return
    print_table(
        ("Rules", "Lucky (10%)", "Typical", "Unlucky (90%)"),
        [("Baseline", *wording.luck(baseline)), ("Today", *wording.luck(today))],
        "Boosters needed",
    )
    opened = [{each.code: round(each.packs) for each in e.packs} for e in (today, baseline)]
    names = {each.code: each.name for e in (today, baseline) for each in wording.worth_opening(e)}
    if names:
        packs = [
            (name, *(by_set.get(code, 0) for by_set in opened)) for code, name in names.items()
        ]
        print_table(("Set", "Today", "Baseline"), packs, "Packs to open")
    if crafts := [(c.name, c.rarity, f"{c.crafted:.1f}", c.copies) for c in today.crafts]:
        print_table(("Card", "Rarity", "Craft", "Of"), crafts, "Expect to craft")


def _as_json(quote: Quote, cuts: Sequence[Cut] | None, spending: Spending | None) -> dict[str, Any]:
    result = {
        "game": quote.game.value,
        "sideboard": quote.options.sideboard,
        "as_of": quote.options.as_of and quote.options.as_of.isoformat(),
        "wildcards": dict(zip(RARITIES, quote.wildcards, strict=True)),
        "unknown": quote.unknown,
        "not_on_arena": quote.not_on_arena,
        "partial": quote.partial,
        "baseline": quote.baseline and _estimate_json(quote.baseline),
        "today": quote.today and _estimate_json(quote.today),
        "paper": {key: getattr(quote.paper, key) for key in ("usd", "dated", "cards", "unpriced")},
        "budget": None,
        "cuts": None if cuts is None else {cut.name: cut.saves for cut in cuts},
    }
    if spending and quote.today:
        boosters = spending[1]
        result["budget"] = {"boosters": boosters, "chance": quote.today.chance_within(boosters)}
    return result


def _estimate_json(estimate: Estimate) -> dict[str, Any]:
    price = asdict(estimate.price) if estimate.price else dict.fromkeys(("gems", "gold", "usd"))
    return {
        "boosters": estimate.boosters,
        "mean": estimate.mean,
        **price,
        "packs": {each.code: each.packs for each in estimate.packs},
        "golden_packs": estimate.golden_packs,
        **dict(zip(("lucky", "typical", "unlucky"), estimate.luck, strict=True)),
        "trials": estimate.trials,
        "failed": estimate.failed,
        "missing": dict(zip(RARITIES, estimate.missing, strict=True)),
        "craft": {card.name: card.crafted for card in estimate.crafts},
    }
