"""Users' text cannot drive the terminal."""

from approxts.terminal import printable


def test_spaces_and_joiners_stay_text_and_controls_do_not():
    assert printable("a\xa0b 👩\u200d🔬 \x1b\u202e") == "a\xa0b 👩\u200d🔬 \\x1b\\u202e"
