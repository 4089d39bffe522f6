"""Everything that can happen in a Hex Conquest, by topic.

A `place` is a sector as players know it, with any name: "0304", or "Dam (0507)".
"""
