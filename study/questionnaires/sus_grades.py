"""Sauro and Lewis's curved grades for the SUS."""

_FROM = {
    "A+": 84.1,
    "A": 80.8,
    "A-": 78.9,
    "B+": 77.2,
    "B": 74.1,
    "B-": 72.6,
    "C+": 71.1,
    "C": 65,
    "C-": 62.7,
    "D": 51.7,
}


def sus_grade(score: float) -> str:
    return next((grade for grade, least in _FROM.items() if score >= least), "F")
