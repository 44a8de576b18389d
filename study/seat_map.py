"""The hall from above, with each seat shaded by how long the speaker looked at it."""

from collections.abc import Collection, Mapping, Sequence
from html import escape

from ..base.geometry import mix
from ..scenery.auditorium.plan import SEAT_PITCH_M, Seat

_WIDTH, _MARGIN = 920, 46
_PALE, _DEEP, _LEFT_OUT = (222.0, 235.0, 244.0), (16.0, 66.0, 100.0), "#c2410c"
_MOST_PIXELS_A_METRE = 56.0


def seat_map(seats: Sequence[Seat], seconds: Mapping[str, float], left_out: Collection[str]) -> str:
    """`seconds` has the seats that were taken."""
    half_m, deep_m = max(abs(seat.place[0]) for seat in seats), max(seat.place[1] for seat in seats)
    scale = min(_MOST_PIXELS_A_METRE, (_WIDTH / 2 - _MARGIN) / half_m)
    height, radius, most = deep_m * scale + 1.4 * _MARGIN, 0.45 * SEAT_PITCH_M * scale, max(*seconds.values(), 1.0)
    origin = height - 0.7 * _MARGIN
    parts = [
        f'<circle cx="{_WIDTH / 2}" cy="{origin:.0f}" r="9" fill="#22282e"/>',
        f'<text x="{_WIDTH / 2 + 16}" y="{origin + 4:.0f}">you</text>',
    ]
    for seat in seats:
        x, y, label = _WIDTH / 2 + seat.place[0] * scale, origin - seat.place[1] * scale, seat.label
        place = f'cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}"'
        if label not in seconds:
            parts.append(f'<circle {place} fill="none" stroke="#d5d2cb" stroke-dasharray="2 3"/>')
        else:
            share = seconds[label] / most
            look = (
                f'fill="#fff" stroke="{_LEFT_OUT}" stroke-width="2.2"'
                if label in left_out
                else f'fill="{_shade(share)}"'
            )
            parts.append(f"<circle {place} {look}><title>{escape(label)}: {seconds[label]:.0f} s</title></circle>")
            if radius > 14:
                ink = "#fff" if share > 0.5 and label not in left_out else "#22282e"
                parts.append(f'<text x="{x:.1f}" y="{y + 4:.1f}" text-anchor="middle" fill="{ink}">{label}</text>')
        if seat.number == 0 and radius <= 14:
            parts.append(
                f'<text x="{x - 1.6 * radius:.1f}" y="{y + 2 * radius:.1f}" text-anchor="middle">{label[0]}</text>'
            )
    keys = (
        (f'fill="{_shade(0.1)}"', "a glance"),
        (f'fill="{_shade(1.0)}"', f"{most:.0f} s"),
        (f'fill="#fff" stroke="{_LEFT_OUT}" stroke-width="2"', f"left out ({len(left_out)} of {len(seconds)})"),
        ('fill="none" stroke="#b9b5ac" stroke-dasharray="2 3"', "empty"),
    )
    legend = "".join(
        f'<span><svg width="14" height="14"><circle cx="7" cy="8" r="5" {look}/></svg>{words}</span>'
        for look, words in keys
    )
    return (
        f'<figure><h2>Whom you looked at</h2><p class="legend">{legend}</p><svg class="chart" role="img" '
        f'aria-label="Gaze over the seats" viewBox="0 0 {_WIDTH} {height:.0f}">{"".join(parts)}</svg></figure>'
    )


def _shade(share: float) -> str:
    return "#{:02x}{:02x}{:02x}".format(*map(round, mix(_PALE, _DEEP, share)))
