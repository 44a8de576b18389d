"""What the participant reads."""

from ...base.intent import BoardCue

BY_MOUSE: dict[str, str] = {}


def _board(title: str, by_controller: str, by_mouse: str) -> BoardCue:
    BY_MOUSE[by_controller] = by_mouse
    return BoardCue(title, by_controller)


WELCOME = _board(
    "Welcome",
    "Look around. To end the story at any time, press B, Y or the menu button.",
    "Drag with the right button to look around, and walk with W, A, S and D.\nTo end the story at any time, press Esc.",
)
PICK_UP = _board(
    "Pick up the ball",
    "It is on the table. Reach towards it, and hold the trigger.",
    "It is on the table. Point at it, and hold the left button.",
)
THROW = _board(
    "Throw it",
    "Swing your arm, and let go of the trigger.",
    "Point where it should go, and let go. The higher you point, the further it flies.",
)
TELEPORT = _board(
    "Teleport",
    "Press the stick or pad, aim the ring at the grass, and let go.",
    "Hold T, point at the grass, and let go.",
)
STROKE = _board(
    "Stroke the toy duck",
    "Go to the table, and move your hand along its back.",
    "Go to the table, and move the pointer along its back.",
)
CALL = _board(
    "Call your dog",
    "Hold the trigger, wave your hand, and let go.",
    "Hold the left button, drag sideways, and let go.",
)
COMMAND = _board(
    "Ask your dog to sit",
    "Hold the trigger, lower your hand, and let go. Raising it asks a dog to beg.",
    "Hold the left button, drag down, and let go. Dragging up asks a dog to beg.",
)
CHOOSE = _board("Choose your dog", "Point at one, and pull the trigger.", "Click on one.")
TAKE = _board("It is for you", "Reach towards it, and hold the trigger.", "Point at it, and hold the left button.")
STEP_BACK = BoardCue("That is as far as it goes", "You are back where you began.")
ONLY_A_STORY = BoardCue("It was only a story", "No dog was hurt. Here are all three, safe and well.")
THE_END = BoardCue("The end", "Thank you. Take your time.")
NOT_UNDERSTOOD = "Make a larger movement: down for sit, up for beg, sideways for come."
COMFORT = "Stay close. Gentle stroking will help."
