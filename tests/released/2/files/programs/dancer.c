/* Answers the first second with an empty line, and the next with a word that is no action. */
#include <stdio.h>

int main(void) {
    puts("\nDANCE");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
