"""How a label looks, if the bot has to create it."""

from bot.triage.config import Config


def label_style(name: str, config: Config) -> tuple[str, str]:
    """Its colour and description."""
    if name == config.labels.duplicate:
        return "cfd3d7", "The same bug was reported before"
    if name == config.labels.regression:
        return "d93f0b", "The same bug was closed as completed before"
    return "7b42bc", "The kind of Terraform error in the report"
