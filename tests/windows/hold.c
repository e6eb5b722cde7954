/* Runs a command while it holds a file open, as an editor or a compiler may.
** Usage: hold FILE COMMAND */
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    if (count != 3 || !fopen(arguments[1], "r")) return 99;
    return system(arguments[2]);
}
