"""The one HTTP session behind every call to GitHub."""

from urllib.request import getproxies, proxy_bypass_environment  # type: ignore[attr-defined]

import aiohttp
from yarl import URL


def open_session() -> aiohttp.ClientSession:
    """It follows `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, and keeps no cookies.

    aiohttp's own `trust_env` would also sign requests with whatever it finds in `~/.netrc`.
    """
    proxies = getproxies()

    async def through_proxy(request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType) -> aiohttp.ClientResponse:
        url = request.url
        if (proxy := proxies.get(url.scheme)) and not proxy_bypass_environment(f"{url.host}:{url.port}", proxies):
            request.update_proxy(URL(proxy if "://" in proxy else f"http://{proxy}"), None, None)
        return await send(request)

    return aiohttp.ClientSession(middlewares=[through_proxy], cookie_jar=aiohttp.DummyCookieJar())
