"""Find where each card, heading and remark starts in a line that holds a whole list."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from data.cards import name_key
from data.cards.names import without_rebalance
from data.lists.draft import Names
from data.lists.formats.card_line import SET_BEFORE
from data.lists.formats.chat import CHAT_WORDS, JOINERS, is_chat
from data.lists.formats.headings import read_heading


class Kind(Enum):
    KNOWN = auto()
    UNKNOWN = auto()
    HEADING = auto()  # or a title, or a comment
    CHAT = auto()


@dataclass(slots=True)
class Piece:
    kind: Kind
    start: int
    end: int
    counted: bool = False
    text: str = ""
    gap: int = 0  # the spaces before it


# Brackets and Archidekt's ^labels^ hold spaces. A count may be glued to either neighbour.
_WORD = re.compile(
    r"\[[^\[\]]{0,200}\]\S*|\^[^^]{1,80}\^|<[^<>]{1,40}>|\d{1,2}(?=[A-Z][a-z]{2})|"
    r"\S{1,200}?[^\d\s][,;:](?=\d{1,3}x?\s)|\S{1,200}"
)
_COUNT = re.compile(r"\"?(?:\d{1,4}[x×]?|[x×]\d{1,4})[,;]?", re.IGNORECASE)
_SET = re.compile(r"\(\w{0,6}\)[,;]?")
_NUMBER = re.compile(r"(?=\D*\d)[\w★†-]{1,12}(?:#\d+)?[,;.\"]?")
_MARK = re.compile(r"\[.*\]|\^.*\^|<.*>|\*\w+\*|\(\w{0,6}\)|\$[\d.]+")
_TITLE = re.compile(r"\"?About Name\b|\[metadata\]|(?://|#:?)? ?name ?[:=]", re.IGNORECASE)
# These head a board, but also end the names of real cards.
_ALSO_IN_NAMES = re.compile(r"commanders?|companions?|general|reserve|side|library|avatar|list")


class Words:
    def __init__(self, text: str, names: Names) -> None:
        self.text = text
        self.catalog = names.catalog
        self.spans = [match.span() for match in _WORD.finditer(text)]
        self.words = [text[start:end] for start, end in self.spans]
        self.size = len(self.words)
        self.forge = any(word.lower() in ("[metadata]", "[main]") for word in self.words)
        self._ends: dict[int, list[int]] = {}

    def pieces(self) -> list[Piece]:
        pieces = self._title()
        start = pieces[-1].end if pieces else 0
        counts = self._counts(start)
        names = self._names(start, self.size)
        if not counts or len(counts) * 2 < sum(piece.kind is Kind.KNOWN for piece in names):
            pieces += names
        elif self._counts_follow(counts):
            pieces += self._counted_after(start, counts)
        else:
            pieces += self._between(start, counts[0], leading=True)
            for at, end in zip(counts, [*counts[1:], self.size], strict=True):
                pieces += self._counted(at, end)
        pieces = self._without_mentions(pieces)
        for piece in pieces:
            piece.text = self._text(piece.start, piece.end)
            piece.gap = self._gap(piece.start)
        return pieces

    def _text(self, start: int, end: int) -> str:
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""

    def _word(self, at: int) -> str:
        return self.words[at] if 0 <= at < self.size else ""

    def _gap(self, at: int) -> int:
        return self.spans[at][0] - self.spans[at - 1][1] if 0 < at < self.size else 0

    def _name_ends(self, start: int) -> list[int]:
        """Where a known name that starts at this word can end, longest first."""
        if start not in self._ends:
            ends, key = [], ""
            for at in range(start, min(start + 30, self.size)):
                word = self.words[at]
                if at == start and (prefix := SET_BEFORE.match(word)):
                    word = word[prefix.end() :]
                part = name_key(without_rebalance(word.partition("|")[0]))
                if not part.isalnum():
                    if at == start:
                        break
                    continue
                key += part
                first = self.catalog.first_key_from(key) if self.catalog else ""
                if not first.startswith(key) or word.startswith(("[", "//")):
                    break
                if first == key:
                    ends.append(at + 1)
                if word.endswith(";") or "|" in word:
                    break
            self._ends[start] = ends[::-1]
        return self._ends[start]

    def _heading_end(self, start: int, limit: int) -> int | None:
        """Where the longest heading that starts at this word ends."""
        word = self._word(start)
        if word[:1].isdecimal() or (word.startswith("[") and not self.forge):
            return None
        for end in range(min(start + 4, limit), start, -1):
            last = self.words[end - 1]
            if _COUNT.fullmatch(last) or not any(map(str.isalnum, last)) or last == "and":
                continue
            if (heading := read_heading(self._text(start, end))) and heading.key != "and":
                return end
        return None

    def _title(self) -> list[Piece]:
        """A deck's name, which is free text and may hold numbers, up to the first heading."""
        if not (match := _TITLE.search(self.text[:300])):
            return []
        start = next(at for at, (_, end) in enumerate(self.spans) if end > match.start())
        about = self.words[start].lower().strip('"') in ("about", "[metadata]")
        for at in range(start + 2, min(start + 40, self.size)):
            end = self._heading_end(at, self.size)
            if (end and _COUNT.fullmatch(self._word(end)) and self._gap(at) > 1) or self._opens(at):
                return [
                    *([Piece(Kind.CHAT, 0, start)] if start else []),
                    *([Piece(Kind.HEADING, start, start + 1)] if about else []),
                    Piece(Kind.HEADING, start + about, at),
                ]
        return []

    def _opens(self, at: int) -> bool:
        """Whether a list's first heading or card is here."""
        end = self._heading_end(at, min(at + 1, self.size))
        if end and _COUNT.fullmatch(self._word(end)):
            return True
        return bool(_COUNT.fullmatch(self.words[at]) and self._name_ends(self._name_start(at)))

    def _name_start(self, count: int) -> int:
        at = count + 1 + (self._word(count + 1).lower() in ("x", "×"))
        return at + bool(re.fullmatch(r"\[[\w:#★*-]{0,20}\]", self._word(at)))

    @cached_property
    def _numbered(self) -> bool:
        """Whether a set is followed by a collector number here, or by the next card's count."""
        sets = [at for at, word in enumerate(self.words) if _SET.fullmatch(word) and word != "(F)"]
        pairs = sum(
            bool(_NUMBER.fullmatch(self._word(at + 1)) and not self._word(at + 2)[:1].isalpha())
            for at in sets
        )
        return bool(sets) and (
            pairs * 2 > len(sets) or bool(_NUMBER.fullmatch(self._word(sets[-1] + 1)))
        )

    def _is_number(self, at: int) -> bool:
        if not (_SET.fullmatch(self._word(at - 1)) and _NUMBER.fullmatch(self._word(at))):
            return False
        if self.words[at - 1][-1] in ",;" or self._gap(at) > 1:
            return False
        if not _COUNT.fullmatch(self.words[at]) or not self._word(at + 1)[:1].isalpha():
            return True
        if self._name_ends(at + 1) and self._has_counts:
            return False
        return self._numbered or bool(self._heading_end(at + 1, self.size))

    @cached_property
    def _has_counts(self) -> bool:
        return any(
            _COUNT.fullmatch(word) and not _SET.fullmatch(self._word(at - 1))
            for at, word in enumerate(self.words)
        )

    def _counts(self, start: int) -> list[int]:
        """The words that are counts, and not part of a name or a collector number."""
        counts: list[int] = []
        at, name_start = start, start
        while at < self.size:
            if at == name_start and (end := self._whole_name(at)):
                at = end
                continue
            if _COUNT.fullmatch(self.words[at]) and not self._is_number(at):
                counts.append(at)
                name_start = self._name_start(at)
            at += 1
        return counts

    def _whole_name(self, start: int) -> int | None:
        """The end of the name here, minding that "Harpie Lady 3 Raigeki" holds a count."""
        ends = self._name_ends(start)
        for end in ends:
            steals = _COUNT.fullmatch(self.words[end - 1]) and self._name_ends(end)
            if not (steals and end - 1 in ends):
                return end
        return None

    def _counts_follow(self, counts: list[int]) -> bool:
        """Whether it goes "Opt x4 Shock x4"."""

        def named_before(count: int) -> bool:
            return any(count in self._name_ends(at) for at in range(max(0, count - 8), count))

        after = self._word(counts[-1] + 1)
        ends_with_count = not after or after.lower().strip("?!.,") in CHAT_WORDS
        return (ends_with_count or self.words[counts[0]][0] in "xX×") and named_before(counts[0])

    def _counted_after(self, start: int, counts: list[int]) -> list[Piece]:
        pieces = []
        for count in counts:
            found = self._names(start, count)
            if found and found[-1].kind is not Kind.HEADING:
                last = found.pop()
                while (
                    found
                    and Kind.UNKNOWN in (found[-1].kind, last.kind)
                    and found[-1].kind in (Kind.KNOWN, Kind.UNKNOWN)
                ):
                    last = Piece(Kind.UNKNOWN, found.pop().start, count)
                found.append(Piece(last.kind, last.start, count + 1, counted=True))
            else:
                found.append(Piece(Kind.CHAT, count, count + 1))
            pieces += found
            start = count + 1
        return pieces + self._between(start, self.size)

    def _counted(self, count: int, limit: int) -> list[Piece]:
        """The card that this count starts, and whatever lies between it and the next count."""
        start = min(self._name_start(count), limit)
        for end in self._name_ends(start):
            if end <= limit and self._may_end(end, limit):
                end = self._marks_end(end, limit)
                return [Piece(Kind.KNOWN, count, end, True), *self._between(end, limit)]
        end = next((at for at in range(start + 1, limit) if self._ends_unknown(at, limit)), limit)
        name, end = self._text(start, end), self._marks_end(end, limit)
        marked = self._text(start, end) != name
        if not name or (not marked and (is_chat(name, counted=True) or self._is_aside(start))):
            return [Piece(Kind.CHAT, count, limit)]
        return [Piece(Kind.UNKNOWN, count, end, True), *self._between(end, limit)]

    def _is_aside(self, at: int) -> bool:
        """Whether a number is followed by talk: "turn 3 with…", "2 copies of…"."""
        word = self.words[at].strip("?!.,:")
        return (
            word in CHAT_WORDS
            or word in ("cards", "copies", "turns")
            or word in JOINERS - {"the", "a"}
        )

    def _may_end(self, at: int, limit: int) -> bool:
        """Whether a known name stops here, and is not the start of a longer, unknown one."""
        if at >= limit or self.words[at - 1][-1] in ";.?!:" or self._ends_unknown(at, limit):
            return True
        word = self.words[at]
        if self._heading_end(at, limit) == limit or self._text(at, limit) in ("and", "+", "&"):
            return True
        if at + 1 < limit and limit in self._name_ends(at):  # a card with no count
            return True
        if word in ("//", "/"):
            return not self._word(at + 1)[:1].isupper()
        capitalised = self.words[at - 1][0].isupper()
        return word[0].islower() and capitalised and word not in JOINERS

    def _ends_unknown(self, at: int, limit: int) -> bool:
        """Whether the word here cannot be part of the name before it."""
        word = self.words[at]
        if self._gap(at) > 1 or _MARK.fullmatch(word.rstrip(',;"')) or "|" in self.words[at - 1]:
            return True
        if re.match(r"#(?!\d)|//\w|https?:|---|===", word) or word.lower() in ("sb:", "i", "i'm"):
            return True
        if end := self._heading_end(at, limit):
            text = self._text(at, end)
            heading = read_heading(text)
            dressed = not text.replace(" ", "").isalpha()
            sure = heading and heading.board and not _ALSO_IN_NAMES.fullmatch(heading.key)
            if dressed or (sure and (end == limit or self._heading_end(end, limit))):
                return True
        rest = self._text(at, limit)
        first = word.lower().strip("?!.,:").replace("’", "'")
        return first in CHAT_WORDS and (word[0].islower() or limit == self.size) and is_chat(rest)

    def _marks_end(self, at: int, limit: int) -> int:
        """Past the set, number, foil mark, categories and tags that follow a name."""
        while at < limit and self._gap(at) < 2:
            word = self.words[at]
            if self._is_number(at) or (_MARK.fullmatch(word.rstrip(',;"')) and not self.forge):
                at += 1
            elif word == "#" and self._word(at + 1).startswith("!"):
                at = min(at + 2, limit)
            elif re.match(r"#[^\s:]", word) and word.lower() not in ("#extra", "#side"):
                at += 1
                while at < limit and self._gap(at) < 2 and not self.words[at].endswith(":"):
                    if self.words[at].lower() == "sideboard":
                        break
                    at += 1
            else:
                break
        return at

    def _between(self, start: int, limit: int, *, leading: bool = False) -> list[Piece]:
        """Headings, comments, chat and the odd card with no count, among cards that have one."""
        pieces: list[Piece] = []
        at = start
        while at < limit:
            word = self.words[at]
            end = self._heading_end(at, limit)
            if end and (end == limit or self._heading_end(end, limit) or at == start):
                kind = Kind.HEADING
            elif word.startswith(("#", "//")):
                kind = Kind.HEADING
                later = range(at + 1, limit)
                end = next((i for i in later if re.match(r"#|//|SB:", self.words[i])), limit)
            elif (ends := self._name_ends(at)) and self._is_bare_card(at, ends[0], limit, pieces):
                kind, end = Kind.KNOWN, self._marks_end(ends[0], limit)
            elif not any(map(str.isalnum, word)) or (word == "and" and not leading):
                at += 1
                continue
            else:
                kind, end = Kind.CHAT, at + 1
            if kind is Kind.CHAT and pieces and pieces[-1].kind is Kind.CHAT:
                pieces[-1].end = end
            else:
                pieces.append(Piece(kind, at, end))
            at = end
        # "Deck" or "list" in the middle of a sentence heads nothing.
        in_sentence = [piece.kind for piece in pieces[:2]] == [Kind.HEADING, Kind.CHAT]
        if in_sentence and self.words[start].isalpha() and self.words[start].islower():
            pieces[:2] = [Piece(Kind.CHAT, start, pieces[1].end)]
        return pieces

    def _is_bare_card(self, start: int, end: int, limit: int, before: list[Piece]) -> bool:
        after_chat = bool(before) and before[-1].kind is Kind.CHAT
        if end > limit or after_chat or self.words[end - 1].endswith("?"):
            return False
        # One word is likelier to head a category, as "Greed" or "Burn" do.
        alone = (
            self._marks_end(end, limit) == limit
            or self._heading_end(end, limit)
            or self._name_ends(end)
        )
        return bool(alone) and (end - start > 1 or bool(before))

    def _names(self, start: int, limit: int) -> list[Piece]:
        """Names with no counts: the split that leaves the fewest words over, in fewest pieces."""
        best: dict[int, tuple[float, Piece | None]] = {limit: (0, None)}
        for at in range(limit - 1, start - 1, -1):
            options = [(best[at + 1][0] + 10, Piece(Kind.UNKNOWN, at, at + 1))]
            for end in self._name_ends(at):
                if end <= limit:
                    end = self._marks_end(end, limit) if self._word(end)[:1] != "#" else end
                    options.append((best[end][0] + 1, Piece(Kind.KNOWN, at, end)))
            if (after := self._heading_end(at, limit)) and self._is_plain_heading(at, after):
                options.append((best[after][0] + 2, Piece(Kind.HEADING, at, after)))
            best[at] = min(options, key=lambda option: option[0])
        pieces: list[Piece] = []
        while piece := best[start][1]:
            start = piece.end
            if pieces and self._one_name(pieces[-1], piece):
                pieces[-1] = Piece(Kind.UNKNOWN, pieces[-1].start, piece.end)
            else:
                pieces.append(piece)
        return self._with_fragments_joined(pieces)

    def _is_plain_heading(self, start: int, end: int) -> bool:
        text = self._text(start, end)
        heading = read_heading(text)
        sure = heading and heading.board and not _ALSO_IN_NAMES.fullmatch(heading.key)
        return bool(
            text[0] in "#/" or text.endswith(":") or (text[0].isupper() and (sure or not start))
        )

    def _separated(self, at: int) -> bool:
        last = self._word(at - 1)
        return (
            last.endswith((";", ":", "?"))
            or self._gap(at) > 1
            or self._is_number(at - 1)
            or (self._has_commas and last.endswith(","))
        )

    @cached_property
    def _has_commas(self) -> bool:
        """Whether commas are between the names, and not only inside some."""
        commas = {at + 1 for at, word in enumerate(self.words) if word.endswith(",")}
        ends = {end for at in (0, *commas) for end in self._name_ends(at)[:1]}
        return len(ends & commas) * 2 >= len(commas) > 0

    def _one_name(self, left: Piece, right: Piece) -> bool:
        """Whether two neighbours are parts of one unknown name."""
        kinds = {left.kind, right.kind}
        if Kind.HEADING in kinds or self._separated(right.start):
            return False
        return kinds == {Kind.UNKNOWN}

    def _with_fragments_joined(self, pieces: list[Piece]) -> list[Piece]:
        """Keep "Shock" out of "Shock Brigade", when the catalog has only the first."""
        joined: list[Piece] = []
        for piece in pieces:
            text = self._text(piece.start, piece.end)
            if piece.kind is Kind.UNKNOWN and is_chat(text):
                piece.kind = Kind.CHAT
            if joined and self._is_fragment(joined[-1], piece):
                joined[-1] = Piece(Kind.UNKNOWN, joined[-1].start, piece.end)
            else:
                joined.append(piece)
        return joined

    def _is_fragment(self, left: Piece, right: Piece) -> bool:
        kinds = {left.kind, right.kind}
        if Kind.UNKNOWN not in kinds or kinds & {Kind.HEADING, Kind.CHAT}:
            return False
        if self._separated(right.start):
            return False
        last, first = self.words[left.end - 1], self.words[right.start]
        short = left.end - left.start == right.end - right.start == 1
        tied = last in JOINERS or first in JOINERS - {"and"} or last.endswith((",", "'s"))
        return short or tied or self._has_commas or kinds == {Kind.UNKNOWN}

    def _without_mentions(self, pieces: list[Piece]) -> list[Piece]:
        """Make chat of a card in a sentence before or after the list: "odds of 2 Opt by…"."""
        runs: list[list[Piece]] = [[]]
        talk = []
        for piece in pieces:
            text = self._text(piece.start, piece.end)
            if piece.kind is Kind.CHAT and is_chat(text):
                talk.append(piece)
                runs.append([])
            else:
                runs[-1].append(piece)
                if text.endswith("?") and piece.end != self.size:
                    runs.append([])
        longest = max(runs, key=len)
        for run in runs:
            if run is not longest and len(run) <= 2 and len(run) < len(longest):
                for piece in run:
                    piece.kind = Kind.CHAT
        merged: list[Piece] = []
        for piece in pieces:
            if merged and piece.kind is merged[-1].kind is Kind.CHAT:
                merged[-1].end = piece.end
            else:
                merged.append(piece)
        return merged
