/* An LSTM's errors feed back from step to step, so they are simulated. */
#include "families/recurrent.h"
#include "accuracy/estimate.h"
#include "core/random.h"

static double with_error(const nnref_args *x, double value, double deviation)
{
    if (!isfinite(value))
        return value;
    value += deviation * nnref_random_error(x->job->seed, (uint64_t)nnref_real(value).i);
    return fabs(value) > nnref_normal_max(x->out_t) ? copysign(INFINITY, value) : value;
}

static double rounding(const nnref_args *x, double value)
{
    return value == 0 ? 0 : with_error(x, value, nnref_rounding_error(x->out_t, value));
}

/* The two products and the biases may each be narrowed before they are added. */
static double sum(const nnref_args *x, double value, double squares, int64_t terms)
{
    nnref_error_pair e =
        nnref_sum_errors(x->out_t == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32, (double)terms, value, sqrt(squares), 0);
    double narrowing = squares == 0 ? 0 : 2 * nnref_rounding_error(x->out_t, sqrt(squares));

    return rounding(x, with_error(x, value, e.own + e.shared + narrowing));
}

/* A function makes a quarter of its permitted error, in fp32 or wider. */
static double activation(const nnref_args *x, const nnref_activation *f, double input, double value)
{
    nnref_dtype wide = x->out_t == NNREF_FP64 ? NNREF_FP64 : NNREF_FP32;

    return rounding(x, with_error(x, value, nnref_estimate_activation(wide, f, input).error / 4));
}

static const nnref_lstm_arithmetic with_errors = {.sum = sum, .activation = activation, .rounding = rounding};

static nnref_status simulate_lstm(const nnref_args *x)
{
    return nnref_run_lstm(x, &with_errors);
}

static nnref_status simulate_lstm_cell(const nnref_args *x)
{
    return nnref_run_lstm_cell(x, &with_errors);
}

#define SIMULATED(kernel)                                                                                              \
    {                                                                                                                  \
        .summary = "the expected error of its steps", .bound = {NNREF_MEASURE_EXPECTED}, .simulate = (kernel)          \
    }

const nnref_accuracy nnref_lstm_accuracy = SIMULATED(simulate_lstm);
const nnref_accuracy nnref_lstm_cell_accuracy = SIMULATED(simulate_lstm_cell);
