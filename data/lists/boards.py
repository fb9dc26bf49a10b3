"""Decide each card's board where the list does not say, and tell the user what was assumed."""

from collections import Counter
from itertools import accumulate, groupby, pairwise

from data.cards import Game, name_key
from data.lists.deck import Board
from data.lists.draft import Draft, Row, quote, some

_SIDEBOARD = 15
_SMALLEST_DECK = 40
_COMMANDER_DECK = 100
_BRAWL_DECK = 60


def settle_boards(draft: Draft, game: Game) -> None:
    _leave_out_tokens(draft)
    _deck_after_side(draft)
    if game is Game.YUGIOH:
        _after_extra_deck(draft)
        _yugioh_side_deck(draft)
        _extra_deck(draft)
    else:
        _magic(draft)
    for row in draft.rows:
        row.board = row.board or Board.MAIN


def _size(rows: list[Row]) -> int:
    return sum(row.copies for row in rows)


def _on(draft: Draft, *boards: Board | None) -> list[Row]:
    return [row for row in draft.rows if row.board in boards]


def _main(draft: Draft) -> list[Row]:
    return _on(draft, None, Board.MAIN)


def _move(rows: list[Row], board: Board) -> None:
    for row in rows:
        row.board = board


def _blocks(rows: list[Row]) -> list[list[Row]]:
    return [list(block) for _, block in groupby(rows, lambda row: row.block)]


def _name(row: Row) -> str:
    return row.card.name if row.card else quote(row.name)


def _from(rows: list[Row]) -> str:
    count = _size(rows)
    return f"the {count:,} cards from {_name(rows[0])} on" if count > 1 else _name(rows[0])


def _leave_out_tokens(draft: Draft) -> None:
    rows = [row for row in draft.rows if row.is_token and row.board is not Board.MAYBE]
    if rows:
        _move(rows, Board.MAYBE)
        draft.note(f"Left out of the deck as tokens: {some([_name(row) for row in rows])}.")


def _after_break(rows: list[Row]) -> list[Row]:
    """The rows from the first blank line or category heading on."""
    places = [(row.block, row.category) for row in rows]
    return next((rows[at:] for at, place in enumerate(places) if place != places[0]), [])


def _deck_after_side(draft: Draft) -> None:
    """A list that starts with its sideboard, and has no heading where the deck begins."""
    side = _on(draft, Board.SIDE)
    rest = _after_break(side)
    if rest and not _main(draft) and _size(rest) * 2 > _size(side):
        _assume_main(draft, rest)


def _assume_main(draft: Draft, rows: list[Row]) -> None:
    _move(rows, Board.MAIN)
    draft.note(f"Assumed that the main deck has {_from(rows)}. Put “Deck” above it to be sure.")


def _after_extra_deck(draft: Draft) -> None:
    """Cards that cannot be in the Extra Deck belong to a section that has no heading."""
    extra = _on(draft, Board.EXTRA)
    strays = [row for row in extra if row.card and not row.card.in_extra_deck]
    if not strays:
        return
    rest = [row for row in _after_break(extra) if row.line >= strays[0].line]
    if not rest or rest[0] is not strays[0]:
        names = some(list(dict.fromkeys(map(_name, strays))))
        draft.note(f"Listed in the Extra Deck and left there, but Main Deck cards: {names}.")
    elif not _main(draft) or _on(draft, Board.SIDE) or _size(rest) > _SIDEBOARD:
        _assume_main(draft, rest)
    else:
        _move(rest, Board.SIDE)
        draft.note(f"Assumed that the Side Deck is {_from(rest)}, after the Extra Deck.")


def _belongs_in_extra(row: Row) -> bool:
    return row.card is not None and row.card.in_extra_deck


def _yugioh_side_deck(draft: Draft) -> None:
    blocks = _blocks(draft.rows)
    if len(blocks) < 2 or draft.categorised or _on(draft, Board.SIDE):
        return
    last = blocks[-1]
    if last[0].board != blocks[-2][-1].board or all(
        _belongs_in_extra(r) or not r.card for r in last
    ):
        return
    after_extra = all(_belongs_in_extra(r) or not r.card for r in blocks[-2]) and len(blocks) > 2
    after_deck = len(blocks) == 2 and _size(blocks[0]) >= _SMALLEST_DECK
    if (after_extra or after_deck) and _size(last) <= _SIDEBOARD:
        _move(last, Board.SIDE)
        draft.note(f"Assumed that the Side Deck is {_from(last)}, after the blank line.")


def _extra_deck(draft: Draft) -> None:
    rows = [row for row in _main(draft) if _belongs_in_extra(row)]
    if misplaced := [_name(row) for row in rows if row.board is Board.MAIN]:
        draft.note(f"Moved to the Extra Deck: {some(list(dict.fromkeys(misplaced)))}.")
    _move(rows, Board.EXTRA)
    if rows := _on(draft, Board.COMMANDER):
        _move(rows, Board.MAIN)
        draft.note("Yu-Gi-Oh! has no commander, so that section is part of the Main Deck.")


def _magic(draft: Draft) -> None:
    if rows := _on(draft, Board.EXTRA):
        _move(rows, Board.MAYBE)
        draft.note(f"Magic has no Extra Deck, so this leaves out {_from(rows)}.")
    _trim_commanders(draft)
    if draft.is_deck:
        if not _on(draft, Board.COMMANDER):
            _commander_apart(draft)
        if not draft.categorised and all(row.companion for row in _on(draft, Board.SIDE)):
            _sideboard(draft)
        if not _on(draft, Board.COMMANDER):
            _commander_first(draft)
    _companion_once(draft)


def _may_command(rows: list[Row]) -> bool:
    """Whether these could be a deck's commanders. An unknown card could be anything."""
    return 0 < _size(rows) == len(rows) <= 2 and all(
        row.card is None
        or ("legendary" in row.card.types and not row.card.is_land)
        or "can be your commander" in row.card.text
        or ("creature" in row.card.types and "," in row.card.name)  # the sample has no supertypes
        for row in rows
    )


def _is_singleton(rows: list[Row]) -> bool:
    copies: Counter[str] = Counter()
    for row in rows:
        if not (row.card and (row.card.is_basic or "deck can have" in row.card.text)):
            copies[_name(row)] += row.copies
    return sum(count > 1 for count in copies.values()) <= 2


def _has_counts(rows: list[Row]) -> bool:
    """Whether it is written like a deck, and not like a cube or a list of picks."""
    return any(row.counted or (row.card and row.card.is_basic) for row in rows)


def _trim_commanders(draft: Draft) -> None:
    """End a Commander section that runs on into the deck."""
    rows = _on(draft, Board.COMMANDER)
    if _size(rows) <= 2 or all(_may_command([row]) for row in rows):
        return
    leaders = 2 if all(_has_partner(row) for row in rows[:2]) else 1
    if rest := rows if rows[0].copies > 1 else rows[leaders:]:
        _assume_main(draft, rest)


def _has_partner(row: Row) -> bool:
    text = f"{row.card.text} {row.card.type_line}".lower() if row.card else ""
    return any(word in text for word in ("partner", "background", "friends forever", "doctor"))


def _assume_commander(draft: Draft, rows: list[Row]) -> None:
    _move(rows, Board.COMMANDER)
    names = " and ".join(map(_name, rows))
    role = "are the commanders" if len(rows) > 1 else "is the commander"
    draft.note(
        f"Assumed that {names} {role}, which leaves {_size(_main(draft))} cards to draw from."
    )


def _out_of_order(rows: list[Row]) -> list[int]:
    starts = (name_key(row.name)[:2] for row in rows)
    return [at for at, (above, start) in enumerate(pairwise(starts), 1) if above > start]


def _is_sorted(rows: list[Row]) -> bool:
    """Roughly, since sites differ over punctuation and where basic lands go."""
    return len(rows) > 20 and len(_out_of_order(rows)) <= 2 + len(rows) // 10


def _commander_apart(draft: Draft) -> None:
    """A legend in a block of its own or in the sideboard, which is where MTGO keeps it."""
    played = [row for row in _on(draft, None, Board.MAIN, Board.SIDE) if not row.companion]
    blocks = _blocks(played)
    if not blocks or not _has_counts(played):
        return
    side = [row for row in played if row.board is Board.SIDE]
    keys = [name_key(row.name) for row in played[-2:]]
    # With the blank line lost, a last card out of alphabetical order is all that shows it.
    last = played[-1:] if draft.flattened and keys != sorted(keys) and _is_sorted(played) else []
    for rows in (blocks[-1], side, blocks[0], last):
        if not _may_command(rows):
            continue
        others = [row for row in _main(draft) if all(row is not each for each in rows)]
        sizes = {_size(others)}
        if len(blocks) == 3 and not side and not draft.categorised:  # one is a sideboard
            others = _blocks(others)[0]
            sizes.add(_size(others))
        whole = {size + len(rows) for size in sizes}
        brawl = _BRAWL_DECK in whole and all(row.card for row in rows) and len(others) > 25
        if (_COMMANDER_DECK in whole or brawl) and _is_singleton(others):
            _assume_commander(draft, rows)
            return


def _commander_first(draft: Draft) -> None:
    """Moxfield puts commanders first, unmarked, and the rest in alphabetical order."""
    rows = _main(draft)
    if _size(rows) != _COMMANDER_DECK or not (_has_counts(rows) and _is_singleton(rows)):
        return
    leaders = rows[: max(_out_of_order(rows[:3]), default=0)]
    if _is_sorted(rows) and _may_command(leaders):
        _assume_commander(draft, leaders)
    elif len(rows) > 20 or any(row.card and _may_command([row]) for row in rows):
        draft.note(
            "No commander is marked, so all 100 cards are shuffled. "
            "To mark one, put *CMDR* after its name in a text list."
        )


def _sideboard(draft: Draft) -> None:
    """With no headings, what follows the only blank line is the sideboard."""
    rows = _main(draft)
    blocks = _blocks(rows)
    if len(blocks) < 2:
        _unmarked_sideboard(draft, rows)
        return
    last = blocks[-1]
    side, main = _size(last), _size(rows) - _size(last)
    complete = main in (60, 80) or main + _size(_on(draft, Board.COMMANDER)) == _COMMANDER_DECK
    usual = main >= _SMALLEST_DECK and side <= _SIDEBOARD
    if len(blocks) > 2 or rows[0].board is Board.MAIN or not _has_counts(rows):
        if (
            complete
            and usual
            and (len(blocks) == 2 or side == _SIDEBOARD)
            and not _only_lands(rows, last)
        ):
            _assume_sideboard(draft, last)
    elif _only_lands(rows, last) or (
        main < _SMALLEST_DECK and (side > _SIDEBOARD or draft.flattened)
    ):
        if not draft.flattened:
            draft.note(
                f"Assumed that the main deck includes {_from(last)}, after the blank line. "
                "If that is the sideboard, put “Sideboard” above it."
            )
    elif usual and (main == _SMALLEST_DECK or main >= 60):
        _move(last, Board.SIDE)
    else:
        _assume_sideboard(draft, last)


def _only_lands(rows: list[Row], last: list[Row]) -> bool:
    """Whether the last block is the deck's lands, since it has no others."""
    lands = [row for row in rows if row.card and row.card.is_land]
    known = [row for row in last if row.card]
    return _size(last) >= 10 and bool(lands) and lands == known


def _assume_sideboard(draft: Draft, rows: list[Row]) -> None:
    _move(rows, Board.SIDE)
    draft.note(f"Assumed that the sideboard is {_from(rows)}. Put “Sideboard” above it to be sure.")


def _unmarked_sideboard(draft: Draft, rows: list[Row]) -> None:
    """A list that lost its blank line, but has a whole deck and a few cards more."""
    totals = list(accumulate(row.copies for row in rows))
    for size in (60, 80):
        if size not in totals or not 0 < totals[-1] - size <= _SIDEBOARD or _is_singleton(rows):
            continue
        rest = rows[totals.index(size) + 1 :]
        if _size(rest) == _SIDEBOARD and draft.flattened:
            _assume_sideboard(draft, rest)
        elif _size(rest) == _SIDEBOARD or draft.flattened:
            draft.note(
                f"No sideboard is marked, so all {totals[-1]} cards are in the main deck. "
                "If it has one, put “Sideboard” before it."
            )


def _companion_once(draft: Draft) -> None:
    """Arena lists a companion under its own heading and again in the sideboard."""
    marked = next((row for row in draft.rows if row.companion), None)
    if marked is None:
        return
    for row in _on(draft, Board.SIDE):
        if not row.companion and _name(row) == _name(marked):
            row.companion = True
            draft.rows = [each for each in draft.rows if each is not marked]
            return
