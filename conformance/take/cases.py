"""Takes built from the tables of the standard's §19, with nothing of retablo's.

`python3 cases.py FOLDER` writes each case there as NAME.take, and prints as JSON what each must raise: a code for
an error, and a code and `?` for a warning.
"""

import io
import json
import struct
import sys
import wave
from pathlib import Path

FIRST, SECOND = 0x80000001, 0x80000002
MAGIC, BLOCK = b"\x28\xb5\x2f\xfd", 128 << 10
# 424 bytes, as libzstd compresses them.
RECORD = bytes.fromhex("28b52ffd64a8001501008872657461626c6f000001020304050607000500c425e92e810210a043387977162e2291d9a7")
WGSL = "// Papel de añil\nfn materia(m: Materia) -> vec4<f32> { return vec4(1.0); }".encode()
CASES = {}


def message(opcode, *fields):
    body = bytes([opcode]) + b"".join(fields)
    return struct.pack("<I", len(body)) + body


def numbers(layout, *values):
    return struct.pack(f"<{layout}", *values)


def counted(data):
    return numbers("I", len(data)) + data


def start(version=SECOND, width=1920, height=1080, rate=24.0):
    return message(14, numbers("IIId", version, width, height, rate))


def frame(repeat, cameras=0, claimed=None):
    view = counted(bytes(64)) + numbers("Q", 9)
    camera = numbers("QII", 5, 320, 180) + view
    return message(8, numbers("I", repeat), view, numbers("I", claimed or cameras), camera * cameras)


def zstd(*runs, claim=None, window=17):
    """A frame of RFC 8878 in which each block repeats one byte."""
    header = bytes([0 if claim is None else 0xC0, window - 10 << 3]) + (b"" if claim is None else numbers("Q", claim))
    blocks = [numbers("I", run << 3 | 2 | (index == len(runs) - 1))[:3] + b"\7" for index, run in enumerate(runs)]
    return MAGIC + header + b"".join(blocks)


def array(data, coding=0):
    return message(11, numbers("QQBB", 9, 0, 1, coding), counted(data))


def sound():
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(4000))
    return message(10, counted(file.getvalue()))


def note(text):
    return message(9, counted(text))


def material(source=WGSL, opcode=16):
    return message(opcode, numbers("I", 7), counted(source))


POST, END = message(15, counted(b"papel > truca")), message(12, b"\0")
BODY = b"".join(
    [
        array(RECORD),
        array(zstd(600, claim=600), coding=3),
        message(1, numbers("Q6fQQ", 1, 0, 0, 0, 1, 1, 1, 9, 9)),
        message(2, numbers("QQ", 2, 9)),
        message(3, numbers("QIIQQ", 3, 0, 0, 9, 9)),
        message(4, numbers("QQ", 4, 9)),
        message(5, numbers("QIIQ", 5, 15, 10, 9)),
        message(6, numbers("QBQ", 6, 1, 9)),
        message(13, numbers("IIIQ", 1, 15, 10, 9)),
        frame(36),
        note('{\n  "section": "El cañón"\n}'.encode()),
        frame(24, cameras=2),
        sound(),
    ]
)
WHOLE = start() + POST + material() + BODY + END


def case(name, codes, data):
    CASES[f"{name}.take"] = codes.split()
    Path(sys.argv[1], f"{name}.take").write_bytes(data)


def holding(name, codes, *messages):
    case(name, codes, start() + b"".join(messages) + END)


case("whole", "", WHOLE)
case("first-version", "", start(FIRST) + BODY + material(opcode=15) + END)
holding("bare", "")

case("empty", "T001", b"")
case("text", "T001", b"MESA v2\n")
case("starts-late", "T001", frame(1) + WHOLE)

for version in [7, 0x80000000, 0x80000003]:
    case(f"version-{version:x}", "T002", start(version) + END)

case("start-cut-short", "T003", start()[:-1])
case("end-cut-short", "T003", WHOLE[:-1])
case("length-cut-short", "T003", WHOLE[:-4])
holding("length-lies", "T003", numbers("IB", 0xFFFFFFFF, 10))
holding("no-opcode", "T003", numbers("I", 0))
holding("bytes-lie", "T003", message(9, numbers("I", 0xFFFFFFF0), b"{}"))
holding("cameras-lie", "T003", frame(1, cameras=1, claimed=0xFFFFFFFF))
holding("fields-short", "T003", message(8, numbers("I", 2)))
holding("array-expands", "T003", array(zstd(BLOCK, BLOCK, BLOCK, claim=1000)))
holding("array-falls-short", "T003", array(zstd(10, claim=400_000_000)))
holding("array-of-no-stated-size", "", array(zstd(BLOCK, BLOCK, 5)))
holding("array-in-frames", "", array(zstd(5) + numbers("II", 0x184D2A50, 2) + b"--" + RECORD))

for opcode in [0, 7, 17, 255]:
    holding(f"opcode-{opcode}", "T004", message(opcode))
case("material-16-in-the-first", "T004", start(FIRST) + material() + END)

holding("second-start", "T005", start())
case("byte-after-end", "T005", WHOLE + b"\0")
case("two-joined", "T005", WHOLE + WHOLE)

holding("post-first", "", POST, frame(1))
holding("post-late", "T006", frame(1), POST)
holding("post-twice", "T006", POST, POST)

holding("note-latin-1", "T007", note('"año"'.encode("latin-1")))
holding("note-not-json", "T007", note(b"{section}"))
holding("note-a-list", "", note(b"[1, null]"))
holding("material-latin-1", "T007", material("// añil".encode("latin-1")))
case("material-latin-1-in-the-first", "T007", start(FIRST) + material(b"\xff", opcode=15) + END)
holding("material-not-wgsl", "", material(b"{section}"))
holding("two-faults", "T007 T006", note(b""), POST)
holding("faults-without-end", "T007 " * 21, note(b"") * 500)

case("no-end", "TAKE-001?", WHOLE[: -len(END)])
case("engine-failed", "TAKE-001?", start() + message(12, b"\1"))
case("no-rate", "TAKE-002?", start(rate=float("nan")) + frame(1) + END)
holding("upload-short", "TAKE-002?", message(2, numbers("Q", 2)))
holding("array-not-zstd", "TAKE-002?", array(b"plain bytes"))
holding("array-coding", "TAKE-002?", array(RECORD, coding=4))

holding("array-claims-a-terabyte", "SRC-002", array(zstd(1, claim=2**40)))
holding("array-bomb", "SRC-002", array(zstd(*[BLOCK] * 8000)))
holding("array-wide-window", "SRC-002", array(zstd(1, window=27)))
holding("texture-vast", "SRC-002", message(5, numbers("QIIQ", 5, 2**32 - 1, 2**32 - 1, 9)))
holding("materials-many", "", material(b"") * 4096)
holding("materials-too-many", "SRC-002", material(b"") * 4097)

print(json.dumps(CASES))
