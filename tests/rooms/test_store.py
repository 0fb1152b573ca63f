import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest
import sqlalchemy as sql

from benchmarks import servers
from dicecore import DiceError, dice_set, die, limits
from dicecore.errors import NoSuchRoomError, StoreDownError
from dicecore.rooms import database
from dicecore.rooms import store as storing
from dicecore.rooms.store import Store
from tests.needs import missing

GRIME = dice_set("grime")
_numbers = count()


@pytest.fixture(scope="session")
def postgres():
    if not servers.postgres_folder():
        missing("PostgreSQL is not installed")
    with servers.postgres() as (_, url):
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/rooms.sqlite"
    server, name = request.getfixturevalue("postgres"), f"rooms{next(_numbers)}"
    with sql.create_engine(server, isolation_level="AUTOCOMMIT").connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    return server.removesuffix("postgres") + name


def ticking():
    return count(1000).__next__


def test_two_replicas_that_both_get_every_roll_count_each_once(url):
    clock = ticking()
    with ThreadPoolExecutor(8) as threads:
        replicas = [Store(url, clock), Store(url, clock)]
        code, _ = threads.map(lambda store: store.open(GRIME, "host"), replicas)  # both make tables
        for stage in range(3):
            replicas[stage % 2].play(code, "host", ["next", stage])

        def play(job):
            store, who = replicas[job % 2], f"phone {job // 2}"
            for move in (["join"], ["pick", 2, "Red"], *(["roll", 2, turn] for turn in range(10))):
                store.play(code, who, move)

        list(threads.map(play, range(8)))
    seen = []
    for store in (*replicas, Store(url, clock)):  # the last is a server that has just started
        with store.reading(code) as room:
            assert [len(room.round.rolls_of(p.number)) for p in room.present] == [10] * 4
            seen.append(room.round.rolls)
    assert seen[0] == seen[1] == seen[2]


def test_own_dice_and_odd_text_come_back_whole_and_no_secret_is_stored(url):
    dice = {"Zoë's": die([-1, 5, 5]), "A": die([10**6, 2])}
    code = Store(url).open(dice, "the host's secret")
    for move in (["join"], ["name", "'; 🎲\0<b>"]):
        Store(url).play(code, "a phone's secret", move)
    with Store(url).reading(code) as room:
        assert list(room.dice.items()) == list(dice.items())
        assert room.present[0].name == "'; 🎲 <b>"
    with database.connected(url).connect() as connection:
        stored = [connection.execute(t.select()).all() for t in (database.rooms, database.moves)]
    assert "secret" not in str(stored) and all(stored)


def test_rooms_are_limited_and_expire(url, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROOMS", 1)
    now = [0.0]
    store = Store(url, lambda: now[0])
    code = store.open(GRIME, "host")
    store.play(code, "phone", ["join"])
    with pytest.raises(DiceError, match="limit of 1 rooms"):
        store.open(GRIME, "host")
    now[0] = limits.ROOM_SECONDS + 1
    store.open(GRIME, "host")
    for wrong, words in ((code, f"{code} has expired"), ("AAAAA", "no room AAAAA")):
        with pytest.raises(NoSuchRoomError, match=words):
            store.play(wrong, "phone", ["join"])
    with database.connected(url).connect() as connection:
        assert not connection.execute(database.moves.select()).all()


def test_an_older_schema_is_upgraded_once_and_a_newer_is_refused(url, monkeypatch):
    code, upgrades = Store(url).open(GRIME, "host"), []
    with monkeypatch.context() as later:
        later.setattr(database, "_UPGRADES", [*database._UPGRADES, upgrades.append])
        later.setattr(database, "VERSION", database.VERSION + 1)
        for _ in range(2):
            Store(url).play(code, "phone", ["join"])
    assert len(upgrades) == 1
    with pytest.raises(StoreDownError, match="Upgrade dicecore"):
        Store(url).open(GRIME, "host")


def test_a_store_that_goes_down_says_so(postgres):
    with servers.postgres() as (server, url):
        store = Store(url, ticking())
        code = store.open(GRIME, "host")
        server.stop()
        with pytest.raises(StoreDownError, match="Other pages still work"):
            store.play(code, "phone", ["join"])


def rows_of(url, table):
    with database.connected(url).connect() as connection:
        return connection.execute(table.select()).all()


def test_names_are_deleted_after_their_day_though_nobody_comes(url, monkeypatch):
    monkeypatch.setattr(storing, "_SWEEP_SECONDS", 0.05)
    now = [0.0]
    store = Store(url, lambda: now[0])
    code = store.open(GRIME, "host")
    for move in (["join"], ["name", "Ann"]):
        store.play(code, "phone", move)
    store.sweep()
    assert "Ann" in str(rows_of(url, database.moves))
    now[0], patience = limits.ROOM_SECONDS + 1, time.monotonic() + 20
    while rows_of(url, database.moves):
        assert time.monotonic() < patience
        time.sleep(0.05)


def test_every_room_that_is_allowed_stays_in_memory(tmp_path):
    store = Store(f"sqlite:///{tmp_path}/rooms.sqlite")
    codes = [store.open(GRIME, "host") for _ in range(limits.MAX_ROOMS)]

    def room_of(code):
        with store.reading(code) as room:
            return room

    first = [room_of(code) for code in codes]
    assert all(room is room_of(room.code) for room in first)


GAME = [
    *[("ann", ["join"]), ("bob", ["join"]), ("bob", ["name", "Bob"])],
    *[("host", ["next", stage]) for stage in range(3)],
    *[("bob", ["pick", 2, "Red"]), ("bob", ["roll", 2, 0]), ("host", ["promote", 2])],
]


@pytest.mark.parametrize("damage", ["{", "null", "[]", '[["x"]]', '["pick", 2, "Pink"]'])
def test_a_room_goes_on_whichever_move_cannot_be_read(url, damage):
    if damage == "{" and not url.startswith("sqlite"):
        damage = "{}"  # PostgreSQL stores nothing but JSON
    clock, engine = ticking(), database.connected(url)
    writer, reader = Store(url, clock), Store(url, clock)
    for lost in range(len(GAME)):
        code = writer.open(GRIME, "host")
        for who, move in GAME:
            assert writer.play(code, who, move)
        with engine.begin() as connection:
            connection.exec_driver_sql(
                f"UPDATE dicecore_moves SET what = '{damage}' "
                f"WHERE code = '{code}' AND number = {lost}"
            )
        if (lost, damage) == (6, '["pick", 2, "Pink"]'):
            with reader.reading(code) as room:
                assert not room.round.picks
        assert reader.play(code, "cat", ["join"])
        with reader.reading(code) as room:
            assert room.lost_moves
            assert room.players[storing.identity(code, "bob")].number == 2
            assert [player.number for player in room.present] == [1, 2, 3]
            assert storing.identity(code, "ann") not in room.hosts


def test_a_lock_that_is_never_released_is_given_up_on(url, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 1)
    store = Store(url, ticking())
    code = store.open(GRIME, "host")
    with database.connected(url).begin() as stuck:
        stuck.execute(database.rooms.update().values(opened=database.rooms.c.opened))
        with pytest.raises(StoreDownError):
            store.play(code, "phone", ["join"])
    assert store.play(code, "phone", ["join"])


def test_postgres_keeps_nothing_on_a_connection_that_a_pooler_may_swap(postgres):
    with database.connected(postgres).connect() as connection:
        for _ in range(10):
            connection.execute(database.rooms.select())
        assert not connection.exec_driver_sql("SELECT * FROM pg_prepared_statements").all()
        connection.commit()
        assert connection.connection.execute("SHOW lock_timeout").fetchone() == ("0",)


def test_a_missing_driver_is_named_with_its_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StoreDownError, match=r'pip install "psycopg\[binary\]"'):
        Store("postgresql:///rooms").open(GRIME, "host")


def test_a_server_starts_while_another_is_making_the_file(tmp_path):
    file = tmp_path / "rooms.sqlite"
    with closing(sqlite3.connect(file, isolation_level=None, check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        finishing = threading.Timer(0.3, other.commit)
        finishing.start()
        store = Store(f"sqlite:///{file}")
        with store.reading(store.open(GRIME, "host")) as room:
            assert list(room.dice) == list(GRIME)
        finishing.join()
