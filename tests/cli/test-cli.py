#!/usr/bin/python3
"""Runs ardoise-cli as a user would. Usage: test-cli.py ARDOISE_CLI"""

import ast
import csv
import json
import os
import pty
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CLI = os.path.abspath(sys.argv.pop(1))
TOP = Path(__file__).resolve().parents[2]
IRIS = TOP / "data/examples/iris.csv"


class CommandLine(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def cli(self, *arguments, status=0, **options):
        done = subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True,
                              env=os.environ | {"XDG_DATA_HOME": str(self.folder)}, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def write(self, name, contents):
        path = self.folder / name
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def experiment(self, data, **members):
        spec = {"format": 1, "data": {"files": [str(data)]}, **members}
        return self.write("test.ardoise", json.dumps(spec))

    def test_describe(self):
        found = json.loads(self.cli("describe", IRIS, "--json").stdout)
        self.assertEqual([found[key] for key in ("rows", "delimiter", "header", "target", "task")],
                         [150, ",", True, "species", "classification"])
        first, last = found["columns"][0], found["columns"][-1]
        self.assertEqual((first["min"], first["max"], first["distinct"]), (4.3, 7.9, 35))
        self.assertAlmostEqual(first["mean"], 5.8433333333)
        self.assertEqual(last["levels"], ["setosa", "versicolor", "virginica"])
        self.assertIn("sepal_length", self.cli("describe", IRIS).stdout)

    def test_describe_what_cannot_be_learnt(self):
        found = json.loads(self.cli("describe", self.write("a.csv", "x\n1\n5\n"), "--json").stdout)
        self.assertEqual(found["rows"], 2)
        self.assertIn("No column is left", found["notes"][-1])

    def test_run_a_file_with_options(self):
        found = json.loads(self.cli("run", IRIS, "--json", "--target", "petal_width").stdout)
        self.assertEqual((found["task"], found["rows"]), ("regression", {"train": 112, "test": 38}))
        self.assertEqual([model["learner"] for model in found["models"]],
                         ["baseline", "linear_regression", "decision_tree", "random_forest"])

    def test_bad_usage(self):
        for arguments in ([], ["fly"], ["run"], ["run", IRIS, "--seed", "-1"],
                          ["run", IRIS, "--threads", "x"], ["run", IRIS, "--colour"]):
            self.assertIn("--help", self.cli(*arguments, status=2).stderr)

    def test_bad_input_names_its_cause(self):
        for path, words in ((self.folder / "absent.csv", "absent.csv"),
                            (self.write("blank.csv", ""), "empty"),
                            (self.write("latin.csv", b"x,y\n1,\xe9\n"), "--encoding"),
                            (self.write("bad.ardoise", '{"format": 9}'), "format 9")):
            done = self.cli("run", path, status=1)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_a_failed_model_leaves_the_others(self):
        models = [{"learner": "linear_regression", "name": "\x1f"}, {"learner": "knn"}]
        path = self.experiment(IRIS, models=models)
        failed, knn = json.loads(self.cli("run", path, "--json", status=1).stdout)["models"]
        self.assertIn("classification", failed["error"])
        self.assertGreater(knn["test"]["accuracy"], 0.8)

    def test_predictions_stay_text_in_a_spreadsheet(self):
        rows = "".join(f"{i}.5,{'=1+1' if i < 10 else 'b'}\n" for i in range(20))
        data, out = self.write("a.csv", "x,y\n" + rows), self.folder / "out.csv"
        self.cli("run", data, "--predictions", out)
        with out.open(encoding="utf-8-sig") as file:
            table = list(csv.DictReader(file))
        self.assertEqual([row["set"] for row in table].count("test"), 5)
        self.assertEqual((table[0]["y"], table[0]["Tree"]), ("'=1+1", "'=1+1"))
        refused = self.cli("run", data, "--predictions", data, status=1)
        self.assertIn("holds the data", refused.stderr)

    def test_an_output_never_replaces_the_experiment(self):
        path = self.experiment(IRIS, models=[])
        for command, option in (("run", "--scores"), ("python", "-o")):
            refused = self.cli(command, path, option, path, status=1)
            self.assertIn("experiment itself", refused.stderr)

    def test_an_output_that_does_not_fit_leaves_the_old_one(self):
        out = self.write("out.csv", "old")
        refused = self.cli("run", IRIS, "--predictions", out, status=1,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)))
        self.assertIn("Could not write", refused.stderr)
        self.assertEqual([path.read_text() for path in self.folder.iterdir()], ["old"])

    def test_an_output_keeps_its_permissions(self):
        out = self.write("out.csv", "old")
        out.chmod(0o664)
        self.cli("run", IRIS, "--scores", out, umask=0o022)
        self.assertEqual(out.stat().st_mode & 0o777, 0o664)

    def test_output_through_a_link_to_a_pipe(self):
        pipe, link = self.folder / "pipe", self.folder / "link"
        os.mkfifo(pipe)
        link.symlink_to(pipe)
        reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
        self.cli("run", IRIS, "--scores", link)
        self.assertIn(b"test_accuracy", os.read(reader, 10000))
        self.assertTrue(link.is_symlink())

    def test_data_is_found_through_links(self):
        (self.folder / "course/lessons").mkdir(parents=True)
        self.write("course/iris.csv", IRIS.read_text())
        self.experiment("../iris.csv", models=[]).rename(self.folder / "course/lessons/a.ardoise")
        (self.folder / "link").symlink_to("course/lessons")
        (self.folder / "shortcut.ardoise").symlink_to("link/a.ardoise")
        for path in ("link/a.ardoise", "shortcut.ardoise"):
            self.assertIn("Rows: 150", self.cli("describe", self.folder / path).stdout)

    def test_python_quotes_any_name(self):
        name = 'a"""\\\n\'{x}'
        quoted = name.replace('"', '""')
        rows = "".join(f"{i}.5,{'ab'[i % 2]}\n" for i in range(20))
        data = self.write('odd "name".csv', f'x,"{quoted}"\n' + rows)
        target = json.loads(self.cli("describe", data, "--json").stdout)["target"]
        path = self.experiment(data, models=[{"learner": "knn", "name": name}])
        script = self.cli("python", path)
        texts = [n.value for n in ast.walk(ast.parse(script.stdout)) if isinstance(n, ast.Constant)]
        for text in (name, target, str(data)):
            self.assertIn(text, texts)

    def test_python_balances_a_forest_alike_in_every_version(self):
        models = [{"learner": name, "params": {"class_weight": "balanced"}}
                  for name in ("decision_tree", "random_forest")]
        path = self.experiment(TOP / "data/examples/iris.csv", models=models)
        weights = {call.func.id: word.value.value
                   for call in ast.walk(ast.parse(self.cli("python", path).stdout))
                   if isinstance(call, ast.Call)
                   for word in call.keywords if word.arg == "class_weight"}
        self.assertEqual(weights, {"DecisionTreeClassifier": "balanced",
                                   "RandomForestClassifier": "balanced_subsample"})

    def test_python_saves_generated_rows(self):
        spec = {"format": 1, "data": {"generator": {"name": "moons", "rows": 50}}}
        script = self.folder / "moons.py"
        self.cli("python", self.write("moons.ardoise", json.dumps(spec)), "-o", script)
        (rows,) = self.folder.glob("moons-*.csv")
        self.assertEqual(len(rows.read_text().splitlines()), 51)
        self.assertIn(f'HERE / "{rows.name}"', script.read_text())

    def test_progress_on_a_terminal(self):
        path = self.experiment(TOP / "data/examples/wine-white.csv", repeated_splits=1000,
                               models=[{"learner": "random_forest"}])
        ours, theirs = pty.openpty()
        with subprocess.Popen([CLI, "run", path], stderr=theirs) as process:
            os.close(theirs)
            shown = os.read(ours, 100).decode()
            process.kill()
        self.assertRegex(shown, r"\[[#-]+\] +\d+%")


unittest.main()
