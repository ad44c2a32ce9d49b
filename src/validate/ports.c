/* Finding a port among an operator's. */
#include "validate/signature.h"

const nnref_port *nnref_port_find(const nnref_port *ports, const char *name, const nnref_port *previous)
{
    const nnref_port *port = ports;

    if (!name)
        port = !previous ? ports : previous->flags & NNREF_PORT_LIST ? previous : previous + 1;
    for (const nnref_port *later = port; !name && later->flags & NNREF_PORT_QUANT; later++)
        if (later[1].flags & NNREF_PORT_LIST)
            return later + 1; /* scales that stand before a list are given by name */
    while (name && port->name && strcmp(port->name, name) != 0)
        port++;
    return port->name ? port : NULL;
}

const nnref_port *nnref_port_at(const nnref_port *ports, size_t slot)
{
    for (; slot > 0 && !(ports->flags & NNREF_PORT_LIST); slot--)
        ports++;
    return ports;
}

size_t nnref_quant_slot(const nnref_port *inputs, const char *operand, unsigned flag)
{
    for (size_t i = 0; inputs[i].name; i++) {
        const char *name = inputs[i].name;
        size_t length = 0;
        if (!(inputs[i].flags & flag))
            continue;
        while (operand[length] && operand[length] == name[length])
            length++;
        if (!operand[length] && strrchr(name, '_') == name + length)
            return i;
    }
    return SIZE_MAX;
}
