"""What the pages and `doctor` both say."""

import aiohttp

from bot.github.errors import GitHubError

START_AFRESH = (
    "stop the server, remove APP_ID, PRIVATE_KEY, PRIVATE_KEY_PATH and WEBHOOK_SECRET from .env and the environment, "
    "start it again, and open the link that it prints"
)
_NETWORK_FAULTS = (
    (aiohttp.ClientConnectorCertificateError, "its certificate is not trusted; see SSL_CERT_FILE"),
    (aiohttp.ClientSSLError, "no secure connection could be made"),
    (aiohttp.ClientProxyConnectionError | aiohttp.ClientHttpProxyError, "the proxy failed; see HTTPS_PROXY"),
    (aiohttp.ClientConnectorDNSError, "its name was not found"),
    (aiohttp.ClientConnectorError, "no connection could be made"),
    (TimeoutError, "it took too long"),
    (ValueError, "it is not a valid address"),
)


def no_answer(url: str, error: BaseException) -> str:
    cause = next((words for kind, words in _NETWORK_FAULTS if isinstance(error, kind)), "the connection broke")
    return f"{url} did not answer ({cause})"


def in_words(error: GitHubError, api_url: str) -> str:
    """A network fault's own message is meant for the log, and names a class."""
    cause = error.__context__
    return no_answer(api_url, cause) if isinstance(cause, aiohttp.ClientError | TimeoutError) else str(error)
