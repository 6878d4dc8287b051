from bot.terraform.errors.import_differences import IMPORT_MISMATCH
from bot.terraform.values import Hidden, Items, Null, Text
from tests.terraform.samples import differences, only_report

HEAD = "Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below. "
NEW = HEAD + "The - symbol indicates attributes missing after import.\n\n  map[string]string{\n"
OLD = HEAD + "Top is actual, bottom is expected.\n\n"
DUMP = '(map[string]string) (len=1) {{\n (string) (len=4) "size": (string) (len=1) "{}"\n}}\n\n'


def test_a_diff_has_the_imported_value_as_the_actual_side():
    text = NEW + '- \t"rule.0.port": "1",\n+ \t"rule.0.port": "2",\n- \t"token": "t",\n+ \t"hosts.#": "0",\n  }'
    assert (only_report(text).signature, only_report(text).in_test) == (IMPORT_MISMATCH, True)
    assert differences(text) == [
        ("rule.port", Text("2"), Text("1")),
        ("token", Null(), Text("t")),
        ("hosts", Items(()), Null()),
    ]


def test_a_long_string_is_put_together_from_its_pieces():
    text = NEW + '  \t"doc": strings.Join({\n  \t\t`{"a":`,\n- \t\t" ",\n  \t\t"1}",\n  \t}, ""),\n  }'
    assert differences(text) == [("doc", Text('{"a":1}'), Text('{"a": 1}'))]


def test_two_dumps():
    assert differences(OLD + DUMP.format(1) + DUMP.format(2)) == [("size", Text("1"), Text("2"))]


def test_a_dump_that_was_cut_off_is_unseen_rather_than_null():
    assert differences(OLD + DUMP.format(1)) == [("size", Text("1"), Hidden())]
