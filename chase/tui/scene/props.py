"""The drawings of doors, signposts, vehicles and scenery, as `shape_drawing` reads them."""

from chase.scenario.looks import Goal

BROWNSTONE = """box -7 0 7 15 b08878; box -7.5 14.5 7.5 15.5 8c6c62; panes -5 8 6 14 7c8494
    box -5 0 -2.5 6 80645c; panes 0 3 6 7 7c8494; box 3 15 4.5 17 8c6c62"""
TENEMENT = """box -8 0 8 20 a09ca4; box -8.5 19.5 8.5 20.5 84808c; panes -6 3 7 19 747c90"""
SHOP = """box -7 0 7 9 c0ac8c; box -7.5 8.5 7.5 9.5 988468; box -5.5 2 1 5.5 8498a8
    box 3 0 5.5 6 8c7864; box -6.5 6 2 7 b87068"""
BRICKWORK = """box -14 0 14 24 a07468; box -14 0 14 1.5 886458; panes -11 9 12 22 6c6470
    box -13 0 -12.5 24 7c7070; box -2 7.5 9 8 605860; box 2 0 5 6 78645c"""
SHELL = """box -9 0 9 13 9c9894; box -9 13 1 17 9c9894; slope 1 13 6 17 9c9894
    box -7 8 -4 11 68686c; box 3 8 6 11 68686c; box -2 8 1 11 a88c68; box -7 2.5 -4 5.5 a88c68"""
BILLBOARD = """box -4 0 -3.5 8 88807c; box 3.5 0 4 8 88807c; box -6 7 6 12 ccc0a8
    box -5 8 -1 11 b88c80; box 0 10 5 10.6 9098a0; box 0 8.5 4 9 9098a0"""
COTTAGE = """box -7 0 7 7 c4bca8; peak -9 7 9 13 9c7468; panes -5 2.5 6 6 8490a0
    box 3 9 4.5 13 8c7068"""
GABLE = """box -5 0 5 7 c8bc9c; box -6 7 6 12 dcd0b0; peak -7.5 12 7.5 18 b07860
    box -6 6.7 6 7.3 907458; box -6 7 -5.5 12 907458; box 5.5 7 6 12 907458
    panes -3 8.3 4 11.5 807c84; dome -1.5 0 1.5 5.5 907458"""
TOWER = """box -4 0 4 16 b0aca4; peak -5.5 16 5.5 23 7c88a0; panes -1 5 2 15 74747c"""
OAK = """box -0.7 0 0.7 8 84705c; oval -6 6 6 14 6c9864; oval -4 10 3 16.5 80ac70"""
PINE = """box -0.5 0 0.5 4 786454; peak -4.5 3 4.5 11 5c8868; peak -3.5 8 3.5 15 649470
    peak -2.3 12.5 2.3 19 6c9c78"""
TRUNK = """box -0.9 0 0.9 18 7c6c5c; box 0 8 3 8.6 7c6c5c; oval -7 12 7 22 548460"""
HAYSTACK = "dome -3 0 3 4.5 d0bc78"
CRAG = "peak -9 0 7 13 a09c9c; peak -1 0 10 8 b4b0ac; slope -1 0 7 13 8c8890"
CHIMNEY = "box -1.2 0 1.2 5 a87c6c; box -1.6 4.4 1.6 5.2 887068; box -0.6 5 0.3 6.4 b89078"
AERIAL = "box 0 0 0.3 9 80848c; box -2 8 2.3 8.3 80848c; box -1.3 6.3 1.6 6.6 80848c"
TANK = """box -2 0 -1.6 4 787478; box 1.6 0 2 4 787478; box -2.6 3.5 2.6 8 a08868
    peak -3.2 8 3.2 10 847468"""
DOORWAY = """box -2 0 2 7.3 948874; box -1.5 0 1.5 6.8 a89074; box 0.7 3 1.1 3.5 d8c890
    box 6 4 9 6.5 948874; box 6.5 4.5 8.5 6 a8b4b0"""
FLIGHT = "\n".join(
    f"box {n * 2 - 9} {n * 1.4} 10 {n * 1.4 + 1.4} 8c8884; box {n * 2 - 9} {n * 1.4 + 1.4}"
    f" {n * 2 - 8.7} {n * 1.4 + 4} 786c64; box {n * 2 - 9} {n * 1.4 + 4} {n * 2 - 7}"
    f" {n * 1.4 + 4.4} 786c64"
    for n in range(9)
)
HANDRAIL = "box -3 3 3.4 3.4 989ca4; box -3 1.5 3.4 1.8 80848c; box 0 0 0.35 3.4 989ca4"
BED = """box -3.5 0 -3 4 84949c; box 3 0 3.5 3 84949c; box -3 1.6 3 2.7 e8ecec
    box -3 2.7 -1.3 3.3 ffffff; box 5 0 5.3 6 84949c; box 4.3 4.6 5.2 6 d8e8f0
    box -1.3 7 1.3 7.9 c86860; box -0.45 6.1 0.45 8.8 c86860"""
CULVERT = """dome -5 0 5 9 74846c; dome -3.8 0 3.8 7.7 48584c; box -12 9.6 12 10.4 94846c
    oval 7 3.5 10 6.5 505c50; box 8.2 0 8.9 4.5 84ac78"""
POLE = "box 0 0 0.5 13 84705c; box -2 11 2.5 11.5 84705c; box -1.6 11.5 -1.2 12.2 c8d0d0"
SNOWY_FIR = """box -0.5 0 0.5 4 786454; peak -4.5 3 4.5 11 507868; peak -3.5 7 3.5 12 e8f0f8
    peak -3.5 8 3.5 15 588470; peak -2.3 12.5 2.3 19 e8f0f8"""
SNOWY_CRAG = "peak -10 0 10 15 9ca4b4; peak -4 9 4 15 f4f8fc; dome -12 0 2 2.5 e8f0f8"
MARKER_POLE = "box 0 0 0.4 7 d86048; box 0 2 0.4 3.5 f4f8fc; box 0 5 0.4 6 f4f8fc"
PYRAMID = "peak -13 0 13 14 dcc08c; slope 0 0 13 14 b89c6c"
OBELISK = "box -2 0 2 1.5 b89c6c; box -1 1.5 1 14 d0b484; peak -1 14 1 16 e8cc78"
PALM = """box -0.4 0 0.4 11 947454; dome -5 9.5 0.5 12.5 689858; dome -0.5 9.5 5 12.5 689858
    dome -2.5 11 2.5 14 78a864"""
PILLARS = """box -9 0 -6 13 b89860; box -9.8 10 -5.2 11.2 508c90; box -9 2 -6 2.7 a85840
    box -2 0 2 6.5 8c7044; oval -1.5 4.5 1.5 8.5 e0b848; box -1.2 0.5 1.2 5.5 d0a840
    box -1.2 3 1.2 3.7 406c98; box 6 5.5 6.5 8 70543c; oval 5.5 8 7 9.8 ffb048*"""
FUNNEL = """box -12 0 12 6 dcdcd4; panes -10 2.5 11 5.5 68788c; box -12.5 6 12.5 6.6 a89070
    box -3 6.6 3 17 c05844; box -3 14.5 3 17.5 484850"""
LIFEBOAT = """box -5 0 -4.5 9 c8c8c0; box 4.5 0 5 9 c8c8c0; box -5 8.6 5 9 c8c8c0
    box -4 4.4 4 6 e4e0d4; box -5.5 5.6 5.5 6.6 e4e0d4; box -5.5 6.4 5.5 6.9 a87850"""
VENTILATOR = "box -0.8 0 0.8 6 d8d4c4; oval -1.2 4.8 2.4 8.4 d8d4c4; oval 0.6 5.5 2.3 7.7 a85040"
BIG_TOP = """box -9 0 9 6 e4dcc8; box -7 0 -5 6 c85850; box 5 0 7 6 c85850; peak -2.5 0 2.5 6 584850
    peak -10 6 10 14 c85850; peak -4 6 4 14 e4dcc8; box 0 14 0.3 17 887c70
    box 0.3 15.6 2.3 17 f0c850*"""
STALL = """box -5 0 5 3 5c88b0; box -5 3 -4.5 7 c8bca0; box 4.5 3 5 7 c8bca0
    box -5.5 7 5.5 9 e0b850
    box -4 6.2 -3.3 7 ff8870*; box -0.4 6.2 0.4 7 fff0a0*; box 3.3 6.2 4 7 88e0ff*"""
HELTER_SKELTER = """box -3 0 3 16 e4dcc8; slope -4 1 4 4 c85850; slope -4 6 4 9 c85850
    slope -4 11 4 14 c85850; peak -4 16 4 21 5c88b0; oval -0.6 20.6 0.6 21.8 fff0a0*"""

DRUM = "box -1 0 1 2.8 a85838; box -1 1.1 1 1.5 704030"
CRATE = "box -1.3 0 1.3 2.2 a8844c; box -0.7 0.6 0.7 1.5 806038"
MATTRESS = "slope -2 0 2.5 2 b8b098"
STOVE = "box -1.2 0 1.2 2.6 c0c4c8; box -0.7 0.6 0.7 1.6 484c54"
RUBBLE = "peak -2 0 1.5 1.6 7c7470; box 0.8 0 2.2 0.8 945c48"
CHAIR = "box -1 0 -0.6 3 805c3c; box -1 1.2 1 1.6 805c3c; box 0.6 0 1 1.5 805c3c"
BUSH = "dome -2 0 2 2.4 3c7838; dome -0.4 0 2.6 1.5 509044"
LOG = "box -2.4 0 2.4 1.1 705034; box 1.7 0 2.4 1.1 b8945c; box -1 1 -0.6 2 705034"
BOULDER = "dome -1.8 0 1.8 2.2 787478; dome 0.5 0 2.6 1.1 949094"
DRIFT = "dome -2.4 0 2.4 1.8 dce8f4; dome 0.4 0 3 1.1 f4f8fc"
ICE_BLOCK = "box -1.2 0 1 2.2 a0c8e4; slope 1 0 2.2 2.2 c8e4f4"
JAR = "oval -1.1 0 1.1 2.4 b06840; box -0.5 2.2 0.5 2.9 905030"
MASONRY = "box -1.6 0 1.2 1.5 b09460; box -0.6 1.5 1 2.4 c8ac78"

STREET_LAMP = "box 0 0 0.35 10 585c68; box 0 9.8 2.2 10.2 585c68"
CEILING_LAMP = "box 1.7 10 2 13 585c68"
BULB = "box 1.1 9.2 2.7 9.9 fff0c0*"
SPIKES = "peak -1 0 0 1.5 e8503c; peak 0.2 0 1.2 1.5 f0b040"
SIGNPOST = """box -0.2 0 0.2 7.5 8c6844; box -0.8 6.2 2 7.2 e8c878; slope 2 6.2 3 7.2 e8c878
    box -2 4.3 0.8 5.3 e8c878; ramp -3 4.3 -2 5.3 e8c878"""
COVER = """box -2.8 0 2.8 2.4 3c7060; box -3.1 2.2 3.1 2.8 285044; box -1 0.9 1 1.4 88b0a0"""
THICKET = "dome -3.6 0 1 3 2c6834; dome -1 0 3.6 2.6 387840"
TRICK_SET = """box -1 0 1 2 c89048; box -0.7 2 1.3 4 e0b058; box -0.2 4 1.6 5.6 c89048"""
TRICK_SPRUNG = (
    """box -1.6 0 0.2 1.8 c89048; box 0.6 0 2.4 1.6 e0b058; slope -1 1.7 2.4 3.2 a87038"""
)
BAIT = """oval 0.4 0 2.8 1.7 e8a850*; box 2.6 0.6 3.7 1 f4ecd8*; oval 3.4 0.3 4.2 1.4 f4ecd8*"""
GATES = (
    "box -1.8 0 1.8 7.6 d0c4a8; box -1.3 0 1.3 7 9c4c2c; box 0.4 3 0.9 3.6 f8d860",
    """box -1.8 0 -1.4 7.6 d0c4a8; box 1.4 0 1.8 7.6 d0c4a8; box -1.8 7 1.8 7.6 d0c4a8
    box 1.8 0 2.6 7 9c4c2c""",
)
"""Shut and open. Indoors, the wall goes on above them."""
DOORS = tuple(f"{gate}; box -0.8 7.6 0.8 13 948874" for gate in GATES)
BLANK_WALL = """box 0 0 9 40 80584c; box 0 0 0.6 40 a07868; oval 2 4 6 8 d83c30
    box 2.8 5.6 5.2 6.4 ffffff"""

GOALS = {
    Goal.FLAG: """box 1 0 1.3 9 8c8880; box 1.3 6 5.8 9 f8f8f8; box 1.3 7.5 2.8 9 282830
        box 4.3 7.5 5.8 9 282830; box 2.8 6 4.3 7.5 282830""",
    Goal.CAR: """box 0.5 0.9 13.5 3 d0a038; ramp 2 3 4 5 d0a038; box 4 3 8.5 5 d0a038
        slope 8.5 3 10.8 5 d0a038; box 3.8 3 6 4.4 384c68; box 6.6 3 9 4.4 384c68
        oval 2 0 4.6 2 181820; oval 9.4 0 12 2 181820; box 3 0.7 3.6 1.2 b0b4c0
        box 10.4 0.7 11 1.2 b0b4c0; box 0.5 2 1.1 2.7 ff4838*; box 12.8 2 13.5 2.7 fff8d8*""",
    Goal.DOOR: """box 0 0 9 11 8c8478; peak -1 11 10 14 785448; dome 1 0 6 8.6 d8ccb0
        box 1.8 0 5.2 6.8 ffd878*; box 2.4 9.2 4.6 10 58e080*""",
    Goal.BOAT: """box 2 -1 11 0.6 8c5830; box 0.8 0.4 12.5 1.4 b07840; box 6 1 6.4 10 d0b890
        slope 6.5 2.4 11.5 9.6 f4f0e4; ramp 2.5 2.4 5.8 8 dcd8cc""",
}
