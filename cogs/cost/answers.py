"""Answer a question about one deck's cost, and the buttons under the answer."""

from dataclasses import dataclass, field

import discord

from bot.cost.jobs import chart_quote, cuts_for, quote_with_chart
from bot.cost.prices import Budget, parse_budget
from bot.cost.quote import Cut, Options, Quote
from cogs.common import Chat, Given, Modal, Reply, View, add_reading_notes, plural
from cogs.common.packed import Packed
from cogs.cost import accounts, render
from cogs.cost.accounts import Holdings
from cogs.decks.saving import add_save_button
from data.account import Account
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


@dataclass(frozen=True, slots=True)
class _Answered:
    question: Question
    quote: Quote
    account: Account  # that today's figure starts from
    asker: int
    once: Holdings | None  # what they gave for this answer alone


async def price(chat: Chat, question: Question, holdings: Holdings | None = None) -> None:
    deck = question.given.deck
    own, collection = await accounts.account_for(chat, holdings or Holdings())
    account, start = accounts.with_deck(own, question.have)
    answer = await chat.run(
        quote_with_chart,
        deck,
        chat.catalogs(deck.game),
        chat.bot.settings.home,
        question.options,
        account,
        question.budget,
    )
    quote = answer.quote
    shown = render.summary(answer, question.name, start)
    if collection and collection.unknown:
        left_out = f"{plural(len(collection.unknown), 'unknown card')} not counted."
        shown.add_field(name="Your collection", value=left_out, inline=False)
    add_reading_notes(shown, deck, unknown=False)  # the summary has named them

    once = None
    if holdings and not holdings.remember:
        once = Holdings(holdings.wildcards, collection=collection)
    answered = _Answered(question, quote, account, chat.user.id, once)
    buttons, view = await chat.bot.look_up(_Buttons, answered), View()
    if quote.today:
        view.button("Plan", buttons.plan, discord.ButtonStyle.primary).button("Luck", buttons.luck)
        view.button(*(("Adjust", buttons.adjust) if own else ("For me", buttons.for_me)))
    add_save_button(view, question.given)
    files, magic = render.left_out_file(quote), deck.game is Game.MAGIC
    await chat.send(Reply("", shown, answer.chart, files, view, uses_cards=magic))


class _Buttons:
    """Each answers only whoever pressed it, so that the channel keeps one message a deck."""

    def __init__(self, answered: _Answered) -> None:
        self._answered = Packed(answered)

    async def _recall(self, chat: Chat) -> _Answered:
        chat.private = True
        return await chat.bot.look_up(self._answered.open)

    async def plan(self, click: Chat) -> None:
        answered = await self._recall(click)
        question, today = answered.question, answered.quote.today
        cuts: tuple[Cut, ...] = ()
        if today and today.mean:
            job = (question.given.deck, click.catalogs(), click.bot.settings.home, question.options)
            cuts = await click.run(cuts_for, *job, answered.account)
        await click.send(render.plan(answered.quote, cuts))

    async def luck(self, click: Chat) -> None:
        shown = render.luck((await self._recall(click)).quote)
        await click.send(Reply(embed=shown, view=View().button("Try a budget", self._budget)))

    async def _budget(self, click: Chat) -> None:
        typed: discord.ui.TextInput[Modal] = discord.ui.TextInput(
            custom_id="budget", placeholder="60 packs, 9200 gems or $50", max_length=40
        )

        async def done(chat: Chat) -> None:
            quote, budget = (await self._recall(chat)).quote, parse_budget(typed.value)
            answer = await chat.run(chart_quote, quote, chat.bot.settings.home, budget)
            view = View().button("Try another", self._budget)
            await chat.send(Reply(embed=render.budget(answer), chart=answer.chart, view=view))

        form = Modal("Will my budget do?", done)
        form.ask("Budget", typed, "In packs, gems, gold or US dollars.")
        await click.show_modal(form)

    async def for_me(self, click: Chat) -> None:
        if await click.bot.store.accounts.load(click.user.id):
            await self._price_again(click)
        else:
            await accounts.ask(click, self._price_again, may_forget=True)

    async def adjust(self, click: Chat) -> None:
        answered = await self._recall(click)
        before = answered.once if click.user.id == answered.asker else None
        await accounts.ask(click, self._price_again, may_forget=True, before=before)

    async def _price_again(self, chat: Chat, holdings: Holdings | None = None) -> None:
        await price(chat, (await self._recall(chat)).question, holdings)
