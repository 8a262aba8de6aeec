"""The real window, by mouse and keyboard. $ARDOISE and $ARDOISE_CLI name the programs."""

import csv
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import driver
from driver import Ardoise, xdotool

PROGRAM = os.environ["ARDOISE"]
DATA = Path(__file__).resolve().parents[2] / "data"
TREE, FOREST = "Tree", "Forest"
DEPTH = "Depth"
FIRST_SLIDER = {TREE: DEPTH, FOREST: "Trees"}


def command_line_scores(experiment):
    """The training score, test score and AUC of each model, as the scoreboard prints them."""
    command = [os.environ["ARDOISE_CLI"], "run", experiment, "--json"]
    report = subprocess.run(command, check=True, capture_output=True).stdout
    return [
        [f"{score:.3f}" for score in (train["accuracy"], test["accuracy"], test["roc_auc"])]
        for train, test in ((m["train"], m["test"]) for m in json.loads(report)["models"])
    ]


class WindowTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def launch(self, *files):
        state = str(self.folder / "state")
        return Ardoise(PROGRAM, *files, XDG_STATE_HOME=state, ARDOISE_DATA_DIR=str(DATA))

    def copy_of_iris(self):
        return Path(shutil.copy(DATA / "examples/iris.csv", self.folder))

    def save(self, app, name):
        path = self.folder / name
        app.press("ctrl+shift+s")
        app.answer_file_dialog("Save the Experiment", path)
        app.wait_for_title(path.stem + " –")
        return path

    def assert_scores_of(self, app, experiment):
        expected = command_line_scores(experiment)
        app.wait(
            lambda: [texts[:3] for texts in app.scoreboard().values()] == expected,
            f"the scores {expected}",
        )

    def drag_depth(self, app, model):
        """Holds the model's slider, and moves on each time that its scores have followed."""
        app.click(model, "label", within=app.board)
        app.widget(FIRST_SLIDER[model], "slider")
        slider = app.widget(DEPTH, "slider")

        def scores():
            texts = app.scoreboard()[model]
            return texts[0][0].isdigit() and tuple(texts[:3])

        seen = {app.wait(scores, "the first scores")}
        app.point_at(slider, across=0.05)
        xdotool("mousedown", 1, "mousemove_relative", 16, 0)
        for _ in range(5):
            seen.add(app.wait(lambda: (now := scores()) not in seen and now, "new scores"))
            xdotool("mousemove_relative", 12, 0)
        xdotool("mouseup", 1)
        self.assertEqual(len(seen), 6)

    def open_and_drag(self, data):
        with self.launch() as app:
            app.widget("Open a File…")
            app.press("ctrl+o")
            app.answer_file_dialog("Open Data", data)
            app.wait_for_title(data.name)
            self.assertEqual(len(app.wait_for_scores()), 4)
            self.assert_scores_of(app, data)

            self.drag_depth(app, TREE)
            self.drag_depth(app, FOREST)
            self.assert_scores_of(app, self.save(app, "dragged.ardoise"))
            figure = app.widget("Figure", "image")
            self.assertIn("ROC", figure.description)

            app.press("ctrl+z", "ctrl+z")
            self.assert_scores_of(app, data)
            app.press("ctrl+q")
            app.click("Discard", "push button")
            app.wait_for_exit()

    def test_white_wines(self):
        self.open_and_drag(DATA / "examples/wine-white.csv")

    @unittest.skipUnless(os.environ.get("ARDOISE_TEST_DATA"), "ARDOISE_TEST_DATA is not set")
    def test_red_wines(self):
        self.open_and_drag(Path(os.environ["ARDOISE_TEST_DATA"], "data/winequality-red.csv"))

    def test_two_files(self):
        header, *rows = (DATA / "examples/wine-white.csv").read_text().splitlines(keepends=True)
        folder = self.folder / "wines"
        folder.mkdir()
        (folder / "first.csv").write_text(header + "".join(rows[:1599]))
        (folder / "second.csv").write_text(header + "".join(rows))
        with self.launch(folder / "first.csv") as app:
            app.wait_for_scores()
            app.press("ctrl+o")
            app.choose_every_file("Open Data", "first.csv + second.csv")
            app.widget("6,497 rows × 13 columns", "label")
            experiment = self.save(app, "wines.ardoise")
            files = json.loads(experiment.read_text())["data"]["files"]
            self.assertEqual(files, ["wines/first.csv", "wines/second.csv"])
            self.assert_scores_of(app, experiment)

    def test_file_changed_elsewhere(self):
        with self.launch(self.copy_of_iris()) as app:
            app.wait_for_scores()
            experiment = self.save(app, "flowers.ardoise")
            experiment.write_text("Someone else's work")
            app.press("ctrl+s")
            app.wait_for_title("Replace the File?")
            self.assertEqual(experiment.read_text(), "Someone else's work")
            app.click("Replace", "push button")
            app.wait(lambda: "iris.csv" in experiment.read_text(), "the file to be replaced")

    def test_example_and_presenting(self):
        with self.launch() as app:
            app.click("White wine", "push button")
            app.wait_for_title("White wine")
            scores = app.wait_for_scores()
            before = driver.extents(app.widget("Figure", "image"))

            app.press("F5")
            app.widget("Stop Presenting", "push button")
            app.wait(
                lambda: driver.extents(app.widget("Figure", "image")).height > before.height,
                "a larger figure",
            )
            self.assertEqual(app.wait_for_scores()[TREE], scores[TREE][:2])
            app.press("F9")
            app.widget("Draw another seed", "push button")
            app.press("Escape")
            app.wait(lambda: not app.find("Stop Presenting", "push button"), "the usual window")
            app.widget("Draw another seed", "push button")
            app.click("Threshold", "push button")

            figure = app.widget("Figure", "image")
            threshold = app.widget("Threshold", "slider").queryValue()
            app.wait(lambda: "hreshold" in figure.description, "the figure")
            app.point_at(figure, across=0.33, down=0.3)
            xdotool("mousedown", 1, "mousemove_relative", 90, 0)
            app.wait(lambda: threshold.currentValue > 0.6, "the threshold to follow")
            xdotool("mouseup", 1)

            saved = json.loads(self.save(app, "handed out.ardoise").read_text())
            self.assertEqual(saved["data"]["files"], ["wine-white.csv"])
            self.assertEqual(
                (self.folder / "wine-white.csv").read_bytes(),
                (DATA / "examples/wine-white.csv").read_bytes(),
            )
            app.press("ctrl+w")
            app.wait_for_exit()

    def test_lesson_and_stop(self):
        experiment = self.folder / "slow.ardoise"
        prompts = [{"text": "First <look>"}, {"text": "Then & there", "figure": "pr"}]
        settings = {
            "format": 1,
            "data": {"files": [str(DATA / "examples/wine-white.csv")]},
            "cross_validation": {"folds": 100, "repeats": 100},
            "models": [{"learner": "random_forest"}],
            "lesson": {"title": "Patience", "prompts": prompts},
        }
        experiment.write_text(json.dumps(settings))
        with self.launch(experiment) as app:
            board = app.widget("Scoreboard", "list")
            app.click("Stop", "push button", within=board)
            app.widget("Resume", "push button", within=board)
            app.widget("First <look>", "label")
            app.press("alt+Right")
            app.widget("Then & there", "label")
            figure = app.widget("Figure", "image")
            app.wait(lambda: "recall" in figure.description.lower(), "the prompt's figure")

            # GTK 4.8 logs a critical if it shows a tooltip while a dialog is being placed.
            xdotool("mousemove", 640, 1)
            time.sleep(1)
            app.activate("export-scoreboard")
            app.answer_file_dialog("Export", self.folder / "scores.csv")
            app.widget("Finishing the training, to export its results…", "label")
            time.sleep(4)  # an ordinary toast has gone by now
            app.click("Cancel", "push button")
            app.wait(lambda: not app.find("Cancel", "push button"), "the export to end")
            app.activate("export-scoreboard")
            app.answer_file_dialog("Export", self.folder / "scores.csv")
            app.widget("Cancel", "push button")
            app.press("ctrl+period")
            app.wait(lambda: not app.find("Cancel", "push button"), "the export to stop")
            self.assertFalse((self.folder / "scores.csv").exists())

            app.click("Resume", "push button", within=board)
            app.widget("Stop", "push button", within=board)
            app.press("ctrl+w")
            app.wait_for_exit()

    def test_crash_recovery(self):
        with self.launch(self.copy_of_iris()) as app:
            before = app.wait_for_scores()
            app.point_at(app.widget(DEPTH, "slider"), across=0.05)
            xdotool("click", 1)
            app.wait(lambda: app.scoreboard()[TREE][:3] != before[TREE][:3], "the stump's scores")
            stump = app.wait_for_scores()[TREE][:3]
            copies = self.folder / "state/ardoise/unsaved"
            app.wait(lambda: list(copies.glob("*-" + "?" * 12)), "a copy")
        with self.launch() as app:
            app.wait_for_title("Recover")
            app.click("Recover", "push button")
            app.wait_for_title("• iris.csv")
            self.assertEqual(app.wait_for_scores()[TREE][:3], stump)

    def test_missing_data(self):
        data = self.copy_of_iris()
        experiment = self.folder / "flowers.ardoise"
        experiment.write_text(json.dumps({"format": 1, "data": {"files": ["gone.csv"]}}))
        with self.launch(experiment) as app:
            app.click("Find the File…", "push button")
            app.answer_file_dialog("gone.csv", data)
            app.wait_for_title("• flowers")
            self.assert_scores_of(app, data)

    def test_renamed_target(self):
        data = self.copy_of_iris()
        with self.launch(data) as app:
            app.wait_for_scores()
            path = self.save(app, "flowers.ardoise")
            data.write_text(data.read_text().replace("species", "kind", 1))
            app.activate("reload")
            app.click("Guess Another Target", "push button")
            app.wait_for_title("• flowers")
            renamed = self.save(app, "renamed.ardoise")
            self.assertEqual(json.loads(renamed.read_text())["target"], "kind")
        with self.launch(path) as app:
            app.click("Guess Another Target", "push button")
            self.assert_scores_of(app, data)

    def test_failed_save(self):
        with self.launch(self.copy_of_iris()) as app:
            app.wait_for_scores()
            (self.folder / "stick").mkdir()
            self.save(app, "stick/first.ardoise")
            shutil.rmtree(self.folder / "stick")
            app.press("ctrl+s")
            app.click("Save As…", "push button")
            app.answer_file_dialog("Save the Experiment", self.folder / "second.ardoise")
            app.wait_for_title("second –")
            self.assert_scores_of(app, self.folder / "second.ardoise")

    def test_refused_file(self):
        data = self.copy_of_iris()
        empty = self.folder / "<b>empty & bold.csv"
        empty.touch()
        with self.launch(data) as app:
            app.wait_for_scores()
            app.activate("open-recent", repr(empty.as_uri()))
            app.widget("Could Not Open")
            self.assertTrue(any(empty.name in text for text in driver.labels(app.windows()[-1])))
            app.press("Escape")
            app.wait_for_title("iris.csv")
            self.assert_scores_of(app, data)

    def test_exports(self):
        exports = [
            ("figure.png", b"\x89PNG", "export-figure", "'.png'"),
            ("handout.pdf", b"%PDF", "export-handout"),
            ("script.py", b"sklearn", "export-python"),
            ("predictions.csv", b"setosa", "export-predictions"),
        ]
        with self.launch(self.copy_of_iris()) as app:
            app.wait_for_scores()
            for name, mark, *action in exports:
                app.activate(*action)
                app.answer_file_dialog("Export", self.folder / name)
                app.wait((self.folder / name).exists, name)
                self.assertIn(mark, (self.folder / name).read_bytes())
        with open(self.folder / "predictions.csv", encoding="utf-8-sig") as file:
            self.assertEqual(len(list(csv.DictReader(file))), 150)


if __name__ == "__main__":
    unittest.main(warnings="ignore")
