"""What each kind of station may do. The trainee's station holds everyone to it."""

TRAINEE, PUPPETEER, COACH, OBSERVER = "trainee", "puppeteer", "coach", "observer"
ROLES = PUPPETEER, COACH, OBSERVER
ORDERS = {PUPPETEER: ("take", "hand_back", "act", "steer"), COACH: ("tag",), OBSERVER: ()}
SEES_CAMERA = PUPPETEER, COACH

ROOM, ROOM_KEPT, TO_TRAINEE, TO_PUPPETEERS = range(4)
"""Where a voice goes. ROOM_KEPT is the room, from a speaker who has agreed to be recorded."""
SPEAKS_ON = {PUPPETEER: (ROOM, ROOM_KEPT), COACH: (TO_TRAINEE, TO_PUPPETEERS), OBSERVER: ()}
HEARD_BY = {ROOM: (TRAINEE, *ROLES), ROOM_KEPT: (TRAINEE, *ROLES), TO_TRAINEE: (TRAINEE,), TO_PUPPETEERS: (PUPPETEER,)}
