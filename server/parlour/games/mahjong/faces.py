"""The 42 faces. A State names a face by its index in FACES, so their order is fixed for good."""

from parlour.games.chance import Chance

FACES = (
    *(f"{suit}-{rank}" for suit in ("circle", "bamboo", "character") for rank in range(1, 10)),
    *(f"wind-{wind}" for wind in ("east", "south", "west", "north")),
    *(f"dragon-{colour}" for colour in ("red", "green", "white")),
    *(f"flower-{flower}" for flower in ("plum", "orchid", "chrysanthemum", "bamboo")),
    *(f"season-{season}" for season in ("spring", "summer", "autumn", "winter")),
)

GROUPS = (*((face,) * 4 for face in range(34)), (34, 35, 36, 37), (38, 39, 40, 41))
"""A full set, as the fours that match each other."""

GROUP_OF = {face: group for group, faces in enumerate(GROUPS) for face in faces}


def draw_faces(count: int, chance: Chance) -> list[int]:
    """Whole groups from as many sets as it takes, and one lone pair if `count` needs it."""
    faces: list[int] = []
    while len(faces) < count:
        for group in chance.shuffled(GROUPS):
            faces += chance.shuffled(group)
    return faces[:count]
