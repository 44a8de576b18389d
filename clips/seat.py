"""The seat and the desk that the seated clips assume, the same for every body. The seat lies behind the origin."""

SEAT_HEIGHT_M = 0.45
SEAT_BEHIND_M = 0.42
"""From the origin, where the character stands before it sits, back to the middle of the seat."""
SEAT_DEPTH_M = 0.36
SEAT_WIDTH_M = 0.44
SEAT_FRONT_M = SEAT_BEHIND_M - SEAT_DEPTH_M / 2.0

DESK_HEIGHT_M = 0.70
DESK_EDGE_M = 0.21
"""From the origin back to the desk's near edge. The feet, and so the origin, are under the desk."""
DESK_DEPTH_M = 0.50
DESK_WIDTH_M = 0.72
DESK_THICKNESS_M = 0.025
BACKREST_M = 0.63
"""From the origin back to the chair's backrest, which only the desk clips allow for."""
