"""The three ways to sign a request."""

import asyncio
import time

from cachetools import TLRUCache, TTLCache

from bot.github.connection import Connection
from bot.github.errors import Forbidden, Gone, Transient
from bot.github.models import AccessToken

_JWT_REUSE_SECONDS = 7 * 60  # of the nine minutes that gidgethub's JWT has left
_TOKEN_MARGIN_SECONDS = 60


class FixedToken:
    """A personal token, a workflow's token, or none at all."""

    renewable = False

    def __init__(self, token: str | None) -> None:
        self._token = token

    async def authorization(self) -> str | None:
        return f"token {self._token}" if self._token else None

    def discard(self, authorization: str | None) -> None:
        """There is no other to try."""


class AppJwt:
    renewable = True

    def __init__(self, app_id: str, private_key: str) -> None:
        self._app_id = app_id
        self._private_key = private_key
        # Wall time, because the monotonic clock stands still while a laptop sleeps.
        self._signed: TTLCache[None, str] = TTLCache(1, _JWT_REUSE_SECONDS, timer=time.time)

    async def authorization(self) -> str:
        header = self._signed.get(None)
        if header is None:
            from gidgethub import apps  # slow to load, and the Action signs nothing

            header = self._signed[None] = f"Bearer {apps.get_jwt(app_id=self._app_id, private_key=self._private_key)}"
        return header

    def discard(self, authorization: str | None) -> None:
        self._signed.clear()


class InstallationToken:
    renewable = True

    def __init__(self, app: Connection, installation_id: int) -> None:
        self._app = app
        self._path = f"/app/installations/{installation_id}/access_tokens"
        self._minting = asyncio.Lock()
        self._minted: TLRUCache[None, tuple[str, float]] = TLRUCache(
            1, ttu=lambda _key, token, _now: token[1] - _TOKEN_MARGIN_SECONDS, timer=time.time
        )

    async def authorization(self) -> str:
        async with self._minting:
            token = self._minted.get(None)
            if token is None:
                token = self._minted[None] = await self._mint()
            return token[0]

    def discard(self, authorization: str | None) -> None:
        # Another request may have replaced the refused token already.
        if (token := self._minted.get(None)) and token[0] == authorization:
            self._minted.clear()

    async def _mint(self) -> tuple[str, float]:
        try:
            reply = await self._app.request("POST", self._path)
        except Gone as error:  # not NotFound, which a caller would take for the file or the person that it asked for
            raise Gone("The installation is removed", error.status) from None
        except Forbidden as error:  # as by an IP allow list; it says nothing about the call that needed the token
            raise Transient("GitHub refused the installation a token (403)", error.status) from None
        minted = reply.parse(AccessToken.model_validate)
        return f"token {minted.token}", minted.expires_at.timestamp()
