"""Per-version tables: blocks, shapes, items, recipes, tags, names."""
