/* Does not wrap around from A to Z. */
#include <stdio.h>
#include <string.h>

int main(void) {
    char line[256];
    while (fgets(line, sizeof line, stdin) && strncmp(line, "START", 5) == 0) {
        if (!fgets(line, sizeof line, stdin)) return 1;
        for (char *c = line; *c; c++) {
            if (*c >= 'A' && *c <= 'Z') *c = *c - 5;
        }
        fputs(line, stdout);
        if (!fgets(line, sizeof line, stdin)) return 1;
    }
    return 0;
}
