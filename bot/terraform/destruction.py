"""Whether output shows a plan that destroys or replaces anything.

Each sign counts by itself, since people paste an excerpt, the totals alone, or only what followed the plan.
"""

import re

from bot.terraform.syntax.searching import Phrases
from bot.terraform.unwrapping.output import Output

_ADDRESS_END = r"""(?:\w\.[\w-]+|\]|\))[`"']?:?"""
_SIGNS = Phrases(
    r"[1-9]\d* to destroy|, [1-9]\d* destroyed",
    rf"{_ADDRESS_END} (?:will be (?:destroyed|replaced)|must be replaced|is tainted|plan to (?:delete|replace))",
    rf"{_ADDRESS_END} (?:still )?destroying\.\.\.|: destruction complete after",
    r"#\s?forces replacement|\((?:forces new resource|new resource required)\)",
    r"(?:-/\+|\+/-) (?:resource |destroy and|create replacement|[\w-]+\.[a-z_])",
    r"(?m:^- destroy$|^destroy(?:/create)?: [\w-]+\.)",
    r"planned action (?:changed )?from \w+ to (?:delete|createthendelete)",
    whole_words=False,
)
# Under "Objects have changed outside of Terraform", the same header shows an object that is gone already.
_REMOVED_RESOURCE = re.compile(r'(?<!deleted\n)^- ++resource "', re.MULTILINE)


def shows_destruction(output: Output) -> bool:
    return _SIGNS.is_in(output.folded) or _REMOVED_RESOURCE.search(output.folded) is not None
