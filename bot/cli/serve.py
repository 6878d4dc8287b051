"""`tf-triage serve`"""

import asyncio
from functools import partial

from bot.cli.inputs import InputError


def serve() -> None:
    """Run the GitHub App. Settings come from the environment or .env."""
    from bot.service import server
    from bot.settings import SettingsError, load_settings
    from bot.store.database import DatabaseError

    try:
        asyncio.run(server.serve(load_settings(), partial(print, flush=True)))
    except (SettingsError, DatabaseError) as error:
        raise InputError(str(error)) from None
