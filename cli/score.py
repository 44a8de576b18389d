"""`score`'s result as a CSV table."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from ..base.tables import spreadsheet_text


def as_table(scores: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    # A SAM's `pad` repeats its three scores.
    columns = [name for name in scores[0] if name != "pad" or "pleasure" not in scores[0]]
    table = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    table.writeheader()
    for row in scores:
        table.writerow(
            {**row, "participant": spreadsheet_text(row["participant"]), "missing": " ".join(row["missing"])}
        )
    return text.getvalue().rstrip("\n")
