"""The JSON API. Each module here declares its routes with `@operation`."""
