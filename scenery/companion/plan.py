"""Where things are. In every place the participant starts at the origin and faces +Y, on ground at z = 0."""

from ...base.geometry import Vec3

Floor = tuple[float, float, float, float]
"""Least x, least y, most x and most y."""

GARDEN_RADIUS_M = 3.5
TABLE: Vec3 = (0.45, 0.6, 0.3)
"""X, y and radius, as are the grove and the obstacles."""
TABLE_TOP_M = 0.8

SHOP_FLOOR: Floor = (-2.6, -1.2, 2.6, 1.9)
PENS_X = (-2.0, 0.0, 2.0)
PEN_WIDTH_M = 1.9
PEN_FRONT_Y = 2.2
PEN_BACK_Y = 4.2
PEN_HEIGHT_M = 0.55
GATE_WIDTH_M = 0.9

PARK_FENCE_M = 15.0
PARK_RADIUS_M = 13.5
PARK_GATE = (0.0, 15.0)
PARK_GATE_WIDTH_M = 1.8
ROADSIDE: Vec3 = (6.0, 16.6, 0.0)
"""X, y and yaw, as is the hurt dog's place."""
HURT_DOG: Vec3 = (6.0, 17.55, 100.0)
GROVE: Vec3 = (-8.0, 6.5, 2.4)
DIG_SPOTS = ((5.5, 5.0), (-4.5, -5.5))
SNIFF_SPOTS = ((2.3, 5.4), (5.9, 0.6), (4.3, -4.9), (-1.7, -9.4), (-5.9, -0.7), (-2.2, 5.4))
PARK_TREES: tuple[Vec3, ...] = (
    (8.7, 7.4, 0.4),
    (12.2, 0.6, 0.4),
    (5.2, -5.8, 0.4),
    (-7.0, -10.0, 0.4),
    (-11.3, -4.4, 0.4),
    (-3.9, 11.7, 0.4),
)
PARK_BENCHES: tuple[Vec3, ...] = ((5.2, 9.9, 1.0), (10.5, -3.8, 1.0), (-1.9, -11.0, 1.0), (-11.4, 0.0, 1.0))
PARK_BEDS: tuple[Vec3, ...] = ((2.8, 6.9, 0.9), (-2.7, 6.9, 0.9), (7.5, 0.7, 1.0), (-7.4, -1.0, 0.9))
PARK_LAMPS: tuple[Vec3, ...] = ((1.9, 10.8, 0.2), (3.4, -10.3, 0.2))
GROVE_TRUNKS: tuple[Vec3, ...] = ((-5.5, 8.3, 0.25), (-7.8, 9.4, 0.25), (-10.8, 5.7, 0.25), (-9.3, 3.7, 0.25))
PARK_OBSTACLES: tuple[Vec3, ...] = (*PARK_TREES, *PARK_BENCHES, *PARK_BEDS, *PARK_LAMPS, *GROVE_TRUNKS)

VET_FLOOR: Floor = (-1.8, -1.2, 1.8, 2.4)
VET_DOOR = (1.0, 3.4)
VET_DOOR_WIDTH_M = 1.0
VET_CORRIDOR: Floor = (-1.2, 3.55, 3.2, 5.6)

THING_RADII_M: dict[str, float] = {
    "ball": 0.036,
    "blue_ball": 0.055,
    "cube": 0.035,
    "bone": 0.022,
    "teddy": 0.13,
    "plush": 0.075,
    "pen_gate": 0.0,
    "butterfly_0": 0.004,
    "butterfly_1": 0.004,
    "butterfly_2": 0.004,
}
"""How high each thing's origin lies when it rests on the ground, unturned."""
