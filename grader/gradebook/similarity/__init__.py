"""Work that is alike: tokens, then an index of them, then groups of students."""
