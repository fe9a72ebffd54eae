"""The sentences for what the rules and the store give as codes."""
