"""Cells, anchors, shapes and their rasterisation."""
