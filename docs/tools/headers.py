"""Reads the headers, through Doxygen: their public names, and what each function calls."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from declarations import comment_of, constraints_of, declaration_of, text_of

CLASSES = ("class", "struct")


@dataclass
class Declaration:
    """One overload, specialisation or member."""

    code: str
    comment: str
    type_name: str = ""
    constraints: list[tuple[str, str]] = field(default_factory=list)
    members: list["Declaration"] = field(default_factory=list)


@dataclass
class Entry:
    """A public name, spelled without `impulse::`. Its header is the public one that provides it."""

    name: str
    kind: str
    header: str
    place: tuple[str, int]
    declarations: list[Declaration] = field(default_factory=list)
    operators: list[Declaration] = field(default_factory=list)
    other_names: list[str] = field(default_factory=list)

    def is_algorithm(self) -> bool:
        """Whether it takes a policy and a position. `load` and `store` do too, but for one element."""
        concepts = ({concept for _, concept in form.constraints} for form in self.declarations)
        takes_both = any({"execution_policy", "position"} <= taken for taken in concepts)
        return takes_both and "::" not in self.name and self.header != "impulse/deferred.h"


def is_public(header: str) -> bool:
    return not re.search("/(backend|detail|runtime)/", header)


def _place(element: Element) -> tuple[str, int]:
    location = element.findall("location")[0]
    return location.attrib["file"], int(location.attrib["line"])


def _name(element: Element) -> str:
    """Qualified, and without the arguments of a specialisation."""
    name = text_of(element.find("qualifiedname")) or text_of(element.find("compoundname"))
    return name.partition("<")[0]


def _as_doxygen_needs(source: str) -> str:
    """Without the inline namespace, and with each using-declaration as an alias, since Doxygen skips those."""

    def aliases(declaration: re.Match[str]) -> str:
        return " ".join(f"using {name.rpartition('::')[2]} = {name};" for name in re.split(r",\s*", declaration[1]))

    source = source.replace("::inline IMPULSE_BUILD", "")
    return re.sub(r"^using ([\w:]+(?:,\s*[\w:]+)*);", aliases, source, flags=re.MULTILINE)


class Headers:
    def __init__(self, include: Path, work: Path) -> None:
        self.sources = {
            path.relative_to(include).as_posix(): _as_doxygen_needs(path.read_text())
            for path in sorted(include.rglob("*.h"))
            if "backend" not in path.relative_to(include).parts
        }
        self._compounds = self._run_doxygen(work)
        self.reach = cache(self._reach)

        self.comments = {_name(element): comment_of(element) for element in self._of_kind("namespace", "concept")}
        files = {file.findall("location")[0].attrib["file"]: comment_of(file) for file in self._of_kind("file")}
        self.summaries = {header: summary for header, summary in files.items() if summary and is_public(header)}
        self.entries: dict[str, Entry] = {}
        self._bodies: dict[str, list[tuple[str, str]]] = {}
        for element in sorted(self._at_namespace_scope(), key=_place):
            self._keep_body(element)
            if re.match(r"impulse::(?!(.*::)?(detail|any_build)::)", _name(element)):
                self._add(element)
        self._fold_using_declarations()

    def primitives_of(self, algorithm: str) -> list[str]:
        """The primitives that its body names, or that of any function which it may call."""
        found: set[str] = set()
        seen = {"impulse::detail::call", "impulse::detail::call_fold"}  # the wrapper of every algorithm
        pending = [(f"impulse::{algorithm}", self.entries[algorithm].header)]
        while pending:
            name, caller = pending.pop()
            bodies = [(file, body) for file, body in self._bodies.get(name, []) if file in self.reach(caller)]
            if name in seen or not bodies:
                continue
            seen.add(name)
            for file, body in bodies:
                found.update(re.findall(r"primitive::(\w+)", body), re.findall(r"::(copy_bytes)\b", body))
                for scope, called in re.findall(r"(?<![\w.:])(impulse::|detail::|)(\w+)[<({]", body):
                    pending.append((("impulse::" if scope == "impulse::" else "impulse::detail::") + called, file))
        return sorted(found)

    def _run_doxygen(self, work: Path) -> dict[str, Element]:
        shutil.rmtree(work, ignore_errors=True)
        for name, source in self.sources.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(source)
        subprocess.run(["doxygen", Path(__file__).with_name("Doxyfile")], cwd=work, check=True)
        roots = (ElementTree.parse(path).getroot() for path in sorted(work.glob("xml/*.xml")))
        return {compound.attrib["id"]: compound for root in roots for compound in root.findall("compounddef")}

    def _of_kind(self, *kinds: str) -> list[Element]:
        return [compound for compound in self._compounds.values() if compound.get("kind") in kinds]

    def _at_namespace_scope(self) -> Iterator[Element]:
        for namespace in self._of_kind("namespace"):
            yield from namespace.iter("memberdef")
            for inner in namespace.findall("innerclass") + namespace.findall("innerconcept"):
                yield self._compounds[inner.attrib["refid"]]

    def _keep_body(self, element: Element) -> None:
        location = element.findall("location")[0]
        if int(location.get("bodyend", -1)) > 0:
            file, start, end = (location.attrib[key] for key in ("bodyfile", "bodystart", "bodyend"))
            lines = self.sources[file].splitlines()[int(start) - 1 : int(end)]
            self._bodies.setdefault(_name(element), []).append((file, "\n".join(lines)))

    def _reach(self, header: str) -> dict[str, int]:
        """The header and all that it includes, each with how many includes away it is."""
        depths, pending = {header: 0}, [header]
        for file in pending:
            for name in re.findall(r"#include <(.*)>", self.sources[file]):
                if name in self.sources and name not in depths:
                    depths[name] = depths[file] + 1
                    pending.append(name)
        return depths

    def _provider(self, file: str, name: str) -> str:
        """The public header that is named for `name`, or else the one that includes `file` most directly."""
        if file in self.summaries:
            return file
        providers = [header for header in self.summaries if file in self.reach(header)]
        if not providers:
            raise ValueError(f"{file} declares {name}, but neither it nor an includer has a `/// @file` comment")
        bare = name.rpartition("::")[2]
        return min(providers, key=lambda header: (Path(header).stem != bare, self.reach(header)[file], header))

    def _add(self, element: Element) -> None:
        name, kind, place = _name(element).removeprefix("impulse::"), element.attrib["kind"], _place(element)
        if "operator" in re.split(r"\W", name):
            neighbours = [entry for entry in self.entries.values() if entry.place[0] == place[0]]
            if parents := [entry for entry in neighbours if entry.kind in CLASSES] or neighbours:
                parents[-1].operators.append(self._declaration(element))
                return
            name, kind = name.partition("operator")[0] + "operators", "operators"
        if kind == "function" and not text_of(element.find("type")):
            return  # a deduction guide
        if name not in self.entries:
            self.entries[name] = Entry(name, kind, self._provider(place[0], name), place)
        self.entries[name].declarations.append(self._declaration(element))

    def _fold_using_declarations(self) -> None:
        """A name that only brings another into its namespace, as `cuda::par` does, joins that one's entry."""
        for name, entry in list(self.entries.items()):
            form = entry.declarations[0]
            original = self.entries.get(form.type_name.removeprefix("impulse::"))
            if original and original is not entry and form.code == f"using {form.type_name};":
                original.other_names += [name, *self.entries.pop(name).other_names]

    def _declaration(self, element: Element) -> Declaration:
        values = {text_of(value.find("name")): comment_of(value) for value in element.findall("enumvalue")}
        listed = "".join(f"- `{name}`: {meaning}\n" for name, meaning in values.items() if meaning)
        comment = f"{comment_of(element)}\n\n{listed}".strip()
        type_name = text_of(element.find("type"))
        members = [self._declaration(member) for member in self._members(element)]
        return Declaration(declaration_of(element), comment, type_name, constraints_of(element), members)

    def _members(self, compound: Element, inherited: bool = False) -> Iterator[Element]:
        """The public members, with those of hidden bases, but none that only the library can use."""
        for member in sorted(compound.findall("sectiondef/memberdef"), key=_place):
            if member.get("prot") != "public" or member.get("kind") == "friend":
                continue
            types = " ".join(text_of(part) for part in member.findall("type") + member.findall("param/type"))
            internal = re.search(r"detail::(?!index)", types) and not comment_of(member)
            constructor = text_of(member.find("name")).lstrip("~") == _name(compound).rpartition("::")[2]
            if not internal and not (inherited and constructor):
                yield member
        for base in compound.findall("basecompoundref[@refid][@prot='public']"):
            if "detail::" in text_of(base).partition("<")[0] and base.attrib["refid"] != compound.attrib["id"]:
                yield from self._members(self._compounds[base.attrib["refid"]], inherited=True)
