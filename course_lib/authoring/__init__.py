"""From what an instructor writes to keys and notebooks. Only this package loads a solution."""
