"""The ways to say no."""


class Refusal(Exception):
    """A sentence that a person can act on, with the rule behind it."""

    def __init__(self, sentence: str, rule: str = "", cell: str = "") -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.rule = rule
        # The row and field at fault, such as "29 hull", if it is in a list.
        self.cell = cell


class Stale(Refusal):
    """The request answers something that is over."""


class Missing(Refusal):
    """The request names something that is not there."""


class NotYours(Refusal):
    """The request is somebody else's to make."""
