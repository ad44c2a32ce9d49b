/* ONNX's types and tensors as nnref's. */
#ifndef NNREF_FORMATS_ONNX_TENSORS_H
#define NNREF_FORMATS_ONNX_TENSORS_H

#include "formats/onnx/proto.h"

typedef struct nnref_onnx_value {
    nnref_tensor tensor;
    const char *lacking; /* NULL, or what nnref lacks to hold it, such as "the type uint32"; then it has only a name */
} nnref_onnx_value;

/* The type for a TensorProto.DataType. Sets `*lacking` if there is none, unless the number is 0. */
nnref_dtype nnref_onnx_dtype(nnref_arena *arena, int64_t number, const char **lacking);

/* A tensor with its values, which stay in the file wherever they can. */
bool nnref_onnx_read_value(nnref_loader *loader, const nnref_file *file, const NnrefOnnx__TensorProto *proto,
                           nnref_onnx_value *value);
/* A tensor's type and shape, as far as they are given. */
bool nnref_onnx_read_declaration(nnref_loader *loader, const nnref_file *file, const NnrefOnnx__ValueInfoProto *proto,
                                 nnref_onnx_value *value);

/* The part of another file that holds a tensor's `bytes` of external data. */
bool nnref_onnx_external_data(nnref_loader *loader, const nnref_file *file, const NnrefOnnx__TensorProto *proto,
                              uint64_t bytes, nnref_file *data);

#endif
