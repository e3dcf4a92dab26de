"""The twin of append.rbc. It uses `append`, since `+` would take quadratic time."""


def main() -> None:
    items: list[int] = []
    for i in range(1, 900_001):
        items.append(i)  # noqa: PERF402 (appending is what is measured)
    print(len(items))


main()
