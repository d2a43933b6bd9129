//! The .iprop bytecode: its model, validator and virtual machine.
