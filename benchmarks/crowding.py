"""What some visitors can do to the rest: fill a small host, search at length, ask for cards."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import count
from statistics import median

import psutil

from benchmarks.limits import PROGRAMS
from benchmarks.load import Phase, Query, request, session
from benchmarks.measure import duration, header, row
from benchmarks.servers import Server, dashboard
from dicecore import limits
from dicecore.dashboard.computing.memory import VARIABLE

SMALL_HOST, CARDS = 690, 200
HEAVIEST: list[tuple[str, Query]] = [
    ("distributions", {"roll": "9647d6"}),
    ("distributions", {"roll": "1307d100"}),
    ("distributions", {"roll": "4994d{1,1,2,3,5,8}"}),
    ("distributions", {"roll": ["d100000"] * 6}),
    ("distributions", {"roll": "d499*d500/d20"}),
    ("matchup", {"a": "7000d10000kh1", "b": "829d100"}),
    ("program", {"code": PROGRAMS["branching recursion"]}),
    ("program", {"code": PROGRAMS["a deep explosion"]}),
    ("risk_battle", {"attackers": 2000, "defenders": 2000, "rules": "dutch"}),
    ("designer", {"dice": 12, "faces": 20, "seconds": 30}),
]


async def visit(server: Server, page: str, query: Query) -> tuple[float, str]:
    """The seconds that a page took, and its refusal if any."""
    phase = Phase(0)
    async with session(server) as socket:
        seconds = await request(socket, page, query, phase)
    return seconds, next(iter(phase.errors), "")


def megabytes(server: Server) -> list[float]:
    """Of each process, the server first. Shared libraries count once for each."""
    sizes = []
    for process in server.family():
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_info().rss / 1e6)
    return sizes


async def small_host(server: Server) -> None:
    async def insist(page: str, query: Query) -> str:
        while "busy" in (refusal := (await visit(server, page, query))[1]):
            await asyncio.sleep(1)
        return refusal or "Answered"

    samples = []
    visitors = asyncio.gather(*(insist(*asked) for asked in HEAVIEST))
    while not visitors.done():
        samples.append(megabytes(server))
        await asyncio.sleep(0.01)
    header("Ten visitors at once", "Outcome")
    for (page, query), outcome in zip(HEAVIEST, await visitors, strict=True):
        row(f"{page} {str(query)[:50]}", outcome)
    await asyncio.sleep(limits.IDLE_WORKER_SECONDS + 1)
    peak = max(map(sum, samples))
    print(
        f"\nPeak of all processes: {peak:.0f} of {SMALL_HOST} MB; of the server's own: "
        f"{max(sample[0] for sample in samples):.0f} MB. Idle: {sum(megabytes(server)):.0f} MB.\n"
    )
    if peak > SMALL_HOST or (await visit(server, "matchup", {}))[1]:
        raise SystemExit("The server did not keep within a small host.")


async def card_status(server: Server, number: int) -> bytes:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(f"GET /matchup.png?a=9d6-{number}&b=d20 HTTP/1.0\r\n\r\n".encode())
    reply = await reader.read()
    writer.close()
    return reply.split()[1]


async def neighbours(server: Server) -> None:
    fresh = count(1)  # defeats the cache

    async def timed(roll: str) -> float:
        seconds, refusal = await visit(server, "distributions", {"roll": f"{roll}+{next(fresh)}"})
        if refusal:
            raise SystemExit(refusal)
        return seconds

    async def typical(roll: str) -> float:
        return median([await timed(roll) for _ in range(3)])

    header("Request", "Beside", "Alone", "Crowded", "Ratio")
    alone = await typical("3d6")
    cards = asyncio.gather(*(card_status(server, number) for number in range(CARDS)))
    times = []
    while not cards.done():
        times.append(await timed("3d6"))
    if (statuses := Counter(await cards)) != {b"200": CARDS}:
        raise SystemExit(f"Cards: {statuses}")
    for title, crowded in (("median", median(times)), ("slowest", max(times))):
        ratio = f"{crowded / alone:.1f}x"
        row(f"`3d6`, {title}", f"{CARDS} cards", duration(alone), duration(crowded), ratio)

    alone = await typical("2000d6")
    searches: list[Query] = [{"dice": dice, "faces": 20, "seconds": 30} for dice in (10, 11)]
    tabs = [asyncio.create_task(visit(server, "designer", query)) for query in searches]
    await asyncio.sleep(1)
    crowded = await timed("2000d6")
    if not all(tab.cancel() for tab in tabs):
        raise SystemExit("A search ended too soon to be in the way.")
    row("`2000d6`", "two searches", duration(alone), duration(crowded), f"{crowded / alone:.1f}x")


def main() -> None:
    with dashboard(env={VARIABLE: str(SMALL_HOST)}) as server:
        asyncio.run(small_host(server))
    with dashboard() as server:
        asyncio.run(neighbours(server))
