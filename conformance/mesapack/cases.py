"""Packages built from the tables of the standard's §14.2 by Python's zipfile, with nothing of retablo's.

`python3 cases.py FOLDER` writes each case there as NAME.mesapack, and prints as JSON what each must raise: a code for
an error, and a code and `?` for a warning.
"""

import hashlib
import io
import json
import struct
import sys
import warnings
import zipfile
from pathlib import Path

warnings.simplefilter("ignore")  # One case repeats a name on purpose.

PLIEGO = "MESA v2 «El faro»\n\n== LA COSTA ====\n\n* prueba\ndi: Hay luz.\n".encode()
TAKE = "audio/voz/b01.wav"
ABSENT = object()
CASES = {}


def project(wavs=None):
    sidecar = {"beats": {"b01": {"dur": 1.0, "pause": 0.4}}, "wavs": {"b01": TAKE if wavs is None else wavs}}
    return {"faro.mesa": PLIEGO, "faro.tiempos.json": json.dumps(sidecar).encode(), TAKE: b"RIFF" + bytes(60)}


def declare(files):
    return {
        name: {"sha256": hashlib.sha256(data).hexdigest(), "bytes": len(data), "por": "el caso"}
        for name, data in files.items()
    }


def manifest(files, **members):
    whole = {"formato": "mesapack 1", "pliego": "faro.mesa", "versiones": {"lengua": 2}, "archivos": declare(files)}
    return json.dumps({name: value for name, value in {**whole, **members}.items() if value is not ABSENT}).encode()


class Pipe(io.BytesIO):
    """It cannot seek, so each entry's sizes follow its data."""

    def seek(self, *_):
        raise OSError


def archive(entries, method=zipfile.ZIP_STORED, sink=io.BytesIO):
    with zipfile.ZipFile(out := sink(), "w", method) as written:
        for name, data in entries:
            written.writestr(name, data)
    return out.getvalue()


def package(files=None, holding=None, also=(), method=zipfile.ZIP_STORED, sink=io.BytesIO, **members):
    """It declares `files`, and holds those unless it is `holding` others."""
    files = project() if files is None else files
    entries = [("MANIFIESTO.json", manifest(files, **members)), *(files if holding is None else holding).items(), *also]
    return archive(entries, method, sink)


def zip64(**options):
    limits = zipfile.ZIP64_LIMIT, zipfile.ZIP_FILECOUNT_LIMIT
    zipfile.ZIP64_LIMIT = zipfile.ZIP_FILECOUNT_LIMIT = 1
    built = package(**options)
    zipfile.ZIP64_LIMIT, zipfile.ZIP_FILECOUNT_LIMIT = limits
    return built


def plus(*names):
    return package({**project(), **{name: b"x" for name in names}})


def without(name):
    return {other: data for other, data in project().items() if other != name}


def patched(data, at, layout, *values):
    return data[:at] + struct.pack(layout, *values) + data[at + struct.calcsize(layout) :]


def claiming(data, sizes):
    """The central directory gives some entries another unpacked size."""
    for name, size in sizes.items():
        data = patched(data, data.rindex(name.encode()) - 46 + 24, "<I", size)
    return data


def sized(files, sizes):
    return {name: {**facts, "bytes": sizes.get(name, facts["bytes"])} for name, facts in declare(files).items()}


def link(name):
    info = zipfile.ZipInfo(name)
    info.create_system, info.external_attr = 3, 0o120777 << 16
    return info


def case(name, codes, data):
    CASES[name] = (codes.split(), data)


DEFLATED = zipfile.ZIP_DEFLATED
case("stored", "", package())
case("deflated", "", package(method=DEFLATED))
case("bzip2", "", package(method=zipfile.ZIP_BZIP2))
case("lzma", "", LZMA := package(method=zipfile.ZIP_LZMA))
case("zip64", "", zip64())
case("streamed", "", package(method=DEFLATED, sink=Pipe))
case("folders", "", package(also=[("audio/", b""), ("audio/voz/", b""), ("vacía/", b"")]))

case("text", "P001", PLIEGO)
case("empty", "P001", b"")
case("cut-short", "P001", package()[:-30])
case("overlapping", "P001", patched(package(), package().rindex(TAKE.encode()) - 4, "<I", 0))
case("encrypted", "P001", patched(package(), package().rindex(b"PK\1\2") + 8, "<H", 1))
case("unknown-method", "P001", patched(package(), package().rindex(b"PK\1\2") + 10, "<H", 98))
case("countless", "P001", patched(zip64(), zip64().rindex(b"PK\6\6") + 24, "<QQ", 1 << 40, 1 << 40))

case("no-manifest", "P002", archive(project().items()))
case("manifest-below", "P002", archive([("faro/MANIFIESTO.json", manifest({}))]))
case("manifest-not-json", "P002", archive([("MANIFIESTO.json", b"{formato")]))
case("manifest-a-list", "P002", archive([("MANIFIESTO.json", b"[]")]))
case("manifest-latin-1", "P002", archive([("MANIFIESTO.json", '{"titulo": "ñ"}'.encode("latin-1"))]))
case("manifest-vast", "P002", claiming(package(method=DEFLATED), {"MANIFIESTO.json": 0xF0000000}))
case("manifest-marked", "", archive([*project().items(), ("MANIFIESTO.json", b"\xef\xbb\xbf" + manifest(project()))]))

case("major-2", "P003", package(formato="mesapack 2"))
case("major-10", "P003", package(formato="mesapack 10"))
case("other-format", "P003", package(formato="lamina 1"))
case("minor", "", package(formato="mesapack 1.1", novedad=[1]))

case("climbs", "P004", plus("../fuera.txt"))
case("climbs-inside", "P004", plus("audio/../../fuera.txt"))
case("climbs-undeclared", "P004", package(also=[("../fuera.txt", b"x")]))
case("climbs-in-manifest", "P004", package({**project(), "../fuera.txt": b"x"}, holding=project()))
case("climbing-folder", "P004", package(also=[("../fuera/", b"")]))
case("absolute", "P004", plus("/no-existe/fuera.txt"))
case("backslash", "P004", plus("audio\\fuera.txt"))
case("drive", "P004", plus("C:/fuera.txt"))
case("drive-relative", "P004", plus("C:fuera.txt"))
case("link", "P004", package(also=[(link("atajo"), b"..")]))
case("same-but-case", "P004", plus("FARO.mesa"))
case("same-but-accents", "P004", plus("caf\u00e9.txt", "cafe\u0301.txt"))
case("same-name", "P004", package(also=[("faro.mesa", PLIEGO)]))
case("file-as-folder", "P004", plus("faro.mesa/dentro.txt"))
case("odd-names", "", plus("..puntos", "a..b/c d.txt", "consola.txt", "com10.txt", "¡Qué pasó!.txt"))
for number, name in enumerate(["audio/con.wav", "faro.mesa.", "a las 12:30.txt", "¿Qué pasó?.txt"]):
    case(f"not-for-windows-{number}", "P004" if sys.platform == "win32" else "PACK-001?", plus(name))
case("decomposed", "", package({**project(), "caf\u00e9": b"x"}, holding={**project(), "cafe\u0301": b"x"}))

BOMB = {**project(), "ceros.bin": bytes(1 << 20)}
case("missing", "P005", package(holding=without(TAKE)))
case("other-hash", "P005", package(holding={**project(), TAKE: b"RIFX" + bytes(60)}))
case("other-size", "P005", package(archivos=sized(project(), {TAKE: 65})))
case("vast-in-manifest", "P005", package(archivos=sized(project(), {TAKE: 1 << 62})))
for name, size in [("more-than-stated", 16), ("less-than-stated", 0xF0000000)]:
    lie = {"ceros.bin": size}
    case(name, "P005", claiming(package(BOMB, method=DEFLATED, archivos=sized(BOMB, lie)), lie))
case("dictionary-lies", "P005", patched(LZMA, LZMA.index(TAKE.encode()) + len(TAKE) + 5, "<I", 0xF0000000))
case("size-with-a-point", "", package(archivos=sized(project(), {TAKE: 64.0})))
case("compressible", "", package(BOMB, method=DEFLATED))
case("upper-case-hash", "", package(archivos={n: {**f, "sha256": f["sha256"].upper()} for n, f in declare(project()).items()}))

VAST = {f"parte-{number}.bin": 3 << 30 for number in range(3)}
PARTS = {**project(), **{name: b"x" for name in VAST}}
case("over-8-gib", "SRC-002", claiming(package(PARTS, method=DEFLATED, archivos=sized(PARTS, VAST)), VAST))

case("undeclared", "P006", package(also=[("notas.txt", b"x")]))
case("declared", "", plus("notas.txt"))

case("take-absolute", "P007", package(project("/Users/ana/audio/voz/b01.wav")))
case("take-on-a-drive", "P007", package(project("C:\\voz\\b01.wav")))
case("take-outside", "P007", package(project([TAKE, "../b01.wav"])))
case("take-not-carried", "P007", package(project([{"ruta": "audio/voz/b02.wav", "desde": 0}])))
case("takes-chained", "", package(project([TAKE, "./" + TAKE])))
case("takes-at-once", "", package(project([{"ruta": TAKE, "desde": 0}, {"ruta": TAKE, "desde": 0.5}])))
case("sidecar-not-json", "P007?", package({**project(), "faro.tiempos.json": b"{"}))
case("no-sidecar", "", package({"faro.mesa": PLIEGO}))

case("no-pliego", "P008", package(without("faro.mesa")))
case("pliego-lost", "P005 P008", package(holding=without("faro.mesa")))
case("pliego-not-mesa", "P008", package(pliego="faro.tiempos.json"))
case("pliego-accented", "", package({"El año.mesa": PLIEGO}, pliego="El año.mesa"))

for member in ["formato", "pliego", "versiones", "archivos"]:
    case(f"lacks-{member}", "P009", package(**{member: ABSENT}))
case("lacks-lengua", "P009", package(versiones={"motor": None}))
case("lacks-sha256", "P009", package(archivos={**declare(project()), TAKE: {"bytes": 64, "por": "voz"}}))
case("archivos-a-list", "P009", package(archivos=[]))
case("unknown-versions", "", package(versiones={"lengua": None, "motor": None, "torculo": None}))
case(
    "every-member",
    "",
    package(
        titulo="El faro",
        creado="2026-10-15T10:00:00",
        por="otra herramienta",
        versiones={"lengua": 2, "motor": {"nombre": "otro", "version": "1.0", "commit": "abc", "rama": "main"}},
        voces={"ANA": {"voz": "cita_f"}},
        fuentes={"Anton": {"donde": "motor"}},
        externos=[{"ruta": "papeles", "por": "texturas", "donde": "piezas.py:3"}],
        no_portable=[{"donde": "faro.mesa:4", "ruta": "../mar.jpg", "arreglo": "cópiala"}],
        archivo_fotos=[],
    ),
)

for name, (_, data) in CASES.items():
    Path(sys.argv[1], f"{name}.mesapack").write_bytes(data)
print(json.dumps({f"{name}.mesapack": codes for name, (codes, _) in CASES.items()}))
