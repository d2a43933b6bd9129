#!/usr/bin/env python3
"""Writes the word lists of spec/ into the ips and motion grammars under the folder given. check.sh runs it."""

import json
import re
import sys
import textwrap
import tomllib
from pathlib import Path

SPEC = Path(__file__).resolve().parent.parent / "spec"
NOTICE = "Generated from spec/ by `grammars/check.sh --update`."


def table(path: str) -> dict:
    return tomllib.loads((SPEC / path).read_text(encoding="utf-8"))


def write_module(path: Path, lists: dict[str, list[str]]) -> None:
    entries = "".join(f"  {name}: {json.dumps(sorted(set(words)))},\n" for name, words in lists.items())
    path.write_text(f"// {NOTICE}\n\n// prettier-ignore\nexport default {{\n{entries}}};\n", encoding="utf-8")


def write_query_tail(path: Path, patterns: list[tuple[str, str, list[str]]]) -> None:
    """Replaces all that follows the notice. A pattern is a node, its capture, and the words that it may hold."""
    text = path.read_text(encoding="utf-8").partition(f"; {NOTICE}")[0] + f"; {NOTICE}\n"
    for node, capture, words in patterns:
        quoted = textwrap.fill(" ".join(map(json.dumps, sorted(set(words)))), 116)
        text += f"\n(({node}) @{capture}\n  (#any-of? @{capture}\n{textwrap.indent(quoted, '    ')}))\n"
    path.write_text(text, encoding="utf-8")


def require_named(path: Path, words: list[str]) -> None:
    """A keyword has a place of its own in the rules, so a new one cannot be generated."""
    text = path.read_text(encoding="utf-8")
    if missing := [word for word in words if json.dumps(word) not in text]:
        sys.exit(f"{path.parent.name}/{path.name} lacks words of spec/: {' '.join(missing)}")


def ips(folder: Path) -> None:
    words = table("ips/words.toml")["word"]
    builtins = [builtin["name"] for builtin in table("ips/builtins.toml")["builtin"]]

    def of_kind(kind: str) -> list[str]:
        return [word["word"] for word in words if word["kind"] == kind]

    lists = {
        "reserved": [word["word"] for word in words if word.get("reserved")],
        "types": of_kind("type"),
        "modes": [value for value in of_kind("value") if "." in value],
        "dottedBuiltins": [name for name in builtins if "." in name],
    }
    write_module(folder / "words.js", lists)
    keywords = of_kind("declaration") + of_kind("statement") + of_kind("random")
    require_named(folder / "grammar.js", keywords + of_kind("operator"))
    require_named(folder / "queries/highlights.scm", keywords)
    write_query_tail(folder / "queries/highlights.scm", [("function_name", "function.builtin", builtins)])


def motion(folder: Path) -> None:
    spec = table("motion/words.toml")
    parts = table("motion/parts.toml")["part"]
    library = "\n".join(path.read_text(encoding="utf-8") for path in (SPEC / "motion/library").glob("*.motion"))

    lists = {"reserved": spec["reserved"]}
    for word in spec["word"]:
        lists.setdefault(word["class"], []).append(word["word"])
    lists["formHead"] = [form["word"] for form in table("motion/forms.toml")["form"] if "word" in form]
    lists["oneOfPair"] = [part["name"] for part in parts if "plural" in part]
    lists["otherPart"] = [part.get("plural", part["name"]) for part in parts]
    lists["longFunction"] = re.findall(r"^define (\w+_\w+)", library, re.MULTILINE)
    write_module(folder / "words.js", lists)
    listed = lists["side"] + lists["value"]
    require_named(folder / "grammar.js", [word for word in lists["keyword"] + spec["reserved"] if word not in listed])


if __name__ == "__main__":
    ips(Path(sys.argv[1], "ips"))
    motion(Path(sys.argv[1], "motion"))
