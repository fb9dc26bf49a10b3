"""CSV and other tables with a header: collections, CubeCobra's cubes, spreadsheets."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from data.cards import name_key
from data.errors import UserError
from data.lists.deck import Board
from data.lists.decode import Line
from data.lists.draft import Draft, Names, Row, quote
from data.lists.formats.chat import is_chat
from data.lists.formats.headings import board_named, other_board

# Each column's headers as name keys, the most telling first.
_HEADERS = {
    "name": "cardname name card cards englishname simplename productname nom nombre nome karte",
    "copies": "totalqty totalquantity quantity count qty copies amount quantityx owned have "
    "cardquantity cardq regqty quantite cantidad quantita quantidade anzahl menge",
    "foils": "foilqty foilquantity foilcount",
    "set": "setcode editioncode setid set edition",
    "number": "collectornumber collectorsnumber collector cardnumber number",
    "board": "board section zone",
    "maybe": "maybeboard",
    "side": "sideboarded sideboard",
    "commander": "commander",
    "category": "category categories",
    "tags": "tags",
    "custom": "custom",
}
_HEADER_WITHIN = 30
_LONGEST_ROW = 20_000
_LINES_IN_A_CELL = 20
_YES = frozenset({"true", "yes", "1", "y", "x", "wahr", "vrai", "verdadero", "vero", "verdadeiro"})
_COUNT = re.compile(r"[x×+']?(\d{1,18})(?:[.,]0{1,2})?\s?[x×]?", re.IGNORECASE)
_SET_CODE = re.compile(r"\w{2,6}")
_FORMULA_GUARD = re.compile(r"""(^|;)'(?=['" ]*[=+\-@])""")


@dataclass(frozen=True, slots=True)
class _Header:
    delimiter: str
    keys: list[str]
    columns: dict[str, int]


def parse(lines: list[Line], names: Names) -> Draft | None:
    filled = [line for line in lines if line.text.strip(' \t,;|"-:')]
    found = ((i, _header(line.text)) for i, line in enumerate(filled[:_HEADER_WITHIN]))
    headers = [(i, header) for i, header in found if header]
    start, header = next((each for each in headers if "name" in each[1].columns), (0, None))
    if header is None and headers:
        raise UserError(
            f"Line {filled[headers[0][0]].number} is a table's header, but no column is headed "
            "Name. Give the column of card names that heading."
        )
    if header is None or (len(header.keys) == 1 and _is_text(filled, start, names)):
        return None
    if start == len(filled) - 1 and len(header.keys) > 1:
        raise UserError(
            f"Line {filled[start].number} is a table's header, with no rows under it. "
            "If its line breaks were lost, send it as a file."
        )
    draft = Draft(is_deck=False)
    for line in filled[:start]:
        if not line.text.lower().strip('"').startswith("sep="):
            draft.skip(line.text.rstrip(header.delimiter))
    per_copy = len(header.keys) == 1 or {"cmc", "maybeboard"} & set(header.keys)
    if "copies" not in header.columns and not per_copy:
        draft.note("No column is headed Quantity or Count, so each row counts as one copy.")
    for line, cells in _records(filled[start + 1 :], header):
        if line.text != filled[start].text:
            _add(draft, line, _rejoin_name(cells, header, names), header, names)
    return draft


def _header(text: str) -> _Header | None:
    if len(text) > 2000:
        return None
    delimiter = max(",;\t|", key=text.count)
    keys = [name_key(cell) for cell in _cells(text, delimiter)]
    columns = {}
    for column, headers in _HEADERS.items():
        if header := next((each for each in headers.split() if each in keys), None):
            columns[column] = keys.index(header)
    if ("name" not in columns and len(columns) < 2) or text.startswith(("//", "# ")):
        return None
    if "#" in keys:
        columns.setdefault("copies", keys.index("#"))
    if "copies" not in columns or keys[columns["copies"]].startswith("total"):
        columns.pop("foils", None)
    return _Header(delimiter, keys, columns)


def _is_text(lines: list[Line], start: int, names: Names) -> bool:
    """Whether a lone "Name" or "Cards" heads an ordinary list rather than a column of names."""
    counted = (text[0].isdecimal() and text not in names for _, text in lines[start + 1 :][:10])
    return any(counted) or start > 3 or any(text in names for _, text in lines[:start])


def _cells(text: str, delimiter: str) -> list[str]:
    if '"' not in text or len(text) > _LONGEST_ROW:
        return text[:_LONGEST_ROW].split(delimiter)
    return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))


def _records(lines: list[Line], header: _Header) -> Iterator[tuple[Line, list[str]]]:
    """Rows one line at a time, so that a stray quote cannot swallow the rows after it."""
    index, width = 0, len(header.keys)
    while index < len(lines):
        line = lines[index]
        index += 1
        cells = _cells(line.text, header.delimiter)
        if line.text.count('"') % 2 and width > 1:  # perhaps a cell with line breaks in it
            for end in range(index, min(index + _LINES_IN_A_CELL, len(lines))):
                text = lines[end].text
                own_row = text.count(header.delimiter) >= width - 1
                if text.count('"') % 2 and not (own_row and len(cells) >= width):
                    whole = " ".join(each.text for each in lines[index - 1 : end + 1])
                    if len(joined := _cells(whole, header.delimiter)) == width:
                        cells, index = joined, end + 1
                    break
                if own_row:
                    break
        yield line, cells


def _rejoin_name(cells: list[str], header: _Header, names: Names) -> list[str]:
    """Mend a row whose name has a comma and no quotes."""
    at = header.columns["name"]
    if len(header.keys) == 1:
        return [header.delimiter.join(cells).rstrip(",;\t")]
    for end in range(at + 2, min(at + 4, len(cells)) + 1):
        if header.delimiter != "," or not cells[end - 1].startswith(" "):
            break
        name = ",".join(cells[at:end])
        if name in names or (end - at - 1 == len(cells) - len(header.keys)):
            return [*cells[:at], name, *cells[end:]]
    return cells


def _add(draft: Draft, line: Line, cells: list[str], header: _Header, names: Names) -> None:
    row = {column: cells[at].strip() for column, at in header.columns.items() if at < len(cells)}
    name, written = _FORMULA_GUARD.sub(r"\1", row.get("name", "")), row.get("copies")
    count = _COUNT.fullmatch(written or "1")
    stray = len(cells) < min(3, len(header.keys)) or (len(header.keys) == 1 and is_chat(name))
    total = name.lower().rstrip(":") in ("total", "totals", "sum", "grand total")
    cut_off = written is None and "copies" in header.columns and line.text.count('"') % 2
    if not name or not count or cut_off or ((stray or total) and name not in names):
        draft.skip(line.text)
        return
    foils = _COUNT.fullmatch(row.get("foils", ""))
    copies = int(count[1]) + (int(foils[1]) if foils else 0)
    if not copies:  # trackers list the cards that are not owned
        return
    if not written and "copies" in header.columns:
        draft.note(
            f"Line {line.number}: {quote(name)} has no count, so it is one.", "with no count"
        )
    tags = _FORMULA_GUARD.sub(r"\1", row.get("tags", ""))
    tag_break = ";" if ";" in tags or "cmc" in header.keys else ","
    draft.rows.append(
        Row(
            line.number,
            name,
            copies,
            _board(row, draft),
            counted="copies" in row,
            set_code=row["set"] if _SET_CODE.fullmatch(row.get("set", "")) else "",
            number=row.get("number", "").partition("/")[0],
            tags=tuple(filter(None, map(str.strip, tags.split(tag_break)))),
            custom=row.get("custom", "").lower() in _YES,
        )
    )


def _board(row: dict[str, str], draft: Draft) -> Board | None:
    if row.get("commander", "").lower() in _YES:
        return Board.COMMANDER
    if written := row.get("board"):
        if written.lower() in ("nonlands", "lands"):  # Scryfall's sections
            return Board.MAIN
        return board_named(written) or other_board(written, draft)
    if row.get("maybe", "").lower() in _YES:
        return Board.MAYBE
    if row.get("side", "").lower() in _YES:
        return Board.SIDE
    return board_named(row["category"].partition(",")[0]) if row.get("category") else None
