// Rock-paper-scissors tournament: count each player's wins and losses.
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

static bool beats(const std::string &move, const std::string &other) {
    return (move == "rock" && other == "scissors") || (move == "scissors" && other == "paper") ||
           (move == "paper" && other == "rock");
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cout << std::fixed << std::setprecision(3);
    int players, meetings;
    for (int number = 1; std::cin >> players >> meetings; number++) {
        std::vector<int> wins(players + 1), losses(players + 1);
        for (int match = 0; match < meetings * players * (players - 1) / 2; match++) {
            int first, second;
            std::string first_move, second_move;
            std::cin >> first >> first_move >> second >> second_move;
            if (beats(first_move, second_move)) {
                wins[first]++;
                losses[second]++;
            } else if (beats(second_move, first_move)) {
                wins[second]++;
                losses[first]++;
            }
        }
        if (number > 1) {
            std::cout << '\n';
        }
        for (int player = 1; player <= players; player++) {
            const int decided = wins[player] + losses[player];
            if (decided == 0) {
                std::cout << "-\n";
            } else {
                std::cout << static_cast<double>(wins[player]) / decided << '\n';
            }
        }
    }
}
