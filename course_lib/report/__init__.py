"""The report on a file of predictions. Private: use `course report`."""
