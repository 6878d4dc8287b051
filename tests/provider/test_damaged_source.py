"""A checkout may hold code that is half written."""

import random

import pytest

from tests.provider.samples import line_of
from tests.provider.widgets import PATH, UNKNOWN_STRINGS, changed, diff, framework, panic, sdk

CONVERTS = "if !plan.Note.IsNull() {\nvar v []string\nplan.Note.ElementsAs(ctx, &v, false)\n}"
CRASHING = sdk(read='d.Set("note", *widget.Note)')
REPORTS = {
    "mapping": (framework(), changed("null", "")),
    "conversion": (framework(update=CONVERTS), UNKNOWN_STRINGS),
    "diff": (sdk(), diff('~ note = "west" -> "West"')),
    "panic": (CRASHING, panic("readWidget", line_of(CRASHING, "*widget.Note"))),
}
SEEDS = 60


def damaged(code, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(code))
        code = code[:start] + chance.choice(["", "(", "{", "}", ".", '"', "\n"]) + code[start + chance.randint(0, 40) :]
    return code


@pytest.mark.parametrize("name", REPORTS)
def test_whatever_is_named_is_a_line_of_the_file(explain, name):
    sound, text = REPORTS[name]
    for seed in range(SEEDS):
        code = damaged(sound, random.Random(seed))
        repair = explain(code, text).repair
        assert all(one.path == PATH and 1 <= (one.line or 1) <= code.count("\n") + 1 for one in repair.places), seed
        assert repair.patch is None or repair.patch.diff.startswith("--- a/"), seed
