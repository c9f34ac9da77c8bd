"""One small chase, written in the different ways that people write TOML."""

COMMENTED = """\
# Friday's game
title = "The back lot"  # working title

[[quarry]]
name = "Joe"
"P.S." = 20
SPD = 20    # after the injury
start = 60

[quarry.skills]
climbing = 60  # rusty

[[pursuers]]
sheet = "ghoul"
orders = { "Corner" = "Left", "Lot" = "careful" }
target = "Joe"

# ---- the track ----

# where it starts
[[track]]
name = "Lot"
length = "30 yd"
terrain = "obstructed"
notes = \"\"\"
[[track]]
# not a comment\"\"\"

[[quarry]]
name = "Ann"  # joins late
ps = 12
spd = 18
start = 75

# the hard part
[[track]]
kind = "barrier"
name = "Fence"
height = 8
# hazard = "1d6"

[[track]]
kind = "fork"
name = "Corner"

[[track.routes]]
name = "Left"
only = ["Joe", "pursuer"]

[[track.routes.track]]
name = "Yard"
length = 60
trick.name = "Slam the gate"

[[track.routes.track]]
name = "Path"
length = 30

[[track.routes]]
name = "Right"
track = [{ name = "Road", length = 120 }]
"""

INLINE = """\
quarry = { name = "Joe", ps = 20, spd = 20, start = 30 }
pursuer = [{ sheet = "ghoul" }]
finish = { name = "Car" }
track = [
  { name = "Lot", length = 90 },  # wet
  { kind = "fork", route = [{ name = "A", track = [{ length = 30 }] }, { name = "B", track = { length = 60 } }] },
  { kind = "barrier", height = 8 },
]
"""  # noqa: E501

LONE = """\
[Quarry]
name = "Joe"
ps = 20
start = 30
[Pursuer]
sheet = "hound"
[Track]
length = 200"""
