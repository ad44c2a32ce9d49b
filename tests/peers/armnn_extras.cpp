// What pyarmnn leaves out: the Transpose layer, and the conversions of fp16.
#include <armnn/ArmNN.hpp>
#include <armnnUtils/FloatingPointConverter.hpp>

extern "C" void add_transpose(armnn::INetwork *network, const unsigned *perms, armnn::IOutputSlot *from,
                              armnn::IInputSlot *to, const armnn::TensorInfo *info)
{
    armnn::PermutationVector vector(perms, info->GetNumDimensions());
    armnn::IConnectableLayer *layer = network->AddTransposeLayer(armnn::TransposeDescriptor(vector));

    from->Connect(layer->GetInputSlot(0));
    layer->GetOutputSlot(0).SetTensorInfo(*info);
    layer->GetOutputSlot(0).Connect(*to);
}

extern "C" void to_fp16(const float *from, size_t count, void *to)
{
    armnnUtils::FloatingPointConverter::ConvertFloat32To16(from, count, to);
}

extern "C" void to_fp32(const void *from, size_t count, float *to)
{
    armnnUtils::FloatingPointConverter::ConvertFloat16To32(from, count, to);
}
