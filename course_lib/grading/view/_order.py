"""Put similar answers next to each other, so that a marker treats them alike."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from course_lib.grading.marks.line import Line

_COMPARED = 2000  # letters of an answer


def similar_together(groups: Sequence[list[Line]]) -> list[list[Line]]:
    texts = tuple(group[0].text[:_COMPARED] for group in groups)
    return [groups[place] for place in _chain(texts)]


@lru_cache(maxsize=16)
def _chain(texts: tuple[str, ...]) -> list[int]:
    """From the first, go each time to the most similar of those that are left."""
    if len(texts) < 3:
        return list(range(len(texts)))
    from sklearn.feature_extraction.text import TfidfVectorizer  # slow to load

    # Runs of letters, unlike words, survive typing slips and scripts that have no spaces.
    runs = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), dtype=np.float32)
    vectors = runs.fit_transform(f"{text} ." for text in texts)
    similarity = (vectors @ vectors.T).toarray()
    order = [0]
    while len(order) < len(texts):
        similarity[:, order[-1]] = -1
        order.append(int(similarity[order[-1]].argmax()))
    return order
