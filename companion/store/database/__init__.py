"""The database itself: connections, tables, migrations and backups."""
