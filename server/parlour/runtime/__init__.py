"""Records, their effects and their due work, on one node. It knows no feature and no game."""
