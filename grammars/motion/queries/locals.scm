; A use takes the colour of its parameter. Variables need none: a name that is not found is one.

(define) @local.scope

(parameter name: (identifier) @local.definition)

[(identifier) (thing)] @local.reference
