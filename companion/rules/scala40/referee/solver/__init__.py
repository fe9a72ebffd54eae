"""The exact search behind best melds, ungrouped openings, taking the discard and closing.

There are two solvers. `packing.py` finds the most valuable new melds in a hand. `planner.py` plans a whole turn,
including changes to the table's melds (`growth.py`), by working out which parts of the hand can be put down
(`reach.py`). Both see the hand as numbered pieces (`hand.py`) and choose among the melds that it could lay
(`shapes.py`).
"""
