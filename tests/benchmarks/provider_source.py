"""How often the file and the line of a documented attribute are found, and how often they are wrong.

    python -m tests.benchmarks.provider_source [--verbose] path/to/terraform-provider-NAME ...

The documentation says what should be found. What was found is checked by reading the Go files as lines of text, with
none of the product's code: gofmt's indentation shows the nesting, and the provider's registrations show the file.
"""

import argparse
import re
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from bot.cli.checkout import Checkout
from bot.provider.inquiry import Inquiry, Subject
from bot.provider.names import provider_name

IMPLICIT = {"id", "timeouts"}  # the SDKs declare these themselves
SECTION = re.compile(r"^## (?:Schema|(?:Arguments?|Attributes?) Reference).*?(?=^## |\Z)", re.M | re.S | re.I)
NESTED = re.compile(
    r"^(?:<a |#+ (?!Required|Optional|Read-Only)"
    r"|(?:An?|The|Each) .*`.*(?:supports?|exports?|contains?|block)|`\w+`.*:$)",
    re.M,
)
BULLET = re.compile(r"^[*-] `([a-z0-9_]+)`\s*-?\s*(?:\((Required|Optional))?", re.M)
KEY = re.compile(r'\s*(?:"(\w+)"|([\w.]+)):\s|.*\[(?:"(\w+)"|([\w.]+))\] = ')
STRUCT_FIELDS = {"Schema", "SchemaFunc", "Elem", "NestedObject", "Attributes", "Blocks"}
NOT_THE_SCHEMA = re.compile(
    r"(?:func|var) (?:\(.*?\) )?(?:\w*(?:[uU]pgrade|[mM]igrat(?:e|ion)State)|data[sS]ource|expand|flatten)"
)
REGISTRATION = re.compile(r'"(\w+)":\s+(?:\{\s+Resource:\s+\w+\()?(?:\w+\.)?(\w*[rR]esource\w*)\(')


def documented(root, provider):
    """Each resource type, with its top-level attributes and whether the page calls them Required or Optional."""
    for page in sorted([*root.glob("docs/resources/*.m*"), *root.glob("website/docs/r/*.m*")]):
        text, name = page.read_text(errors="replace"), page.name.partition(".")[0]
        resource_type = name if name.startswith(f"{provider}_") else f"{provider}_{name}"
        examples = re.findall(rf'^resource "({provider}_\w+)"', text, re.M)
        if resource_type not in examples:  # one page for several types, or a page with a name of its own
            title = re.search(rf"^#.*?({provider}_\w+)", text.replace("\\_", "_"), re.M)
            family = [example for example in examples if example.startswith(f"{resource_type}_")]
            resource_type = family[0] if family else title[1] if title else resource_type
        attributes = {}
        for section in SECTION.findall(text):
            body = section.partition("\n")[2]
            first = BULLET.search(body)
            end = first and NESTED.search(body, first.end())
            label = ""
            for line in body[: end.start() if end else None].splitlines():
                label = line[4:] if line.startswith("### ") else label
                if bullet := BULLET.match(line):
                    attributes.setdefault(bullet[1], bullet[2] or label)
        yield resource_type, {name: label for name, label in attributes.items() if name not in IMPLICIT}


class Witness:
    """The checkout, as plain text."""

    def __init__(self, root):
        self.lines = cache(lambda path: (root / path).read_text(errors="replace").split("\n"))
        self.constructors = defaultdict(set)
        self.constants = defaultdict(set)
        for file in root.rglob("*.go"):
            if "vendor" not in file.parts and not file.name.endswith("_test.go"):
                text = file.read_text(errors="replace")
                for resource_type, function in REGISTRATION.findall(text):
                    self.constructors[resource_type].add(function)
                for name, value in re.findall(r'^\s*(?:const |var )?(\w+)(?: +string)? +:?= "(\w+)"', text, re.M):
                    self.constants[name].add(value)

    def file_verdict(self, resource_type, path):
        text, short = "\n".join(self.lines(path)), resource_type.partition("_")[2]
        functions = [name for name in self.constructors[resource_type] if not name.lower().startswith("data")]
        if any(f"func {function}(" in text for function in functions):
            return "confirmed"
        if re.search(rf'(?:=|return|Name:|\+|Name\(|Resource\()\s*"(?:{resource_type}|_?{short})"', text):
            return "confirmed"
        return "wrong" if functions else "unconfirmed"

    def is_right(self, name, declaration):
        lines = self.lines(declaration.path)
        names = self.key_names(lines[declaration.line - 1])
        if (
            names and name not in names
        ):  # a key that is a variable, or a helper's argument, cannot be told from the text
            return False
        for line in self.enclosing(lines, declaration.line - 1):
            key = KEY.match(line)
            if NOT_THE_SCHEMA.match(line) or (key and (key[2] or key[4]) not in STRUCT_FIELDS):
                return False  # nested in another attribute, or part of an identity, an upgrader or a data source
        return True

    def key_names(self, line):
        key = KEY.match(line)
        if not key:
            return set(re.findall(r'"(\w+)"', line))
        return {key[1] or key[3]} if key[1] or key[3] else self.constants[(key[2] or key[4]).rpartition(".")[2]]

    @staticmethod
    def enclosing(lines, index):
        depth = len(lines[index]) - len(lines[index].lstrip("\t"))
        for line in reversed(lines[:index]):
            indent = len(line) - len(line.lstrip("\t"))
            opens = line.partition(" //")[0].endswith(("{", "(")) and (indent or line.startswith(("func ", "var ")))
            if indent < depth and opens:
                depth = indent
                yield line


def measure(root, note, most):
    provider = provider_name(root.resolve().name)
    checkout, witness, counts = Checkout(root), Witness(root), Counter()
    pages = list(documented(root, provider))
    for resource_type, attributes in pages[:: -(-len(pages) // most) or 1]:
        source = checkout.knowledge(Inquiry((Subject(resource_type),), provider)).sources.get(resource_type)
        counts.update(resources=1, attributes=len(attributes))
        if source is None:
            note("no file", resource_type)
            continue
        verdict = witness.file_verdict(resource_type, source.path)
        counts.update(["files", f"{verdict} files"])
        if verdict != "confirmed":
            note(f"{verdict} file", resource_type, source.path)
        if missing := [name for name in attributes if name not in source.attributes]:
            note("no line", resource_type, source.path, f"{len(missing)}/{len(attributes)}", *missing[:3])
        for name, label in attributes.items():
            if declaration := source.attributes.get(name):
                counts["lines"] += 1
                if verdict == "wrong" or not witness.is_right(name, declaration):
                    counts["wrong lines"] += 1
                    note("wrong line", resource_type, name, f"{declaration.path}:{declaration.line}")
                if declaration.flags_known and not declaration.is_block and label in ("Required", "Optional"):
                    counts["flags"] += 1
                    if declaration.required == (label == "Required"):
                        counts["agreeing flags"] += 1
                    else:
                        note("flags differ", resource_type, name, label, f"{declaration.path}:{declaration.line}")
    return provider, counts


def share(counts, part, whole):
    return f"{counts[part]:,}/{counts[whole]:,} ({counts[part] / max(counts[whole], 1):.1%})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--verbose", action="store_true", help="list every miss")
    parser.add_argument("--most", type=int, default=120, help="resources of one provider, at even steps")
    options = parser.parse_args()
    print("| Provider | File found | Files wrong, unconfirmed | Line found | Wrong line | Required as documented |")
    for root in options.checkouts:
        provider, counts = measure(root, print if options.verbose else lambda *_: None, options.most)
        cells = [
            share(counts, "files", "resources"),
            f"{counts['wrong files']}, {counts['unconfirmed files']}",
            share(counts, "lines", "attributes"),
            share(counts, "wrong lines", "lines"),
            share(counts, "agreeing flags", "flags"),
        ]
        print(f"| {provider} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
