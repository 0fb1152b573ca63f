"""Downloads that have been made, kept until a phone on any network has had time to fetch them.

Streamlit would delete each one after the next two runs, whoever's they are.
"""

import asyncio
from dataclasses import dataclass

from streamlit.runtime.media_file_storage import MediaFileKind, MediaFileStorage

from dicecore import limits

_RECORD_BYTES = 2048  # charged for each file, so that tiny ones are bounded too


@dataclass(frozen=True)
class _Kept:
    size: int
    expiry: asyncio.TimerHandle


class ReadyFiles:
    """Used only on the server's event loop, so it needs no lock."""

    def __init__(self, storage: MediaFileStorage) -> None:
        self._storage = storage
        self._kept: dict[str, _Kept] = {}

    def add(self, content: bytes, mime: str, name: str | None) -> str:
        """Gives its address. The largest files make room, so that one can't displace many."""
        file = self._storage.load_and_get_id(content, mime, MediaFileKind.DOWNLOADABLE, name)
        if same := self._kept.pop(file, None):
            same.expiry.cancel()
        size = len(content) + _RECORD_BYTES
        while self._kept and self._bytes() + size > limits.READY_DOWNLOAD_BYTES:
            self._drop(max(self._kept, key=lambda other: self._kept[other].size))
        loop = asyncio.get_running_loop()
        expiry = loop.call_later(limits.READY_DOWNLOAD_SECONDS, self._drop, file)
        self._kept[file] = _Kept(size, expiry)
        return self._storage.get_url(file)

    def _bytes(self) -> int:
        return sum(kept.size for kept in self._kept.values())

    def _drop(self, file: str) -> None:
        self._kept.pop(file).expiry.cancel()
        self._storage.delete_file(file)
