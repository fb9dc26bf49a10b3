"""What a draft's buttons and menus do."""

from random import SystemRandom

from bot.draft._referee import StalePick, look_at, refereeing
from cogs.common import Chat, confirm, escape
from cogs.common._lasting import Click
from cogs.cube._draft import decks, notices
from cogs.cube._draft.controls import DraftAction
from cogs.cube._draft.dealer import Dealer
from cogs.cube._draft.pages import last_card_note, open_page, show_page
from cogs.cube.render import short_name
from data.errors import UserError
from data.store._draft_records import Stage


async def on_click(chat: Chat, click: Click) -> None:
    store, server = chat.bot.store, chat.caller.place
    match click.action, click.values:
        case DraftAction.JOIN, _:
            async with refereeing(store, server, click.id) as referee:
                referee.join(chat.user.id, SystemRandom())
            await show_page(chat, referee)
        case DraftAction.START, _:
            await start(chat, click.id)
        case DraftAction.LEAVE, _:
            await ask_to_leave(chat, click.id)
        case DraftAction.OPEN | DraftAction.AGAIN, _:
            chat.replace = click.action == DraftAction.AGAIN
            await open_page(chat, click.id)
        case DraftAction.PICK, [card] if card.isdecimal():
            await _pick(chat, click, int(card))
        case DraftAction.DECKS, [seat] if seat.isdecimal():
            await decks.show_deck(chat, await look_at(store, server, click.id), int(seat))
        case DraftAction.SAVE, _:
            await decks.ask_to_save(chat, await look_at(store, server, click.id), click.number)
        case DraftAction.EXPORT, [key] if key in decks.FORMATS:
            referee = await look_at(store, server, click.id)
            await decks.export(chat, referee, click.number, decks.FORMATS[key])
        case DraftAction.LOG, _:
            await show_table(chat, click.id)
        case _:
            raise UserError("That control no longer works. Use /draft status.")


async def start(chat: Chat, draft_id: int) -> None:
    async with refereeing(chat.bot.store, chat.caller.place, draft_id) as referee:
        referee.start(chat.caller)
    if chat.user.id in referee.draft.people:
        await show_page(chat, referee)
    else:
        Dealer.of(chat.bot).changed(referee)
        await chat.send(f"**{notices.title(referee.draft)}** has started.")


async def show_table(chat: Chat, draft_id: int) -> None:
    referee = await look_at(chat.bot.store, chat.caller.place, draft_id)
    finished = referee.draft.stage is Stage.FINISHED
    await chat.send(notices.results(referee.draft) if finished else notices.table_message(referee))


async def ask_to_leave(chat: Chat, draft_id: int) -> None:
    seen = await look_at(chat.bot.store, chat.caller.place, draft_id)
    seen.check_running()
    seen.seat_of(chat.user.id)
    title = notices.title(seen.draft)

    async def leave(click: Chat) -> str:
        async with refereeing(click.bot.store, click.caller.place, draft_id) as referee:
            referee.leave(click.user.id)
        Dealer.of(click.bot).changed(referee)
        return f"You have left **{title}**."

    if seen.draft.stage is Stage.SEATING:
        await chat.send(await leave(chat))
        return
    then = "A bot takes your seat and your pool" if len(seen.draft.people) > 1 else "That ends it"
    await chat.send(confirm(chat, f"Leave **{title}**? {then}, for good.", "Leave", leave))


async def _pick(chat: Chat, click: Click, card: int) -> None:
    chat.replace = True
    async with refereeing(chat.bot.store, chat.caller.place, click.id) as referee:
        try:
            taken = referee.pick(chat.user.id, click.number, card)
        except StalePick as stale:
            referee.come_back(chat.user.id)
            note = escape(stale.message)
        else:
            first, *last = referee.names(taken)
            note = f"You took **{short_name(first)}**.{last_card_note(last)}"
    await show_page(chat, referee, note)
