"""Find a split of the pack, one pile for each side, that makes everything entered for a round true.

Start at `search.py`. `claims.py` turns an entry into separate claims, `limits.py` deals piles that meet the counts and
the named cards, and `strength.py` and `level.py` bound the Primiera. When no split exists, `clash.py` finds the claims
to blame. Piles are bit masks, which `bits.py` explains.
"""
