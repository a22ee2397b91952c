"""Run submissions in the sandbox, judge their answers, and store the results."""
