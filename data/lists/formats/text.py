"""Lists with a card on each line: Arena, MTGO, the deck sites and programs, and typed ones."""

import itertools
import re
from dataclasses import dataclass
from enum import Enum, auto

from data.lists._written import format_named, without_thousands
from data.lists.deck import Board
from data.lists.decode import Line
from data.lists.draft import Draft, Names, Row, quote, some
from data.lists.formats._wagic import read_wagic_line
from data.lists.formats.card_line import CardLine, read_card_line
from data.lists.formats.chat import CHAT_WORDS, is_chat, is_title
from data.lists.formats.flat import restore_lines
from data.lists.formats.headings import Heading, other_board, read_heading
from data.lists.limits import MAX_CARD_LINE, check_other_text


class _Kind(Enum):
    BLANK = auto()
    COMMENT = auto()
    HEADING = auto()
    CARD = auto()
    UNCLEAR = auto()


@dataclass(slots=True)
class _Item:
    line: Line
    kind: _Kind
    heading: Heading | None = None  # on a card, what its line starts with: "SB: 1 Opt"
    card: CardLine | None = None

    @property
    def row(self) -> Row | None:
        return self.card.row if self.card and self.kind is _Kind.CARD else None


_DRESS = re.compile(r"^(?:>+\s*|[-*•·◦▪+–]\s+)+|\*\*|\[\[|\]\]|\|\||~~(?=~)")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(<?https?://[^\s()]{1,300}\)")
_FORUM_TAG = re.compile(
    r"\[/?(?:deck|cards?|[bcu])\](?=\w)|\[/(?:deck|cards?|[bcu])\]", re.IGNORECASE
)
_LONE_COUNT = re.compile(r"[0-9]{1,2}[x×]?|[x×][0-9]{1,2}")
_ORDINAL = re.compile(r"(\d{1,4})[.)]\s+(.+)")
_TITLE = re.compile(r"(?://|#:?)?\s*(?:deck\s?)?(?:name|title)\s*[:=]\s*(.*)|# name (.+)", re.I)
_ABOUT = re.compile(r"about|à propos|acerca de|über|informazioni|sobre", re.IGNORECASE)
_FORMAT = re.compile(r"(?://|#)?\s*format\s*[:=]\s*(.{1,40})", re.IGNORECASE)
_NOT_CARDS = re.compile(
    r"LAYOUT (?:MAIN|SIDEBOARD):|AUTHOR:|(?:format|total(?: cards)?)\s*:|"
    r"no side ?(?:deck|board)\W*$",
    re.IGNORECASE,
)
_INLINE_HEADING = re.compile(r"([^\W\d][\w ]{1,14}(?:\(\d+\))?):\s*(.+)")
_MOST_UNKNOWN_COPIES = 250  # more is a year, as in "2024 Worlds"


def parse(lines: list[Line], names: Names) -> Draft:
    draft = Draft()
    check_other_text(0, sum(len(text) for _, text in lines if len(text) > MAX_CARD_LINE))
    lines = restore_lines(_with_counts_joined(_undressed(lines), names), names, draft)
    items = _single_spaced(_items(_without_metadata(lines, draft), names))
    _settle_counted_headings(items, names)
    _settle_bare_lines(items, draft)
    _Boards(draft, items).fill()
    return draft


def _undressed(lines: list[Line]) -> list[Line]:
    """Without Markdown's bullets, quotes, bold, links and numbering, or a forum's tags."""
    lines = [Line(number, _bare(text)) for number, text in lines]
    ordinals = [int(match[1]) for _, text in lines if (match := _ORDINAL.match(text))]
    steps = sum(b == a + 1 for a, b in itertools.pairwise(ordinals))
    if ordinals[:1] == [1] and steps * 4 >= (len(ordinals) - 1) * 3:
        return [Line(n, m[2] if (m := _ORDINAL.match(text)) else text) for n, text in lines]
    return lines


def _bare(text: str) -> str:
    if "](" in text or "[/" in text:
        text = _FORUM_TAG.sub("", _LINK.sub(r"\1", text))
    return without_thousands(_DRESS.sub("", text.strip()).strip())


def _with_counts_joined(lines: list[Line], names: Names) -> list[Line]:
    """A table copied from a web page has each count on a line of its own, beside its name's."""
    counts = [at for at, line in enumerate(lines) if _LONE_COUNT.fullmatch(line.text)]
    if len(counts) < 2:
        return lines

    def known(step: int) -> int:
        beside = (at + step for at in counts if 0 <= at + step < len(lines))
        return sum(lines[at].text[:MAX_CARD_LINE] in names for at in beside)

    below, above = known(1), known(-1)
    if below == above or max(below, above) * 2 <= len(counts):
        return lines
    step = 1 if below > above else -1
    joined = dict(enumerate(lines))
    for at in counts:
        if (name := joined.get(at + step)) and name.text and not _LONE_COUNT.fullmatch(name.text):
            joined[at + step] = Line(name.number, f"{joined.pop(at).text} {name.text}")
    return list(joined.values())


def _without_metadata(lines: list[Line], draft: Draft) -> list[Line]:
    """Take out the title, and the other lines in which a program describes the deck."""
    kept, section = [], ""
    for line in lines:
        text = line.text.strip('"')
        if _ABOUT.fullmatch(text) or text.lower() == "[metadata]":
            section = "forge" if text.startswith("[") else "about"
        elif match := _TITLE.fullmatch(text):
            title = (match[1] or match[2] or "").removesuffix(" from deckstats.net")
            draft.title = draft.title or title
        elif match := _FORMAT.fullmatch(text):
            draft.format = draft.format or format_named(match[1])
        elif section == "about" and re.match(r"(?i)(name|nom|nombre|nome)\b", text):
            draft.title, section = text.partition(" ")[2], ""
        elif not (_NOT_CARDS.match(text) or (section == "forge" and "=" in text)):
            kept.append(line)
            section = "" if text else section
    return kept


def _items(lines: list[Line], names: Names) -> list[_Item]:
    items, others, characters = [], 0, 0
    for line in lines:
        items.append(item := _item(line, names))
        if line.text and not (item.card and item.card.known):
            others, characters = others + 1, characters + len(line.text)
            check_other_text(others, characters)
    return items


def _item(line: Line, names: Names) -> _Item:
    text = line.text
    if not any(map(str.isalnum, text)) and text not in names:
        return _Item(line, _Kind.BLANK)
    if len(text) > MAX_CARD_LINE:
        return _Item(line, _Kind.COMMENT if text.startswith(("#", "//")) else _Kind.UNCLEAR)
    if text.lower() in ("[conspiracy]", "[dungeon]"):  # Forge's sections, not the card Conspiracy
        return _Item(line, _Kind.HEADING, Heading(text, Board.MAYBE))
    if wagic := read_wagic_line(line, names):
        return _Item(line, _Kind.CARD, card=wagic)
    comment = text.startswith(("#", "//"))
    card = None if comment else read_card_line(line, names)
    if card and card.known:
        return _Item(line, _Kind.CARD, card=card)
    if heading := read_heading(text):
        return _Item(line, _Kind.HEADING, heading)
    if comment or re.fullmatch(r"\[[^\]]+\]", text):
        return _Item(line, _Kind.COMMENT)
    if (match := _INLINE_HEADING.fullmatch(text)) and (heading := read_heading(match[1])):
        card = read_card_line(Line(line.number, match[2]), names)
        named = heading.board is Board.COMMANDER or heading.companion
        if card.known or card.row.counted or named:
            card.row.counted = True
            return _Item(line, _Kind.CARD, heading, card)
        return _Item(line, _Kind.UNCLEAR)
    assert card is not None
    row = card.row
    chat = is_chat(row.name, counted=row.counted) or (
        not row.counted and not row.set_code and is_chat(text)
    )
    if (chat and not (row.number or row.passcode)) or (
        row.copies > _MOST_UNKNOWN_COPIES and not row.set_code
    ):
        return _Item(line, _Kind.UNCLEAR)
    return _Item(line, _Kind.CARD, card=card)


def _single_spaced(items: list[_Item]) -> list[_Item]:
    """Undo double spacing, which would make every card a block of its own."""
    blank = [item.kind is _Kind.BLANK for item in items]
    if len(items) < 8 or any(not (a or b) for a, b in itertools.pairwise(blank)):
        return items
    return [item for i, item in enumerate(items) if not blank[i] or (i and blank[i - 1])]


def _settle_counted_headings(items: list[_Item], names: Names) -> None:
    """ "24 Lands" heads or totals the cards that add up to it. Otherwise it stands for them."""
    marks = [i for i, item in enumerate(items) if item.kind is _Kind.HEADING]
    edges = [-1, *marks, len(items)]
    sums = [
        sum(item.row.copies for item in items[start + 1 : end] if item.row)
        for start, end in itertools.pairwise(edges)
    ]
    for index, at in enumerate(marks):
        line, heading = items[at].line, items[at].heading
        if not heading or heading.board or heading.leading_count is None:
            continue
        total = heading.key in ("cards", "total", "cardstotal", "totalcards")
        starts_block = not (at and items[at - 1].row) and sums[index + 1] > 0
        dressed = not line.text[0].isdecimal() or line.text.endswith(":")
        if total or dressed or heading.leading_count in sums[index : index + 2]:
            continue
        if starts_block and items[at + 1].row and line.text.isupper():
            continue
        items[at] = _Item(line, _Kind.CARD, card=read_card_line(line, names))


def _settle_bare_lines(items: list[_Item], draft: Draft) -> None:
    """In a list with counts, a line without one may be a card, a category or a stray remark."""
    rows = [row for item in items if (row := item.row)]
    if sum(row.counted for row in rows) * 2 <= len(rows):
        return

    def counted(at: int) -> bool:
        row = items[at].row if 0 <= at < len(items) else None
        return row is not None and row.counted

    bare = [
        (at, item, item.card)
        for at, item in enumerate(items)
        if item.card and item.row and not (item.row.counted or item.row.set_code or item.row.board)
    ]
    tops = {at for at, *_ in bare if counted(at + 1) and not (at and items[at - 1].row)}
    tops -= {at for at in tops if at and items[at - 1].kind is _Kind.HEADING}
    free_headings = sum(at in tops and not card.known for at, _, card in bare)
    # Archidekt heads every block, and a category may share a card's name: "Burn", "Sacrifice".
    starts = [
        at
        for at, item in enumerate(items)
        if item.kind is not _Kind.BLANK and (not at or items[at - 1].kind is _Kind.BLANK)
    ]
    headed = [at for at in starts if at in tops or items[at].kind is _Kind.HEADING]
    by_category = len(starts) == len(headed) >= 4
    guessed = []
    for at, item, card in bare:
        name = card.row.name
        below = items[at + 1].row if at in tops else None
        if below and name in below.tags:
            item.kind, item.heading = _Kind.HEADING, Heading(name.lower(), None)
        elif below and (free_headings >= 2 or (by_category and (at or len(tops) > 1))):
            item.kind, item.heading = _Kind.HEADING, Heading(name.lower(), None, tag=name)
            guessed.append(quote(name))
        elif at and (above := items[at - 1].heading) and above.board is Board.COMMANDER:
            continue
        elif name.lower().strip("?!.") in CHAT_WORDS or item.line.text.endswith((":", "?")):
            item.kind = _Kind.UNCLEAR  # "Odds" and "Burn" are halves of cards too
        elif card.known and len(bare) == 1 and card.row is rows[0] and _names_the_deck(rows):
            item.kind, draft.title = _Kind.COMMENT, draft.title or name
            draft.note(f"Line {item.line.number}: {quote(name)} is taken as the deck's name.")
        elif card.known or card.row.passcode or (is_title(name) and _amid_cards(items, at)):
            draft.note(
                f"Line {item.line.number}: {quote(name)} has no count, so it is one.",
                "with no count",
            )
        else:
            item.kind = _Kind.UNCLEAR
    if guessed:
        draft.note(f"Taken as headings, not cards: {some(guessed)}.")


def _names_the_deck(rows: list[Row]) -> bool:
    """Whether the first card is only what the deck is called: the rest is whole without it."""
    first, *rest = rows
    again = any(row.name.lower() == first.name.lower() for row in rest)
    size = sum(row.copies for row in rest)
    return (again and size >= 20) or size in (40, 60, 75, 100)


def _amid_cards(items: list[_Item], at: int) -> bool:
    follows = at > 0 and (items[at - 1].row or items[at - 1].kind is _Kind.HEADING)
    precedes = at + 1 < len(items) and items[at + 1].row
    return bool(follows and (precedes or " " in items[at].line.text))


class _Boards:
    """Walks down the list, and gives each card the board of the heading above it."""

    def __init__(self, draft: Draft, items: list[_Item]) -> None:
        self.draft, self.items = draft, items
        self.heading: Heading | None = None
        self.category: Heading | None = None
        self.cards_under = 0  # since that heading
        self.subheaded = False  # whether a category came straight after it
        self.block = 0
        self.prefixed = sum(bool(i.row and i.heading and i.heading.board) for i in items)
        self.cubecobra = False

    @property
    def board(self) -> Board | None:
        return self.heading.board if self.heading else None

    @property
    def short(self) -> bool:
        """Whether the current section holds only a card or two, and ends at any break."""
        return bool(self.heading and (self.heading.companion or self.board is Board.COMMANDER))

    def fill(self) -> None:
        previous = _Kind.BLANK
        for item in self.items:
            if item.heading:
                self.draft.translated |= item.heading.translated
                self.draft.likely_game = self.draft.likely_game or item.heading.game
            if item.kind is _Kind.CARD:
                self._card(item)
            elif item.kind is _Kind.HEADING and item.heading:
                self._heading(item.line, item.heading)
            elif item.kind is _Kind.UNCLEAR:
                self.draft.skip(item.line.text)
            else:
                self._break(item, after_blank=previous is _Kind.BLANK)
            previous = item.kind

    def _open(self, heading: Heading | None) -> None:
        self.heading, self.category, self.cards_under, self.subheaded = heading, None, 0, False

    def _break(self, item: _Item, *, after_blank: bool) -> None:
        if self.short and self.cards_under:
            self._open(None)
        if item.kind is _Kind.BLANK:
            self.block += 1
        elif after_blank and self.draft.rows:
            self.draft.categorised = True
            if self.cubecobra and item.line.text.startswith("# "):
                self._other_board(item.line)

    def _other_board(self, line: Line) -> None:
        self._open(Heading("", other_board(line.text[2:], self.draft)))

    def _heading(self, line: Line, heading: Heading) -> None:
        if heading.board:
            self.cubecobra |= line.text == "# mainboard"
            again = heading.key == "deck" and any(
                r.board is Board.MAIN for r in self.draft.rows[-300:]
            )
            if again:
                self.draft.note(
                    f"Line {line.number} starts another deck. Both are added up.", "decks"
                )
            self._open(heading)
            return
        if self.cubecobra and line.text == "# basics":
            self._other_board(line)
        if heading.key in ("cards", "total"):
            return
        outside = self.board in (Board.SIDE, Board.MAYBE) and not self.short
        if self.short or (outside and self.cards_under and not self.subheaded and self._sorted):
            if outside:
                self.draft.note(
                    f"Line {line.number}: {quote(line.text)} is taken as part of the main deck.",
                    "such headings",
                )
            self._open(None)
        self.subheaded |= not self.cards_under
        self.category = heading
        self.draft.categorised = True

    @property
    def _sorted(self) -> bool:
        """Whether the main deck is under categories, among which the sideboard may be one."""
        main = (row for row in self.draft.rows if row.board in (None, Board.MAIN))
        first = list(itertools.islice(main, 5))
        return not first or any(row.category for row in first)

    def _card(self, item: _Item) -> None:
        assert item.card is not None
        row, heading = item.card.row, self.heading
        if item.heading and item.heading.board:
            heading = item.heading
            lasting = heading.board is not Board.COMMANDER and not heading.companion
            if lasting and (heading.key != "sb" or (self.prefixed == 1 and self.draft.rows)):
                self._open(heading)
        elif item.heading:
            self._heading(item.line, item.heading)
            heading = self.heading
        if heading and row.board is None:
            row.board, row.companion = heading.board, heading.companion
        row.block = self.block
        if self.category:
            row.category = self.category.key
            if self.category.tag and row.counted and not row.tags:
                row.tags = (self.category.tag,)
        self.cards_under += 1
        if self.heading and self.heading.companion:
            self._open(None)
        if item.card.ignored:
            self.draft.note(
                f"Line {row.line}: ignored {quote(item.card.ignored)} after {quote(row.name)}.",
                "lines with something ignored",
            )
        self.draft.rows.append(row)
