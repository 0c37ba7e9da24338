"""The edges: broker, readers, live feeds, replay, broadcaster and viewer."""
