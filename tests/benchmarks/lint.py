"""How long `lint` takes on a checkout, against a bare parse of its Go files.

python -m tests.benchmarks.lint path/to/terraform-provider-NAME
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

from bot.provider.files.directory import DirectoryTree
from bot.provider.go.syntax import parsed


def main():
    tree = DirectoryTree(Path(sys.argv[1]))
    start = time.perf_counter()
    for path in tree.paths:
        if path.endswith(".go"):
            parsed(tree.read(path))
    bare, start = time.perf_counter() - start, time.perf_counter()
    run = subprocess.run(
        [sys.executable, "-m", "bot.cli", "lint", sys.argv[1], "--format", "json"], capture_output=True
    )
    took, result = time.perf_counter() - start, json.loads(run.stdout)
    counts, megabytes = result["resources"], resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{counts['checked']} resources, {counts['unread']} unread, {len(result['flaws'])} flaws")
    print(
        f"{took:.1f} s, {took / bare:.0f} times a parse, {100 * took / counts['checked']:.0f} s for 100, {megabytes} MB"
    )


if __name__ == "__main__":
    main()
