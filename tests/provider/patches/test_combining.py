"""Several patches as one diff."""

import shutil
import subprocess

import pytest

from bot.provider.files.tree import MemoryTree
from bot.provider.go.syntax import GoFile
from bot.provider.patches.combining import combined
from bot.provider.patches.diffs import diff_of
from bot.provider.patches.splices import Splice

CODE = """package provider

import (
	"context"
)

func first(_ context.Context, name string) string {
	return name
}

func second(größe string) string {
	return größe
}

func third(size string) string {
	return size
}
"""


def wrapping(code, name, function):
    start = code.encode().index(f"return {name}".encode()) + len("return ")
    file, imports = GoFile("a.go", code.encode()), (function.partition(".")[0],)
    return diff_of([Splice(file, start, start + len(name.encode()), f"{function}({name})", imports)])


def applied(directory, code, *edits):
    diff, left_out = combined(MemoryTree({"a.go": code.encode()}), [wrapping(code, *edit) for edit in edits])
    (directory / "a.go").write_bytes(code.encode())
    subprocess.run(["git", "apply"], input=diff.encode(), cwd=directory, check=True)
    return (directory / "a.go").read_bytes().decode(), left_out


EDITS = ("name", "strings.ToLower"), ("größe", "strings.TrimSpace"), ("size", "strconv.Quote")


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_import_that_several_add_comes_once_and_in_order(tmp_path, newline):
    code, left_out = applied(tmp_path, CODE.replace("\n", newline), *EDITS)
    assert 'import (\n\t"context"\n\t"strconv"\n\t"strings"\n)'.replace("\n", newline) in code
    assert left_out == 0 and all(f"return {function}({name})" in code for name, function in EDITS)


@pytest.mark.skipif(not shutil.which("gofmt"), reason="needs Go")
def test_gofmt_accepts_the_result(tmp_path):
    code, _ = applied(tmp_path, CODE, *EDITS)
    assert subprocess.check_output(["gofmt"], input=code.encode()).decode() == code


def test_of_two_patches_to_one_line_the_second_is_left_out_with_its_import(tmp_path):
    code, left_out = applied(tmp_path, CODE, EDITS[0], EDITS[0], ("name", "strconv.Quote"))
    assert left_out == 1 and "strings.ToLower(name)" in code and "strconv" not in code
