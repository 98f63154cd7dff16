"""The plane, heights above it, and what stands on the field."""
