// Caesar messages: move each letter five places back.
#include <iostream>
#include <string>

int main() {
    std::string start, text, end;
    while (std::getline(std::cin, start) && start == "START") {
        std::getline(std::cin, text);
        std::getline(std::cin, end);
        for (char &letter : text) {
            if (letter >= 'A' && letter <= 'Z') {
                letter = static_cast<char>('A' + (letter - 'A' + 26 - 5) % 26);
            }
        }
        std::cout << text << '\n';
    }
}
