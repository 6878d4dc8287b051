from io import StringIO
from pathlib import Path

import pytest
from rich.console import Console

from bot.cli.terminal import print_comment

ADDRESS = "https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality"
PLACE = "internal/services/recoveryservices/site_recovery_replicated_vm_resource.go:1204"


def printed(comment, source=None):
    print_comment(Console(file=(output := StringIO()), width=40), comment, source)
    return output.getvalue().splitlines()


@pytest.mark.parametrize("opening", ["", "- ", "1. ", "> [!WARNING]\n> "])
def test_words_wrap_and_an_address_stays_whole(opening):
    lines = printed(f"{opening}{'Some **more** words. ' * 9}See [this]({ADDRESS}) too.")
    assert [line for line in lines if len(line) > 40] == [f"({ADDRESS})"]
    assert " ".join(lines).endswith(f"{'Some more words. ' * 9}See this ({ADDRESS}) too.")


@pytest.mark.parametrize("place", [f"`{PLACE}`", f"[`{PLACE}`]({ADDRESS})"])
def test_a_place_starts_its_line_as_a_path_from_the_working_directory(place):
    lines = printed(f"**Where to look:**\n1. {place}: the line that panicked", Path("../provider"))
    assert f"../provider/{PLACE}" in [line.rstrip(":") for line in lines]
