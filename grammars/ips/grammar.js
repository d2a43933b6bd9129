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

/** The keywords that begin a declaration or a statement, and may be names too. */
const SOFT = ["size", "origin", "palette", "draw", "list"];

/** The types that take another between angles. */
const GENERIC = ["list", "sampler", "stepper"];

/**
 * Items between brackets, with an optional comma after the last.
 * @param {string} open
 * @param {RuleOrLiteral} item
 * @param {string} close
 */
const listed = (open, item, close) => seq(open, repeat(seq(item, ",")), optional(item), close);

/** Brackets whose closer may be yet to come. @type {(open: string, items: Rule, close: string) => Rule} */
const unclosed = (open, items, close) => prec.right(seq(open, optional(items), optional(close)));

/**
 * A sequence that may stop after any item, so that a half-typed line leaves the next one alone.
 * @type {(...items: RuleOrLiteral[]) => RuleOrLiteral}
 */
const typed = (first, ...rest) => (rest.length > 0 ? prec.right(seq(first, optional(typed(...rest)))) : first);

/** @typedef {GrammarSymbols<string>} Symbols */

/**
 * A name in a construct that may end unfinished, where a word of `SOFT` would otherwise begin the next.
 * @type {($: Symbols, kind?: SymbolRule<string>) => Rule}
 */
const name = ($, kind = $.identifier) => alias(choice($.identifier, ...SOFT), kind);

/** @type {($: Symbols, object: Rule) => Rule} */
const callOn = ($, object) =>
  seq(
    choice(
      field("function", choice(name($, $.function_name), alias($._dotted_builtin, $.function_name))),
      seq(field("object", object), ".", field("function", alias(choice($.identifier, "from"), $.method_name))),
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
    source_file: ($) => repeat(choice($.import, $.asset, ";")),

    import: ($) => typed("import", field("name", $.identifier), "from", field("path", $.string)),

    asset: ($) => seq("asset", field("name", $.identifier), field("body", $.asset_body)),

    asset_body: ($) =>
      seq("{", repeat(choice($.size, $.origin, $.input, $.output, $.palette, $.constant, $.draw, $.helper, ";")), "}"),

    size: ($) => typed("size", choice($.dimensions, typed($.number, $.number))),

    origin: ($) => typed("origin", field("x", $._expression), ",", field("y", $._expression)),

    input: ($) => typed("input", field("type", $._type), field("name", name($)), $._value),

    output: ($) =>
      typed("output", field("type", choice($._simple_type, alias($._list_of, $.generic_type))), field("name", name($))),

    _list_of: ($) => seq(alias("list", $.type_name), $._simple_type),

    palette: ($) => typed("palette", field("name", name($)), $._value),

    constant: ($) => typed("const", field("type", $._type), field("name", name($)), $._value),

    _value: ($) => typed("=", field("value", $._expression)),

    draw: ($) => seq("draw", field("body", $.block)),

    helper: ($) =>
      typed(
        field("name", alias($.identifier, $.function_name)),
        seq(field("parameters", $.parameters), optional(typed("->", field("result", $._type)))),
        field("body", $.block),
      ),

    parameters: ($) => unclosed("(", $._parameters, ")"),

    _parameters: ($) => typed($.parameter, ",", $._parameters),

    parameter: ($) => typed(field("name", name($)), ":", field("type", $._type)),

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

    _expression: ($) => prec.right(choice($._operand, $.unary, $.binary, $.range)),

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

    _name: ($) => choice(name($), prec(-1, alias("mask", $.identifier))),

    call: ($) => callOn($, $._operand),

    member: ($) => memberOf($, $._operand),

    index: ($) => indexOf($, $._operand),

    arguments: ($) => unclosed("(", $._arguments, ")"),

    _arguments: ($) => typed(choice($._expression, $.named_argument), ",", $._arguments),

    named_argument: ($) => prec(1, seq(field("name", name($, $.label)), $._value)),

    capture: ($) => seq(choice("sampler", "stepper"), $.parenthesized),

    points: ($) => seq(choice("weighted", "density"), listed("{", $.point, "}")),

    point: ($) => seq(field("key", $._expression), ":", field("value", $._expression)),

    parenthesized: ($) => unclosed("(", $._expression, ")"),

    list: ($) => unclosed("[", $._items, "]"),

    _items: ($) => typed($._expression, ",", $._items),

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
