"""`explain --format patch`"""

import sys
from collections.abc import Sequence

from bot.diagnosis.finding import Finding


def print_patch(findings: Sequence[Finding]) -> None:
    """The first finding's that has one. Two patches to one file need not apply together."""
    patch = next((finding.repair.patch for finding in findings if finding.repair.patch), None)
    if patch is None:
        print("No patch: the source fits none of the templates for this error.", file=sys.stderr)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(patch.diff.encode())  # with the line endings of the file that it is for
