"""The twin of loop.rbc. In a function, as variables are fastest there."""


def main() -> None:
    total = 0
    for i in range(1, 5_000_001):
        total = (total + 3 * i) % 1_000_003
    print(total)


main()
