"""The stable id of each rule. Rulings cite them and the rulebook uses them as anchors, so a value never changes."""

from enum import StrEnum


class ScopaRuleId(StrEnum):
    NEW_DEAL = "new-deal"
    CAPTURING = "capturing"
    EQUAL_CARD_FIRST = "equal-card-first"
    FEWEST_CARDS = "fewest-cards"
    MUST_CAPTURE = "must-capture"
    CHOICE_OF_CARD = "choice-of-card"
    SCOPA = "scopa"
    LAST_CARD = "last-card"
    ACE_SWEEPS = "ace-sweeps"
    FIFTEEN = "fifteen"
    PRIMIERA = "primiera"
