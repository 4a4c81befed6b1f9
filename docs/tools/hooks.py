"""MkDocs's hooks: they add the reference, and fail the strict build on whatever the docs lack."""

import logging
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from headers import Headers
from reference import TABLE_PAGE, Reference, Section, page_of, with_relative_links
from snippets import Snippets
from survey import read_primitives, read_survey

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/docs"
log = logging.getLogger("mkdocs.impulse")


def on_files(files: Files, config: MkDocsConfig) -> None:
    def add(page: str, markdown: str) -> None:
        if written := files.get_file_from_path(page):
            files.remove(written)
        files.append(File.generated(config, page, content=with_relative_links(markdown, page)))

    def fill(page: str, generated: str) -> None:
        add(page, (ROOT / "docs" / page).read_text().replace("<!-- generated -->", generated))

    snippets = Snippets(ROOT)
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]:
        for line in snippets.uncompiled_blocks(path.read_text()):
            log.warning("%s: no compiled file has the block that starts: %s", path.relative_to(ROOT), line)

    reference = Reference(
        Headers(ROOT / "include", WORK / "doxygen"),
        snippets,
        read_survey(WORK / "survey.tsv"),
        read_primitives((ROOT / "docs" / TABLE_PAGE).read_text()),
        [Section(title, headers) for title, headers in config.extra["reference"].items()],
    )
    for fault in reference.faults():
        log.warning("%s", fault)

    add("changelog.md", (ROOT / "CHANGELOG.md").read_text().replace("](docs/", "]("))
    fill(TABLE_PAGE, reference.algorithm_table())
    fill("reference/index.md", reference.index())

    navigation = next(item["Reference"] for item in config.nav or [] if "Reference" in item)
    for title, headers in reference.contents().items():
        with_names = [header for header in headers if reference.entries_of(header)]
        navigation.append({title: [{header.removeprefix("impulse/"): page_of(header)} for header in with_names]})
        for header in with_names:
            add(page_of(header), reference.page(header))
