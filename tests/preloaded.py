"""What `forking.py` loads once for all the servers that it starts."""

import bot.cli.main
import bot.service.server  # noqa: F401
import tests.forking  # noqa: F401
from bot.diagnosis.rules.catalog import builtin_catalog

builtin_catalog()
