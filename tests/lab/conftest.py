import pytest

from tests.lab import tools


def pytest_configure(config):
    """Says what is missing once, before any worker starts."""
    missing = [command for command in ("go", *tools.CURRENT) if not tools.find(command)]
    if missing and config.option.markexpr == "lab":
        raise pytest.UsageError(tools.how_to_install(missing))
