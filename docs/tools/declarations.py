"""Turns the elements of Doxygen's XML into text: a doc comment into Markdown, and a declaration into C++."""

import html
import re
import textwrap
from xml.etree.ElementTree import Element

WIDTH = 84


def text_of(element: Element | None) -> str:
    return " ".join("".join(element.itertext()).split()) if element is not None else ""


def comment_of(element: Element) -> str:
    parts = element.findall("briefdescription/para") + element.findall("detaileddescription/para")
    return re.sub(r"\n{3,}", "\n\n", "\n\n".join(_markdown(part).strip() for part in parts))


def _markdown(element: Element) -> str:
    if element.tag == "computeroutput":
        return f"`{text_of(element)}`"
    if element.tag in ("verbatim", "programlisting"):
        for space in element.iter("sp"):
            space.text = " "
        return "\n\n```c++\n" + textwrap.dedent("".join(element.itertext())).strip("\n ") + "\n```\n\n"
    if element.tag in ("itemizedlist", "orderedlist"):
        marker = "-" if element.tag == "itemizedlist" else "1."
        return "\n\n" + "".join(f"{marker} {' '.join(_markdown(item).split())}\n" for item in element) + "\n"
    inner = _prose(element.text) + "".join(_markdown(child) + _prose(child.tail) for child in element)
    return {"bold": f"**{inner}**", "emphasis": f"*{inner}*", "ndash": "--", "mdash": "---"}.get(element.tag, inner)


def _prose(text: str | None) -> str:
    return html.escape(text or "", quote=False).replace("*", r"\*")


def tidy(code: str) -> str:
    """Doxygen's spacing made the project's, without the namespace `detail`."""
    code = code.replace("detail::index", "std::ptrdiff_t")
    code = re.sub(r"\b(impulse::)?detail::(portable::)?", "", code)
    code = re.sub(r"(?<=\w)< ", "<", code)
    code = re.sub(r" >(?!=| \d)", ">", code)
    code = re.sub(r"(?<=>) &&(?=\w+<)", " && ", code)
    code = re.sub(r"(?<=[\w>]) (&&|&|\*)(\.\.\.)? ?(?=\w+[,)=]|[,)>]|$)", r"\1\2 ", code)
    code = re.sub(r"(?<=[\w&)])=(?=[\w{(-])", " = ", code)
    return re.sub(r" ([,)]|$)|(?<=[&*]) (>)", r"\1\2", code)


def constraints_of(element: Element) -> list[tuple[str, str]]:
    """Each template parameter that a concept constrains, with that concept's name."""
    found = []
    for parameter in element.findall("templateparamlist/param"):
        if match := re.fullmatch(r"(?:\w+::)*(\w+)(?:<.*>)?(?:\.\.\.)? (\w+)", _parameter(parameter)):
            found.append((match[2], match[1]))
    return found


def _parameter(parameter: Element) -> str:
    return f"{text_of(parameter.find('type'))} {text_of(parameter.find('declname'))}".strip()


def _template_head(element: Element) -> list[str]:
    if element.find("templateparamlist") is None:
        return []
    parameters = [
        " = ".join(filter(None, (tidy(_parameter(parameter)), tidy(text_of(parameter.find("defval"))))))
        for parameter in element.findall("templateparamlist/param")
    ]
    clause = tidy(text_of(element.find("requiresclause")))
    return [f"template <{', '.join(parameters)}>"] + ([f"  requires {clause}"] if clause else [])


def _wrapped(line: str) -> str:
    """A line broken after its outermost commas, or before the name of a function."""
    inner = re.sub(r"(?<=\w)<(?:[^<>]|<[^<>]*>)*>", lambda arguments: arguments[0].replace(" ", "\0"), line)
    unbreakable = re.sub(r"(?<!,) (?!\w+\([^()]*\w \w)", "\0", inner)
    lines = textwrap.wrap(unbreakable, WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    return "\n".join(lines).replace("\0", " ")


def declaration_of(element: Element) -> str:
    kind = element.get("kind")
    name = text_of(element.find("name")) or re.sub(r"^(\w+::)*", "", text_of(element.find("compoundname")))
    type_name = text_of(element.find("type"))
    is_hidden = re.match(r"(typename )?(const )?detail::(?!index|portable)", type_name)
    shown_type = "/* unspecified */" if is_hidden else tidy(type_name)
    static = "static " if element.get("static") == "yes" else ""

    if kind == "function":
        returned = "auto" if "detail::" in type_name.replace("detail::index", "") else tidy(type_name)
        explicit = "explicit " if element.get("explicit") == "yes" else ""
        line = f"{static}{explicit}{returned} ".lstrip() + name + tidy(text_of(element.find("argsstring")))
        line = line.replace("  ", " ")
    elif kind == "typedef":
        line = f"using {name} = {shown_type}"
        if type_name.endswith(f"::{name}") and element.find("templateparamlist") is None:
            line = f"using {type_name.replace('detail::portable::', 'std::')}"
    elif kind == "variable":
        line = f"{static}{'constexpr ' if element.get('constexpr') == 'yes' else ''}{shown_type} {name}"
        if element.get("constexpr") != "yes" and (default := text_of(element.find("initializer"))).startswith("="):
            line += f" {tidy(default)}"
    elif kind == "enum":
        values = ", ".join(text_of(value.find("name")) for value in element.findall("enumvalue"))
        line = f"enum {'class ' if element.get('strong') == 'yes' else ''}{name} {{ {values} }}"
    else:
        bases = [text_of(base) for base in element.findall("basecompoundref") if base.get("prot") == "public"]
        shown = ", ".join(f"public {base.removeprefix('impulse::')}" for base in bases if "detail::" not in base)
        line = tidy(f"{kind} {name}" + (f" : {shown}" if shown and "<" not in name else ""))
    return "\n".join(map(_wrapped, [*_template_head(element), line + ";"]))
