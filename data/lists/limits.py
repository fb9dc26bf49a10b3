"""How large a list may be. The largest real collection seen has 17,000 rows in 0.8 MB."""

from data.errors import UserError

MAX_BYTES = 8 * 1024 * 1024
MAX_LINES = 60_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"That file is {size / 2**20:.1f} MB, and the limit is {MAX_BYTES // 2**20} MB. "
            "Export the list as text or CSV, or split it."
        )
