"""What buttons need later, kept small."""

import pickle
import zlib
from typing import Generic, TypeVar, cast

T = TypeVar("T")


class Packed(Generic[T]):
    """A value at a tenth of its size. Hundreds of answers have live buttons at once.

    The bytes never leave the process. A deck takes a millisecond; for more, use `bot.look_up`.
    """

    def __init__(self, value: T) -> None:
        self._bytes = zlib.compress(pickle.dumps(value), 1)

    def open(self) -> T:
        return cast(T, pickle.loads(zlib.decompress(self._bytes)))
