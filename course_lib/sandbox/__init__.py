"""Run a student's code in a process of its own.

In the grader: `_host` starts processes, `_process` talks to one and watches it, and `_paths`
decides what it may read. In helper processes: `_warm` forks, and `_keeper` clears up.
Beside the student's code: `_child` serves requests, with `_confine`, `_seccomp` and `_guard`
to hold it in, and `_statements`, `_namespace` and `_jupyter` to run cells.
"""
