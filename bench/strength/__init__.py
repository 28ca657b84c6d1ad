"""How well the computer plays, and the training of its evaluations. See docs/bots.md."""
