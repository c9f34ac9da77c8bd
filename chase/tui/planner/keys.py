"""The planner's keys. The footer, the help, the More menu and the palette all list these."""

from textual.binding import Binding, BindingType

from chase.tui.keys import quiet

BINDINGS: list[BindingType] = [
    Binding("e", "edit", "Edit", tooltip="Edit the chosen part. Enter does this too"),
    Binding("a,insert", "add", "Add", tooltip="Add a piece, a runner, a power or a route"),
    Binding("t", "tune", "Tune", tooltip="Find small changes that give the odds you want"),
    Binding("w", "what_if", "What if", tooltip="See how the odds change with any one number"),
    Binding("p", "play", "Play", tooltip="Test-play the chase, and come back"),
    Binding("escape", "done", "Done", tooltip="Close the form"),
    Binding("f", "fix", "Fix", tooltip="Say what an unclear number in the file means"),
    Binding("ctrl+s,s", "save", "Save", tooltip="Save, keeping the file’s comments"),
    Binding("m", "more", "More", tooltip="A menu of everything else"),
    quiet("c", "copy", "Copy", "Copy the chosen part"),
    quiet("x,delete", "delete", "Delete", "Delete the chosen part"),
    quiet(
        "left_square_bracket,shift+up",
        "move(-1)",
        "Move up",
        "Move it up, into or out of a route",
        "[",
    ),
    quiet("right_square_bracket,shift+down", "move(1)", "Move down", "Move it down", "]"),
    quiet(
        "plus,equals_sign", "nudge(1)", "Bigger", "More length, height, head start or delay", "+"
    ),
    quiet("minus", "nudge(-1)", "Smaller", "Less length, height, head start or delay", "-"),
    quiet("u,ctrl+z", "history(-1)", "Undo", "Undo"),
    quiet("r,ctrl+y", "history(1)", "Redo", "Redo"),
    quiet("o", "print", "Print", "Make the sheet to print"),
    quiet("exclamation_mark", "warnings", "Warnings", "List the warnings and notes", "!"),
    quiet("g", "generate", "Generate", "Start from a generated chase"),
    quiet("y", "party", "Party", "Put your party into this chase"),
    quiet("k", "keep", "Keep runner", "Write this runner to a character file, for other chases"),
    quiet("n", "save_as", "Save as", "Save under a new name"),
    quiet("right", "scroll_details(1)", "Read on", "Scroll the figures down. ← scrolls them up"),
    Binding("left", "scroll_details(-1)", show=False),
    Binding("q", "leave", "Leave", tooltip="Leave the planner. You are asked about unsaved work"),
]
IN_A_FORM = {"done", "save", "history"}
WITH_FAULTS = {"leave", "history", "scroll_details"}
