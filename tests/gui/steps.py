"""Small commands for the tests of the window's frame, which must not depend on any screen."""

from dataclasses import replace

from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.engine.command import command


@command
def _name_campaign(scene, name):
    if "!" in name:
        raise Refusal("Pas de <b>cri</b> ici.")
    scene.put(replace(scene.state.settings, name=name.strip()))
    return f"Renommer en {name.strip()}"


rename = _name_campaign


@command
def rename_after(scene, ask):
    """`ask(source)` puts one question to the table, and its answer becomes the campaign's name."""
    return rename(f"{ask(scene.source)}").play(scene)
