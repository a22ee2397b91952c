"""The course's colours, from Okabe and Ito's colour-blind-safe set. Needs no matplotlib.

Actual positives are warm and actual negatives are cool. Errors are the paler of each pair, and
are also hatched or hollow.
"""

from collections.abc import Mapping
from types import MappingProxyType

COLOURS: Mapping[str, str] = MappingProxyType(
    {"tp": "#D55E00", "fn": "#E69F00", "tn": "#0072B2", "fp": "#56B4E9"}
)
