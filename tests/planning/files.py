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

# Every kind of reference by name.
REFERENCES = """\
[[quarry]]
name = "Ann"
sheet = "courier"
start = 60
orders = { "Split" = "High road", "Alley" = "careful" }

[[quarry]]
sheet = "burglar"
start = 60

[[pursuer]]
sheet = "ghoul"
target = "Ann"   # it hates her
orders = { "Split" = "Low road", "Yard" = "flat-out" }

[[track]]
name = "Street"
length = "50 yd"  # measured

[[track]]
name = "Alley"
length = 90

[[track]]
kind = "fork"
name = "Split"

[[track.route]]
name = "High road"
only = ["Ann"]
track = [{ name = "Roof", length = 60 }]

[[track.route]]
name = "Low road"

# the yard is muddy
[[track.route.track]]
name = "Yard"
length = 90

[[track.route]]
name = "Drain"
only = "Wren the burglar"  # she is thin
track = [{ name = "Pipe", length = 70 }]

[[track]]
name = "Lot"
length = 90

# still to do: the ending
"""

# Dotted keys and inline arrays, with a comment wherever TOML allows one.
DOTTED = """\
quarry.name = "Ann"  # Sam's
# from her sheet
quarry.ps = 12
quarry.start = 10
quarry.skills.climbing = 60  # rusty
quarry.skills.swimming = 40  # lessons
quarry.orders.A = "careful"  # she is wary
quarry.orders."Split" = "High"  # she knows it
pursuer = [{ sheet = "hound", target = "Ann" }, { sheet = "ghoul" }]  # both hungry
track = [ # in order
  { name = "A", length = 100 }, # the key is under the mat
  # about B
  { name = "B", length = 50, trick.name = "Slam # it" },

  # set apart

  { kind = "fork", name = "Split", route = [
    { name = "High", track = [{ length = 30 }, { length = 35 }], only = [
      "Ann", # she is light
      "The hound", # it leaps
    ] }, # the high one
    { name = "Low", track = [{ length = 40 } # first
      , { length = 45 } # second
    ] } # the low one
  ] },
  { name = "C", length = 20 }, { name = "D", length = 25 } # two on a line
]
finish.name = "Car"  # hers
"""
