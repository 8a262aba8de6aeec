#!/usr/bin/python3
"""Compares the files of ardoise-cli in French and English. Usage: test-files.py ARDOISE_CLI"""

import ast
import csv
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = os.path.abspath(sys.argv.pop(1))
TOP = Path(__file__).resolve().parents[2]
LESSONS = sorted(TOP.glob("data/lessons/*.ardoise"))
ENGLISH, FRENCH = "C.UTF-8", "fr_FR.UTF-8"


def cli(locale, *arguments):
    return subprocess.run([CLI, *map(str, arguments)], check=True, capture_output=True,
                          encoding="utf-8", env=os.environ | {"LC_ALL": locale}).stdout


def steady(members):
    """An object of a report without its times, and with only the number of its notes."""
    return {key: len(value) if key == "notes" else value
            for key, value in members.items() if not key.endswith("seconds")}


def shape(script):
    """The nodes of a script, and its constants other than text."""
    return [node.value if isinstance(node, ast.Constant) and not isinstance(node.value, str)
            else type(node) for node in ast.walk(ast.parse(script))]


class Files(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_people_read_french(self):
        text = cli(FRENCH, "run", TOP / "data/lessons/5b-penguins.ardoise")
        self.assertIn("Lignes d’apprentissage", text)
        self.assertRegex(text, r"0,\d{3}")
        self.assertNotRegex(text, r"\d\.\d")

    def results(self, locale, lesson):
        predictions, scores = self.folder / "predictions.csv", self.folder / "scores.csv"
        report = cli(locale, "run", lesson, "--json", "--predictions", predictions,
                     "--scores", scores)
        return (json.loads(report, object_hook=steady), predictions.read_bytes(),
                list(map(steady, csv.DictReader(scores.read_text("utf-8").splitlines()))))

    def test_results(self):
        for name in "2-overfitting", "5b-penguins", "5c-credit", "7-how-sure":
            with self.subTest(name):
                lesson = TOP / f"data/lessons/{name}.ardoise"
                self.assertEqual(self.results(FRENCH, lesson), self.results(ENGLISH, lesson))

    def test_names_of_selected_features(self):
        experiment = self.folder / "selection.ardoise"
        experiment.write_text(json.dumps({
            "format": 1, "data": {"files": [str(TOP / "data/examples/penguins.csv")]},
            "models": [{"learner": "naive_bayes", "steps": [{"step": "select_k_best"}]}]}))
        french = self.results(FRENCH, experiment)
        self.assertIn("sex = NA", str(french[0]))
        self.assertEqual(french, self.results(ENGLISH, experiment))

    def test_description(self):
        english, french = (
            json.loads(cli(locale, "describe", TOP / "data/examples/titanic.csv", "--json"),
                       object_hook=steady) for locale in (ENGLISH, FRENCH))
        self.assertEqual(french, english)

    def test_scripts(self):
        for lesson in LESSONS:
            with self.subTest(lesson.name):
                english, french = (cli(locale, "python", lesson, "-o", self.folder / "a.py")
                                   + (self.folder / "a.py").read_text("utf-8")
                                   for locale in (ENGLISH, FRENCH))
                self.assertIn("Lire les", french)
                self.assertEqual(shape(french), shape(english))

    def test_no_translation_can_break_a_script(self):
        """None holds a straight quote, a brace or a backslash, but for a line break of its own."""
        catalogue = (TOP / "po/fr.po").read_text("utf-8").partition("\n\n")[2]
        for entry in catalogue.split("\n\n"):
            original, _, translation = entry.partition("\nmsgstr")
            self.assertEqual(re.findall(r"['{}]|\\[^n]", translation), [], entry)
            self.assertEqual("\\n" in translation, "\\n" in original, entry)


if __name__ == "__main__":
    unittest.main()
