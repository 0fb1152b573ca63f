"""The tables that hold rooms, and the connection to SQLite or PostgreSQL."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sql
from platformdirs import user_data_path

from dicecore.errors import StoreDownError

URL_VARIABLE = "DICECORE_ROOMS_URL"
_PATIENCE = 3  # seconds, for a connection or a lock
_SCHEMA_LOCK = 0xD1CE  # any number that all replicas agree on

_schema = sql.MetaData()
versions = sql.Table("dicecore_schema", _schema, sql.Column("version", sql.Integer, nullable=False))
rooms = sql.Table(
    "dicecore_rooms",
    _schema,
    sql.Column("code", sql.String(8), primary_key=True),
    sql.Column("opened", sql.Double, nullable=False),
    sql.Column("dice", sql.JSON, nullable=False),  # pairs of a name and its faces
    sql.Column("seed", sql.String(64), nullable=False),
    sql.Column("host", sql.String(64), nullable=False),
)
moves = sql.Table(
    "dicecore_moves",
    _schema,
    sql.Column("code", sql.String(8), primary_key=True),
    sql.Column("number", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("who", sql.String(64), nullable=False),
    sql.Column("at", sql.Double, nullable=False),
    sql.Column("what", sql.JSON, nullable=False),
)

# The first leads from version 1 to 2, and so on. A new database gets the tables above at once.
_UPGRADES: list[Callable[[sql.Connection], None]] = []
VERSION = 1 + len(_UPGRADES)


def configured_url() -> str:
    if url := os.environ.get(URL_VARIABLE):
        return url
    folder = user_data_path("dicecore", appauthor=False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds seeds not yet revealed
    return f"sqlite:///{folder / 'rooms.sqlite'}"


def connected(address: str) -> sql.Engine:
    """With its tables made, or brought up to date."""
    url = sql.make_url(address)
    if url.get_backend_name() == "sqlite":
        engine = sql.create_engine(url, connect_args={"timeout": _PATIENCE})
        sql.event.listen(engine, "connect", _spare_the_disk)
    elif url.get_backend_name() in ("postgres", "postgresql"):
        engine = _postgres(url)
    else:
        raise StoreDownError(f"{URL_VARIABLE} must start with postgresql:// or sqlite:///.")
    with engine.begin() as connection:
        lock_everything(connection)
        _upgrade(connection)
    return engine


def _postgres(url: sql.URL) -> sql.Engine:
    """PgBouncer may give each transaction another connection, so none relies on an earlier one."""
    try:
        engine = sql.create_engine(
            url.set(drivername="postgresql+psycopg"),
            connect_args={
                "connect_timeout": _PATIENCE,
                "tcp_user_timeout": 1000 * _PATIENCE,
                "prepare_threshold": None,
            },
            pool_pre_ping=True,
            pool_timeout=_PATIENCE,
        )
    except ImportError:
        raise StoreDownError(
            f"{URL_VARIABLE} names a PostgreSQL database, and its driver isn't installed. On the "
            'server, run pip install "psycopg[binary]", or add psycopg[binary] to requirements.txt.'
        ) from None
    sql.event.listen(engine, "begin", _limit_waiting)
    return engine


def _limit_waiting(connection: sql.Connection) -> None:
    connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_PATIENCE}s'")


def lock_everything(connection: sql.Connection) -> None:
    """Against every other caller of this, until the transaction ends."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_SCHEMA_LOCK)))


def _spare_the_disk(connection: sql.engine.interfaces.DBAPIConnection, _: object) -> None:
    """Readers don't wait for a writer, and a move doesn't wait for the disk."""
    # While another server has a new file, SQLite refuses this at once. A later connection sets it.
    with suppress(sqlite3.OperationalError):
        connection.cursor().execute("PRAGMA journal_mode = WAL")
    connection.cursor().execute("PRAGMA synchronous = NORMAL")


def _upgrade(connection: sql.Connection) -> None:
    if not sql.inspect(connection).has_table(versions.name):
        _schema.create_all(connection)
        connection.execute(versions.insert().values(version=VERSION))
    found = connection.execute(versions.select()).scalar_one()
    if found > VERSION:
        raise StoreDownError(
            f"The database of rooms has version {found}, and this dicecore knows up to {VERSION}. "
            "Upgrade dicecore on the server."
        )
    for upgrade in _UPGRADES[found - 1 :]:
        upgrade(connection)
    connection.execute(versions.update().values(version=VERSION))
