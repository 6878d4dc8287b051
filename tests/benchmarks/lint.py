"""How long `lint` takes on each checkout, against a bare parse of its Go files.

python -m tests.benchmarks.lint path/to/terraform-provider-NAME ...
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import tree_sitter_go
from tree_sitter import Language, Parser

from bot.provider.files.directory import DirectoryTree


def seconds_to_parse(directory):
    tree, parser = DirectoryTree(directory), Parser(Language(tree_sitter_go.language()))
    contents = [tree.read(path) for path in tree.paths if path.endswith(".go")]
    start = time.perf_counter()
    for content in contents:
        parser.parse(content)
    return time.perf_counter() - start


def megabytes_of(pid):
    """With its workers, and with the pages that they share counted once. Linux only."""
    with suppress(OSError, IndexError):  # it has just ended
        own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0]) // 1024
        return own + sum(map(megabytes_of, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))
    return 0


def measure(directory):
    bare, start, peak = seconds_to_parse(directory), time.perf_counter(), 0
    with TemporaryFile() as output:
        run = subprocess.Popen([sys.executable, "-m", "bot.cli", "lint", directory, "--format", "json"], stdout=output)
        while run.poll() is None:
            peak = max(peak, megabytes_of(run.pid))
            with suppress(subprocess.TimeoutExpired):
                run.wait(0.5)
        took = time.perf_counter() - start
        if run.returncode == 2:
            return "not read"
        output.seek(0)
        checked = json.load(output)["resources"]["checked"]
    return (
        f"{checked} resources, {took:.1f} s, {took / bare:.0f} times a parse, {100 * took / checked:.0f} s for 100, "
        f"{peak} MB"
    )


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"{Path(name).name}: {measure(Path(name))}", flush=True)
