"""The part of a run's report that holds the video and the tags. report.js ties it to the plots."""

import re
from html import escape

from ..base.errors import InputError
from ..base.files import write_text
from ..base.times import fine_clock
from ..session import files
from ..session.recording import Recording
from ..session.tags import Tag, Tags
from .markup import note

_PLAYER = re.compile(r'<aside id="player">.*?</aside>', re.DOTALL)
_NO_VIDEO = f"There is no {files.VIDEO} beside this page. Render Video, or the video command, makes it."
_NO_TAGS = "There are no tags yet. Add them in Blender's Affect Review tab, or with the tags command."


def player(recording: Recording) -> str:
    try:
        rows = "".join(map(_row, Tags(recording.folder).all()))
        tags = f'<ol class="tags">{rows}</ol>' if rows else note(_NO_TAGS)
    except InputError as error:  # The run's own results are still worth a report.
        tags = f'<p class="warning">{escape(str(error).replace(str(recording.folder / files.TAGS), files.TAGS))}</p>'
    has_video = (recording.folder / files.VIDEO).is_file()
    video = f'<video src="{files.VIDEO}" controls playsinline preload="auto"></video>' * has_video
    missing = f'<p class="aside" id="no-video"{" hidden" * has_video}>{_NO_VIDEO}</p>'
    return f'<aside id="player"><section>{video}<h2>Tags<output></output></h2>{tags}{missing}</section></aside>'


def update_player(recording: Recording) -> None:
    """Brings the tags and the video up to date in a report that is there, which takes no time however long the run."""
    if (path := recording.folder / files.REPORT).is_file():
        page = path.read_text(encoding="utf-8", errors="replace")
        if (updated := _PLAYER.sub(lambda _: player(recording), page, count=1)) != page:
            write_text(path, updated)


def _row(tag: Tag) -> str:
    return (
        f'<li><button type="button" data-at="{tag.time_s}"><time>{fine_clock(tag.time_s)}</time>'
        f'<span dir="auto"><strong>{escape(tag.label)}</strong>{escape(tag.comment)}</span></button></li>'
    )
