"""The HTTP side: the page's files, and the way in to a phone's WebSocket. All of it is behind the link."""

import asyncio
import logging
import re
from importlib import resources

from aiohttp import web

from tracker.web import limits
from tracker.web.access import is_same_secret
from tracker.web.address import Listener
from tracker.web.phones import Phones
from tracker.web.rate import RateLimit
from tracker.web.table import SharedTable

_FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
    "draw.js": ("draw.js", "text/javascript"),
    "connection.js": ("connection.js", "text/javascript"),
}
_HOST = re.compile(r"(?P<name>[a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?")
_NUMERIC_HOST = re.compile(r"[0-9.]+|\[.*")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_NO_SUCH_LINK = "This link is not the table's, or has been changed. Ask the GM for the new one."

# aiohttp would write each malformed request over the GM's screen.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class Server:
    """Serves one table from the running event loop, from when it is made until `close`."""

    def __init__(self, table: SharedTable, listener: Listener) -> None:
        self._table, self._socket = table, listener.socket
        self._accepting: asyncio.Server | None = None
        self.address = listener.address
        self.phones = Phones(table)
        page = resources.files("tracker.web") / "page"
        self._files = {path: ((page / name).read_bytes(), kind) for path, (name, kind) in _FILES.items()}
        self._http = web.Server(
            self._handle,
            access_log=None,
            logger=_SILENT,
            max_line_size=limits.HEADER_BYTES,
            max_field_size=limits.HEADER_BYTES,
            max_headers=limits.HEADERS,
            lingering_time=0,
            auto_decompress=False,
        )
        self._rate = RateLimit(limits.CONNECTION_BURST, limits.CONNECTIONS_A_SECOND)
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}
        """Connections that are not a phone's WebSocket, the oldest first."""
        self._serving = asyncio.get_running_loop().create_task(self._serve())

    @property
    def link(self) -> str:
        return f"http://{self.address}/{self._table.seats.access.link}/"

    async def _serve(self) -> None:
        loop = asyncio.get_running_loop()
        self._accepting = await loop.create_server(self._accept, sock=self._socket, start_serving=False)
        await self._accepting.start_serving()
        await self.phones.publish_forever()

    def close(self) -> None:
        """The port is free as soon as this returns."""
        self._serving.cancel()
        (self._accepting or self._socket).close()
        for connection in list(self._strangers):
            self._drop(connection)
        self.phones.close()

    def _accept(self) -> asyncio.Protocol:
        if not self._rate.allows():
            return _TurnedAway()
        # The oldest makes way, so that connections which say nothing cannot keep a phone out.
        if len(self._strangers) >= limits.CONNECTIONS - limits.PHONES:
            self._drop(next(iter(self._strangers)))
        connection = self._http()
        loop = asyncio.get_running_loop()
        self._strangers[connection] = loop.call_later(limits.SILENT_SECONDS, self._drop, connection)
        return connection

    def _drop(self, connection: web.RequestHandler) -> None:
        self._strangers.pop(connection).cancel()
        if connection.transport:
            connection.transport.abort()

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if not self._is_own(host) or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return _plain(403, "Requests from other sites are refused.")
        if request.method not in ("GET", "HEAD"):
            return _plain(405, "The page only reads.")
        link = self._table.seats.access.link
        given, slash, path = request.path.removeprefix("/").partition("/")
        if not is_same_secret(given.lower(), link):
            return _plain(404, _NO_SUCH_LINK)
        if not slash or given != link:
            return _closing(web.Response(status=302, headers={"Location": f"/{link}/"}))
        if path == "socket":
            return await self._connect(request)
        if path not in self._files:
            return _plain(404, "There is no such page.")
        body, kind = self._files[path]
        return _closing(web.Response(body=body, content_type=kind, charset="utf-8"), f"'self' ws://{host}")

    def _is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, so the only names are those known here."""
        match = _HOST.fullmatch(host)
        return match is not None and (
            match["name"] in (self.address.host, "localhost") or bool(_NUMERIC_HOST.fullmatch(match["name"]))
        )

    async def _connect(self, request: web.BaseRequest) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            max_msg_size=limits.MESSAGE_BYTES, compress=False, autoping=False, timeout=1
        )
        if not socket.can_prepare(request) or request.transport is None:
            return _plain(400, "That address is for the page's own use.")
        if len(self.phones.connected) >= limits.PHONES:
            return _plain(503, f"The table is full: it takes {limits.PHONES} phones.")
        if timer := self._strangers.pop(request.protocol, None):
            timer.cancel()
        await self.phones.serve(request, socket, request.transport)
        return socket


class _TurnedAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _plain(status: int, text: str) -> web.Response:
    return _closing(web.Response(status=status, text=text))


def _closing(response: web.Response, may_connect_to: str = "'none'") -> web.Response:
    """With the headers that keep the page to itself. One request to a connection keeps the limits simple."""
    response.headers.update(
        {
            "Content-Security-Policy": f"{_POLICY}; connect-src {may_connect_to}",
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            "Cache-Control": "no-store",
        }
    )
    response.force_close()
    return response
