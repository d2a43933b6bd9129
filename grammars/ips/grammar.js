// The .ips language, for editors. The parser in core/ips decides what is valid; this one accepts a little more.

import words from "./words.js";

/** From the loosest to the tightest. */
const LEVELS = [
  ["||"],
  ["&&"],
  ["|"],
  ["^"],
  ["&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["to"],
  ["<<", ">>"],
  ["+", "-"],
  ["*", "/", "%"],
];
const RANGE = 1 + LEVELS.findIndex((level) => level.includes("to"));
const UNARY = LEVELS.length + 1;

/** The types that take another between angles. */
const GENERIC = ["list", "sampler", "stepper"];

/**
 * Items between brackets, with an optional comma after the last.
 * @param {string} open
 * @param {RuleOrLiteral} item
 * @param {string} close
 */
const listed = (open, item, close) => seq(open, repeat(seq(item, ",")), optional(item), close);

/** @typedef {GrammarSymbols<string>} Symbols */

/** @type {($: Symbols, object: Rule) => Rule} */
const callOn = ($, object) =>
  seq(
    choice(
      field("function", alias(choice($.identifier, $._dotted_builtin), $.function_name)),
      seq(field("object", object), ".", field("function", alias($.identifier, $.method_name))),
    ),
    $.arguments,
  );

/** @type {($: Symbols, object: Rule) => Rule} */
const memberOf = ($, object) => seq(field("object", object), ".", field("name", alias($.identifier, $.member_name)));

/** @type {($: Symbols, object: Rule) => Rule} */
const indexOf = ($, object) => seq(field("object", object), "[", field("index", $._expression), "]");

export default grammar({
  name: "ips",

  word: ($) => $.identifier,

  reserved: { global: () => words.reserved },

  extras: ($) => [/\s/, $.comment],

  rules: {
    source_file: ($) => repeat(choice($.import, $.asset)),

    import: ($) => seq("import", field("name", $.identifier), "from", field("path", $.string), optional(";")),

    asset: ($) => seq("asset", field("name", $.identifier), field("body", $.asset_body)),

    asset_body: ($) =>
      seq("{", repeat(choice($.size, $.origin, $.input, $.output, $.palette, $.constant, $.draw, $.helper, ";")), "}"),

    size: ($) => seq("size", choice($.dimensions, seq($.number, $.number))),

    origin: ($) => seq("origin", field("x", $._expression), ",", field("y", $._expression)),

    input: ($) => seq("input", field("type", $._type), field("name", $.identifier), $._value),

    output: ($) =>
      seq(
        "output",
        field("type", choice($._simple_type, alias($._list_of, $.generic_type))),
        field("name", $.identifier),
      ),

    _list_of: ($) => seq(alias("list", $.type_name), $._simple_type),

    palette: ($) => seq("palette", field("name", $.identifier), $._value),

    constant: ($) => seq("const", field("type", $._type), field("name", $.identifier), $._value),

    _value: ($) => seq("=", field("value", $._expression)),

    draw: ($) => seq("draw", field("body", $.block)),

    helper: ($) =>
      seq(
        field("name", alias($.identifier, $.function_name)),
        field("parameters", $.parameters),
        optional(seq("->", field("result", $._type))),
        field("body", $.block),
      ),

    parameters: ($) => listed("(", $.parameter, ")"),

    parameter: ($) => seq(field("name", $.identifier), ":", field("type", $._type)),

    _type: ($) => choice($._simple_type, $.generic_type),

    _simple_type: ($) => alias(choice(...words.types.filter((word) => !GENERIC.includes(word)), "layer"), $.type_name),

    generic_type: ($) => seq(alias(choice(...GENERIC), $.type_name), "<", $._type, ">"),

    block: ($) => seq("{", repeat(choice($._statement, ";")), "}"),

    _statement: ($) => choice($.assignment, $._leading, $.if, $.while, $.for, $.layer, $.clip, $.return, $.jump),

    // Line breaks mean nothing, so a statement begins with a word: a bracket would go on from the line before.
    _leading: ($) =>
      choice(
        $._name,
        $.capture,
        alias($._leading_call, $.call),
        alias($._leading_member, $.member),
        alias($._leading_index, $.index),
      ),

    _leading_call: ($) => callOn($, $._leading),

    _leading_member: ($) => memberOf($, $._leading),

    _leading_index: ($) => indexOf($, $._leading),

    assignment: ($) =>
      seq(
        choice(
          field("target", $._leading),
          seq(
            field("type", choice($.generic_type, alias(choice("distribution", "layer", "mask"), $.type_name))),
            field("target", $.identifier),
          ),
        ),
        $._value,
      ),

    if: ($) =>
      seq(
        "if",
        field("condition", $.parenthesized),
        field("body", $.block),
        optional(seq("else", field("alternative", choice($.if, $.block)))),
      ),

    while: ($) => seq("while", field("condition", $.parenthesized), field("body", $.block)),

    for: ($) =>
      seq(
        "for",
        field("counter", $.identifier),
        "in",
        field("start", $._expression),
        "..",
        field("end", $._expression),
        field("body", $.block),
      ),

    layer: ($) => seq("layer", field("name", $.identifier), optional($.arguments), field("body", $.block)),

    clip: ($) => seq("clip", field("mask", $.parenthesized), field("body", $.block)),

    return: ($) => prec.right(seq("return", optional($._expression))),

    jump: () => choice("break", "continue"),

    _expression: ($) => choice($._operand, $.unary, $.binary, $.range),

    _operand: ($) =>
      choice(
        $._name,
        $.call,
        $.capture,
        $.member,
        $.index,
        $.number,
        $.color,
        $.boolean,
        $.mode,
        $.parenthesized,
        $.list,
        $.compound,
        $.points,
      ),

    _name: ($) => choice($.identifier, alias("list", $.identifier)),

    call: ($) => callOn($, $._operand),

    member: ($) => memberOf($, $._operand),

    index: ($) => indexOf($, $._operand),

    arguments: ($) => listed("(", choice($._expression, $.named_argument), ")"),

    named_argument: ($) => seq(field("name", alias($.identifier, $.label)), $._value),

    capture: ($) => seq(choice("sampler", "stepper"), $.parenthesized),

    points: ($) => seq(choice("weighted", "density"), listed("{", $.point, "}")),

    point: ($) => seq(field("key", $._expression), ":", field("value", $._expression)),

    parenthesized: ($) => seq("(", $._expression, ")"),

    list: ($) => listed("[", $._expression, "]"),

    compound: ($) => listed("{", $._expression, "}"),

    unary: ($) => prec(UNARY, seq(field("operator", choice("-", "!", "~")), $._expression)),

    binary: ($) =>
      choice(
        ...LEVELS.flatMap((operators, index) =>
          operators
            .filter((operator) => operator !== "to")
            .map((operator) => prec.left(index + 1, seq($._expression, field("operator", operator), $._expression))),
        ),
      ),

    range: ($) =>
      prec.right(
        RANGE,
        seq(
          field("lower", $._expression),
          "to",
          field("upper", $._expression),
          optional(seq("with", field("shape", $._expression))),
        ),
      ),

    boolean: () => choice("true", "false"),

    mode: () => token(choice(...words.modes)),

    _dotted_builtin: () => token(choice(...words.dottedBuiltins)),

    dimensions: () => /\d+\s*[xX]\d+/,

    number: () => /0[xX][0-9a-fA-F]+|\d+(\.\d+)?([eE][+-]?\d+)?/,

    color: () => /#[0-9a-zA-Z]*/,

    // One that is still open ends with its line.
    string: () => /"([^"\\\r\n]|\\.)*"?/,

    comment: () => token(choice(/\/\/[^\r\n]*/, /\/\*[^*]*\*+([^/*][^*]*\*+)*\//)),

    identifier: () => /[A-Za-z_][A-Za-z0-9_]*/,
  },
});
