"""Reads a CSV file from memory with pandas."""

from io import BytesIO
from pathlib import Path

import pandas as pd
from common import answer, least_ms

contents = Path("table.csv").read_bytes()
answer(lambda _: {"ms": least_ms(lambda: pd.read_csv(BytesIO(contents)))})
