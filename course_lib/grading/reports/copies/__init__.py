"""Work that students share and their classmates do not. It is for a person to look at."""
