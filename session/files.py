"""The names and version of a recording's files."""

FORMAT = 1

SESSION = "session.json"
SETUP = "setup.json"
PARTICIPANT = "participant.csv"
SKELETON = "skeleton.csv"
COMMANDS = "commands.jsonl"
AVATARS = "avatars.csv"
EVENTS = "events.csv"
EMOTIONS = "emotions.csv"
STAGE = "stage.jsonl"
MEASURES = "measures.jsonl"
SUMMARY = "summary.json"
REPORT = "report.html"
VIDEO = "video.mp4"
VOICE = "voice.wav"
PLAYED_VOICES = "puppeteers.wav"
TRANSCRIPT = "transcript.json"
STREAMS = "lsl.jsonl"
TAGS = "tags.json"
LIBRARY = "library"
SLIDES = "slides"

INPUTS = (PARTICIPANT, SKELETON, COMMANDS)
OUTPUTS = (AVATARS, EVENTS, EMOTIONS, STAGE, MEASURES)
ALL = (SESSION, SETUP, *INPUTS, *OUTPUTS, SUMMARY, REPORT, VIDEO, VOICE, PLAYED_VOICES, TRANSCRIPT, STREAMS, TAGS)

AVATAR_COLUMNS = (
    "time_s", "avatar", "x", "y", "yaw_deg", "pleasure", "arousal", "dominance", "octant", "state", "clip", "looking_at"
)  # fmt: skip
EVENT_COLUMNS = ("time_s", "source", "event", "detail")
EMOTION_COLUMNS = ("time_s", "avatar", "emotion", "intensity", "cause", "because")
