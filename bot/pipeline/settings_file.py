"""Reading a repository's settings file from GitHub."""

from bot.diagnosis.rules.documents import MAX_BYTES, document_text, too_large
from bot.github.errors import TooLarge
from bot.github.repository import RepositoryApi
from bot.triage.config import CONFIG_PATH


async def read_config_text(api: RepositoryApi) -> str | None:
    """Raises DocumentError for a file that cannot be settings."""
    try:
        content = await api.file(CONFIG_PATH, max_bytes=MAX_BYTES)
    except TooLarge:
        raise too_large(CONFIG_PATH) from None
    return None if content is None else document_text(content, CONFIG_PATH)
