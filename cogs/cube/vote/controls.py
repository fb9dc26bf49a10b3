"""Buttons and menus that carry all their state in their ids, and so outlast a restart."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import discord

from data.store.vote_records import Vote

# vote:<its id>:<action>:<a page, or 0>
BUTTON_ID = r"vote:(?P<vote>[0-9]{1,18}):(?P<action>[a-z]+):(?P<page>[0-9]{1,4})"
MENU_ID = BUTTON_ID.replace("vote:", "vote-menu:", 1)


class Action(StrEnum):
    """Posted messages hold these values for good."""

    NOMINATE = "nominate"
    CUT = "cut"
    OPEN = "open"
    WINNERS = "winners"
    PREVIOUS = "previous"
    NEXT = "next"
    GO = "go"
    APPROVE = "approve"
    ALL = "all"
    NONE = "none"
    REVIEW = "review"
    CLEAR = "clear"
    CONFIRM_CLEAR = "cleared"


def button_id(vote: Vote, action: Action, page: int = 0) -> str:
    return f"vote:{vote.id}:{action}:{page}"


def button(
    vote: Vote,
    action: Action,
    label: str,
    page: int = 0,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
) -> discord.ui.Item[Any]:
    custom_id = button_id(vote, action, page)
    return discord.ui.Button(label=label, style=style, disabled=disabled, custom_id=custom_id)


def menu(
    vote: Vote, action: Action, placeholder: str, options: Sequence[discord.SelectOption], page: int
) -> discord.ui.Item[Any]:
    many = action is Action.APPROVE
    return discord.ui.Select(
        custom_id=f"vote-menu:{vote.id}:{action}:{page}",
        placeholder=placeholder,
        options=list(options),
        min_values=0 if many else 1,
        max_values=len(options) if many else 1,
    )


def lasting(*items: discord.ui.Item[Any]) -> discord.ui.View:
    """A view that is only drawn. Clicks on it go to the dynamic items in `clicks`."""
    view = discord.ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # or discord.py would keep one in memory for every ballot that is opened
    return view


def parts_of(message: discord.Message) -> list[Any]:
    return [part for row in message.components for part in getattr(row, "children", ())]
