"""Starting, loading and changing games."""
