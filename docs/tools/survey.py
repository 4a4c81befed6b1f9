"""What each algorithm does, from the output of test/support/survey.cpp, and what serves it."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

POLICIES = ("par", "par_eager", "par_nosync")
SIZES = (16, 26)
ELEMENT_BYTES = 4


def _readable(demangled: str) -> str:
    """A type as a user writes it, for any iterator `It` of `T`s: the catalogue's are `device_ptr`s of `int`s."""
    name = re.sub(r", impulse::\w+::detail::\w+::runtime", "", demangled)
    name = re.sub(r"\b(impulse::on_\w+|std)::", "", name).replace(" >", ">").replace("device_ptr<int>", "It")
    return re.sub(r"\bint\b", "T", re.sub(r"\blong\b", "ptrdiff_t", name.replace("unsigned long", "size_t")))


def _amount(scratch: int, power: int) -> str:
    if scratch == 0:
        return "none"
    if scratch * 20 >= ELEMENT_BYTES << power:
        return f"{scratch / (ELEMENT_BYTES << power):.2f}×"
    return f"{scratch} B" if scratch < 1 << 10 else f"{scratch / (1 << 10):,.0f} KiB"


def _either(choices: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(choices))


@dataclass
class Observed:
    """The rows of one algorithm: one for each overload that takes a path of its own."""

    rows: list[dict[str, str]]

    def returns(self, *policies: str) -> str:
        return _either(f"`{_readable(row[f'{policy} returns'])}`" for row in self.rows for policy in policies)

    def answer(self, question: str) -> str:
        answers = {row[question] for row in self.rows}
        return "by overload" if len(answers) > 1 else "yes" if answers == {"1"} else "no"

    def waiting_policies(self) -> str:
        return ", ".join(f"`{policy}`" for policy in POLICIES if self.answer(f"{policy} waits") != "no")

    def scratch(self, power: int) -> str:
        needs = [int(row[f"scratch {power}"]) for row in self.rows]
        return " to ".join(dict.fromkeys(_amount(need, power) for need in (min(needs), max(needs))))


def read_survey(path: Path) -> dict[str, Observed]:
    observed: dict[str, Observed] = {}
    with path.open(newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            observed.setdefault(row["name"], Observed([])).rows.append(row)
    return observed


def read_primitives(page: str) -> dict[str, dict[str, str]]:
    """What serves each primitive on each back end, from a page's table whose first column is `primitive`."""
    table = page[page.index("| primitive |") :].partition("\n\n")[0]
    heading, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return {row[0].strip("`"): dict(zip(heading[1:], row[1:], strict=True)) for row in rows}
