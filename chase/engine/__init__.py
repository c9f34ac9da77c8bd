"""The rules of a chase: the choices that a runner has, and what follows from each."""
