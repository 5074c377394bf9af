//! Records in, results out in order: all cores, bounded memory.
