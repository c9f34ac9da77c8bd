"""The printable sheet, which runs a chase without a computer."""
