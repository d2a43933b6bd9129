/**
 * @file The shape of a pliego's tree. What a line is depends on all of it, and on a thousand words
 * in any case and with or without their accents, so every token comes from `src/scanner.c`.
 * Any text parses with no error node.
 */

/** The lines that are a run of parts. Each opens with a token of no width. */
const LINES = ["event", "directive", "dialogue", "shout", "declaration", "phrase", "setting", "stray"];
const HEADS = ["chapter_head", "scene_head", "clip_head", "end_head", "section_head", "section_end", "inside_head"];
/** The lines that are one token. */
const WHOLE_LINES = ["comment", "digression", "commission", "prose", "colophon"];
/** What the language gives. */
const CLOSED = ["keyword", "word", "verb", "preposition", "article"];
/** What the author chooses. */
const FREE = ["name", "speaker", "id", "title", "text", "path", "sound", "number", "parameter", "argument"];
const MARKS = ["·", ":", ",", "—", "→", "/", "=", ">", "*", "#", "==", "--", "(", ")"];

const opened = ($, name) => seq($[`_${name}`], optional($._parts), $._break);

export default grammar({
  name: "mesa",

  // In the order of `Symbol` in `src/symbols.h`.
  externals: ($) => [
    $._break,
    $._close,
    $._prefix,
    ...[...HEADS, ...LINES].map((name) => $[`_${name}`]),
    ...[...WHOLE_LINES, ...CLOSED, ...FREE].map((name) => $[name]),
    $.unknown,
    "«",
    $._quoted,
    "»",
    ...MARKS,
    $._mark,
    $._recovering,
  ],

  extras: () => [/[\s\u0085\u00a0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]/],

  rules: {
    source_file: ($) => seq($._break, repeat($._item), repeat($.scene), repeat($.chapter), optional($.ending)),

    chapter: ($) => seq($.chapter_head, repeat($._item), repeat($.scene)),
    scene: ($) => seq($.scene_head, repeat($._item)),
    _item: ($) => choice($.clip, $.section, $._line),
    clip: ($) => seq($.clip_head, repeat($._line), $._close),
    section: ($) => seq($.section_head, repeat($._line), choice($.section_end, $._close)),
    inside: ($) => seq($.inside_head, repeat($._line), $._close),
    ending: ($) => seq($.end_head, repeat($._line)),

    _line: ($) =>
      choice($.inside, ...LINES.map((name) => $[name]), seq(choice(...WHOLE_LINES.map((name) => $[name])), $._break)),

    ...Object.fromEntries([...HEADS, ...LINES].map((name) => [name, ($) => opened($, name)])),

    _parts: ($) => repeat1(choice($.prefix, $._part)),
    prefix: ($) => seq($._prefix, repeat($._part), $._close),
    _part: ($) => choice($.quote, ...[...CLOSED, ...FREE].map((name) => $[name]), $.unknown, ...MARKS, $._mark),
    quote: ($) => seq("«", optional($._quoted), choice("»", $._close)),
  },
});
