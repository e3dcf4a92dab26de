/* Checks the input on standard input with `rbc check --contest`, so rbc must be on the PATH.
   Status 42 means that the input is legal, and 43 that it is not. */
#include <stdlib.h>

int main(void) {
    return system("rbc check --contest --deny-warnings -") == 0 ? 42 : 43;
}
