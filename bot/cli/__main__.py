"""For `action.yml`, which runs the checkout without installing it."""

from bot.cli.main import main

main()
