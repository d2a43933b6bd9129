"""Láminas built from the tables of the standard's §17, with nothing of retablo's.

`python3 cases.py FOLDER` writes each case there as NAME.lamina, and prints as JSON what each must raise: a code for
an error, and a code and `?` for a warning. `frames.json` gets what §17.4 and §17.5 say that some of them show.
"""

import copy
import json
import math
import random
import struct
import sys
import zlib
from pathlib import Path

OUT = Path(sys.argv[1])
WIDTH, HEIGHT, DURATION, POSES, PAPER = 12, 6, 2.5, 3, "#F5F0E8"
LAYERS = {
    "lapiz": "normal",
    "planos": "multiplicar",
    "tinta": "normal",
    "color": "multiplicar",
    "encima": "multiplicar",
    "notas": "normal",
}
GREY, RGB, RGBA = 0, 2, 6
COLOUR, TIME = "capas/tinta-1.png", "capas/tinta-1-tiempo.png"
ABSENT = object()
CASES, FRAMES = {}, []


def semilla(text):
    h = 0x811C9DC5
    for byte in text.encode():
        h = (h ^ byte) * 0x01000193 % 2**32
    return h


def hash32(n):
    x = (n * 0x9E3779B9 % 2**32) ^ 0x85EBCA6B
    x = (x ^ x >> 13) * 0xC2B2AE35 % 2**32
    return ((x ^ x >> 16) & 0xFFFFFF) / 2**24


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(pixels, kind, size=(WIDTH, HEIGHT), depth=8, interlaced=False, excess=0, before=b""):
    adam7 = [(0, 8, 0, 8), (4, 8, 0, 8), (0, 4, 4, 8), (2, 4, 0, 4), (0, 2, 2, 4), (1, 2, 0, 2), (0, 1, 1, 2)]
    rows = [
        b"\0" + b"".join(map(bytes, pixels[y * WIDTH + left : (y + 1) * WIDTH : across]))
        for left, across, top, down in (adam7 if interlaced else [(0, 1, 0, 1)])
        for y in range(top, len(pixels) // WIDTH, down)
    ]
    data = zlib.compress(b"".join(rows) + bytes(excess))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, depth, kind, 0, 0, interlaced))
    body = chunk(b"IDAT", data[:9]) + chunk(b"IDAT", data[9:])
    return b"\x89PNG\r\n\x1a\n" + header + before + body + chunk(b"IEND", b"")


def atlases(name):
    """Every kind of pixel: bare, opaque, translucent, inked with no instant, and inked at either end of time."""
    dice, colours, times = random.Random(name), [], []
    for _ in range(WIDTH * HEIGHT):
        alpha = dice.choice([0, 0, 0, 255, dice.randrange(256), dice.randrange(256)])
        colours.append([dice.randint(0, alpha) for _ in range(3)] + [alpha])
        instant = dice.choice([0, 65535, dice.randrange(32800, 33800), dice.randrange(65536), dice.randrange(65536)])
        times.append([instant >> 8, instant & 255, 255 if alpha and dice.random() < 0.9 else 0])
    return colours, times


def stems(layer):
    return [f"capas/{layer}-{0 if layer == 'notas' else pose}" for pose in range(POSES)]


PIXELS = {}
for stem in (stem for layer in LAYERS for stem in stems(layer)):
    PIXELS[f"{stem}.png"], PIXELS[f"{stem}-tiempo.png"] = atlases(stem)

MANIFEST = {
    "formato": "lamina",
    "version": 1,
    "id": "faro",
    "titulo": "El faro",
    "descripcion": "Un faro en la costa, al caer el año.",
    "lengua": "es",
    "tamano": {"ancho": WIDTH, "alto": HEIGHT, "escala": 2, "caja": [0, 0, WIDTH / 2, HEIGHT / 2]},
    "duracion": DURATION,
    "papel": PAPER,
    "alfa": "premultiplicada",
    "revelado": {"formula": "clamp((progreso * 1.03 - t) * 60, 0, 1)", "adelanto": 1.03, "pendiente": 60},
    "hervor": {
        "variantes": POSES,
        "fps": 8,
        "desfase": hash32(semilla("faro")) * POSES,
        "semilla": semilla("faro"),
        "al_reposar": True,
    },
    "capas": [
        {
            "nombre": layer,
            "mezcla": blend,
            "desplazamiento": [1.5, 1] if layer in ("color", "encima") else [0, 0],
            "hierve": layer != "notas",
            "color": [f"{stem}.png" for stem in stems(layer)],
            "tiempo": [f"{stem}-tiempo.png" for stem in stems(layer)],
        }
        for layer, blend in LAYERS.items()
    ],
    "trazos": [
        {"indice": index, "capa": layer, "elemento": index, "pasada": 0, "modo": mode}
        | {"inicio": index * 0.625, "duracion": 0.625, "t0": index / 4, "t1": (index + 1) / 4}
        for index, (layer, mode) in enumerate(
            [("lapiz", "lineal"), ("planos", "pincel"), ("tinta", "pluma"), ("notas", "escritura")]
        )
    ],
    "trayectoria": {"lapiz": [[0, 0, 0, 1], [625, 5.5, 2, 0]], "pluma": [[1250, 1, 1, 1], [1875, 4, 2, 1]]},
    "geometria": "geometria.json",
    "vista": "vista.png",
    "canon": {"version": "1.0", "semilla": "fnv1a", "serie": "mulberry32"},
}


def compose(manifest, progress, pose):
    lead, slope = manifest["revelado"]["adelanto"], manifest["revelado"]["pendiente"]
    frame = []
    for index in range(WIDTH * HEIGHT):
        dst = [value / 255 for value in bytes.fromhex(manifest["papel"][1:])]
        for layer in manifest["capas"]:
            r, g, b = PIXELS[layer["tiempo"][pose]][index]
            reveal = min(max((progress * lead - (r * 256 + g) / 65535) * slope, 0), 1) if b > 127 else 1
            *rgb, a = [value / 255 * reveal for value in PIXELS[layer["color"][pose]][index]]
            multiplies = layer["mezcla"] == "multiplicar"
            dst = [d * (1 - a) + d * c if multiplies else c + d * (1 - a) for d, c in zip(dst, rgb)]
        frame.append([value * 255 for value in dst])
    return frame


def expect(name, manifest, moments):
    boil = manifest["hervor"]
    for at in moments:
        boiling = at - DURATION if boil["al_reposar"] else at
        pose = 0 if boiling < 0 else math.floor(boiling * boil["fps"] + boil["desfase"]) % POSES
        pixels = compose(manifest, min(at / DURATION, 1), pose)
        FRAMES.append({"file": f"{name}.lamina", "at": at, "pose": pose, "pixels": pixels})


def edited(*changes):
    """Each change is a path such as `capas/0/mezcla`, then its value."""
    manifest = copy.deepcopy(MANIFEST)
    for path, value in zip(changes[::2], changes[1::2]):
        *parents, last = [int(step) if step.isdigit() else step for step in path.split("/")]
        holder = manifest
        for step in parents:
            holder = holder[step]
        if value is ABSENT:
            del holder[last]
        else:
            holder[last] = value
    return manifest


FILES = {
    "geometria.json": b'{"poses": [[], [], []]}',
    "vista.png": png([[round(value) for value in pixel] for pixel in compose(MANIFEST, 1, 0)], RGB),
} | {path: png(pixels, RGB if "tiempo" in path else RGBA) for path, pixels in PIXELS.items()}


def files(*changes, holding={}):
    whole = {"manifiesto.json": json.dumps(edited(*changes), ensure_ascii=False).encode()} | FILES | holding
    return {path: data for path, data in whole.items() if data is not ABSENT}


def packed(contents, amend=lambda entries: None, index=None, length=None):
    entries, start = [], 0
    for path, data in contents.items():
        entries.append({"ruta": path, "inicio": start, "largo": len(data)})
        start += len(data)
    amend(entries)
    index = index or json.dumps({"archivos": entries}).encode()
    return b"LAMINA\0\x01" + struct.pack("<I", length or len(index)) + index + b"".join(contents.values())


def case(name, codes, data):
    CASES[f"{name}.lamina"] = codes.split()
    (OUT / f"{name}.lamina").write_bytes(data)


def folder(name, codes, contents):
    CASES[f"{name}.lamina"] = codes.split()
    (OUT / f"{name}.lamina/capas").mkdir(parents=True)
    for path, data in contents.items():
        (OUT / f"{name}.lamina" / path).write_bytes(data)


def both(name, codes, contents):
    case(name, codes, packed(contents))
    folder(f"{name}-folder", codes, contents)


def amended(name, codes, *changes):
    case(name, codes, packed(files(*changes)))


def replaced(name, codes, path, data):
    case(name, codes, packed(files(holding={path: data})))


GOOD = packed(files())
both("whole", "", files())
expect("whole", MANIFEST, [0, 0.01, 0.6, 1.24, 1.25, 2.43, 2.49, 2.5, 2.625, 2.75, 2.875, 1000.3])
expect("whole-folder", MANIFEST, [1.25, 2.625])

case("empty", "L001", b"")
case("a-png", "L001", FILES["vista.png"])
case("version-2", "L001", GOOD[:7] + b"\2" + GOOD[8:])

case("no-index", "L002", GOOD[:10])
case("index-lies", "L002", packed(files(), length=0xFFFFFFFF))
case("index-not-json", "L002", packed(files(), index=b"{archivos"))
case("index-of-another-shape", "L002", packed(files(), index=b'{"archivos": {}}'))
case("cut-short", "L002", GOOD[:-1])
case("entry-lies", "L002", packed(files(), lambda entries: entries[2].update(largo=2**64 - 1)))
case("entry-negative", "L002", packed(files(), lambda entries: entries[2].update(inicio=-1)))
case("entries-overlap", "L002", packed(files(), lambda entries: entries[1].update(inicio=entries[1]["inicio"] - 1)))
case("entry-twice", "L002", packed(files(holding={"x": b"x"}), lambda entries: entries[-1].update(ruta="vista.png")))
case("manifest-not-first", "L002", packed(dict(reversed(files().items()))))
replaced("entry-climbs", "L002", "../fuera.png", b"x")
replaced("entry-absolute", "L002", "/fuera.png", b"x")
replaced("entry-unlisted", "", "notas/léeme.txt", b"x")

for name, path in {"manifest": "manifiesto.json", "atlas": TIME, "view": "vista.png", "geometry": "geometria.json"}.items():
    both(f"no-{name}", "L003", files(holding={path: ABSENT}))
case("view-in-another-case", "L003", packed(files("vista", "Vista.PNG")))
both("geometry-null", "", files("geometria", None, holding={"geometria.json": ABSENT}))

for member in MANIFEST:
    amended(f"lacks-{member}", "L004", member, ABSENT)
replaced("manifest-not-json", "L004", "manifiesto.json", b"{")
replaced("manifest-a-list", "L004", "manifiesto.json", b"[]")
replaced("manifest-latin-1", "L004", "manifiesto.json", json.dumps(MANIFEST, ensure_ascii=False).encode("latin-1"))
replaced("manifest-from-windows", "", "manifiesto.json", json.dumps(MANIFEST, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
replaced("geometry-not-json", "L004?", "geometria.json", b"{")
amended("another-format", "L004", "formato", "mesapack 1")
amended("another-version", "L004", "version", 2)
amended("id-accented", "L004", "id", "cañón")
amended("no-width", "L004", "tamano/ancho", 0)
amended("no-duration", "L004", "duracion", 0)
amended("straight-alpha", "L004", "alfa", "directa")
amended("paper-unknown", "L004", "papel", "crema")
for number, paper in enumerate([[245, 240, 232], [0.960784, 0.941176, 0.909804, 1], "#f5f0e8ff", {"color": PAPER}]):
    amended(f"paper-{number}", "", "papel", paper)
    expect(f"paper-{number}", MANIFEST, [0])
amended("paper-short", "", "papel", "#fec")
expect("paper-short", edited("papel", "#FFEECC"), [0])
amended("unknown-member", "", "autora", "nadie")
both("path-climbs", "L004", files("vista", "../whole-folder.lamina/vista.png"))
both("path-absolute", "L004", files("capas/2/color/1", str((OUT / "whole-folder.lamina" / COLOUR).absolute())))

replaced("atlas-short", "L005", COLOUR, png(PIXELS[COLOUR][WIDTH:], RGBA, (WIDTH, HEIGHT - 1)))
replaced("view-short", "L005", "vista.png", png(PIXELS[TIME][WIDTH:], RGB, (WIDTH, HEIGHT - 1)))
replaced("header-lies", "L005", COLOUR, png(PIXELS[COLOUR], RGBA, (30000, 30000)))
replaced("data-falls-short", "L005", COLOUR, png(PIXELS[COLOUR][WIDTH:], RGBA))
replaced("data-expands", "L005", COLOUR, png(PIXELS[COLOUR], RGBA, excess=10_000_000))
replaced("interlaced", "", COLOUR, png(PIXELS[COLOUR], RGBA, interlaced=True))
replaced("with-gamma", "", COLOUR, png(PIXELS[COLOUR], RGBA, before=chunk(b"gAMA", struct.pack(">I", 100000))))
for name in ["interlaced", "with-gamma"]:
    expect(name, MANIFEST, [2.5, 2.625, 2.75])

replaced("colour-rgb", "L006", COLOUR, FILES[TIME])
replaced("time-rgba", "L006", TIME, png([pixel + [255] for pixel in PIXELS[TIME]], RGBA))
replaced("time-grey", "L006", TIME, png([[0]] * WIDTH * HEIGHT, GREY))
replaced("colour-16-bit", "L006", COLOUR, png([[0] * 8] * WIDTH * HEIGHT, RGBA, depth=16))
replaced("not-a-png", "L006", COLOUR, b"GIF89a")
replaced("png-cut-short", "L006", COLOUR, FILES[COLOUR][:-40])
replaced("not-premultiplied", "L006?", COLOUR, png([[200, 0, 0, 100]] * WIDTH * HEIGHT, RGBA))
replaced("view-rgba", "", "vista.png", FILES[COLOUR])

for blue, codes in {0: "", 1: "L007", 254: "L007", 255: ""}.items():
    replaced(f"blue-{blue}", codes, TIME, png(PIXELS[TIME][:-1] + [[7, 7, blue]], RGB))

layers = MANIFEST["capas"]
amended("layers-swapped", "L008", "capas/0", layers[1], "capas/1", layers[0])
amended("layer-twice", "L008", "capas/4", layers[3])
amended("layer-unknown", "L008", "capas/2/nombre", "sombra")
amended("ink-multiplies", "L008", "capas/2/mezcla", "multiplicar")
amended("planes-normal", "L008", "capas/1/mezcla", "normal")
amended("pose-lacking", "L008", "capas/2/tiempo/2", ABSENT)
amended("notes-boil", "L008", "capas/5/hierve", True)
amended("notes-differ", "L008", "capas/5/color/1", COLOUR)
amended("fewer-layers", "", "capas/4", ABSENT, "capas/3", ABSENT)
pairs = [{"color": colour, "tiempo": time} for colour, time in zip(layers[2]["color"], layers[2]["tiempo"])]
amended("poses-in-pairs", "", "capas/2/color", ABSENT, "capas/2/tiempo", ABSENT, "capas/2/poses", pairs)
amended("variants-in-pairs", "", "capas/2/color", ABSENT, "capas/2/tiempo", ABSENT, "capas/2/variantes", pairs)
expect("poses-in-pairs", MANIFEST, [2.625])

amended("stroke-not-an-object", "L009", "trazos/0", 3)
amended("stroke-out-of-order", "L009", "trazos/2/indice", 0)
amended("stroke-of-no-layer", "L009", "capas/0", ABSENT)
amended("stroke-mode", "L009", "trazos/1/modo", "brocha")
amended("stroke-negative", "L009", "trazos/1/duracion", -1)
amended("stroke-backwards", "L009", "trazos/1/t1", 0.1)
amended("stroke-late", "L009", "trazos/3/duracion", 0.7)
amended("stroke-past-its-share", "L009", "trazos/3/t1", 1.5)
amended("stroke-in-seconds", "", "trazos/3/t0", 1.875, "trazos/3/t1", 2.5)
amended("stroke-in-milliseconds", "", "trazos/3/t0", 1875, "trazos/3/t1", 2500)
amended("stroke-of-a-numbered-layer", "", "trazos/3/capa", 5)
amended("stroke-past-the-layers", "L009", "trazos/3/capa", 6)
amended("stroke-rounded", "", "trazos/3/duracion", 0.626)

amended("time-goes-back", "L010", "trayectoria/pluma/1/0", 1249)
amended("time-stands", "", "trayectoria/pluma/1/0", 1250)
amended("point-short", "L010", "trayectoria/lapiz/0", [0, 0, 0])
amended("point-half-down", "L010", "trayectoria/lapiz/0/3", 2)
amended("point-down-true", "", "trayectoria/lapiz/0/3", True)
amended("tool-lacking", "L010", "trayectoria/lapiz", ABSENT)
amended("tool-unused", "", "trayectoria/lapiz", [])

amended("no-poses", "L011", "hervor/variantes", 0)
amended("no-fps", "L011", "hervor/fps", 0)
amended("offset-past-the-poses", "L011", "hervor/desfase", 3.5)
amended("no-slope", "L011", "revelado/pendiente", 0)
amended("never-whole", "L011", "revelado/adelanto", 1)
amended("offset-rounded", "", "hervor/desfase", round(MANIFEST["hervor"]["desfase"], 3))
amended("another-fps", "L011", "hervor/fps", 12)
amended("another-lead", "L011", "revelado/adelanto", 1.25)
amended("another-slope", "L011", "revelado/pendiente", 120)
amended("lead-as-a-float", "", "revelado/adelanto", 1.0299999713897705)
amended("own-offset", "L011?", "hervor/desfase", 0.25)
expect("own-offset", edited("hervor/desfase", 0.25), [1, 2.8, 2.9])
amended("always-boiling", "", "hervor/al_reposar", False)
expect("always-boiling", edited("hervor/al_reposar", False), [1.125, 1.25, 2.75])

amended("too-wide", "SRC-002", "tamano/ancho", 2**40)
amended("too-heavy", "SRC-002", "tamano/ancho", 4000, "tamano/alto", 4000)
amended("too-many-pixels", "SRC-002", "tamano/ancho", 16000, "tamano/alto", 16000)
CROWDED = MANIFEST["capas"][0] | {kind: MANIFEST["capas"][0][kind][:1] * 257 for kind in ("color", "tiempo")}
BOIL = MANIFEST["hervor"] | {"variantes": 257, "desfase": hash32(semilla("faro")) * 257}
amended("too-many-poses", "SRC-002", "hervor", BOIL, "capas", [CROWDED], "trazos", [])
amended("too-long", "SRC-002", "duracion", 1e300)

(OUT / "frames.json").write_text(json.dumps(FRAMES))
print(json.dumps(CASES))
