"""Where things are in the classroom. The teacher starts at the origin and faces +Y, with the whiteboard behind."""

from ...base.geometry import Vec3
from ...base.observation import Head

PLACES: dict[str, Vec3] = {
    "leo": (-0.72, 1.9, 180.0),
    "zara": (-2.15, 3.3, 180.0),
    "maya": (2.15, 3.3, 180.0),
    "sam": (0.72, 1.9, 180.0),
    "omar": (0.0, 3.3, 180.0),
}
"""X, y and yaw of each pupil's origin, which is under their desk."""
SPARE_PLACES: tuple[Vec3, ...] = ((-2.3, 4.8, 183.0), (-0.85, 4.75, 179.0), (0.85, 4.8, 177.0), (2.3, 4.75, 181.0))
RADIUS_M = 3.8
"""How far from the origin the teacher may walk: to every pupil's desk. Behind the origin, the wall comes sooner."""
OBSERVER = Head((1.75, -1.85, 2.15), (20.0, -14.0, 0.0))
"""Beside the whiteboard, looking past the teacher at the five faces."""

HALF_WIDTH_M, FRONT_Y, BACK_Y, HEIGHT_M = 3.9, -2.0, 6.4, 3.0
WINDOWS_Y = (-0.9, 1.4, 3.7)
"""Where each begins, in the wall on the teacher's left."""
WINDOW_WIDTH_M, SILL_M, LINTEL_M = 1.9, 0.9, 2.6
TEACHERS_DESK = (-2.05, -0.45)

# As the desk clips assume, which a set may not import. Distances are back from a pupil's origin.
SEAT_HEIGHT_M, SEAT_FRONT_M, BACKREST_M = 0.45, 0.24, 0.63
DESK_HEIGHT_M, DESK_EDGE_M, DESK_DEPTH_M, DESK_WIDTH_M = 0.70, 0.21, 0.50, 0.72
