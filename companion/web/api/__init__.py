"""Declares, validates and describes the routes of the JSON API. Each feature lists its own in an `api` module."""
