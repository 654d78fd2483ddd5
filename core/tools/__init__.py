"""The tools: one declaration gives schema, docs and handler."""
