"""A vote's buttons and menus. The number in an id is a page of the ballot, or 0."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import discord

from cogs.common._lasting import Controls
from data.store.vote_records import Vote

CONTROLS = Controls("vote")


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
    return CONTROLS.button_id(vote.id, action, page)


def button(
    vote: Vote,
    action: Action,
    label: str,
    page: int = 0,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
) -> discord.ui.Item[Any]:
    return CONTROLS.button(vote.id, action, label, page, style, disabled)


def menu(
    vote: Vote, action: Action, placeholder: str, options: Sequence[discord.SelectOption], page: int
) -> discord.ui.Item[Any]:
    many = action is Action.APPROVE
    return CONTROLS.menu(vote.id, action, placeholder, options, page, many=many)
