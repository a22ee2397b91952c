"""Each student's final total: their marks, less a late penalty, with any adjustment."""
