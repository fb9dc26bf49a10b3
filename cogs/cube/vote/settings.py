"""A form for the settings that /cube vote start has no room for."""

import re
from dataclasses import dataclass, replace

import discord

from bot.vote._nominating import stored_rules
from bot.vote.rules import Rules, read_rules
from cogs.common import Chat, Modal, escape, plural
from cogs.cube.options import DESCRIPTIONS, settings_from
from cogs.cube.vote.access import clicked_vote, organiser_of
from cogs.cube.vote.keeper import keeper_of
from data.errors import UserError
from data.store._vote_settings import amend
from data.store.ballots import MOST_CANDIDATES
from data.store.vote_records import Vote


@dataclass(frozen=True, slots=True)
class _Filled:
    role: discord.Role | None
    cap: str
    lands: str
    budget: str


async def open_form(chat: Chat, vote: Vote) -> None:
    await organiser_of(chat)
    vote.check_open(chat.bot.store.db.now())
    pinged = vote.terms.remind_role
    role: discord.ui.RoleSelect[Modal] = discord.ui.RoleSelect(
        custom_id="role",
        min_values=0,
        required=False,
        default_values=[discord.Object(pinged)] if pinged and _role(chat, pinged) else [],
    )
    cube = (await _rules_of(chat, vote)).settings
    cap, lands = _box("per_person", vote.terms.cap), _box("lands", ", ".join(cube.lands))
    budget = _box("budget", cube.budget and f"{cube.budget:.2f}".removesuffix(".00"))

    async def save(sent: Chat) -> None:
        sent.private = True
        await organiser_of(sent)
        filled = _Filled(next(iter(role.values), None), cap.value, lands.value, budget.value)
        await _save(sent, await clicked_vote(sent, vote.id), filled)

    form = Modal(f"Settings of {vote.name}", save)
    form.ask("Role that reminders ping", role, "Leave it empty to ping nobody.")
    form.ask("Most nominations each", cap, "Leave it empty for no limit.")
    if not vote.terms.refresh:  # which builds nothing
        form.ask("Lands", lands, DESCRIPTIONS["lands"])
        form.ask("Budget", budget, "Most dollars for the whole cube. Winners go in regardless.")
    await chat.show_modal(form)


async def _save(chat: Chat, vote: Vote, filled: _Filled) -> None:
    bot, terms, role, cap = chat.bot, vote.terms, filled.role, _cap(filled.cap)
    warning = _check_ping(chat, role) if role and role.id != terms.remind_role else ""
    rules = await _rules_of(chat, vote)
    if not terms.refresh:
        given = {"lands": filled.lands, "budget": _dollars(filled.budget)}
        rules = replace(rules, settings=await settings_from(chat, given, rules.settings))
    terms = replace(
        terms,
        about=await bot.look_up(rules.describe, chat.catalogs().magic, terms.refresh),
        cap=cap,
        cap_spares_organisers=terms.cap_spares_organisers and cap == terms.cap,
        remind_role=role.id if role else None,
    )
    await amend(bot.store.db, vote, terms, await bot.look_up(rules.to_bytes))
    keeper_of(chat).wake()
    who = f"**{escape(role.name)}**" if role else "nobody"
    each = f"up to {plural(cap, 'card')}" if cap else "any number of cards"
    await chat.send(
        f"Saved for **{escape(vote.name)}**. Reminders ping {who}{warning}. "
        f"Each member may nominate {each}.\nThe cube: {escape(terms.about)}."
    )


async def _rules_of(chat: Chat, vote: Vote) -> Rules:
    return await chat.bot.look_up(read_rules, await stored_rules(chat.bot.store, vote))


def _box(name: str, value: object) -> discord.ui.TextInput[Modal]:
    return discord.ui.TextInput(
        custom_id=name, default=str(value) if value else None, required=False, max_length=1000
    )


def _cap(typed: str) -> int | None:
    digits = typed.strip().replace(",", "")
    if digits and not (digits.isdecimal() and 1 <= int(digits) <= MOST_CANDIDATES):
        raise UserError(
            f"Nominations each is a number from 1 to {MOST_CANDIDATES:,}, or empty for no limit."
        )
    return int(digits) if digits else None


def _dollars(typed: str) -> float | None:
    figure = re.fullmatch(r"\$?\s*((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)\s*\$?", typed.strip())
    if typed.strip() and not figure:
        raise UserError("The budget is a sum in dollars, like 250 or 99.50, or empty for no limit.")
    return float(figure[1].replace(",", "")) if figure else None


def _role(chat: Chat, id: int) -> discord.Role | None:
    return chat.source.guild.get_role(id) if chat.source.guild else None


def _check_ping(chat: Chat, role: discord.Role) -> str:
    """Nobody pings through the bot a role that they could not. Returns a warning, or nothing."""
    assert isinstance(chat.source, discord.Interaction)
    if role.mentionable:
        return ""
    mine, theirs = (
        granted.mention_everyone or granted.administrator
        for granted in (chat.source.app_permissions, chat.source.permissions)
    )
    if mine and not theirs:
        raise UserError(f"You may not mention {role.name}. Choose a role that you may.")
    return "" if mine else ", once that role allows anyone to mention it (Server Settings → Roles)"
