// The layout of .motion: where lines end, and which are in which block.
//
// A block is the deeper lines under its header or, as the lab writes them, the lines up to an `end` or an `else`.
// The tokens of layout are empty and stand at the end of a line's code, so no node holds the blank lines after it.

#include <string.h>

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

// As `externals` lists them. No rule wants NEVER, so it is valid only while the parser recovers from an error.
enum Token { NEWLINE, INDENT, DEDENT, ELSE, END, ASSIGNED, SIGN, NEVER };

enum Word { NO_WORD, OTHER_WORD, ELSE_WORD, END_WORD };

enum { TAB_WIDTH = 4, MAX_DEPTH = 256, MAX_LINES_TO_END = 1000 };

typedef struct {
  uint16_t depth;
  // The indentation of the lines of the file, then of each open block. One in lab style repeats the one before.
  uint16_t widths[MAX_DEPTH + 1];
} Scanner;

// The next line of code.
typedef struct {
  uint16_t width;
  bool follows_comment;
} Line;

static bool is_space(int32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == 0xa0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200a) ||
         c == 0x202f || c == 0x205f || c == 0x3000;
}

static bool is_break(int32_t c) { return c == '\n' || c == '\r'; }

// As `LETTER` in grammar.js.
static bool is_letter(int32_t c) {
  if (c < 0x80) return c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
  return c >= 0xc0 && c != 0xfeff && !is_space(c) && !(c >= 0x2000 && c < 0x2070);
}

static bool emit(TSLexer *lexer, enum Token token) {
  lexer->result_symbol = token;
  return true;
}

static bool skip_spaces(TSLexer *lexer) {
  bool any = false;
  for (; is_space(lexer->lookahead); any = true) lexer->advance(lexer, true);
  return any;
}

static void skip_line(TSLexer *lexer) {
  while (!lexer->eof(lexer) && !is_break(lexer->lookahead)) lexer->advance(lexer, true);
}

static Line next_line(TSLexer *lexer) {
  Line line = {0, false};
  for (;;) {
    int32_t c = lexer->lookahead;
    if (c == '#') {
      line.follows_comment = true;
      skip_line(lexer);
      continue;
    }
    if (is_break(c)) {
      line.width = 0;
    } else if (!is_space(c)) {
      return line;
    } else if (line.width < UINT16_MAX - TAB_WIDTH) {
      line.width += c == '\t' ? TAB_WIDTH - line.width % TAB_WIDTH : 1;
    }
    lexer->advance(lexer, true);
  }
}

static enum Word read_word(TSLexer *lexer) {
  if (!is_letter(lexer->lookahead)) return NO_WORD;
  char start[4];
  unsigned length = 0;
  for (int32_t c; c = lexer->lookahead, is_letter(c) || (c >= '0' && c <= '9'); length++) {
    if (length < sizeof start) start[length] = c < 0x80 ? (char)(c | 0x20) : '?';
    lexer->advance(lexer, false);
  }
  if (length == 3 && memcmp(start, "end", 3) == 0) return END_WORD;
  if (length == 4 && memcmp(start, "else", 4) == 0) return ELSE_WORD;
  return OTHER_WORD;
}

// Whether an `end` or an `else` comes at this width before any line that is less deep.
static bool is_closed_below(TSLexer *lexer, uint16_t width) {
  Line line = {width, false};
  for (int count = 0; count < MAX_LINES_TO_END && line.width >= width && !lexer->eof(lexer); count++) {
    if (line.width == width && read_word(lexer) >= ELSE_WORD) return true;
    skip_line(lexer);
    line = next_line(lexer);
  }
  return false;
}

static bool opens_block(Scanner *scanner, TSLexer *lexer) {
  uint16_t header = scanner->widths[scanner->depth], width = next_line(lexer).width;
  if (lexer->eof(lexer) || scanner->depth == MAX_DEPTH || width < header) return false;
  if (width == header && !is_closed_below(lexer, width)) return false;
  scanner->widths[++scanner->depth] = width;
  return true;
}

static bool close_block(Scanner *scanner, TSLexer *lexer) {
  scanner->depth--;
  return emit(lexer, DEDENT);
}

static bool scan_between_lines(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  Line line = next_line(lexer);
  bool may_close = valid[DEDENT] && scanner->depth > 0;
  uint16_t inner = scanner->widths[scanner->depth], header = may_close ? scanner->widths[scanner->depth - 1] : 0;
  bool is_outside = line.width < header || (line.width == header && inner > header);
  if (may_close && (is_outside || lexer->eof(lexer))) return close_block(scanner, lexer);

  enum Word word = read_word(lexer);
  bool is_closer = word >= ELSE_WORD;
  enum Token token = word == END_WORD ? END : word == ELSE_WORD ? ELSE : ASSIGNED;
  if (is_closer && !valid[token] && may_close && line.width == header) return close_block(scanner, lexer);

  // A comment is a token too, and must be taken first.
  if (word == NO_WORD || line.follows_comment || !valid[token]) return false;
  lexer->mark_end(lexer);
  while (is_space(lexer->lookahead)) lexer->advance(lexer, false);
  return (is_closer || lexer->lookahead == '=') && emit(lexer, token);
}

static bool scan_within_line(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  bool follows_space = skip_spaces(lexer);
  if (lexer->lookahead == '-' && valid[SIGN] && follows_space) {
    lexer->advance(lexer, false);
    lexer->mark_end(lexer);
    return !is_space(lexer->lookahead) && emit(lexer, SIGN);
  }
  if (!is_break(lexer->lookahead) && lexer->lookahead != '#' && !lexer->eof(lexer)) return false;
  // Also where no rule wants it, so that a fault stays on its line.
  return emit(lexer, valid[INDENT] && opens_block(scanner, lexer) ? INDENT : NEWLINE);
}

// Recovery ignores an empty token, so here a line ends with its break.
static bool scan_after_error(TSLexer *lexer) {
  skip_spaces(lexer);
  if (!is_break(lexer->lookahead)) return false;
  lexer->advance(lexer, false);
  lexer->mark_end(lexer);
  return emit(lexer, NEWLINE);
}

bool tree_sitter_motion_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
  lexer->mark_end(lexer);
  if (valid[NEVER]) return scan_after_error(lexer);
  return valid[ASSIGNED] ? scan_between_lines(payload, lexer, valid) : scan_within_line(payload, lexer, valid);
}

void *tree_sitter_motion_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_motion_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_motion_external_scanner_serialize(void *payload, char *buffer) {
  const Scanner *scanner = payload;
  unsigned length = scanner->depth * sizeof(uint16_t);
  memcpy(buffer, scanner->widths + 1, length);
  return length;
}

void tree_sitter_motion_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  Scanner *scanner = payload;
  scanner->depth = length / sizeof(uint16_t);
  if (length > 0) memcpy(scanner->widths + 1, buffer, length);
}
