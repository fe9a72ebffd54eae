"""What a server needs and a phone does not: rates, quotas, headers, compression and backups. Start at `server.py`."""
