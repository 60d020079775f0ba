#!/usr/bin/env python3
"""Measures `warren pack` on big maps and on files built to exhaust it. Fails if one takes 256 MB.

Usage: support/levels/measure.py PATH-TO-WARREN (on Linux)
"""

import base64
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import repeat

TILESET = '{"firstgid":1,"tilewidth":8,"tileheight":8}'
JSON = f'{{"width":1000,"height":1000,"tilewidth":8,"tileheight":8,"tilesets":[{TILESET}],"layers":['
LDTK = """{"defs":{"tilesets":[{"uid":2}],"layers":[{"__type":"IntGrid","uid":1}]},
"levels":[{"layerInstances":[{"__type":"IntGrid","layerDefUid":1,"__tilesetDefUid":2,
"__cWid":1000,"__cHei":1000,"__gridSize":8,"intGridCsv":["""


def tmx(side: int, *parts: str) -> list[str]:
    start = f'<map width="{side}" height="{side}" tilewidth="8" tileheight="8">'
    return [start, '<tileset firstgid="1" tilewidth="8" tileheight="8"/>', *parts, "</map>"]


def rows(side: int) -> list[str]:
    row = ",".join(str(column * 37 % 200) for column in range(side))
    return [*repeat(row + ",\n", side - 1), row]


def megabytes(text: str, count: int = 63) -> Iterator[str]:
    return repeat(text * ((1 << 20) // len(text)), count)


def zlib_layer(count: int) -> str:
    stream = zlib.compressobj(1)
    data = b"".join(map(stream.compress, repeat(b"\1\0\0\0" * (1 << 18), count))) + stream.flush()
    text = base64.b64encode(data).decode()
    return f'<layer><data encoding="base64" compression="zlib">{text}</data></layer>'


def ldtk() -> Iterator[str]:
    yield LDTK + "1,0," * 499_999 + '1,0],"autoLayerTiles":['
    for cell in range(0, 1_000_000, 2):
        place = f'"px":[{cell % 1000 * 8},{cell // 1000 * 8}]'
        yield f'{"," if cell else ""}{{{place},"src":[8,16],"f":0,"t":3,"d":[12,{cell}],"a":1}}'
    yield "]}]}]}"


def cases() -> Iterator[tuple[str, Iterable[str]]]:
    for side in 500, 1000, 2000:
        yield f"{side}x{side}, CSV", tmx(side, '<layer><data encoding="csv">', *rows(side), "</data></layer>")
    yield "1000x1000, JSON", [JSON, '{"type":"tilelayer","data":[', *rows(1000), "]}]}"]
    yield "1000x1000, per-tile XML", tmx(1000, "<layer><data>", *repeat('<tile gid="7"/>' * 1000, 1000), "</data></layer>")
    yield "1000x1000, LDtk with auto tiles", ldtk()
    yield "65 MB", megabytes(" ", 65)
    yield "1 GB once decompressed", tmx(2048, zlib_layer(1024))
    yield "100 layers of 2048x2048", tmx(2048, *repeat(zlib_layer(16), 100))
    yield "63 MB of cells", [JSON, '{"data":[', *megabytes("0,")]
    yield "63 MB of nesting", [JSON, *megabytes("[")]
    yield "63 MB of arrays", [JSON, *megabytes("[0],")]
    yield "63 MB of objects", tmx(1, "<objectgroup>", *megabytes("<object/>"))
    yield "63 MB of attributes", ["<map ", *megabytes('a="" '), "/>"]
    yield "63 MB of name", tmx(1, '<layer name="', *megabytes("a"), '"/>')


def measure(name: str, parts: Iterable[str]) -> int:
    with tempfile.NamedTemporaryFile("w") as file:
        file.writelines(parts)
        file.flush()
        run = subprocess.Popen([sys.argv[1], "pack", file.name, "-o", os.devnull], stderr=subprocess.DEVNULL)
        _, status, used = os.wait4(run.pid, 0)
    outcome, peak = {0: "packed", 1: "refused"}[os.waitstatus_to_exitcode(status)], used.ru_maxrss >> 10
    print(f"{name:32}{outcome:8}{used.ru_utime + used.ru_stime:5.2f} s{peak:5} MB", flush=True)
    return peak


if max(measure(name, parts) for name, parts in cases()) >= 256:
    sys.exit("measure: a file took 256 MB or more")
