// Robocode tank battle: simulate in ticks of 1/6 s, since every hit happens at the end of one.
// Lengths are in units of 10/6 pixels, so a tank moves 1 unit in a tick and a shot moves 2.
#include <algorithm>
#include <iostream>
#include <map>
#include <string>
#include <vector>

const int TICKS_PER_SECOND = 6;
const int FIELD_SIZE = 72;

struct Body {
    int x = 0, y = 0;
    int facing = 0;  // 0, 90, 180 or 270
    int speed = 0;

    void advance() {
        x += speed * ((facing == 0) - (facing == 180));
        y += speed * ((facing == 90) - (facing == 270));
    }

    bool is_outside() const { return x < 0 || x > FIELD_SIZE || y < 0 || y > FIELD_SIZE; }
};

struct Battle {
    std::map<std::string, Body> tanks;  // the living ones
    std::vector<Body> shots;
    int tick = 0;

    void obey(const std::string &name, const std::string &action, int angle) {
        const auto found = tanks.find(name);
        if (found == tanks.end()) {
            return;
        }
        Body &tank = found->second;
        if (action == "MOVE") {
            tank.speed = 1;
        } else if (action == "STOP") {
            tank.speed = 0;
        } else if (action == "TURN") {
            tank.facing = (tank.facing + angle % 360 + 360) % 360;
        } else {
            shots.push_back(tank);
            shots.back().speed = 2;
        }
    }

    // Removes the shots that are on the tank, and says whether there were any.
    bool absorb_shots(const Body &tank) {
        const auto hits = [&](const Body &shot) { return shot.x == tank.x && shot.y == tank.y; };
        const auto count = shots.size();
        shots.erase(std::remove_if(shots.begin(), shots.end(), hits), shots.end());
        return shots.size() < count;
    }

    void play_tick() {
        tick++;
        for (Body &shot : shots) {
            shot.advance();
        }
        const auto is_gone = [](const Body &shot) { return shot.is_outside(); };
        shots.erase(std::remove_if(shots.begin(), shots.end(), is_gone), shots.end());
        for (auto tank = tanks.begin(); tank != tanks.end();) {
            Body moved = tank->second;
            moved.advance();
            if (moved.is_outside()) {
                tank->second.speed = 0;
            } else {
                tank->second = moved;
            }
            tank = absorb_shots(tank->second) ? tanks.erase(tank) : std::next(tank);
        }
    }
};

int main() {
    int tanks, orders;
    while (std::cin >> tanks >> orders && tanks > 0) {
        Battle battle;
        for (int i = 0; i < tanks; i++) {
            std::string name;
            Body tank;
            std::cin >> name >> tank.x >> tank.y >> tank.facing;
            tank.x = tank.x / 10 * TICKS_PER_SECOND;
            tank.y = tank.y / 10 * TICKS_PER_SECOND;
            battle.tanks[name] = tank;
        }
        for (int i = 0; i < orders; i++) {
            int second, angle = 0;
            std::string name, action;
            std::cin >> second >> name >> action;
            if (action == "TURN") {
                std::cin >> angle;
            }
            while (battle.tick < second * TICKS_PER_SECOND) {
                battle.play_tick();
            }
            battle.obey(name, action, angle);
        }
        while (!battle.shots.empty()) {
            battle.play_tick();
        }
        std::cout << (battle.tanks.size() == 1 ? battle.tanks.begin()->first : "NO WINNER!") << '\n';
    }
}
