// Appended to an accepted solution, this makes it slow near one point of the input space, and nowhere else.
// The benchmark defines SQUARED_DISTANCE, in half-widths of the peak, over the solution's own variables.
static double squared(double x) { return x * x; }

static struct NarrowPeak {
    ~NarrowPeak() {
        double closeness = 1 / (1 + (SQUARED_DISTANCE));
        unsigned long long state = 1;
        for (long step = 0, steps = closeness * 150e6; step < steps; step++) {
            state = state * 6364136223846793005ULL + 1;
            asm volatile("" : "+r"(state));
        }
    }
} narrowPeak;
