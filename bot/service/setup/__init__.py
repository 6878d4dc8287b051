"""The first-run page, which registers the GitHub App and stores its credentials."""

from bot.service.setup.flow import Setup

__all__ = ["Setup"]
