import asyncio

from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage

from dicecore import limits
from dicecore.dashboard.ready_files import ReadyFiles


def kept_after(files, seconds=0):
    async def add_and_wait():
        ready = ReadyFiles(storage)
        for name, size in files:
            ready.add(bytes(size), "text/csv", name)
        await asyncio.sleep(seconds)

    storage = MemoryMediaFileStorage("/media")
    asyncio.run(add_and_wait())
    return {file.filename for file in storage._files_by_id.values()}


def test_large_files_make_room_before_small_ones(monkeypatch):
    monkeypatch.setattr(limits, "READY_DOWNLOAD_BYTES", 100_000)
    files = [("small", 10), ("a", 60_000), ("b", 60_000), ("b", 60_000)]
    assert kept_after(files) == {"small", "b"}
    assert len(kept_after([(str(n), 1) for n in range(500)])) < 50


def test_a_file_is_dropped_in_the_end(monkeypatch):
    monkeypatch.setattr(limits, "READY_DOWNLOAD_SECONDS", 0)
    assert kept_after([("a", 1), ("a", 1)], seconds=0.01) == set()
