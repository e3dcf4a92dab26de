"""Opens with scissors, and then repeats the opponent's last move."""
import sys

print("scissors", flush=True)
for reply in sys.stdin:
    print(reply.strip(), flush=True)
