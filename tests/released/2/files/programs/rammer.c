/* Gives the same orders as rammer.rbc, and prints what it reads. */
#include <stdio.h>

int main(void) {
    int second, tanks, shots;
    while (scanf("%d %d %d", &second, &tanks, &shots) == 3) {
        int tank[2][4] = {{0}}, shot[3];
        fprintf(stderr, "read %d %d %d", second, tanks, shots);
        for (int i = 0; i < tanks; i++) {
            int *t = tank[i];
            if (scanf("%d %d %d %d", t, t + 1, t + 2, t + 3) != 4) return 1;
            fprintf(stderr, " / %d %d %d %d", t[0], t[1], t[2], t[3]);
        }
        for (int i = 0; i < shots; i++) {
            if (scanf("%d %d %d", shot, shot + 1, shot + 2) != 3) return 1;
            fprintf(stderr, " / %d %d %d", shot[0], shot[1], shot[2]);
        }
        fprintf(stderr, "\n");
        int *me = tank[0], *foe = tank[1];
        if (me[1] == foe[1]) printf("STOP; TURN %d; SHOOT\n", (foe[0] < me[0] ? 180 : 0) - me[2]);
        else printf("TURN %d; MOVE\n", (foe[1] < me[1] ? 270 : 90) - me[2]);
        fflush(stdout);
    }
    return 0;
}
