#!/usr/bin/env python3
"""Measures `warren pack` on big maps, big worlds and files built to exhaust it. Fails if one takes
256 MB.

Usage: support/levels/measure.py PATH-TO-WARREN (on Linux)
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import repeat
from pathlib import Path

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
    circle = '<object x="{0}" y="{0}" width="9000" height="9000"><ellipse/></object>'
    circles = (circle.format(index / 8) for index in range(50_000))
    yield "50,000 huge circles as walls", tmx(1, '<objectgroup name="Collision">', *circles, "</objectgroup>")


def screen(index: int) -> list[int]:
    """The cells of a level that fills the Playdate's screen: 50x30, about a third of them walls."""
    return [int((cell * 7 + index) % 11 < 4) for cell in range(1500)]


def ldtk_world(folder: Path, count: int) -> Path:
    """A project with a file for each level. Each has auto tiles, and a door to the next."""
    levels = []
    for index in range(count):
        cells = screen(index)
        tiles = [
            {"px": [cell % 50 * 8, cell // 50 * 8], "src": [8, 16], "f": 0, "t": cell % 40, "d": [12, cell], "a": 1}
            for cell, value in enumerate(cells)
            if value
        ]
        target = {"entityIid": f"door{(index + 1) % count}", "levelIid": f"level{(index + 1) % count}"}
        door = {"iid": f"door{index}", "px": [8, 8], "fieldInstances": [{"__identifier": "to", "__value": target}]}
        grid = {"__type": "IntGrid", "__identifier": "Walls", "layerDefUid": 1, "__tilesetDefUid": 2, "__gridSize": 8}
        grid |= {"__cWid": 50, "__cHei": 30, "intGridCsv": cells, "autoLayerTiles": tiles}
        level = {"identifier": f"L{index}", "iid": f"level{index}", "pxWid": 400, "pxHei": 240}
        level |= {"worldX": index % 32 * 400, "worldY": index // 32 * 240}
        layers = [{"__type": "Entities", "entityInstances": [door]}, grid]
        (folder / f"{index}.ldtkl").write_text(json.dumps(level | {"layerInstances": layers}))
        levels.append(level | {"externalRelPath": f"{index}.ldtkl"})
    definitions = {"tilesets": [{"uid": 2}], "layers": [{"__type": "IntGrid", "uid": 1}]}
    (folder / "all.ldtk").write_text(json.dumps({"defs": definitions, "levels": levels}))
    return folder / "all.ldtk"


def tiled_world(folder: Path, count: int) -> Path:
    """Maps that share a tileset, each of whose 256 tiles has a drawn shape."""
    drawn = '<tile id="{0}"><objectgroup><object x="0" y="{1}" width="8" height="4"/></objectgroup></tile>'
    tiles = "".join(drawn.format(index, index % 5) for index in range(256))
    (folder / "all.tsx").write_text(f'<tileset tilewidth="8" tileheight="8">{tiles}</tileset>')
    for index in range(count):
        cells = ",".join(str(value * (1 + cell % 40)) for cell, value in enumerate(screen(index)))
        (folder / f"{index % 32}-{index // 32}.tmx").write_text(
            '<map width="50" height="30" tilewidth="8" tileheight="8"><tileset firstgid="1" source="all.tsx"/>'
            f'<layer name="Walls"><data encoding="csv">{cells}</data></layer></map>'
        )
    pattern = {"regexp": r"(\d+)-(\d+)", "multiplierX": 400, "multiplierY": 240}
    (folder / "all.world").write_text(json.dumps({"patterns": [pattern]}))
    return folder / "all.world"


def measure(name: str, *arguments: str | Path) -> int:
    run = subprocess.Popen([sys.argv[1], "pack", *arguments, "-o", os.devnull], stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(run.pid, 0)
    outcome, peak = {0: "packed", 1: "refused"}[os.waitstatus_to_exitcode(status)], used.ru_maxrss >> 10
    print(f"{name:32}{outcome:8}{used.ru_utime + used.ru_stime:5.2f} s{peak:5} MB", flush=True)
    return peak


def peaks() -> Iterator[int]:
    for editor, make, counts in ("LDtk", ldtk_world, [100, 1000]), ("Tiled", tiled_world, [100, 1000, 10_001]):
        for count in counts:
            with tempfile.TemporaryDirectory() as folder:
                yield measure(f"{count} levels, {editor}", make(Path(folder), count), "--world")
    for name, parts in cases():
        with tempfile.NamedTemporaryFile("w") as file:
            file.writelines(parts)
            file.flush()
            yield measure(name, file.name)


if max(peaks()) >= 256:
    sys.exit("measure: a file took 256 MB or more")
