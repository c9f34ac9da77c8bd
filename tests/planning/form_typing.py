from chase.report.planning.form import FormSession


def type_in(draft, address, **lines):
    """Open a part's form, and go to each line in turn to type it."""
    session = FormSession(draft, address)
    for name, text in lines.items():
        session.settle()
        session.apply({k: v for k, v in (session.typed | {name: text}).items() if v}, name)
    return session
