"""The names and flags of `tags` and `review`, and what they add to `video`."""

import argparse
from collections.abc import Callable

_TIME = "seconds, or minutes as in 1:23.5"


def add_review_commands(command: Callable[..., argparse.ArgumentParser], video: argparse.ArgumentParser) -> None:
    video.add_argument("--captions", action=argparse.BooleanOptionalAction, default=True, help="show speech and tags")
    video.add_argument("--tag", metavar="ID", help="cut the video round this tag")
    for side in ("before", "after"):
        video.add_argument(f"--{side}", metavar="S", default="5", help=f"seconds {side} the tag (default: 5)")

    review = command("review", "open Blender on a recording, to play, scrub and tag it", folder=True)
    review.add_argument("--camera", choices=("participant", "observer", "free"), default="participant")
    start = review.add_mutually_exclusive_group()
    start.add_argument("--at", metavar="TIME", default="0", help=f"where to begin: {_TIME}")
    start.add_argument("--tag", metavar="ID", help="begin at this tag")

    actions = command("tags", "work on a recording's tags").add_subparsers(
        dest="action", metavar="ACTION", required=True
    )
    command("list", "list the tags, with their ids", folder=True, under=actions)
    add = command("add", "tag a moment", folder=True, under=actions)
    add.add_argument("at", metavar="TIME", help=_TIME)
    add.add_argument("label", metavar="LABEL")
    add.add_argument("--comment", metavar="TEXT", default="")
    edit = command("edit", "change a tag", folder=True, under=actions)
    remove = command("remove", "remove a tag", folder=True, under=actions)
    for action in (edit, remove):
        action.add_argument("id", metavar="ID")
    edit.add_argument("--at", metavar="TIME", help=_TIME)
    edit.add_argument("--label", metavar="LABEL")
    edit.add_argument("--comment", metavar="TEXT")
    export = command("export", "write the tags as a table or as chapters", folder=True, under=actions)
    export.add_argument("--out", metavar="FILE", help=".csv, .vtt or .ffmetadata; default: tags.csv in the recording")
