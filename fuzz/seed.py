#!/usr/bin/env python3
"""Usage: fuzz/seed.py RETABLO [FOLDER]...

Fills fuzz/corpus/ with seeds from the fixtures, the conformance cases and each FOLDER, and writes a
dictionary of each language's words beside them. RETABLO compiles the seeds of the .iprop target.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fuzz" / "corpus"
# Short texts run many times faster, so a long one is also cut into stretches of this many lines.
STRETCH = 12
# What no word list has, and a mutation of bytes would seldom spell.
MARKS = ["\n  ", "\t", "\r\n", "\u00a0", "\u2028", "\u0301", "\ufeff", "ñ", "İ", "😀", "“", "”", "«", "»", " · ", "—",
         "→", "≈", "/*", "*/", "//", "..", "2147483648", "4294967295", "1e38", "0.0"]  # fmt: skip


def keep(target, contents):
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    (CORPUS / target / hashlib.sha1(contents).hexdigest()).write_bytes(contents)


def sources(language, folders):
    for path in (ROOT / "conformance").glob(f"{language}*/*.toml"):
        for case in tomllib.loads(path.read_text("utf-8"))["case"]:
            yield case["source"].replace("$0", "").encode(), None
    for folder in folders:
        for path in folder.rglob(f"*.{language}"):
            yield path.read_bytes(), path


def compile_seed(retablo, text, path):
    with tempfile.TemporaryDirectory() as scratch:
        source, built = path or Path(scratch, "seed.ips"), Path(scratch, "seed.iprop")
        if path is None:
            source.write_bytes(text)
        # Debug data would take most of the mutations, so few seeds have it.
        flags = ["--no-compress", "--no-opt"] + ["--debug"] * (len(text) % 8 == 0)
        if subprocess.run([retablo, "ipc", source, "-o", built, *flags], capture_output=True).returncode == 0:
            keep("iprop", built.read_bytes())


def write_dictionary(language):
    spec = "\n".join(path.read_text("utf-8") for path in (ROOT / "spec" / language).glob("*.toml"))
    # The words of a gloss are prose.
    terse = re.sub(r"(?m)^(#|(says|help|es|en) =).*", "", spec)
    words = set(re.findall(r"[^\W\d][\w.]{1,20}", terse)).union(MARKS)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    (CORPUS / f"{language}.dict").write_text("".join(f'"{word}"\n' for word in escaped))


def main(retablo, *others):
    folders = [ROOT / "fixtures", ROOT / "core", ROOT / "spec", *map(Path, others)]
    for language in ["ips", "mesa", "motion"]:
        for text, path in sources(language, folders):
            keep(language, text)
            lines = text.splitlines(keepends=True)
            if language == "ips":
                compile_seed(retablo, text, path)
            else:
                for first in range(0, len(lines), STRETCH):
                    keep(language, b"".join(lines[first : first + STRETCH]))
        write_dictionary(language)
    for path in (ROOT / "server/tests/product/stored").glob("*.iprop"):
        keep("iprop", path.read_bytes())


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
