"""Where an API's web pages are, and the other way round."""

from yarl import URL

GITHUB_COM = "https://api.github.com"
_SERVER_PATH = "/api/v3"


def web_url_of(api_url: str) -> str:
    """github.com and ghe.com serve the API from `api.HOST`; Enterprise Server from `HOST/api/v3`."""
    api_url = api_url.rstrip("/")
    if api_url.endswith(_SERVER_PATH):
        return api_url.removesuffix(_SERVER_PATH)
    return api_url.replace("://api.", "://", 1)


def api_url_of(web_url: str) -> str:
    origin = URL(web_url).origin()
    host = (origin.host or "").removeprefix("www.")
    if host == "github.com" or host.endswith(".ghe.com"):
        return f"https://api.{host}"
    return f"{origin}{_SERVER_PATH}"


def graphql_url_of(api_url: str) -> str:
    return f"{api_url.removesuffix('/v3') if api_url.endswith(_SERVER_PATH) else api_url}/graphql"
