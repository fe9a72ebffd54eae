"""The pages. Each module or package here has a `blueprint`."""
