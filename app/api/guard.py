"""The routes that take a body: the token and the size are checked before it is read."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.types import Message

from citeweight import limits
from citeweight.app.api.failures import failing
from citeweight.app.api.service import service_of

_FORM_BYTES = 64 * 1024  # what a form adds around its file

_BEARER = HTTPBearer(
    scheme_name="token",
    description="CITEWEIGHT_TOKEN. Needed only where other machines can reach the server.",
    auto_error=False,
)


def guarded_router(tag: str, megabytes: int) -> APIRouter:
    # FastAPI reads a body before it runs any dependency, so a dependency would come too late.
    class GuardedRoute(APIRoute):
        def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
            handle = super().get_route_handler()

            async def guarded(request: Request) -> Response:
                service, given = service_of(request), await _BEARER(request)
                # Starlette reads a header as Latin-1, and clients send UTF-8.
                token = given and given.credentials.encode("latin-1").decode(errors="replace")
                service.access.require(token or None)
                limited = _limited(request, megabytes)
                async with service.turns:
                    return await handle(limited)

            return guarded

    return APIRouter(
        tags=[tag],
        route_class=GuardedRoute,
        dependencies=[Depends(_BEARER)],  # for the documentation's Authorize button
        responses=failing(400, 401, 403, 413, 422),
    )


def _limited(request: Request, megabytes: int) -> Request:
    """A body that does not state its length is cut off as it passes the limit."""
    room = megabytes * limits.MEGABYTE + _FORM_BYTES
    refusal = HTTPException(413, f"the request is larger than the limit of {megabytes} MB")
    if int(request.headers.get("content-length", 0)) > room:
        raise refusal

    async def receive() -> Message:
        nonlocal room
        message = await request.receive()
        room -= len(message.get("body", b""))
        if room < 0:
            raise refusal
        return message

    return Request(request.scope, receive)
