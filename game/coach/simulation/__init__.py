"""Sample the hidden hands and play them out. Importing `weighing` compiles it all, or loads it."""
