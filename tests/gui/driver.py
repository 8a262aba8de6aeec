"""Drives the real window as a user does: xdotool for the hands, AT-SPI for the eyes.

Run under tests/gui/with-display, with Debian's Python. Everything waits for a condition, so a slow
computer only takes longer.
"""

import contextlib
import os
import subprocess
import tempfile
import time

import pyatspi
from gi.repository import GLib

PATIENCE = int(os.environ.get("ARDOISE_PATIENCE", 120))
NOT_ENTERED = {"check box", "combo box", "label", "list", "push button", "slider", "text"}


def wait_for(condition, what, patience=PATIENCE):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + patience
    while True:
        # A widget may vanish while it is read.
        with contextlib.suppress(GLib.Error):
            value = condition()
            if value:
                return value
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.03)


def xdotool(*arguments):
    done = subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True)
    return done.stdout.strip()


def extents(widget):
    return widget.queryComponent().getExtents(pyatspi.WINDOW_COORDS)


def children(widget):
    return [child for child in widget if child is not None]


def descendants(widget):
    """Those that take up room, each with its role, depth first.

    Every question is a round trip to the program, so it enters no control and no list.
    """
    for child in children(widget):
        # The pages of a stack are no widgets, and have no extents.
        if "Component" not in child.get_interfaces():
            yield from descendants(child)
        elif extents(child).width > 0:
            role = child.getRoleName()
            yield child, role
            if role not in NOT_ENTERED:
                yield from descendants(child)


def name_of(widget):
    """GTK 4.8 names a button that has a mnemonic twice: "_Save Save"."""
    name = widget.name
    middle = len(name) // 2
    return name[middle + 1:] if name[:middle].replace("_", "", 1) == name[middle + 1:] else name


def labels(widget):
    return [child.name for child, role in descendants(widget) if role == "label"]


class Ardoise:
    """One run of the program.

    As a context, it ends the process, fails on any warning, and leaves a picture of a failed test
    in the build folder.
    """

    def __init__(self, program, *files, **environment):
        self.log = tempfile.TemporaryFile("w+")
        # Leaks are for the stress test to find: see early-memory.c.
        checks = {"G_DEBUG": "fatal-warnings", "ASAN_OPTIONS": "detect_leaks=0"}
        environment = {**os.environ, **checks, **environment}
        command = [program, *map(str, files)]
        self.process = subprocess.Popen(command, stderr=self.log, env=environment)
        self.board = None
        self.wait(self.windows, "the window")

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        if error and "G_TEST_BUILDDIR" in os.environ:
            self.screenshot(os.path.join(os.environ["G_TEST_BUILDDIR"], "failure.png"))
        self.process.kill()
        self.process.wait()
        self.log.seek(0)
        complaints = self.log.read()
        self.log.close()
        assert not complaints, complaints

    def wait(self, condition, what):
        def check():
            assert self.process.poll() is None, f"The program ended while waiting for {what}"
            return condition()

        return wait_for(check, what)

    def windows(self):
        for application in children(pyatspi.Registry.getDesktop(0)):
            if application.get_process_id() == self.process.pid:
                return [window for window in children(application) if extents(window).width > 0]
        return []

    def find(self, name, role=None, within=None):
        """The first widget on show with that name, dialogs first; or None."""
        for top in [within] if within is not None else reversed(self.windows()):
            for widget, its_role in descendants(top):
                if role in (None, its_role) and name_of(widget) == name:
                    return widget
        return None

    def widget(self, name, role=None, within=None):
        return self.wait(lambda: self.find(name, role, within), f"“{name}”")

    def point_at(self, widget, across=0.5, down=0.5):
        """Moves the pointer to a widget of the active window."""
        box = extents(widget)
        x, y = round(box.x + across * box.width), round(box.y + down * box.height)
        xdotool("mousemove", "--window", xdotool("getactivewindow"), x, y)

    def click(self, name, role=None, within=None):
        self.point_at(self.widget(name, role, within))
        xdotool("click", 1)

    def press(self, *keys):
        # Presenting has a scoreboard of its own.
        self.board = None
        xdotool("key", *keys)

    def wait_for_title(self, text):
        """Until the active window's title holds the text."""
        self.wait(lambda: text in xdotool("getactivewindow", "getwindowname"), f"title “{text}”")

    def answer_file_dialog(self, title, path):
        self.wait_for_title(title)

        def location():
            for widget, role in descendants(self.windows()[-1]):
                if role == "text" and widget.getState().contains(pyatspi.STATE_FOCUSED):
                    return widget.queryText()
            return None

        self.press("ctrl+l")
        entry = self.wait(location, "the dialog's entry")
        self.press("ctrl+a")
        xdotool("type", "--delay", 0, path)
        self.wait(lambda: entry.getText(0, entry.characterCount) == str(path), "the typed path")

        # The dialog ignores Return until it has looked at the path.
        def accepted():
            if title not in xdotool("getactivewindow", "getwindowname"):
                return True
            self.press("Return")
            with contextlib.suppress(TimeoutError):
                return wait_for(
                    lambda: title not in xdotool("getactivewindow", "getwindowname"), "", 2
                )

        self.wait(accepted, "the dialog to close")

    def choose_every_file(self, title, opened):
        """Of the folder that the dialog shows, until the window's title says that they are open."""
        self.wait_for_title(title)

        # The dialog fills its list some time after it appears.
        def accepted():
            if title in xdotool("getactivewindow", "getwindowname"):
                self.press("ctrl+a", "alt+o")
            with contextlib.suppress(TimeoutError):
                return wait_for(
                    lambda: opened in xdotool("getactivewindow", "getwindowname"), "", 2
                )

        self.wait(accepted, f"title “{opened}”")

    def activate(self, action, *parameter):
        """An action of the first window, with its parameter as GVariant text."""
        subprocess.run(
            ["gdbus", "call", "--session", "--dest", "io.github.ardoise.Ardoise",
             "--object-path", "/io/github/ardoise/Ardoise/window/1",
             "--method", "org.gtk.Actions.Activate", action,
             "[" + ", ".join(f"<{text}>" for text in parameter) + "]", "{}"],
            check=True, stdout=subprocess.DEVNULL,
        )

    def scoreboard(self):
        """The texts of each row, by the model's name."""
        if self.board is None:
            self.board = self.widget("Scoreboard", "list")
        rows = map(labels, children(self.board))
        return {texts[0]: texts[1:] for texts in rows if texts}

    def wait_for_scores(self):
        """Until every model has a final score."""

        def settled():
            rows = self.scoreboard()
            return all(texts and texts[0][-1].isdigit() for texts in rows.values()) and rows

        return self.wait(settled, "the scores")

    def screenshot(self, path):
        subprocess.run(["import", "-window", "root", str(path)], check=True)

    def wait_for_exit(self):
        assert self.process.wait(PATIENCE) == 0
