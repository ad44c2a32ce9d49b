/* The rows of TOSA's control flow, variables and CUSTOM. */
#include "families/control.h"
#include "ops/rows.h"

/* clang-format off */
#define LIST(name) {name, 0, ANY_RANK, NNREF_PORT_LIST | NNREF_PORT_OPTIONAL}
#define BLOCK(member, summary) {NNREF_FIELD(nnref_control_attrs, member, BLOCK), summary}
#define NAME {NNREF_FIELD(nnref_variable_attrs, name, STRING), "the variable's name, which all blocks share"}
#define VARIABLE_ROWS ROWS({{NNREF_INT8}, PRO_INT | NNREF_EXT_VARIABLE}, {{NNREF_FP16}, PRO_FP | NNREF_EXT_VARIABLE}, \
                           {{NNREF_FP32}, PRO_FP | NNREF_EXT_VARIABLE})

static const nnref_port input_list[] = {LIST("input_list"), {0}};
static const nnref_port output_list[] = {LIST("output_list"), {0}};

static const nnref_schema custom_schema = SCHEMA(nnref_custom_attrs,
    {NNREF_FIELD(nnref_custom_attrs, operator_name, STRING), "with the domain, names the callback"},
    {NNREF_FIELD(nnref_custom_attrs, domain_name, STRING), "whose operator it is"},
    {NNREF_FIELD(nnref_custom_attrs, implementation_attrs, BYTES), "bytes for the callback", ""});
static const nnref_schema cond_if_schema = SCHEMA(nnref_control_attrs,
    BLOCK(then_graph, "the block to run if the condition is true"), BLOCK(else_graph, "the block to run if it is false"));
static const nnref_schema while_schema = SCHEMA(nnref_control_attrs,
    BLOCK(cond_graph, "the block that says whether to go on"), BLOCK(body_graph, "the block that makes the next values"));
static const nnref_schema access_schema = SCHEMA(nnref_variable_attrs, NAME);
static const nnref_schema variable_schema = SCHEMA(nnref_variable_attrs, NAME,
    {NNREF_FIELD(nnref_variable_attrs, var_shape, INTS), "the variable's shape", .wide = true},
    {NNREF_FIELD(nnref_variable_attrs, type, TYPE), "the variable's type", .column = 1},
    {NNREF_FIELD(nnref_variable_attrs, initial_value, LITERAL), "its value until it is first written", ""});

static const nnref_types written_types = {{"in_t"}, VARIABLE_ROWS};
static const nnref_types read_types = {{"out_t"}, VARIABLE_ROWS};

const nnref_op nnref_tosa_control_ops[] = {
    {.name = "tosa.custom", .summary = "Runs a callback that was registered with nnref_context_add_custom().",
     .signature = {.inputs = input_list, .outputs = output_list, .schema = &custom_schema, .check = nnref_check_custom},
     .plain = nnref_plain_custom, .accuracy = &nnref_exact, .kind = NNREF_OP_FOREIGN},
    {.name = "tosa.cond_if", .summary = "Runs one of two blocks.",
     .signature = {.inputs = PORTS({"condition", 0, ANY_RANK}, LIST("input_list")), .outputs = output_list,
                   .schema = &cond_if_schema, .check = nnref_check_cond_if},
     .kind = NNREF_OP_COND_IF},
    {.name = "tosa.while_loop", .summary = "Runs a block for as long as another gives true.",
     .signature = {.inputs = input_list, .outputs = output_list, .schema = &while_schema, .check = nnref_check_while_loop},
     .kind = NNREF_OP_WHILE_LOOP},
    {.name = "tosa.variable", .summary = "Declares a tensor that keeps its value from run to run.",
     .signature = {.inputs = nnref_no_ports, .outputs = nnref_no_ports, .schema = &variable_schema,
                   .types = &written_types, .check = nnref_check_variable},
     .accuracy = &nnref_exact, .kind = NNREF_OP_VARIABLE},
    {.name = "tosa.variable_write", .summary = "Gives a variable a value.",
     .signature = {.inputs = nnref_input1_port, .outputs = nnref_no_ports, .schema = &access_schema,
                   .types = &written_types, .check = nnref_check_variable_write},
     .accuracy = &nnref_exact, .kind = NNREF_OP_VARIABLE_WRITE},
    {.name = "tosa.variable_read", .summary = "A variable's value.",
     .signature = {.inputs = nnref_no_ports, .outputs = PORTS({"output1", 1, ANY_RANK}), .schema = &access_schema,
                   .types = &read_types, .check = nnref_check_variable_read},
     .accuracy = &nnref_exact, .kind = NNREF_OP_VARIABLE_READ},
    {0},
};
/* clang-format on */
