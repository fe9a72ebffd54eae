"""What every feature of the app uses. Nothing in this package imports a feature."""
