"""Checks what test-install has laid out in the current folder."""

import os
import subprocess
import unittest
from pathlib import Path

from driver import Ardoise

HERE = Path.cwd()
PREFIXES = [HERE / "prefix", HERE / "deb/usr"]
ID = "io.github.ardoise.Ardoise"


def output_of(*command, **environment):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE,
                          env=os.environ | environment).stdout


def data_dirs(prefix):
    return {"XDG_DATA_DIRS": f"{prefix}/share:/usr/share"}


class Installed(unittest.TestCase):
    def test_the_package_is_small(self):
        self.assertLess((HERE / "ardoise.deb").stat().st_size, 5_000_000)
        self.assertIn("libgtk-4-1", output_of("dpkg-deb", "--field", "ardoise.deb", "Depends"))

    def test_desktop_files(self):
        for share in (prefix / "share" for prefix in PREFIXES):
            for pattern in (f"icons/hicolor/scalable/apps/{ID}.svg", "man/man1/ardoise.1*",
                            "man/man1/ardoise-cli.1*", "locale/fr/LC_MESSAGES/ardoise.mo",
                            f"mime/packages/{ID}.xml", "ardoise/lessons/7-*"):
                self.assertTrue(list(share.glob(pattern)), pattern)
            output_of("desktop-file-validate", share / f"applications/{ID}.desktop")
            output_of("appstreamcli", "validate", "--no-net", share / f"metainfo/{ID}.metainfo.xml")

    def test_a_double_click_opens_an_experiment(self):
        prefix = PREFIXES[0]
        lesson = next(prefix.glob("share/ardoise/lessons/1-*"))
        environment = data_dirs(prefix) | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}
        kind = output_of("gio", "info", "-a", "standard::content-type", lesson, **environment)
        self.assertIn("application/x-ardoise", kind)
        handler = output_of("gio", "mime", "application/x-ardoise", **environment)
        self.assertIn(f"{ID}.desktop", handler.splitlines()[0])

    def test_the_command_line(self):
        for prefix in PREFIXES:
            cli, lesson = prefix / "bin/ardoise-cli", next(prefix.glob("share/ardoise/lessons/7-*"))
            self.assertIn("0.930", output_of(cli, "run", lesson, LC_ALL="C.UTF-8"))
            self.assertNotIn("libgtk", output_of("ldd", cli))

    def test_french(self):
        prefix = PREFIXES[0]
        printed = output_of(prefix / "bin/ardoise-cli", "run",
                            next(prefix.glob("share/ardoise/lessons/7-*")),
                            LOCPATH=str(HERE), LC_ALL="fr_FR.UTF-8", LANGUAGE="")
        self.assertIn("0,930", printed)
        self.assertIn("Validation croisée", printed)

    def test_the_window_finds_its_examples(self):
        for prefix in PREFIXES:
            with Ardoise(str(prefix / "bin/ardoise"), LC_ALL="C.UTF-8", **data_dirs(prefix)) as app:
                app.click("White wine")
                self.assertEqual(len(app.wait_for_scores()), 4)


unittest.main()
