"""The code that the docs may show: that of the files which CI compiles and runs."""

import re
import textwrap
from collections.abc import Iterator
from pathlib import Path

MARKER = re.compile(r"^[ \t]*// --8<-- \[(start|end):([\w:]+)\]\n", re.MULTILINE)
FOLDERS = ("docs/snippets", "examples", "test")


def _squeezed(code: str) -> str:
    return "".join(MARKER.sub("", code).split())


class Snippets:
    def __init__(self, root: Path) -> None:
        paths = [path for folder in FOLDERS for path in sorted((root / folder).rglob("*"))]
        sources = {path: path.read_text() for path in paths if path.suffix in (".cpp", ".cu", ".h")}
        self._compiled = [_squeezed(source) for source in sources.values()]

        self.regions: dict[str, list[str]] = {}
        for path, source in sources.items():
            starts: dict[str, int] = {}
            for marker in MARKER.finditer(source):
                edge, name = marker.groups()
                if edge == "start":
                    starts[name] = marker.end()
                elif name in starts:
                    code = textwrap.dedent(MARKER.sub("", source[starts.pop(name) : marker.start()]))
                    self.regions.setdefault(name.replace("::", "_"), []).append(code.strip("\n"))
            if starts:
                raise ValueError(f"{path}: no end to the region of {', '.join(starts)}")

    def examples_of(self, name: str) -> list[str]:
        """The regions that are marked for a public name, or else the shortest that uses it."""
        using = [code for codes in self.regions.values() for code in codes if re.search(rf"impulse::{name}\b", code)]
        return self.regions.get(name.replace("::", "_")) or sorted(using, key=len)[:1]

    def uncompiled_blocks(self, markdown: str) -> Iterator[str]:
        """The first line of each C++ block of a page that is in no compiled file."""
        for block in re.findall(r"^ *```(?:cpp|c\+\+|cuda)\b.*?\n(.*?)^ *```", markdown, re.MULTILINE | re.DOTALL):
            if not any(_squeezed(block) in source for source in self._compiled):
                yield block.strip().partition("\n")[0]
