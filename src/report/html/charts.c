/* Charts of error over bound, as inline SVG. Their colours are the style sheet's. */
#include <inttypes.h>
#include <math.h>

#include "report/html/page.h"

/* Shade N has the class sN, and holds the bins up to `last`. */
static const struct {
    int last;
    const char *label;
} shades[] = {
    {0, "no error"},
    {NNREF_BIN_OF_BOUND - 8, "≤ 1/256"},
    {NNREF_BIN_OF_BOUND - 4, "≤ 1/16"},
    {NNREF_BIN_OF_BOUND, "≤ 1"},
    {NNREF_BIN_OF_BOUND + 2, "≤ 4"},
    {NNREF_BIN_OF_BOUND + 6, "≤ 64"},
    {NNREF_BIN_OF_BOUND + 10, "≤ 1024"},
    {NNREF_BINS - 2, "more"},
    {NNREF_BINS - 1, "∞: none is allowed"},
};
enum { LAST_RIGHT_SHADE = 3, FIRST_WRONG_SHADE = 4 };

static int shade_of(int bin)
{
    int shade = 0;

    while (bin > shades[shade].last)
        shade++;
    return shade;
}

/* `text` is the program's own. */
static void put_label(report_writer *out, double x, double y, const char *anchor, const char *text)
{
    report_raw(out, "<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, text);
}

static void put_power(report_writer *out, double x, double y, const char *anchor, int exponent)
{
    if (exponent < -3 || exponent > 3)
        put_label(out, x, y, anchor, nnref_arena_printf(&out->arena, "1e%d", exponent));
    else
        put_label(out, x, y, anchor, nnref_arena_printf(&out->arena, "%g", pow(10, exponent)));
}

/* Starts a bar, up to the text of its tip. */
static void start_bar(report_writer *out, int shade, double x, double width, double floor, double height)
{
    report_raw(out, "<rect class='s%d' x='%.1f' y='%.1f' width='%.1f' height='%.1f'><title>", shade, x, floor - height,
               width, height);
}

/* One path for each shade, with a rectangle for each run of cells. */
static void put_cells(report_writer *out, const nnref_heat_map *map, int shade)
{
    int columns = map->columns.count;
    bool begun = false;

    for (int y = 0; y < map->rows.count; y++) {
        const uint8_t *row = map->cells + (ptrdiff_t)y * columns;
        for (int x = 0, run = 0; x <= columns; x++) {
            bool inside = x < columns && shade_of(row[x]) == shade;
            if (!inside && run && !begun)
                report_raw(out, "<path class='s%d' d='", shade);
            if (!inside && run)
                report_raw(out, "M%d %dh%dv1h-%dz", x - run, y, run, run);
            begun |= !inside && run;
            run = inside ? run + 1 : 0;
        }
    }
    report_raw(out, "%s", begun ? "'/>" : "");
}

static void put_side(report_writer *out, const nnref_map_side *side, const char *arrow)
{
    if (side->axis < 0)
        return;
    report_raw(out, "<span>%s axis %" PRId32, arrow, side->axis);
    if (side->step > 1)
        report_put(out, ", %" PRId64 " to a cell", side->step);
    report_raw(out, "</span> ");
}

/* Cells are square, unless that would make the map a sliver. */
static void put_map(report_writer *out, const nnref_heat_map *map, size_t n_maps)
{
    int rows = map->rows.count, columns = map->columns.count;
    double cell = fmin(32, fmin(176.0 / rows, (n_maps > 2 ? 280.0 : 420.0) / columns));

    report_raw(out,
               "<figure><svg class='map' role='img' aria-label='heat map' viewBox='0 0 %d %d' width='%.0f' "
               "height='%.0f' preserveAspectRatio='none'>",
               columns, rows, fmax(cell * columns, fmin(16.0 * columns, 128)),
               fmax(cell * rows, fmin(16.0 * rows, 96)));
    for (int shade = 1; shade < (int)NNREF_COUNT(shades); shade++)
        put_cells(out, map, shade);
    report_raw(out, "</svg><p class='quiet'>");
    put_side(out, &map->rows, "↓");
    put_side(out, &map->columns, "→");
    report_raw(out, "</p></figure>\n");
}

static bool is_one_shade(const nnref_heat_map *map)
{
    for (int i = 1; i < map->rows.count * map->columns.count; i++)
        if (shade_of(map->cells[i]) != shade_of(map->cells[0]))
            return false;
    return true;
}

/* A map of one shade adds nothing to another map. */
static void put_heat_maps(report_writer *out, const nnref_comparison *c)
{
    size_t varied = 0;

    for (size_t i = 0; i < c->n_maps; i++)
        varied += !is_one_shade(&c->maps[i]);
    report_raw(out, "<figure><figcaption>Greatest error over bound</figcaption><div class='row'>\n");
    for (size_t i = 0; i < c->n_maps; i++)
        if (varied ? !is_one_shade(&c->maps[i]) : i == 0)
            put_map(out, &c->maps[i], varied);
    report_raw(out, "</div></figure>\n");
}

static void put_legend(report_writer *out)
{
    report_raw(out, "<p class='legend'><b>right</b>");
    for (int shade = 0; shade < (int)NNREF_COUNT(shades); shade++)
        report_raw(out, "%s<span><i class='s%d'></i>%s</span>", shade == FIRST_WRONG_SHADE ? "<b>wrong</b>" : "", shade,
                   shades[shade].label);
    report_raw(out, "</p>\n");
}

/* The histogram's plot, in pixels. The bins of zero and of infinity stand apart, at its ends. */
enum { LEFT = 40, RIGHT = 580, TOP = 16, FLOOR = 178, END_BAR = 14, END_ROOM = 34 };

typedef struct histogram_scale {
    int first, last; /* bins */
    double width;    /* of one */
    int decades;     /* of the counts */
} histogram_scale;

static histogram_scale scale_of(const int64_t *histogram)
{
    histogram_scale s = {NNREF_BIN_OF_BOUND - 4, NNREF_BIN_OF_BOUND + 4, 0, 1};

    for (int bin = 0; bin < NNREF_BINS; bin++) {
        if (!histogram[bin])
            continue;
        s.decades = (int)fmax(s.decades, ceil(log10((double)histogram[bin])));
        s.first = bin > 0 && bin < s.first ? bin : s.first;
        s.last = bin < NNREF_BINS - 1 && bin > s.last ? bin : s.last;
    }
    s.width = (double)(RIGHT - LEFT - 2 * END_ROOM) / (s.last - s.first + 1);
    return s;
}

/* Where the ratio 2^exponent lies. */
static double x_of(const histogram_scale *s, double exponent)
{
    return LEFT + END_ROOM + (NNREF_BIN_OF_BOUND + exponent + 1 - s->first) * s->width;
}

/* The scale starts half a decade below 1, so that a single element shows. */
static double height_of(const histogram_scale *s, double decades)
{
    return (FLOOR - TOP) * (decades + 0.5) / (s->decades + 0.5);
}

static void put_bin(report_writer *out, const histogram_scale *s, int bin, int64_t count)
{
    int exponent = bin - NNREF_BIN_OF_BOUND;
    double height = height_of(s, log10((double)count));

    if (bin == 0 || bin == NNREF_BINS - 1) {
        start_bar(out, shade_of(bin), bin ? RIGHT - END_BAR : LEFT + 2, END_BAR, FLOOR, height);
        report_put(out, "%s", bin ? "∞" : "0");
    } else {
        start_bar(out, shade_of(bin), x_of(s, exponent - 1) + 0.5, s->width - 1, FLOOR, height);
        report_put(out, "%.3g to %.3g", bin == 1 ? 0 : ldexp(0.5, exponent),
                   bin == NNREF_BINS - 2 ? INFINITY : ldexp(1, exponent));
    }
    report_raw(out, ": %" PRId64 "</title></rect>", count);
}

static void put_histogram_axes(report_writer *out, const histogram_scale *s)
{
    int stride = (int)ceil(44 / (s->width * log2(10)));

    for (int decade = 0; decade <= s->decades; decade += 1 + s->decades / 6) {
        double y = FLOOR - height_of(s, decade);
        report_raw(out, "<path class='grid' d='M%d %.1fH%d'/>", LEFT, y, RIGHT);
        put_power(out, LEFT - 6, y + 4, "end", decade);
    }
    for (int decade = -NNREF_BINS * stride; decade < NNREF_BINS; decade += stride) {
        double x = x_of(s, decade * log2(10));
        if (x >= LEFT + END_ROOM && x <= RIGHT - END_ROOM)
            put_power(out, x, FLOOR + 15, "middle", decade);
    }
    put_label(out, LEFT + 2 + END_BAR / 2.0, FLOOR + 15, "middle", "0");
    put_label(out, RIGHT - END_BAR / 2.0, FLOOR + 15, "middle", "∞");
}

static void put_histogram(report_writer *out, const nnref_comparison *c)
{
    histogram_scale s = scale_of(c->histogram);

    report_raw(
        out,
        "<figure class='grow'><figcaption>Elements by error over bound</figcaption><svg class='histogram' role='img' "
        "aria-label='histogram' viewBox='0 0 %d %d' width='%d'>",
        RIGHT + 4, FLOOR + 20, RIGHT + 4);
    put_histogram_axes(out, &s);
    for (int bin = 0; bin < NNREF_BINS; bin++)
        if (c->histogram[bin])
            put_bin(out, &s, bin, c->histogram[bin]);
    report_raw(out, "<path class='axis' d='M%d %dH%d'/><path class='bound' d='M%.1f %dV%d'/>", LEFT, FLOOR, RIGHT,
               x_of(&s, 0), TOP - 2, FLOOR);
    put_label(out, x_of(&s, 0), TOP - 6, "middle", "bound");
    report_raw(out, "</svg></figure>\n");
}

void report_tensor_charts(report_writer *out, const nnref_comparison *c)
{
    report_raw(out, "<div class='row'>");
    if (c->n_maps)
        put_heat_maps(out, c);
    put_histogram(out, c);
    report_raw(out, "</div>");
    put_legend(out);
}

enum { LAYERS_RIGHT = 860, LAYERS_FLOOR = 160, MOST_BARS = 400, LOWEST_DECADE = -5, HIGHEST_DECADE = 15 };

/* A tensor that fails as a whole, with no wrong element, counts as infinitely wrong. */
static double ratio_of(const nnref_comparison *c)
{
    return !c->pass && c->max_ratio <= 1 ? INFINITY : c->max_ratio;
}

static int top_decade(const nnref_result *result)
{
    const nnref_comparison *c = NULL;
    double top = 1;

    for (size_t i = 0; (c = nnref_result_comparison(result, i)); i++)
        if (isfinite(ratio_of(c)))
            top = fmax(top, ceil(log10(ratio_of(c))));
    return (int)fmin(top, HIGHEST_DECADE);
}

static double layer_height(int top, double decades)
{
    return (LAYERS_FLOOR - TOP) * fmin(1, (decades - LOWEST_DECADE) / (top - LOWEST_DECADE));
}

static void put_layer_bar(report_writer *out, const nnref_comparison *c, int top, double x, double width)
{
    double ratio = ratio_of(c);
    int bin =
        isinf(ratio) ? NNREF_BINS - 1 : (int)fmin(NNREF_BINS - 2, NNREF_BIN_OF_BOUND + ceil(log2(fmax(ratio, 2))));
    int shade = !c->pass ? shade_of(bin) : ratio > 0 ? LAST_RIGHT_SHADE : 0;

    start_bar(out, shade, x + 0.1 * width, 0.8 * width, LAYERS_FLOOR, fmax(2, layer_height(top, log10(ratio))));
    report_put(out, "%s (%s): %.3g", c->tensor.name, c->op ? c->op : "", ratio);
    report_raw(out, "</title></rect>");
}

static const nnref_comparison *worst_of(const nnref_result *result, size_t first, size_t count)
{
    const nnref_comparison *worst = nnref_result_comparison(result, first), *c = NULL;

    for (size_t i = first + 1; i < first + count && (c = nnref_result_comparison(result, i)); i++)
        worst = ratio_of(c) > ratio_of(worst) ? c : worst;
    return worst;
}

static void put_layer_axes(report_writer *out, int top)
{
    int stride = 1 + (top - LOWEST_DECADE) / 8;

    for (int decade = LOWEST_DECADE / stride * stride; decade <= top; decade += stride) {
        double y = LAYERS_FLOOR - layer_height(top, decade);
        report_raw(out, "<path class='%s' d='M%d %.1fH%d'/>", decade ? "grid" : "bound", LEFT, y, LAYERS_RIGHT);
        put_power(out, LEFT - 6, y + 4, "end", decade);
    }
}

void report_layer_chart(report_writer *out, const nnref_result *result, size_t count)
{
    size_t step = (count - 1) / MOST_BARS + 1, bars = (count - 1) / step + 1;
    double width = fmin(60, (double)(LAYERS_RIGHT - LEFT) / (double)bars);
    int top = top_decade(result);
    bool marked = false;

    report_raw(out, "<figure><figcaption>Greatest error over bound <span class='quiet'>in the order of execution");
    if (step > 1)
        report_put(out, "; a bar is the worst of %zu tensors", step);
    report_raw(out, "</span></figcaption><svg role='img' aria-label='error by layer' viewBox='0 0 %d %d' width='%d'>",
               LAYERS_RIGHT, LAYERS_FLOOR + 20, LAYERS_RIGHT);
    put_layer_axes(out, top);
    for (size_t bar = 0; bar < bars; bar++) {
        const nnref_comparison *c = worst_of(result, bar * step, step);
        double x = LEFT + (double)bar * width;
        put_layer_bar(out, c, top, x, width);
        if (marked || c->pass)
            continue;
        bool late = 2 * x > LAYERS_RIGHT;
        report_raw(out, "<text class='failed' x='%.1f' y='%d' text-anchor='%s'>", x + width / 2 + (late ? 5 : -5),
                   LAYERS_FLOOR + 15, late ? "end" : "start");
        report_put(out, "%s%s%s", late ? "" : "▲ ", c->tensor.name, late ? " ▲" : "");
        report_raw(out, "</text>");
        marked = true;
    }
    report_raw(out, "</svg></figure>\n");
}
