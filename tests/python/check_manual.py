"""The examples of docs/python.md print what it shows. They need pandas."""

import doctest
import importlib.util
import os
import re
import unittest

from support import ROOT

PAGE = ROOT / "docs/python.md"


@unittest.skipUnless(importlib.util.find_spec("pandas"), "pandas is not installed")
class Manual(unittest.TestCase):
    def test_examples(self) -> None:
        text = re.sub("^```.*", "", PAGE.read_text(), flags=re.MULTILINE)
        examples = doctest.DocTestParser().get_doctest(text, {}, PAGE.name, str(PAGE), 0)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(ROOT)
        failed, tried = doctest.DocTestRunner(verbose=False).run(examples)
        self.assertEqual(failed, 0)
        self.assertGreater(tried, 15)
