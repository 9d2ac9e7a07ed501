"""The parts of the Python host that scripts do not import."""
