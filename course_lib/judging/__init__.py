"""From an answer to a verdict: keys, observing, judging and diagnosing. It needs only numpy."""
