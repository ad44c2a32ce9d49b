/* A plug-in for test_sut.py: int32 addition, which misbehaves as the first element of input1 says. */
#include <nnref/plugin.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { CRASH = 101, HANG, REFUSE, WRONG, OTHER_SHAPE, SAY_PROCESS };

nnref_answer nnref_plugin_run(const nnref_call *call, nnref_plugin_host *host)
{
    const nnref_tensor *left = nnref_plugin_input(call, "input1"), *right = nnref_plugin_input(call, "input2");

    if (strcmp(call->op, "tosa.add") != 0 || left->dtype != NNREF_INT32) {
        (void)puts("only int32 addition");
        return NNREF_ANSWER_UNSUPPORTED;
    }
    const int32_t *a = left->data, *b = right->data;
    int32_t *sum = call->outputs[0].data;
    if (a[0] == CRASH)
        (void)raise(SIGKILL);
    while (a[0] == HANG)
        pause();
    if (a[0] == SAY_PROCESS) {
        (void)printf("%d\n", (int)getpid());
        return NNREF_ANSWER_UNSUPPORTED;
    }
    if (a[0] == REFUSE || left->bytes != right->bytes)
        return NNREF_ANSWER_REFUSED;
    if (a[0] == OTHER_SHAPE)
        sum = host->resize_output(host, 0, 1, (int64_t[]){left->shape[0] + 1});
    for (size_t i = 0; sum && i < left->bytes / sizeof *a; i++)
        sum[i] = a[i] + b[i] + (a[i] == WRONG ? 1000 : 0);
    return NNREF_ANSWER_COMPUTED;
}
