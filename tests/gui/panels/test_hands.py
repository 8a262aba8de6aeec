"""The panels under a real pointer and keyboard."""

import os
import tempfile
import unittest
from pathlib import Path

import pyatspi
from driver import Ardoise, descendants, extents, name_of, xdotool

EXAMPLES = Path(os.environ["G_TEST_SRCDIR"]) / "data" / "examples"


def start(example):
    """With a state of its own, or it would offer to recover the last test's experiment."""
    state = tempfile.mkdtemp(dir=os.environ["XDG_RUNTIME_DIR"])
    return Ardoise(os.environ["ARDOISE"], EXAMPLES / f"{example}.csv", XDG_STATE_HOME=state)


def position(slider):
    return slider.queryValue().currentValue


def is_checked(button):
    button.clearCache()
    return button.getState().contains(pyatspi.STATE_CHECKED)


def count_surfaces():
    return len(xdotool("search", "--onlyvisible", "--name", "").split())


class Hands(unittest.TestCase):
    def test_a_drag_or_a_held_key_is_one_step_and_the_wheel_is_none(self):
        with start("iris") as app:
            depth = app.widget("Depth", "slider")
            unlimited = position(depth)
            app.wait_for_scores()
            place = tuple(extents(depth))

            app.point_at(depth, 0.95)
            xdotool("mousedown", 1)
            for across in (0.8, 0.6, 0.4):
                before = position(depth)
                app.point_at(depth, across)
                app.wait(lambda: position(depth) < before, "the slider to follow")
                self.assertEqual(tuple(extents(depth)), place)
            xdotool("mouseup", 1)
            dropped = position(depth)

            xdotool("click", "--repeat", 3, 5)
            xdotool("keydown", "Left")
            app.wait(lambda: position(depth) <= dropped - 3, "the key to repeat")
            xdotool("keyup", "Left")

            for expected in (dropped, unlimited):
                app.press("ctrl+z")
                app.wait(lambda: position(depth) == expected, f"depth {expected}")

    def test_renaming_from_the_menu(self):
        with start("iris") as app:
            app.wait_for_scores()
            surfaces = count_surfaces()
            app.click("Actions for Tree")
            app.wait(lambda: count_surfaces() > surfaces, "the menu")
            app.press("Down", "Return")
            app.widget("Name of the model")
            xdotool("type", "Old <oak>")
            app.press("Return")
            app.wait(lambda: "Old <oak>" in app.scoreboard(), "the new name")

    def test_a_click_on_a_column_or_its_box_switches_it_once(self):
        with start("penguins") as app:
            app.wait_for_scores()
            box = app.widget("island", "check box", within=app.widget("Columns", "list")[1])
            self.assertTrue(is_checked(box))
            app.point_at(box)
            xdotool("click", 1)
            app.widget("6 features")
            app.point_at(box, 2)
            xdotool("click", 1)
            app.widget("7 features")

    def test_every_control_has_a_name(self):
        controls = {"push button", "toggle button", "check box", "slider", "text", "combo box"}
        with start("penguins") as app:
            app.wait_for_scores()
            app.click("More settings")
            more = app.widget("More settings")
            app.widget("Class weights", within=more)
            for part in (app.widget("Data", "panel"), app.widget("Models", "panel"), more):
                found = [widget for widget, role in descendants(part) if role in controls]
                self.assertGreater(len(found), 5)
                for widget in found:
                    self.assertNotIn(name_of(widget), ("", widget.getRoleName()))
                    self.assertFalse(name_of(widget).startswith(("Gtk", "Ard")), name_of(widget))


if __name__ == "__main__":
    unittest.main()
