"""Checks Ardoise against the real Python libraries. See build-aux/compare.

    compare.py CLI scripts EXPERIMENT...   each exported script prints the same scores
    compare.py CLI seeds EXPERIMENT...     over seeds 0 to 9, the reference has the same mean scores
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

CLI, MODE, *EXPERIMENTS = sys.argv[1:]
ENVIRONMENT = os.environ | {"LC_ALL": "C.UTF-8", "MPLBACKEND": "Agg", "PYTHONWARNINGS": "ignore"}
# By the words of the promise that a script states above each model. The weakest is about the mean
# over seeds, and one seed may stray further.
TOLERANCES = {"identical": 1e-12, "eight decimals": 1e-8, "same optimum": 0.002,
              "within 0.005": 0.005, "same algorithm": 0.03}


def output_of(*command):
    return subprocess.run([str(word) for word in command], check=True, text=True, env=ENVIRONMENT,
                          stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL if command[0] == CLI else None).stdout


def tolerances_of(script):
    tolerance = None
    for line in script.partition("\nmodels = [\n")[2].partition("\n]")[0].splitlines():
        if line.startswith("    # "):
            tolerance = next(value for words, value in TOLERANCES.items() if words in line)
        elif line.startswith('    ("'):
            yield tolerance


def verdict(name, what, ours, theirs, tolerance):
    good = np.allclose(ours, theirs, rtol=0, atol=tolerance)
    print(f"{'ok  ' if good else 'FAIL'} {name}: {what} {np.mean(ours):.4f} against "
          f"{np.mean(theirs):.4f}, within {tolerance:.2g}", flush=True)
    return good


def check_script(experiment):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "script.py"
        output_of(CLI, "python", experiment, "-o", script)
        tolerances = list(tolerances_of(script.read_text()))
        # Past the report, the script also prints its table and draws its figure.
        script.write_text(script.read_text().replace("    sys.exit()\n", ""))
        theirs = json.loads(output_of(sys.executable, script, "--json").splitlines()[0])["models"]
    ours = json.loads(output_of(CLI, "run", experiment, "--json"))["models"]

    for mine, other, tolerance in zip(ours, theirs, tolerances, strict=True):
        exact = tolerance < 1e-6
        for metric in other["test"].keys() if exact else {"accuracy", "r2"} & other["test"].keys():
            yield verdict(mine["name"], metric, mine["test"][metric], other["test"][metric],
                          tolerance)
        if exact and "cross_validation" in mine:
            yield verdict(mine["name"], "folds", mine["cross_validation"],
                          other["cross_validation"], tolerance)
        if exact and "repeated_splits" in mine:
            yield verdict(mine["name"], "splits", mine["repeated_splits"]["test"],
                          other["repeated_splits"]["test"], tolerance)


def check_seeds(experiment):
    reference = Path(__file__).with_name("reference.py")
    ours = [json.loads(output_of(CLI, "run", experiment, "--json", "--seed", seed))
            for seed in range(10)]
    theirs = [json.loads(output_of(sys.executable, reference, experiment, "--seed", seed))
              for seed in range(10)]
    for index, model in enumerate(ours[0]["models"]):
        for metric in sorted({"accuracy", "r2", "roc_auc", ours[0]["metric"]} & set(model["test"])):
            a, b = ([run["models"][index]["test"][metric] for run in runs]
                    for runs in (ours, theirs))
            error = np.sqrt((np.var(a, ddof=1) + np.var(b, ddof=1)) / 10)
            yield verdict(model["name"], metric, np.mean(a), np.mean(b), max(0.01, 2 * error))


results = []
for path in EXPERIMENTS:
    print(Path(path).name, flush=True)
    results += {"scripts": check_script, "seeds": check_seeds}[MODE](path)
print(f"{results.count(True)} passed, {results.count(False)} failed")
sys.exit(not all(results))
