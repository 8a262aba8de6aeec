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

PATIENCE = 120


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
    widget.clearCache()
    return [child for child in widget if child is not None]


def descendants(widget):
    """Those that take up room, depth first."""
    for child in children(widget):
        # The pages of a stack are no widgets, and have no extents.
        if "Component" not in child.get_interfaces():
            yield from descendants(child)
        elif extents(child).width > 0:
            yield child
            yield from descendants(child)


def name_of(widget):
    widget.clearCache()
    return widget.name


def labels(widget):
    return [name_of(child) for child in descendants(widget) if child.getRoleName() == "label"]


class Ardoise:
    """One run of the program. As a context, it ends the process and fails on any warning."""

    def __init__(self, program, *files, **environment):
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen(
            [program, *map(str, files)], stderr=self.log, env={**os.environ, **environment}
        )
        self.wait(self.windows, "the window")

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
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
        for top in [within] if within else reversed(self.windows()):
            for widget in descendants(top):
                if name_of(widget) == name and role in (None, widget.getRoleName()):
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
        xdotool("key", *keys)

    def wait_for_title(self, text):
        """Until the active window's title holds the text."""
        self.wait(lambda: text in xdotool("getactivewindow", "getwindowname"), f"title “{text}”")

    def answer_file_dialog(self, title, path):
        self.wait_for_title(title)

        def location():
            for widget in descendants(self.windows()[-1]):
                widget.clearCache()
                if widget.getRoleName() == "text" and "EditableText" in widget.get_interfaces():
                    if widget.getState().contains(pyatspi.STATE_FOCUSED):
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

    def activate(self, action, *parameter):
        """An action of the first window, with its parameter as GVariant text."""
        subprocess.run(
            ["gdbus", "call", "--session", "--dest", "io.github.ardoise.Ardoise",
             "--object-path", "/io/github/ardoise/Ardoise/window/1",
             "--method", "org.gtk.Actions.Activate", action,
             "[" + ", ".join(f"<{text}>" for text in parameter) + "]", "{}"],
            check=True, stdout=subprocess.DEVNULL,
        )

    def scoreboard(self, board=None):
        """The texts of each row, by the model's name."""
        rows = map(labels, children(board or self.widget("Scoreboard", "list")))
        return {texts[0]: texts[1:] for texts in rows if texts}

    def wait_for_scores(self):
        """Until every model has a final score."""
        board = self.widget("Scoreboard", "list")

        def settled():
            rows = self.scoreboard(board)
            return all(texts and texts[0][-1].isdigit() for texts in rows.values()) and rows

        return self.wait(settled, "the scores")

    def screenshot(self, path):
        subprocess.run(["import", "-window", "root", str(path)], check=True)

    def wait_for_exit(self):
        assert self.process.wait(PATIENCE) == 0
