"""Takes the manual's pictures. Usage, under with-display: take-screenshots.py PROGRAM FOLDER"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from driver import Ardoise, xdotool

PROGRAM, FOLDER = sys.argv[1], Path(sys.argv[2])


def take(app, name):
    xdotool("mousemove", 1279, 719)
    time.sleep(2)  # for animations and tooltips to end
    path = FOLDER / f"{name}.png"
    app.screenshot(path)
    subprocess.run(["convert", path, "-strip", "+dither", "-colors", "256", path], check=True)


def set_depth(app, across):
    app.point_at(app.widget("Depth", "slider"), across=across)
    xdotool("click", 1)


def launch(card=None):
    app = Ardoise(PROGRAM, XDG_STATE_HOME=tempfile.mkdtemp(dir=Path.home()))
    if card:
        app.click(card)
        app.wait_for_scores()
    return app


with launch() as app:
    take(app, "start")

with launch("Credit") as app:
    set_depth(app, 0.2)
    take(app, "compare")
    app.press("F5")
    take(app, "presentation")

with launch("Overfitting in a picture") as app:
    set_depth(app, 0.4)
    take(app, "boundary")

with launch("How sure is a score?") as app:
    app.press("alt+Right")
    take(app, "variability")
