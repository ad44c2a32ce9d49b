#include "tuned/broadcast.h"

void nnref_broadcast_begin(nnref_broadcast *b, const nnref_view *operand, const nnref_view *output)
{
    int64_t stride = 1;

    b->view = operand;
    b->rank = 0;
    b->size[0] = b->stride[0] = 1;
    for (int32_t i = 1; i <= output->rank; i++) {
        int64_t size = output->shape[output->rank - i];
        bool has = i <= operand->rank && operand->shape[operand->rank - i] > 1;
        if (size == 1)
            continue;
        if (b->rank == 0 || has != (b->stride[b->rank - 1] != 0)) {
            b->size[b->rank] = 1;
            b->stride[b->rank++] = has ? stride : 0;
        }
        b->size[b->rank - 1] *= size;
        stride *= has ? size : 1;
    }
    b->rank += b->rank == 0;
}

const char *nnref_broadcast_read(const nnref_broadcast *b, int64_t first, int64_t count, char *buffer)
{
    int64_t at[NNREF_MAX_RANK], row = 0, size = nnref_size_of(b->view->dtype), column = first % b->size[0];

    first /= b->size[0];
    for (int i = 1; i < b->rank; first /= b->size[i++]) {
        at[i] = first % b->size[i];
        row += at[i] * b->stride[i];
    }
    if (b->stride[0] && column + count <= b->size[0])
        return nnref_address(b->view, row + column);
    for (int64_t done = 0; done < count; column = 0) {
        int64_t length = nnref_min(b->size[0] - column, count - done);
        if (b->stride[0])
            memcpy(buffer + done * size, nnref_address(b->view, row + column), (size_t)(length * size));
        else
            nnref_row_fill(nnref_address(b->view, row), size, buffer + done * size, length);
        done += length;
        for (int i = 1; i < b->rank; i++) {
            int64_t step = at[i] + 1 < b->size[i] ? 1 : -at[i];
            at[i] += step;
            row += step * b->stride[i];
            if (step > 0)
                break;
        }
    }
    return buffer;
}
