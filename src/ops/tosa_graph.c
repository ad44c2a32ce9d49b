/* TOSA's operators that serve the graph: data nodes, control flow, variables and CUSTOM. */
#include "ops/rows.h"

/* clang-format off */
#define LIST(name) {name, 0, ANY_RANK, NNREF_PORT_LIST | NNREF_PORT_OPTIONAL}
#define BLOCK(member, summary) {NNREF_FIELD(nnref_control_attrs, member, BLOCK), summary}
#define NAME {NNREF_FIELD(nnref_variable_attrs, name, STRING), "the variable's name, which all blocks share"}
#define DATA_ROWS ROWS({{NNREF_BOOL}, PRO_ANY}, {{NNREF_INT4}, NNREF_EXT_INT4}, INT_ROWS(PRO_ANY), \
                       {{NNREF_INT48}, NNREF_EXT_INT16}, FP8_ROWS, FLOAT_ROWS)
#define VARIABLE_ROWS ROWS({{NNREF_INT8}, PRO_INT | NNREF_EXT_VARIABLE}, {{NNREF_FP16}, PRO_FP | NNREF_EXT_VARIABLE}, \
                           {{NNREF_FP32}, PRO_FP | NNREF_EXT_VARIABLE})

static const nnref_port input_list[] = {LIST("input_list"), {0}};
static const nnref_port output_list[] = {LIST("output_list"), {0}};

static const nnref_schema const_schema = SCHEMA(nnref_const_attrs,
    {NNREF_FIELD(nnref_const_attrs, values, LITERAL), "a tensor, or the numbers for the declared output"});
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

static const nnref_types const_types = {{"out_t"}, DATA_ROWS};
static const nnref_types identity_types = {{"in_out_t"}, DATA_ROWS};
static const nnref_types written_types = {{"in_t"}, VARIABLE_ROWS};
static const nnref_types read_types = {{"out_t"}, VARIABLE_ROWS};

const nnref_op nnref_tosa_graph_ops[] = {
    {"tosa.const", "A constant tensor.",
     {nnref_no_ports, nnref_output_port, &const_schema, &const_types, nnref_check_const},
     NULL, &nnref_exact, .kind = NNREF_OP_CONSTANT},
    {"tosa.const_shape", "A constant list of sizes.",
     {nnref_no_ports, PORTS({"output", 0, RANK(1), 0, NNREF_SHAPE}), &const_schema, NULL, nnref_check_const_shape},
     NULL, &nnref_exact, .kind = NNREF_OP_CONSTANT},
    {"tosa.identity", "The input, unchanged.",
     {nnref_input1_port, nnref_output_port, NULL, &identity_types, nnref_check_unary},
     NULL, &nnref_exact, .kind = NNREF_OP_ALIAS},
    {"tosa.custom", "Runs a callback that was registered with nnref_context_add_custom().",
     {input_list, output_list, &custom_schema, NULL, nnref_check_custom},
     nnref_plain_custom, &nnref_exact, .kind = NNREF_OP_FOREIGN},
    {"tosa.cond_if", "Runs one of two blocks.",
     {PORTS({"condition", 0, ANY_RANK}, LIST("input_list")), output_list, &cond_if_schema, NULL, nnref_check_cond_if},
     .kind = NNREF_OP_COND_IF},
    {"tosa.while_loop", "Runs a block for as long as another gives true.",
     {input_list, output_list, &while_schema, NULL, nnref_check_while_loop}, .kind = NNREF_OP_WHILE_LOOP},
    {"tosa.variable", "Declares a tensor that keeps its value from run to run.",
     {nnref_no_ports, nnref_no_ports, &variable_schema, &written_types, nnref_check_variable},
     NULL, &nnref_exact, .kind = NNREF_OP_VARIABLE},
    {"tosa.variable_write", "Gives a variable a value.",
     {nnref_input1_port, nnref_no_ports, &access_schema, &written_types, nnref_check_variable_write},
     NULL, &nnref_exact, .kind = NNREF_OP_VARIABLE_WRITE},
    {"tosa.variable_read", "A variable's value.",
     {nnref_no_ports, PORTS({"output1", 1, ANY_RANK}), &access_schema, &read_types, nnref_check_variable_read},
     NULL, &nnref_exact, .kind = NNREF_OP_VARIABLE_READ},
    {0},
};
/* clang-format on */
