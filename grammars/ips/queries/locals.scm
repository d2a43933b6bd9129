; A use takes the colour of its declaration. Locals need none: a name that is not found is a variable.

(helper) @local.scope

(import name: (identifier) @local.definition)

(input name: (identifier) @local.definition)

(constant name: (identifier) @local.definition)

(palette name: (identifier) @local.definition)

(parameter name: (identifier) @local.definition)

(identifier) @local.reference
