from tests.scenario.reference import PAGE, remade


def test_the_reference_is_current():
    assert PAGE.read_text("utf-8") == remade(), "run: python -m tests.scenario.reference"
