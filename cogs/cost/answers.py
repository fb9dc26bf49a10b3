"""Answer a question about one deck's cost, and the buttons under the answer."""

from dataclasses import dataclass, field

import discord

from bot.cost.jobs import chart_quote, quote_with_chart
from bot.cost.owning import cards_owned
from bot.cost.prices import Budget, parse_budget
from bot.cost.quote import Options, Quote
from cogs.common import Chat, Given, Modal, Reply, View, add_reading_notes, escape, plural
from cogs.cost import accounts, render
from cogs.cost.accounts import Holdings
from cogs.decks.saving import add_save_button
from data.cards import Game


@dataclass(frozen=True, slots=True)
class Question:
    given: Given
    options: Options = field(default_factory=Options)
    have: Given | None = None  # a saved deck whose cards are owned
    budget: Budget | None = None

    @property
    def name(self) -> str:
        return self.given.saved.name if self.given.saved else self.given.deck.title


async def price(chat: Chat, question: Question, holdings: Holdings | None = None) -> None:
    deck = question.given.deck
    account, unknown = await accounts.account_for(chat, holdings or Holdings())
    starts = ["your account"] if account else []
    if question.have and question.have.saved:
        account = account.owning(cards_owned(question.have.deck))
        starts.append(escape(question.have.saved.name))
    answer = await chat.run(
        quote_with_chart,
        deck,
        chat.catalogs(deck.game),
        chat.bot.settings.home,
        question.options,
        account,
        question.budget,
    )
    shown = render.summary(answer, question.name, " and ".join(starts))
    if unknown:
        left_out = f"{plural(len(unknown), 'unknown card')} not counted."
        shown.add_field(name="Your collection", value=left_out, inline=False)
    add_reading_notes(shown, deck, unknown=False)
    view = _buttons(question, answer.quote, personal="your account" in starts)
    files, magic = render.left_out_file(answer.quote), deck.game is Game.MAGIC
    await chat.send(Reply("", shown, answer.chart, files, view, uses_cards=magic))


def _buttons(question: Question, quote: Quote, *, personal: bool) -> View:
    """Each answers only whoever pressed it, so that the channel keeps one message a deck."""

    async def plan(click: Chat) -> None:
        click.private = True
        await click.send(render.plan(quote))

    async def luck(click: Chat) -> None:
        click.private = True
        view = View().button("Try a budget", ask_for_budget)
        await click.send(Reply(embed=render.luck(quote), view=view))

    async def ask_for_budget(click: Chat) -> None:
        typed: discord.ui.TextInput[Modal] = discord.ui.TextInput(
            custom_id="budget", placeholder="60 packs, 9200 gems or $50", max_length=40
        )

        async def done(chat: Chat) -> None:
            chat.private = True
            budget = parse_budget(typed.value)
            answer = await chat.run(chart_quote, quote, chat.bot.settings.home, budget)
            view = View().button("Try another", ask_for_budget)
            await chat.send(Reply(embed=render.budget(answer), chart=answer.chart, view=view))

        form = Modal("Will my budget do?", done)
        form.ask("Budget", typed, "In packs, gems, gold or US dollars.")
        await click.show_modal(form)

    async def for_me(click: Chat) -> None:
        click.private = True
        if not personal and await click.bot.store.accounts.load(click.user.id):
            await price(click, question)
        else:
            await accounts.ask(click, lambda c, told: price(c, question, told), may_forget=True)

    view = View()
    if quote.today:
        view.button("Plan", plan, discord.ButtonStyle.primary).button("Luck", luck)
        view.button("Adjust" if personal else "For me", for_me)
    return add_save_button(view, question.given)
