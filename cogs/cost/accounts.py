"""What a user has on Arena: taking it in, remembering it, and keeping it to themselves."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Self

import discord

from bot.cost import wording
from bot.cost.owning import Collection, cards_owned, parse_wildcards, read_collection
from cogs.common import Chat, Given, Modal, Reply, embed, escape, listing, plural
from cogs.common.packed import Packed
from data.account import NO_WILDCARDS, Account
from data.cards import Game
from data.errors import UserError
from data.lists import Deck, check_size


@dataclass(frozen=True, slots=True)
class Holdings:
    """What a user has just said they have. Whatever is left out stays as it was."""

    wildcards: tuple[int, ...] | None = None
    file: discord.Attachment | None = None
    deck: Deck | None = None
    remember: bool = False
    collection: Collection | None = None  # the file, once it has been read

    @classmethod
    def typed(cls, wildcards: str | None, file: discord.Attachment | None) -> Self:
        if file:
            check_size(file.size)
        return cls(parse_wildcards(wildcards) if wildcards else None, file)


def is_unseen(chat: Chat) -> bool:
    """Whether the answer reaches this user alone. A DM with a friend does not count."""
    source = chat.source
    if isinstance(source, discord.Message):
        return source.guild is None
    return chat.private or source.context.dm_channel


async def account_for(chat: Chat, holdings: Holdings) -> tuple[Account, Collection | None]:
    """The account to price with, and the collection that was given.

    What is remembered counts only in an answer that nobody else sees.
    """
    collection = await _read(chat, holdings.file) if holdings.file else holdings.collection

    def change(account: Account) -> Account:
        if holdings.wildcards is not None:
            account = replace(account, wildcards=holdings.wildcards)
        if collection:
            account = replace(account, owned=collection.owned)
        return account.owning(cards_owned(holdings.deck)) if holdings.deck else account

    store = chat.bot.store.accounts
    if holdings.remember:
        account = await store.change(chat.user.id, change)
    else:
        account = change(await store.load(chat.user.id) if is_unseen(chat) else Account())
    return account, collection


def with_deck(account: Account, have: Given | None) -> tuple[Account, str]:
    """The account with a saved deck's cards too, and that start in escaped words."""
    starts = ["your account"] if account else []
    if have and have.saved:
        account = account.owning(cards_owned(have.deck))
        starts.append(escape(have.saved.name))
    return account, " and ".join(starts)


async def ask(
    chat: Chat,
    then: Callable[[Chat, Holdings], Awaitable[None]],
    *,
    may_forget: bool = False,
    before: Holdings | None = None,
) -> None:
    """Open the form. With `may_forget`, the user chooses whether it is remembered.

    `before` is what they gave for an earlier answer, which stands unless they change it.
    """
    known = await chat.bot.store.accounts.load(chat.user.id)
    in_hand = (before and before.wildcards) or known.wildcards
    earlier = await chat.bot.look_up(Packed, before and before.collection)
    may_be_blank = bool(known or before)
    wildcards: discord.ui.TextInput[Modal] = discord.ui.TextInput(
        custom_id="wildcards",
        placeholder="3 rare, 1 mythic",
        default=wording.wildcards(in_hand) if any(in_hand) else None,
        required=False,
        max_length=100,
    )
    upload: discord.ui.FileUpload[Modal] = discord.ui.FileUpload(custom_id="file", required=False)
    keep: discord.ui.Checkbox[Modal] = discord.ui.Checkbox(custom_id="remember")

    async def done(chat: Chat) -> None:
        chat.private = True
        typed, file = wildcards.value.strip(), next(iter(upload.values), None)
        if not (typed or file or may_be_blank):
            raise UserError("Give your wildcards, a collection file or both.")
        holdings = Holdings.typed(typed or "none", file)
        holdings = replace(holdings, collection=await chat.bot.look_up(earlier.open))
        await then(chat, replace(holdings, remember=may_forget and keep.value))

    form = Modal("Your Arena account", done)
    form.ask("Wildcards in hand", wildcards)
    form.ask("Collection", upload, "An export from a tracker or a deck site.")
    if may_forget:
        form.ask("Remember this for me", keep, "Only you see it. /account clear forgets it.")
    await chat.show_modal(form)


async def remember_and_show(chat: Chat, holdings: Holdings) -> None:
    account, collection = await account_for(chat, replace(holdings, remember=True))
    unknown = [name for given in (collection, holdings.deck) if given for name in given.unknown]
    shown = _account_embed("Remembered", account)
    if unknown:
        name = f"{plural(len(unknown), 'unknown card')}, not kept"
        shown.add_field(name=name, value=listing(map(escape, unknown), 200, "; "), inline=False)
    await chat.send(Reply(embed=shown, uses_cards=chat.used_cards))


async def show(chat: Chat) -> None:
    if account := await chat.bot.store.accounts.load(chat.user.id):
        await chat.send(
            Reply(embed=_account_embed("Your Arena account", account), uses_cards=False)
        )
    else:
        await chat.send("Nothing is remembered. Add wildcards or cards with `/account set`.")


async def clear(chat: Chat, only: str | None) -> None:
    def forget(account: Account) -> Account:
        return Account(
            account.wildcards if only == "cards" else NO_WILDCARDS,
            account.owned if only == "wildcards" else {},
        )

    await chat.bot.store.accounts.change(chat.user.id, forget)
    await chat.send(f"I've forgotten your {only or 'wildcards and cards'}.")


async def _read(chat: Chat, file: discord.Attachment) -> Collection:
    catalogs = chat.catalogs(Game.MAGIC)
    await chat.begin()
    return await chat.run(read_collection, await file.read(), catalogs)


def _account_embed(title: str, account: Account) -> discord.Embed:
    copies = sum(account.owned.values())
    cards = f"{len(account.owned):,} different, {plural(copies, 'copy', 'copies')}"
    return embed(
        title,
        f"**Wildcards:** {wording.wildcards(account.wildcards)}\n"
        f"**Cards:** {cards if copies else 'none'}",
        "It counts only in answers that nobody else sees: press “For me” under any cost. "
        "/account clear forgets it.",
    )
