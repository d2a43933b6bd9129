// The .motion language, for editors. The parser in core/motion decides what is valid.
//
// What a word means there depends on the body and on the names in scope, which tree-sitter does not know. So a
// clause is read here as a run of words, each classed by its place: a word of the language counts only where it
// could stand, and is a name anywhere else. A clause may stop after any word, so a half-typed line is no error.

import words from "./words.js";

/** @typedef {GrammarSymbols<string>} Symbols */

/** The verbs that have words of their own after them. @type {Record<string, ($: Symbols) => Rule>} */
const PHRASES = {
  let: ($) => keywords($, "go"),
  stand: ($) => keywords($, "up"),
  put: ($) => typed(choice($.side, $.identifier), $.part, keyword($, "down")),
  sit: ($) => typed(keyword($, "on"), keyword($, "a", "an"), thing($), repeat1($._term), keyword($, "high")),
  shift: ($) => seq(keyword($, "weight"), optional(typed(keyword($, "onto", "between"), keyword($, "the")))),
  hold: ($) => typed(keyword($, "a", "an"), thing($), keyword($, "in"), keyword($, "the")),
  throw: ($) => typed(keyword($, "the"), thing($)),
  thumbs: ($) => keywords($, "up", "with", "the"),
  point: ($) =>
    choice(typed(keyword($, "the"), thing($)), typed(choice($.way, $.side, $.identifier), keywords($, "with", "the"))),
  says: ($) => $.string,
  feels: ($) => $.feeling,
  looks: ($) => typed(keyword($, "at"), name($)),
  turns: toward,
  walks: toward,
  runs: toward,
  rides: toward,
};

const GAIT_VERBS = ["step", "stop"];

/** The verbs that are not followed by a movement alone. */
const SPECIAL_VERBS = [...Object.keys(PHRASES), ...GAIT_VERBS];

/** The words that begin a form and are neither verbs nor reserved. */
const OPENERS = ["cast", "camera", "in"];

/** The words that the rules name, and that the spec does not list as keywords. */
const NAMED = [...SPECIAL_VERBS, ...OPENERS, "up", "down", "legs"];

const VERBS = [...new Set([...words.action, ...words.formHead])].filter((word) => !words.reserved.includes(word));

const PLAIN_VERBS = VERBS.filter((word) => !SPECIAL_VERBS.includes(word) && !OPENERS.includes(word));

/** The other words with a token of their own that a character may have for its name. */
const NAME_LIKE = [...SPECIAL_VERBS.filter((word) => !words.otherPart.includes(word)), "camera", "in"];

const CLASSES = ["way", "side", "end", "unit", "feeling", "floor", "species", "oneOfPair", "otherPart", "keyword"];
const LISTED = [...CLASSES.flatMap((name) => words[name]), ...VERBS, ...words.reserved, ...NAMED];

/** Letter case means nothing. @param {string} word */
const anyCase = (word) => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

/** @param {string} word */
const spelt = (word) => new RegExp(anyCase(word));

/** A word that shapes a statement, and that queries can name. @param {string} word */
const control = (word) => alias(spelt(word), word);

/** @param {Rule[]} rules */
const either = (rules) => (rules.length > 1 ? choice(...rules) : rules[0]);

/**
 * Any word of a list. Those with no other use share one token, which keeps the parser small.
 * @param {string[]} list
 */
function anyOf(list) {
  const isShared = (/** @type {string} */ word) => LISTED.indexOf(word) !== LISTED.lastIndexOf(word);
  const rest = list.filter((word) => !isShared(word));
  return either([...list.filter(isShared), ...(rest.length > 0 ? [rest.join("|")] : [])].map(spelt));
}

/** A sequence that may stop after any item. @type {(...items: RuleOrLiteral[]) => RuleOrLiteral} */
const typed = (first, ...rest) => (rest.length > 0 ? seq(first, optional(typed(...rest))) : first);

/** One of the words. @type {($: Symbols, ...list: string[]) => Rule} */
const keyword = ($, ...list) => alias(either(list.map(spelt)), $.keyword);

/** The words in turn. @type {($: Symbols, ...list: string[]) => Rule} */
const keywords = ($, ...list) => typed(...list.map((word) => keyword($, word)));

/** @param {Symbols} $ */
const thing = ($) => alias($.identifier, $.thing);

/** A character's. @param {Symbols} $ */
const name = ($) => alias($.identifier, $.name);

/** @param {Symbols} $ */
function toward($) {
  return typed(keyword($, "to"), name($));
}

/** What follows a header: its block, if it has one yet. @type {($: Symbols, block?: Rule) => Rule} */
const opened = ($, block = $.block) => choice(field("body", block), $._newline);

// Any letter, without the size of Unicode's tables: all but ASCII and the blocks of spaces and punctuation.
const LETTER = "A-Za-z_\\u00c0-\\u167f\\u1681-\\u1fff\\u2070-\\u2fff\\u3001-\\ufefe\\uff00-\\u{10ffff}";

export default grammar({
  name: "motion",

  word: ($) => $.identifier,

  externals: ($) => [
    $._newline,
    $._indent,
    $._dedent,
    $._else,
    $._end_word,
    $._line_start,
    $._assigned,
    $._sign,
    $._never,
  ],

  extras: ($) => [/[\s\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/, $.comment],

  rules: {
    source_file: ($) => repeat($._entry),

    // A line may be empty, so that there is somewhere to recover to when none of it is understood.
    _entry: ($) => seq($._line_start, choice($._statement, $._newline)),

    _statement: ($) =>
      choice(
        seq(choice($.assignment, $.line, $.body, $.camera, $.break), $._newline),
        $.define,
        $.repeat,
        $.for,
        $.forever,
        $.together,
        $.while,
        $.until,
        $.when,
        $.if,
        $.on_floor,
        $.track,
        $.cast,
        $.character,
      ),

    block: ($) => seq($._indent, repeat($._entry), $._dedent),

    _suite: ($) => seq(optional(":"), opened($), optional($._end)),

    _end: ($) => seq(alias($._end_word, "end"), $._newline),

    assignment: ($) => seq(field("name", alias($._assigned, $.identifier)), "=", optional($._value)),

    break: () => control("break"),

    define: ($) =>
      seq(
        control("define"),
        optional(seq(field("name", alias($.identifier, $.function_name)), optional($.parameters))),
        $._suite,
      ),

    parameters: ($) => seq("(", optional($.parameter), repeat(typed(",", $.parameter)), optional(")")),

    parameter: ($) => typed(field("name", $.identifier), "=", $._value),

    repeat: ($) =>
      seq(control("repeat"), repeat($._term), optional(typed(control("as"), field("counter", $.identifier))), $._suite),

    for: ($) =>
      seq(
        control("for"),
        optional(typed(field("name", $.identifier), control("in"), repeat1(choice($._term, $.way, ",")))),
        $._suite,
      ),

    forever: ($) => seq(control("forever"), $._suite),

    together: ($) => seq(control("together"), $._suite),

    while: ($) => seq(control("while"), optional($.condition), $._suite),

    until: ($) => seq(control("until"), optional($.condition), $._suite),

    when: ($) => seq(control("when"), optional($.condition), $._suite),

    if: ($) => seq(control("if"), optional($.condition), optional(":"), opened($), repeat($.else), optional($._end)),

    else: ($) => seq(alias($._else, "else"), optional(typed(control("if"), $.condition)), optional(":"), opened($)),

    on_floor: ($) => seq(control("on"), $.floor, $._suite),

    // A character may have the name of a part, so a line may follow this colon too.
    track: ($) => seq(choice($._unverbed, seq($.identifier, alias($.identifier, $.part))), $._turn),

    body: ($) => seq(control("on"), optional($._who)),

    _who: ($) => choice(typed(keywords($, "a"), $._animal), $._animal, alias($.identifier, $.person)),

    _animal: ($) => typed($.species, keywords($, "on", "two", "legs")),

    cast: ($) => seq(control("cast"), ":", opened($, alias($._members, $.block)), optional($._end)),

    _members: ($) => seq($._indent, repeat(seq($._line_start, optional($.member), $._newline)), $._dedent),

    member: ($) =>
      typed(
        field("name", alias(choice($._assigned, $.identifier), $.name)),
        "=",
        seq($._who, repeat(choice(keyword($, "at", "facing", "size"), $.number, $.operator, $.group, name($)))),
      ),

    character: ($) =>
      seq(field("name", alias(choice($.identifier, anyOf(PLAIN_VERBS), ...NAME_LIKE.map(spelt)), $.name)), $._turn),

    _turn: ($) => seq(":", choice(seq($.line, $._newline), seq(opened($), optional($._end)))),

    camera: ($) =>
      seq(
        control("camera"),
        optional(
          choice(
            keyword($, "wide"),
            typed(keyword($, "follows"), name($)),
            typed(keyword($, "close"), keyword($, "on"), name($)),
            $._movement,
          ),
        ),
      ),

    line: ($) => seq($._clause, repeat(choice(typed(control("and"), $._clause), $.duration, $._over_part))),

    duration: ($) => seq(control("over"), repeat($._term)),

    _over_part: ($) => seq(keyword($, "over"), keyword($, "the"), optional($.part)),

    _clause: ($) => choice($.action, $.joint, $.call),

    // A file may give a function the name of a verb, so any values may follow one.
    action: ($) =>
      choice(
        seq(choice(alias(anyOf(PLAIN_VERBS), $.verb), $._phrase), optional($._movement), optional($.limit)),
        seq(alias(either(GAIT_VERBS.map(spelt)), $.verb), optional($._movement), repeat($._gait)),
      ),

    _phrase: ($) =>
      prec.right(
        1,
        choice(
          keywords($, "in", "the", "air"),
          ...Object.entries(PHRASES).map(([verb, phrase]) => typed(alias(spelt(verb), $.verb), phrase($))),
        ),
      ),

    joint: ($) => seq($._unverbed, optional($.limit)),

    _unverbed: ($) =>
      choice(
        seq(choice($.side, $.limb_end, alias(spelt("back"), $.limb_end)), optional($._movement)),
        seq(choice($.part, seq($.identifier, alias(anyOf(words.oneOfPair), $.part))), repeat($._modifier)),
      ),

    // Past its part, a part's word is a variable: `point left toes up toes`.
    _movement: ($) => prec.right(choice(repeat1($._modifier), seq(repeat($._modifier), $.part, repeat($._modifier)))),

    _modifier: ($) => choice($._term, $.way, $.limb_end, keyword($, "by", "more", "less", "to")),

    _gait: ($) =>
      prec.right(1, choice(keyword($, "running"), seq(keyword($, "lifting", "heel", "toe"), repeat($._term)))),

    limit: ($) => typed(control("until"), $.test),

    call: ($) =>
      seq(
        field("function", alias(choice($.identifier, $._long_function, spelt("cast")), $.function_name)),
        repeat(choice($.named_argument, $._term, $.way)),
      ),

    named_argument: ($) =>
      prec(
        1,
        seq(
          field("name", alias($.identifier, $.label)),
          choice($._quantity, $.constant, $.side, alias($._sign, $.operator)),
        ),
      ),

    condition: ($) => seq($.test, repeat(typed(choice(control("and"), control("or")), $.test))),

    test: ($) => choice(typed(control("not"), $.test), seq(repeat1($._subject), optional($._predicate))),

    _subject: ($) =>
      prec.right(
        choice(
          $._term,
          $.part,
          $.way,
          $.limb_end,
          keywords($, "the", "weight"),
          seq(keyword($, "a"), $.part),
          seq(keyword($, "it"), keywords($, "would", "fall")),
          alias(choice(spelt("a"), spelt("it")), $.identifier),
        ),
      ),

    _predicate: ($) =>
      prec.right(
        seq(
          choice(
            keyword($, "lands", "lifts"),
            typed(keyword($, "leaves", "touch", "touches"), keywords($, "the", "floor")),
            typed(keyword($, "turned"), keyword($, "more", "less"), keyword($, "than")),
            seq(keyword($, "is", "are"), optional(control("not")), optional($._comparison)),
          ),
          repeat($._term),
        ),
      ),

    _comparison: ($) =>
      prec.right(
        choice(
          keyword($, "down", "under"),
          typed(keyword($, "at"), keyword($, "least", "most")),
          typed(keyword($, "over"), keyword($, "the"), choice($.side, $.identifier), $.part),
        ),
      ),

    _value: ($) => repeat1(choice($._term, $.way)),

    _term: ($) => choice($._quantity, $.constant, $.side, $.operator),

    _quantity: ($) => prec.right(seq(choice($.number, $.identifier, $.group), optional($.unit))),

    group: ($) => seq("(", repeat($._term), ")"),

    operator: () => /[-+*/]/,

    constant: () => choice(spelt("forever"), ...words.value.map(spelt)),

    // `thumbs` is first of all a verb.
    part: () => prec(-1, choice(anyOf(words.oneOfPair), anyOf(words.otherPart))),

    side: () => anyOf(words.side),

    limb_end: () => anyOf(words.end.filter((word) => !words.way.includes(word))),

    way: () => anyOf(words.way),

    unit: () => anyOf(words.unit),

    feeling: () => anyOf(words.feeling),

    floor: () => anyOf(words.floor),

    species: () => anyOf(words.species),

    // The library's names of several words, written with spaces.
    _long_function: () => spelt(words.longFunction.join("|").replaceAll("_", "[ \t]+")),

    number: () => /\d+(\.\d+)?|\.\d+/,

    // Speech that is still open ends with its line.
    string: () => /"[^"\r\n]*"?/,

    comment: () => /#[^\r\n]*/,

    identifier: () => new RegExp(`[${LETTER}][${LETTER}0-9]*`, "u"),
  },
});
