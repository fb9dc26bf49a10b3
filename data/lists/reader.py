"""Read a list in any format: decode it, parse it, find its cards and settle its boards."""

import re
from collections import Counter

from data.cards import Catalogs, Game
from data.errors import UserError
from data.lists import formats
from data.lists.boards import settle_boards
from data.lists.deck import Board, Deck, Entry
from data.lists.decode import Line, read_lines
from data.lists.draft import Draft, Names, Row, clip, quote
from data.lists.formats.chat import is_title
from data.lists.limits import check_cards, check_copies
from data.lists.lookup import look_up

_LONGEST_NAME = 200
_MOST_TAGS = 20
_ENOUGH_LINES = 2000
_EXAMPLE = "Write one card on each line, like: 4 Opt"
_Same = tuple[object, ...]


def read_list(source: str | bytes, catalogs: Catalogs, game: Game | None = None) -> Deck:
    """The cards in a paste or a file. With `game`, a list of the other game is refused."""
    lines = read_lines(source)
    _refuse_json(lines)
    found, draft = _parse(lines, catalogs, game)
    if game and found is not game:
        raise UserError(f"That is a {found.label} list, and this needs a {game.label} one.")
    catalog = catalogs.need(found)
    if draft.refusal:
        raise UserError(draft.refusal)
    _check_counts(draft)
    look_up(draft, catalog)
    _refuse_if_no_list(draft, lines)
    settle_boards(draft, found)
    return _deck(draft, found)


def _parse(lines: list[Line], catalogs: Catalogs, wanted: Game | None) -> tuple[Game, Draft]:
    """Parse with one game's names and, unless that settles it, with the other's too."""
    first = wanted or Game.MAGIC
    names = {first: Names(catalogs.get(first))}
    drafts = {first: formats.parse(lines, names[first])}
    draft = drafts[first]
    known = {first: _known(draft, names[first])}
    whole = known[first] == len(draft.rows) > 0 and not draft.skipped
    if draft.game is first or (not draft.game and (whole or known[first] > 30)):
        return first, draft
    other = Game.YUGIOH if first is Game.MAGIC else Game.MAGIC
    if draft.game and wanted:
        return other, draft
    names[other] = Names(catalogs.get(other))
    # The start of a long list is enough to tell its game.
    start = lines if draft.game else lines[:_ENOUGH_LINES]
    drafts[other] = formats.parse(start, names[other])
    known[other] = _known(drafts[other], names[other])
    if wanted:
        clear = known[other] >= 3 and known[other] * 2 > len(drafts[other].rows)
        game = other if clear and known[other] > known[first] * 3 else first
    else:
        game = draft.game or _likelier_game(drafts, known, names)
    if game is other and len(start) < len(lines):
        return game, formats.parse(lines, names[game])
    return game, drafts[game]


def _known(draft: Draft, names: Names) -> int:
    """How many rows name a card of this catalog. A long list is judged by a part of it."""
    rows = draft.rows[:300]
    if names.catalog is None:
        return 0
    return sum(
        row.name in names if row.passcode is None else bool(names.catalog.by_passcode(row.passcode))
        for row in rows
    )


def _likelier_game(
    drafts: dict[Game, Draft], known: dict[Game, int], names: dict[Game, Names]
) -> Game:
    magic, yugioh = names[Game.MAGIC].catalog, names[Game.YUGIOH].catalog
    draft = drafts[Game.YUGIOH]
    rows = draft.rows[:300]
    like_magic = draft.likely_game is Game.MAGIC or any(
        row.number or row.copies > 3 for row in rows
    )
    if yugioh and known[Game.YUGIOH] > known[Game.MAGIC]:
        # About a hundred names belong to both games, so a few prove little.
        share = 2 if like_magic or not magic or magic.sample else 10
        if known[Game.YUGIOH] * share > len(rows) and (magic or not like_magic):
            return Game.YUGIOH
    if like_magic or not rows or known[Game.MAGIC] * 5 > len(rows):
        return Game.MAGIC
    if draft.likely_game is Game.YUGIOH or any(row.passcode for row in rows):
        return Game.YUGIOH
    if magic and yugioh:  # nothing is spelt right
        magic_score, yugioh_score = (
            sum(score for row in rows[:5] for _, score in each.similar(row.name[:100], 1, 60))
            for each in (magic, yugioh)
        )
        return Game.YUGIOH if yugioh_score > magic_score and not magic.sample else Game.MAGIC
    # With no catalog to ask, go by its shape: a deck of threes with no Magic card in it.
    threes = len(rows) >= 2 and sum(row.copies == 3 for row in rows) * 5 >= len(rows)
    threes &= known[Game.MAGIC] * 10 < len(rows) or not known[Game.MAGIC]
    return Game.YUGIOH if magic and threes and not any(r.set_code for r in rows) else Game.MAGIC


def _check_counts(draft: Draft) -> None:
    for row in draft.rows:
        check_copies(row.copies, row.line)
        row.name = clip(row.name, _LONGEST_NAME)
        if not row.copies:
            draft.note(f"Line {row.line}: {quote(row.name)} has no copies.", "with no copies")
    draft.rows = [row for row in draft.rows if row.copies]
    check_cards(sum(row.copies for row in draft.rows))


def _refuse_json(lines: list[Line]) -> None:
    start = "".join(text.strip()[:20] for _, text in lines[:5])
    if re.match(r'\[?\{\s*"|\[\s*"', start):
        raise UserError("That is JSON. Export the list as plain text or CSV instead.")


def _refuse_if_no_list(draft: Draft, lines: list[Line]) -> None:
    rows = draft.rows
    if any(row.card or row.counted or row.set_code or row.custom for row in rows):
        return
    if 0 < len(rows) <= 3 and all(is_title(row.name) for row in rows):
        return
    if any(re.search("https?://", text) for _, text in lines[:5]):
        raise UserError(
            "Deckwise does not open links. Export the list there, and paste or attach it."
        )
    detail = "\n".join([*draft.notes, *(f"Not understood: {text}" for text in draft.skipped)][:3])
    raise UserError(f"There are no cards in that list. {_EXAMPLE}", detail)


def _deck(draft: Draft, game: Game) -> Deck:
    copies: Counter[_Same] = Counter()
    first: dict[_Same, Row] = {}
    for row in draft.rows:
        if row.card:
            row.name = row.card.name
        same = (
            row.card.id if row.card else row.name,
            row.board,
            row.tags,
            row.set_code,
            row.number,
            row.passcode,
        )
        copies[same] += row.copies
        first.setdefault(same, row)
    entries = tuple(_entry(row, copies[same]) for same, row in first.items())
    companion = next((row.name for row in draft.rows if row.companion), "")
    title = clip(draft.title)
    return Deck(game, entries, title, companion, draft.notes, draft.skipped, draft.unknown_note)


def _entry(row: Row, copies: int) -> Entry:
    tags = tuple(dict.fromkeys(clip(tag) for tag in row.tags[:_MOST_TAGS]))
    board = row.board or Board.MAIN
    return Entry(
        row.name, copies, board, row.card, tags, row.set_code[:20], row.number[:20], row.passcode
    )
