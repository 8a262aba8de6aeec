"""Times Ardoise and its peers in one run, and prints Markdown tables. See build-aux/benchmark."""

import argparse
import json
import math
import os
import re
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import workloads

# Off its target, a peer is stopped once it has taken this many times as long as Ardoise.
HOPELESS = 4
# A ratio below so many times its target is measured in several rounds, and the median one counts.
NEAR = 1.4
ROUNDS = 5

Round = namedtuple("Round", "ratio ours peers")


def start_peers(python):
    environment = {name: value for name, value in os.environ.items()
                   if name not in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")}
    return subprocess.Popen([python, Path(__file__).with_name("peers.py")], text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def ask(process, request):
    print(json.dumps(request), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def run_ours(arguments, job, spec):
    path = arguments.folder / "job.ardoise"
    path.write_text(json.dumps(spec))
    # A small go-between, since a child's peak memory starts from its parent's.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", arguments.engine, job, path],
                          capture_output=True, text=True)
    if done.returncode != 0:
        return {"error": done.stderr.splitlines()[0]}
    return json.loads(done.stdout) | {"megabytes": int(done.stderr.split()[-1]) / 1024}


def duration(seconds):
    if seconds is None:
        return ""
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def pair(ours, theirs, key, show):
    shown = [show(side[key]) for side in (ours, theirs) if side.get(key) is not None]
    return " / ".join(shown)


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_heading(*titles):
    print_row(*titles)
    print("|---" * len(titles) + "|")


def spec_of(arguments, workload):
    models = {"models": [workload.model] if workload.model else []}
    return workloads.describe(workload.data, arguments.folder) | workload.members | models


def run_round(arguments, servers, workload, capped):
    """Our result, and each peer's, the fastest first."""
    spec = spec_of(arguments, workload)
    ours = run_ours(arguments, workload.job, spec)
    if "error" in ours:
        return Round(math.inf, ours, [])

    spec["cache"] = str(arguments.folder / f"{Path(spec['data']['files'][0]).stem}.npz")
    limit = math.ceil(max(HOPELESS * ours["seconds"], 2)) if capped else 3600
    peers = []
    for peer in workload.peers:
        request = {"job": workload.job, "spec": spec, "peer": peer, "limit": limit}
        if found := ask(servers[peer == "oneDAL"], request):
            peers.append(found | {"name": peer})
            if capped:
                limit = min(limit, math.ceil(found["seconds"]))
    peers.sort(key=lambda found: found["seconds"])
    return Round(peers[0]["seconds"] / ours["seconds"], ours, peers)


def compare(arguments, servers, workload, capped):
    rounds = [run_round(arguments, servers, workload, capped)]
    if rounds[0].ratio < NEAR * workload.target:
        rounds += [run_round(arguments, servers, workload, capped) for _ in range(ROUNDS - 1)]
    if errors := [one.ours["error"] for one in rounds if "error" in one.ours]:
        return print_row(workload.title, errors[0], *[""] * 8)

    rounds.sort(key=lambda one: one.ratio)
    ratio, ours, peers = rounds[len(rounds) // 2]
    theirs = peers[0]
    over = "over " if theirs.get("stopped") else ""
    spread = f" ({rounds[0].ratio:.1f} to {rounds[-1].ratio:.1f})" if len(rounds) > 1 else ""
    others = [f"{found['name']}: {duration(found['seconds'])}" for found in peers[1:] if not capped]
    print_row(workload.title, duration(ours["seconds"]), over + duration(theirs["seconds"]),
              theirs["name"] + (f" ({'; '.join(others)})" if others else ""),
              f"{over}{ratio:.1f}×{spread}",
              f"{workload.target}×" + (" **short**" if ratio < workload.target else ""),
              duration(ours.get("pick_seconds")), pair(ours, theirs, "predict_seconds", duration),
              pair(ours, theirs, "score", "{:.3f}".format),
              pair(ours, theirs, "megabytes", "{:.0f}".format))


def print_ratios(arguments, servers, chosen, capped):
    print_heading("Workload", "Ardoise", "Peer", "Fastest peer", "Ratio", "Target",
                  "Of which picking", "Of which scoring", "Score", "Peak MB")
    for workload in chosen:
        if re.search(arguments.only, workload.title):
            compare(arguments, servers, workload, capped)


def print_growth(arguments):
    """Our time at each size of the same data, and its ratio to the time at the size before."""
    times = {}
    for workload in workloads.wide(workloads.LADDER):
        if re.search(arguments.only, workload.title):
            ours = run_ours(arguments, workload.job, spec_of(arguments, workload))
            times.setdefault(workload.title.split(": ")[1], []).append(ours.get("seconds"))
    print_heading("Learner or step", *workloads.LADDER)
    for name, row in times.items():
        print_row(name, *(duration(now) + (f" ({now / before:.0f}×)" if now and before else "")
                          for before, now in zip([None, *row], row)))


def print_views(arguments):
    columns = {}
    for data in filter(re.compile(arguments.only).search, ["wine", *workloads.WIDE]):
        linear = "linear_regression" if data == "regression" else "logistic_regression"
        models = [{"learner": linear}, {"learner": "decision_tree", "params": {"max_depth": 10}}]
        spec = workloads.describe(data, arguments.folder) | {"models": models}
        columns[data] = run_ours(arguments, "views", spec)
    print_heading("View", *columns)
    for view in dict.fromkeys(name for column in columns.values() for name in column):
        if view != "megabytes":
            print_row(view, *(duration(column.get(view)) for column in columns.values()))


def print_window(arguments):
    files = [path for data in ("a million rows", "wine")
             for path in workloads.describe(data, arguments.folder)["data"]["files"]]
    program = Path(arguments.engine).resolve().with_name("bench-window")
    sys.stdout.flush()
    subprocess.run([workloads.TOP / "tests/gui/with-display", program, *files], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", required=True)
    parser.add_argument("--onedal", required=True, help="a Python that has scikit-learn-intelex")
    parser.add_argument("--folder", required=True, type=Path, help="for the made-up data")
    parser.add_argument("--only", default="", help="a pattern for the workloads to run")
    parser.add_argument("parts", nargs="*",
                        default=["targets", "wide", "growth", "views", "window"])
    arguments = parser.parse_args()
    arguments.folder = arguments.folder.resolve()
    arguments.folder.mkdir(parents=True, exist_ok=True)

    servers = [start_peers(sys.executable), start_peers(arguments.onedal)]
    for server in servers:
        server.stdout.readline()  # their imports would slow the first workload down
    for part in arguments.parts:
        print()
        if part == "views":
            print_views(arguments)
        elif part == "growth":
            print_growth(arguments)
        elif part == "window":
            print_window(arguments)
        else:
            chosen = {"targets": workloads.targets(), "wide": workloads.wide(),
                      "slow": workloads.wide(slow=True)}[part]
            print_ratios(arguments, servers, chosen, capped=part != "targets")
    for server in servers:
        server.communicate()


main()
