"""Beats its opponent's latest move. Try: rbc league tournament follower.py"""

import sys

BEATEN_BY = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def decide(seen: list[str]) -> str:
    """The next move, given the opponent's moves so far."""
    return BEATEN_BY[seen[-1]] if seen else "paper"


def main() -> None:
    seen: list[str] = []
    print(decide(seen), flush=True)
    for line in sys.stdin:  # The input ends with the series.
        seen.append(line.strip())
        print(decide(seen), flush=True)


if __name__ == "__main__":
    main()
