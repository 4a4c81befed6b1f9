"""Writes the reference: a page for each public header, an index of them, and the table of algorithms."""

import posixpath
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch

from headers import Declaration, Entry, Headers
from snippets import Snippets
from survey import POLICIES, SIZES, Observed

TABLE_PAGE = "algorithm-table.md"


@dataclass
class Section:
    """A part of the reference. Its headers are patterns, each with what its names have in common as to waiting."""

    title: str
    headers: dict[str, str]


def page_of(header: str) -> str:
    return f"reference/{header.removeprefix('impulse/').removesuffix('.h')}.md"


def _link(entry: Entry) -> str:
    return f"[`{entry.name}`](/{page_of(entry.header)}#{entry.name.replace('::', '-')})"


def with_relative_links(markdown: str, page: str) -> str:
    """Generated text links from the root of the site, which has to work from any folder."""
    folder = posixpath.dirname("/" + page)
    return re.sub(r"(?<=\]\()/[^#)]+", lambda path: posixpath.relpath(path[0], folder), markdown)


def _code(blocks: Iterable[str], between: str = "\n\n") -> str:
    return "```cpp\n" + between.join(blocks) + "\n```"


def _table(rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(row) + " |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


def _label(text: str) -> str:
    """Not a heading, which the search would take for a section of its own."""
    return f'<p class="label">{text}</p>'


def _folded(title: str, body: str) -> str:
    return f'??? note "{title}"\n\n' + textwrap.indent(body, "    ")


@dataclass
class Reference:
    headers: Headers
    snippets: Snippets
    survey: dict[str, Observed]
    primitives: dict[str, dict[str, str]]
    sections: list[Section]

    def faults(self) -> Iterator[str]:
        for header in self.headers.summaries:
            if not self._section_of(header):
                yield f"{header} is in no section of the reference: add it under `extra` in mkdocs.yml"
        for entry in self.headers.entries.values():
            where = f"{entry.place[0]}:{entry.place[1]}: {entry.name}"
            shares = entry.kind in ("typedef", "operators") or self._twin(entry)
            if not any(form.comment for form in entry.declarations) and not shares:
                yield f"{where} has no doc comment"
            if not self._examples(entry) and not shares:
                yield f"{where} has no example: mark one in docs/snippets/reference/"
            if entry.is_algorithm():
                if entry.name not in self.survey:
                    yield f"{where} has no row in test/catalogue/"
                for primitive in set(self.headers.primitives_of(entry.name)) - self.primitives.keys():
                    yield f"{where} uses the primitive {primitive}, which the table in {TABLE_PAGE} lacks"

    def contents(self) -> dict[str, list[str]]:
        """The headers of each section."""
        every = sorted(self.headers.summaries)
        return {part.title: [header for header in every if self._section_of(header) is part] for part in self.sections}

    def entries_of(self, header: str) -> list[Entry]:
        """Its namesake, then its own names, then those of the private headers that it includes."""

        def rank(entry: Entry) -> tuple[bool, bool, bool]:
            is_namesake = header == f"impulse/{entry.name.replace('::', '/')}.h"
            return not is_namesake, "::" in entry.name, entry.place[0] != header

        return sorted((entry for entry in self.headers.entries.values() if entry.header == header), key=rank)

    def index(self) -> str:
        parts = []
        for title, headers in self.contents().items():
            rows = [["header", "names"]]
            for header in headers:
                names = ", ".join(map(_link, self.entries_of(header)))
                rows.append([f"`<{header}>`", names or " ".join(self.headers.summaries[header].split())])
            parts += [f"## {title} {{ data-search-exclude }}", _table(rows)]
        return "\n\n".join(parts)

    def page(self, header: str) -> str:
        parts = [f"# &lt;{header}&gt;", self._linked(self.headers.summaries[header], "")]
        shown: dict[str, Entry] = {}
        for entry in self.entries_of(header):
            parts += self._entry(entry)
            if examples := "\n\n".join(_code([example]) for example in self._examples(entry)):
                first = shown.setdefault(examples, entry)
                parts += [_label("Example"), examples if first is entry else f"See that of {_link(first)}."]
        return "\n\n".join(parts) + "\n"

    def algorithm_table(self) -> str:
        scratch = [f"scratch at 2<sup>{power}</sup>" for power in SIZES]
        returns = ["returns under `par`, `par_eager`", "returns under `par_nosync`"]
        rows = [["algorithm", "waits only under", *returns, "records", *scratch, "primitives"]]
        for name, seen in sorted(self.survey.items()):
            rows.append(
                [_link(self.headers.entries[name]), seen.waiting_policies()]
                + [seen.returns("par", "par_eager"), seen.returns("par_nosync"), seen.answer("records")]
                + [*map(seen.scratch, SIZES), ", ".join(self.headers.primitives_of(name))]
            )
        return f'<div class="algorithms" data-search-exclude markdown>\n\n{_table(rows)}\n\n</div>'

    def _section_of(self, header: str) -> Section | None:
        """The first that names the header. The section that names none takes the rest of those with an algorithm."""
        named = (part for part in self.sections if any(fnmatch(header, f"impulse/{glob}") for glob in part.headers))
        has_algorithm = any(entry.is_algorithm() for entry in self.entries_of(header))
        return next(named, None) or next((part for part in self.sections if has_algorithm and not part.headers), None)

    def _twin(self, entry: Entry) -> Entry | None:
        """`par` for `cpu::par`."""
        nested = "::" in entry.name and entry.kind in ("typedef", "variable")
        return self.headers.entries.get(entry.name.rpartition("::")[2]) if nested else None

    def _examples(self, entry: Entry) -> list[str]:
        """Its own, or else those of a name that stands for it: `stream` for `basic_stream`, `seq` for `seq_t`."""
        typed = [(other, other.declarations[0].type_name) for other in self.headers.entries.values()]
        stand_ins = [other for other, type_name in typed if re.match(rf"{entry.name}\b", type_name)]
        return next(filter(None, (self.snippets.examples_of(other.name) for other in [entry, *stand_ins])), [])

    def _linked(self, comment: str, context: str) -> str:
        """With a link on each public name, unless the declaration uses that word, as it may for a parameter."""

        def link(code: re.Match[str]) -> str:
            entry = self.headers.entries.get(code[1])
            return _link(entry) if entry and not re.search(rf"\b{code[1]}\b", context) else code[0]

        return re.sub(r"`(?:impulse::)?([\w:]+)`", link, comment)

    def _described(self, forms: list[Declaration], context: str) -> Iterator[str]:
        """Each declaration above its comment. One without a comment joins the one before it."""
        groups: list[list[Declaration]] = []
        for form in forms:
            if form.comment or not groups or form.members:
                groups.append([])
            groups[-1].append(form)
        for group in groups:
            yield _code(form.code for form in group)
            yield self._linked(group[0].comment, context)
            yield from self._members(group[0].members, "Other members", context)

    def _members(self, members: list[Declaration], title: str, context: str) -> Iterator[str]:
        context += " ".join(member.code for member in members)
        if documented := [member for member in members if member.comment]:
            yield from ('<div class="members" markdown>', *self._described(documented, context), "</div>")
        if rest := [member.code for member in members if not member.comment]:
            yield _folded(title if documented else title.removeprefix("Other ").capitalize(), _code(rest, "\n"))

    def _entry(self, entry: Entry) -> Iterator[str]:
        context = " ".join(form.code for form in entry.declarations)
        yield f"## `{entry.name}` {{ #{entry.name.replace('::', '-')} }}"
        yield from self._described(entry.declarations, context)
        yield from self._members(entry.operators, "Other operators", context)
        if entry.other_names:
            yield f"Also named {', '.join(f'`impulse::{name}`' for name in entry.other_names)}."
        twin = self._twin(entry)
        if not entry.declarations[0].comment and "::" in entry.name:
            yield self.headers.comments[f"impulse::{entry.name.rpartition('::')[0]}"]
        aliased = self.headers.entries.get(entry.declarations[0].type_name.partition("<")[0])
        if parent := twin or (aliased if entry.kind == "typedef" else None):
            yield f"See {_link(parent)}."
        yield from self._requirements(entry)
        yield from self._asynchrony(entry)

    def _requirements(self, entry: Entry) -> Iterator[str]:
        parameters: dict[str, dict[str, None]] = {}
        for parameter, concept in (pair for form in entry.declarations for pair in form.constraints):
            if meaning := self.headers.comments.get(f"impulse::detail::{concept}"):
                parameters.setdefault(meaning, {})[f"`{parameter}`"] = None
        if parameters:
            yield _label("Requirements")
            yield "\n".join(f"- {', '.join(names)}: {text[0].lower()}{text[1:]}" for text, names in parameters.items())

    def _asynchrony(self, entry: Entry) -> Iterator[str]:
        if seen := self.survey.get(entry.name):
            yield _label("Asynchrony")
            rows = [[f"`{policy}`", seen.returns(policy), seen.answer(f"{policy} waits")] for policy in POLICIES]
            yield _table([["policy", "returns", "waits"], *rows])
            scratch = " and ".join(f"{seen.scratch(power)} at 2<sup>{power}</sup>" for power in SIZES)
            records = "records" if seen.answer("records") == "yes" else "does not record"
            yield f"It {records} into a [plan or a graph](/plans.md). [Scratch](/{TABLE_PAGE}): {scratch} `int`s."
            used = [name for name in self.headers.primitives_of(entry.name) if name in self.primitives]
            if used:
                rows = [[f"`{name}`", *self.primitives[name].values()] for name in used]
                yield _folded("What serves it", _table([["primitive", *self.primitives[used[0]]], *rows]))
        elif entry.kind != "concept" and not self._twin(entry) and (section := self._section_of(entry.header)):
            for pattern, text in section.headers.items():
                if fnmatch(entry.header, f"impulse/{pattern}"):
                    yield _label("Asynchrony")
                    yield text
                    return
