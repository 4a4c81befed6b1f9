"""Opens the built site from its files, as a reader without a network would, and searches it."""

import unittest
from pathlib import Path

from browser import chromium

SITE = Path(__file__).resolve().parents[2] / "build/docs/site"

ANSWERS = {
    "par_nosync": "asynchrony.html",
    "synchronize": "asynchrony.html",
    "cuda graph": "plans.html",
    "reduce_by_key": "reference/reduce.html",
    "IMPULSE_MEMORY_LIMIT": "memory.html",
    "changelog": "changelog.html",
}

HITS = "[...document.querySelectorAll('.md-search-result__item > a:first-child')].map(hit => hit.href)"

# The words that the hits were found by. They show when all of the typing has been answered.
WORDS = "[...document.querySelectorAll('.md-search-result__link')].map(hit => hit.search.toLowerCase()).join()"


class SiteTest(unittest.TestCase):
    def setUp(self) -> None:
        self.browser = self.enterContext(chromium())

    def test_search_finds_the_right_page_in_three_hits_without_a_network(self) -> None:
        for query, page in ANSWERS.items():
            with self.subTest(query):
                self.browser.command("/url", url=(SITE / "index.html").as_uri())
                self.browser.type_into(".md-search__input", query)
                self.browser.wait_for(f"{WORDS}.includes('{query.split()[-1].lower()}')")
                pages = [hit.partition("?")[0] for hit in self.browser.evaluate(HITS)]
                self.assertIn((SITE / page).as_uri(), pages[:3])

                fetched = self.browser.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
                self.assertEqual([address for address in fetched if not address.startswith("file:")], [])
                self.assertEqual(self.browser.command("/se/log", type="browser"), [])


if __name__ == "__main__":
    unittest.main()
