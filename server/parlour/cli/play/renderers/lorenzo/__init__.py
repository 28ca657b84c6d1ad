"""Lorenzo il Magnifico in a terminal."""

from parlour.cli.play.renderers.lorenzo.renderer import LorenzoRenderer

__all__ = ["LorenzoRenderer"]
