"""A checkout may hold code that is half written."""

import random

import pytest

from bot.provider.go import GoFile, GoName
from bot.provider.inquiry import Subject
from bot.provider.patching.diffs import diff_of
from bot.provider.tracing.code import ResourceCode
from bot.provider.tracing.crashes import OwnFrame, trace_crash
from bot.provider.tracing.study import Study
from tests.provider.samples import line_of
from tests.provider.widgets import PATH, framework, sdk

CONVERTS = "if !plan.Note.IsNull() {\nvar v []string\nplan.Note.ElementsAs(ctx, &v, false)\n}"
SOUND = {"framework": framework(update=CONVERTS), "sdkv2": sdk(read='d.Set("note", *widget.Note)')}
SEEDS = 150


def damaged(code, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(code))
        code = code[:start] + chance.choice(["", "(", "{", "}", ".", '"', "\n"]) + code[start + chance.randint(0, 40) :]
    return code


@pytest.mark.parametrize("name", SOUND)
def test_whatever_is_named_is_a_line_of_the_file(name):
    frame = OwnFrame(GoName("internal/provider", "readWidget"), PATH, line_of(SOUND["sdkv2"], "*widget.Note"))
    for seed in range(SEEDS):
        code = damaged(SOUND[name], random.Random(seed))
        file = GoFile.parse(PATH, code.encode())
        study = Study.of(
            Subject("example_widget", ("note", ""), "[]string"), ResourceCode("example_widget", [file], set())
        )
        study.open_names()
        for trace in (*study.source().traces.values(), trace_crash([frame], {PATH: file})):
            assert all(1 <= mention.line <= code.count("\n") + 1 for mention in trace.mentions), seed
            assert all((diff_of(edit) or "--- a/").startswith("--- a/") for edit in trace.edits.values()), seed
