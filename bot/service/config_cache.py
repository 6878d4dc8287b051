"""Each repository's settings: read from GitHub now and then, with the last good file to fall back on."""

from asyncio import sleep, to_thread

from cachetools import LRUCache, TTLCache

from bot.diagnosis.rules.documents import DocumentError
from bot.github.errors import Forbidden, Rejected, Transient
from bot.github.repository import RepositoryApi
from bot.pipeline.settings_file import read_config_text
from bot.service import logs
from bot.store.repositories import Repositories, StoredRepository
from bot.triage.config import CONFIG_PATH, QUIET, Config, parse_config

FRESH_SECONDS = 60
LAG_SECONDS = 2
_DEFAULTS = Config()


class ConfigCache:
    def __init__(self, repositories: Repositories) -> None:
        self._repositories = repositories
        self._fresh: TTLCache[int, bool] = TTLCache(10_000, FRESH_SECONDS)
        self._parsed: LRUCache[str, Config] = LRUCache(64)

    async def load(self, stored: StoredRepository, api: RepositoryApi) -> tuple[Config, StoredRepository]:
        if not (stored.config_read and stored.id in self._fresh):
            stored = await self._refresh(stored, api)
            self._fresh[stored.id] = True
        return await self.last_known(stored), stored

    async def last_known(self, stored: StoredRepository) -> Config:
        if stored.config_text is not None:
            return await self._parse(stored.config_text)
        return QUIET if stored.config_fault else _DEFAULTS

    async def _refresh(self, stored: StoredRepository, api: RepositoryApi) -> StoredRepository:
        had_a_file = stored.config_text is not None or stored.config_fault is not None
        try:
            text = await read_config_text(api)
            if text is None and had_a_file:
                await sleep(LAG_SECONDS)  # one 404 is too little to turn a quiet bot loud
                text = await read_config_text(api)
                await api.details()  # raises if the repository itself has just gone out of sight
            if text is not None:
                await self._parse(text)
            values = {"config_text": text, "config_fault": None, "config_fault_told": None}
        except DocumentError as fault:
            values = {"config_fault": str(fault).replace("\0", "")[:500]}
        except (Forbidden, Rejected, Transient) as error:
            if not had_a_file:  # a new one may ask for silence, so the job waits until it can be read
                raise Transient(f"Nothing is written until {CONFIG_PATH} can be read. {error}", error.status) from None
            logs.warning("cannot read the settings file, so the last known settings hold", error)
            values = {}
        return await to_thread(self._repositories.update, stored, config_read=True, **values)

    async def _parse(self, text: str) -> Config:
        if text not in self._parsed:
            self._parsed[text] = await to_thread(parse_config, text)
        return self._parsed[text]
