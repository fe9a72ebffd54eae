"""From the corners that the camera's script finds in a picture, to cards and melds. Pure, like the rules.

A point or a direction in a picture is a complex number: pixels to the right, plus `j` times pixels down.
"""
