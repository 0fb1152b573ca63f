"""Every change that we make to the insides of Streamlit and its server, for want of a setting."""

import asyncio
import ctypes
import platform
from functools import cache, partial
from typing import cast

import uvicorn.config
from streamlit.proto.BackMsg_pb2 import BackendOperationRequest
from streamlit.proto.ForwardMsg_pb2 import BackendOperationResponse, DeferredFileResponsePayload
from streamlit.runtime import Runtime
from streamlit.runtime.backend_operation_handler import DeferredFileHandler
from streamlit.runtime.state.session_state import WStates
from uvicorn.protocols.http import h11_impl

from dicecore import limits
from dicecore.dashboard.ready_files import ReadyFiles
from dicecore.errors import DiceError

_M_ARENA_MAX = -8  # from glibc's malloc.h
_HEADER_BYTES = 64 * 1024  # beside the link: cookies, and the like


@cache
def apply() -> None:
    _accept_long_links()
    _make_downloads_ourselves()
    _forget_widgets_that_are_gone()
    _share_one_heap()


def _accept_long_links() -> None:
    """h11 gives up on a request of over 16 KB that arrives in pieces, and httptools at 64 KB."""
    h11_impl.DEFAULT_MAX_INCOMPLETE_EVENT_SIZE = limits.MAX_LINK_BYTES + _HEADER_BYTES  # type: ignore[attr-defined]
    uvicorn.config.HTTP_PROTOCOLS["auto"] = uvicorn.config.HTTP_PROTOCOLS["h11"]


def _make_downloads_ourselves() -> None:
    """Streamlit deletes a file too soon, and says "Failed to generate file" whatever the cause."""

    async def handle(
        handler: DeferredFileHandler, request: BackendOperationRequest, session_id: str
    ) -> BackendOperationResponse:
        files = handler._get_media_file_mgr()
        respond = partial(BackendOperationResponse, request_id=request.request_id)
        if not (button := files._deferred_callables.get(request.deferred_file.file_id)):
            return respond(error_msg="The page changed meanwhile. Please try again.")
        try:
            content = cast(bytes, await asyncio.to_thread(button["callable"]))
        except DiceError as error:
            return respond(error_msg=str(error))
        url = _ready_files().add(content, str(button["mimetype"]), button["filename"])
        return respond(deferred_file=DeferredFileResponsePayload(url=url))

    DeferredFileHandler.handle = handle  # type: ignore[method-assign,assignment]


@cache
def _ready_files() -> ReadyFiles:
    return ReadyFiles(Runtime.instance().media_file_mgr._storage)


def _forget_widgets_that_are_gone() -> None:
    """A session keeps the record of every widget it has drawn, and each new chart is a widget."""
    remove_values = WStates.remove_stale_widgets

    def remove(
        states: WStates, active: frozenset[str], fragment_ids_this_run: list[str] | None
    ) -> None:
        remove_values(states, active, fragment_ids_this_run)
        if not fragment_ids_this_run:
            states.widget_metadata = {
                id: record for id, record in states.widget_metadata.items() if id in active
            }

    WStates.remove_stale_widgets = remove  # type: ignore[method-assign,assignment]


def _share_one_heap() -> None:
    """glibc spreads threads over many heaps, and what is freed in one is no use to the others.

    Streamlit starts a thread for every run, so each heap in turn would grow to its worst case.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
