"""The jump systems by name. A new one is a module and a line here."""

from rules.bts.leaping import PowerLeap
from rules.dragon45 import Dragon45
from rules.dragon93 import Dragon93
from rules.jump import JumpSystem

SYSTEMS: dict[str, JumpSystem] = {
    "bts": PowerLeap(),
    "dragon45": Dragon45(),
    "dragon93": Dragon93(),
    "dragon93-toned": Dragon93(toned=True),
}
