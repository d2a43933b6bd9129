// The scanner's tokens, and the types of the tables in forms.h.

#ifndef MESA_SYMBOLS_H_
#define MESA_SYMBOLS_H_

#include <stdbool.h>
#include <stdint.h>

// In the order of `externals` in grammar.js.
typedef enum {
  // These have no width.
  BREAK, CLOSE, PREFIX,
  CHAPTER_HEAD, SCENE_HEAD, CLIP_HEAD, END_HEAD, SECTION_HEAD, SECTION_END, INSIDE_HEAD,
  EVENT, DIRECTIVE, DIALOGUE, SHOUT, DECLARATION, PHRASE, SETTING, STRAY,

  COMMENT, DIGRESSION, COMMISSION, PROSE, COLOPHON,
  KEYWORD, WORD, VERB, PREPOSITION, ARTICLE,
  NAME, SPEAKER, ID, TITLE, TEXT, PATH, SOUND, NUMBER, PARAMETER, ARGUMENT,
  UNKNOWN, OPEN_QUOTE, QUOTED, CLOSE_QUOTE,
  // One for each of `MARKS`, and then one for any other.
  FIRST_MARK,
} Symbol;

static const char MARKS[][4] = {"·", ":", ",", "—", "→", "/", "=", ">", "*", "#", "==", "--", "(", ")"};

enum { MARK_COUNT = sizeof MARKS / sizeof *MARKS, OTHER_MARK = FIRST_MARK + MARK_COUNT, RECOVERING };

// How far something that the author writes freely reaches. core/mesa/src/syntax/shape.rs describes each.
typedef enum {
  SHAPE_REST, SHAPE_FIELD, SHAPE_LISTED, SHAPE_LAZY, SHAPE_CHUNK, SHAPE_IDENTIFIER, SHAPE_WORDS, SHAPE_DECLARED,
  SHAPE_NAME, SHAPE_KNOWN, SHAPE_SPEAKER, SHAPE_QUOTE, SHAPE_LATIN, SHAPE_NUMBER, SHAPE_TIME, SHAPE_EPOCH,
  SHAPE_LETTER, SHAPE_BEAT, SHAPE_PLAIN, SHAPE_TRACK, SHAPE_FILE, SHAPE_MEDIA, SHAPE_ARGUMENT, SHAPE_BREACH,
  SHAPE_KEY, SHAPE_TITLE, SHAPE_CHAPTER, SHAPE_SCENE,
} Shape;

typedef enum {
  OP_WORDS,   // Takes one of `count` literals from `operand` on.
  OP_MARK,    // Takes the literal at `operand`.
  OP_SLOT,    // Takes something of the shape `operand`.
  OP_UNLESS,  // Fails if one of those literals comes next.
  OP_COLON_AHEAD,
  OP_COMMIT,  // From here on the line is of this form, even if it goes wrong.
  OP_SPLIT,   // Goes on with the next instruction, and if that fails, with the form's `operand`th.
  OP_JUMP,
  OP_END,     // The end of a line.
  OP_DONE,    // The end of a prefix.
} Op;

typedef struct {
  uint8_t op, symbol;
  uint16_t operand, count;
} Instruction;

typedef enum {
  // Its keyword is written in capitals.
  IN_CAPITALS = 1,
  // It belongs in a clip alone.
  OF_CLIP = 2,
  // Its name is one that later lines may take for their subject.
  BRINGS_AN_ACTOR = 4,
} Trait;

typedef struct {
  uint8_t symbol, traits;
  uint16_t first_instruction;
} Form;

// Some neighbours in `FORMS`, or in `LITERALS`.
typedef struct {
  uint16_t first, count;
} Run;

#endif
