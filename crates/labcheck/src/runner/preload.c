/* Prepares a student's compiled program for grading. The loader puts these functions
 * before those of the C library. The draws are still made by the program's own generator. */

#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* The clock of each run is set back by up to three years, by a step for each process id. */
#define SECONDS_PER_ID 104729LL
#define MAX_SECONDS_BACK 100000000LL

static double seconds_slept;

time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    time_t shown = now.tv_sec - getpid() * SECONDS_PER_ID % MAX_SECONDS_BACK + seconds_slept;
    if (result) *result = shown;
    return shown;
}

unsigned sleep(unsigned seconds) {
    seconds_slept += seconds;
    return 0;
}

int usleep(useconds_t microseconds) {
    seconds_slept += microseconds / 1e6;
    return 0;
}

/* C shows a prompt before it reads only if stdin is buffered by lines, as a terminal is. */
__attribute__((constructor)) static void show_prompts(void) {
    setvbuf(stdin, NULL, _IOLBF, BUFSIZ);
}
