// The layout of .motion: where lines end, and which are in which block.
//
// A block is the deeper lines under its header or, as the lab writes them, the lines up to an `end` or an `else`.
// The tokens of layout are empty and stand at the end of a line's code, so no node holds the blank lines after it.

#include <stddef.h>
#include <string.h>

#include "tree_sitter/alloc.h"
#include "tree_sitter/parser.h"

// As `externals` lists them. No rule wants NEVER, so it is valid only while the parser recovers from an error.
enum Token { NEWLINE, INDENT, DEDENT, ELSE, END, LINE_START, ASSIGNED, SIGN, NEVER };

enum Word { NO_WORD, OTHER_WORD, ELSE_WORD, END_WORD };

enum { TAB_WIDTH = 4, MAX_DEPTH = 256 };

// Looking ahead starts afresh on each line, so these keep a long file from taking quadratic time.
enum { MAX_LINES_TO_END = 1000, MAX_COMMENTS_AHEAD = 40 };

typedef struct {
  // Of the line being read. No part of an old tree is reused in another state, so an edited line is read afresh.
  // It must be, since a change to its first word can turn a later keyword into a name.
  uint32_t line_hash;
  // The indentation already passed, when a block has just ended before an `end` or an `else`.
  uint16_t passed;
  uint16_t depth;
  // The indentation of the lines of the file, then of each open block. One in lab style repeats the one before.
  uint16_t widths[MAX_DEPTH + 1];
} Scanner;

// The next line of code.
typedef struct {
  uint16_t width;
  unsigned comments_before;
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

// Stops at a comment after `max_comments` of them.
static Line next_line(TSLexer *lexer, unsigned max_comments) {
  Line line = {0, 0};
  for (;;) {
    int32_t c = lexer->lookahead;
    if (c == '#' && line.comments_before < max_comments) {
      line.comments_before++;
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

static void take(TSLexer *lexer, uint32_t *hash) {
  *hash = *hash * 31 + (uint32_t)lexer->lookahead;
  lexer->advance(lexer, false);
}

static void hash_rest_of_line(TSLexer *lexer, uint32_t *hash) {
  while (!lexer->eof(lexer) && !is_break(lexer->lookahead)) take(lexer, hash);
}

static enum Word read_word(TSLexer *lexer, uint32_t *hash) {
  if (!is_letter(lexer->lookahead)) return NO_WORD;
  char start[4];
  unsigned length = 0;
  for (int32_t c; c = lexer->lookahead, is_letter(c) || (c >= '0' && c <= '9'); length++) {
    if (length < sizeof start) start[length] = c < 0x80 ? (char)(c | 0x20) : '?';
    take(lexer, hash);
  }
  if (length == 3 && memcmp(start, "end", 3) == 0) return END_WORD;
  if (length == 4 && memcmp(start, "else", 4) == 0) return ELSE_WORD;
  return OTHER_WORD;
}

// Whether an `end` or an `else` comes at this width before any line that is less deep.
static bool is_closed_below(TSLexer *lexer, uint16_t width) {
  Line line = {width, 0};
  uint32_t unused = 0;
  for (int count = 0; count < MAX_LINES_TO_END && line.width >= width && !lexer->eof(lexer); count++) {
    if (line.width == width && read_word(lexer, &unused) >= ELSE_WORD) return true;
    skip_line(lexer);
    line = next_line(lexer, UINT32_MAX);
  }
  return false;
}

static bool opens_block(Scanner *scanner, TSLexer *lexer) {
  uint16_t header = scanner->widths[scanner->depth], width = next_line(lexer, UINT32_MAX).width;
  if (lexer->eof(lexer) || scanner->depth == MAX_DEPTH || width < header) return false;
  if (width == header && !is_closed_below(lexer, width)) return false;
  scanner->widths[++scanner->depth] = width;
  return true;
}

static bool close_block(Scanner *scanner, TSLexer *lexer) {
  scanner->depth--;
  scanner->line_hash = 0;
  return emit(lexer, DEDENT);
}

static bool scan_between_lines(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  bool may_close = valid[DEDENT] && scanner->depth > 0;
  Line line = next_line(lexer, may_close ? MAX_COMMENTS_AHEAD : 0);
  if (lexer->lookahead == '#') return false;
  line.width += scanner->passed;
  uint16_t inner = scanner->widths[scanner->depth], header = may_close ? scanner->widths[scanner->depth - 1] : 0;
  bool is_outside = line.width < header || (line.width == header && inner > header);
  if (may_close && (is_outside || lexer->eof(lexer))) return close_block(scanner, lexer);

  // A comment is a token too, and must be taken first.
  if (line.comments_before > 0 || lexer->eof(lexer)) return false;

  lexer->mark_end(lexer);
  scanner->passed = 0;
  scanner->line_hash = 1;
  enum Word word = read_word(lexer, &scanner->line_hash);
  enum Token closer = word == END_WORD ? END : ELSE;
  if (word >= ELSE_WORD && valid[closer]) {
    lexer->mark_end(lexer);
    hash_rest_of_line(lexer, &scanner->line_hash);
    return emit(lexer, closer);
  }
  if (word >= ELSE_WORD && may_close && line.width == header) {
    scanner->passed = line.width;
    return close_block(scanner, lexer);
  }
  hash_rest_of_line(lexer, &scanner->line_hash);
  return emit(lexer, LINE_START);
}

static bool scan_assigned_name(TSLexer *lexer) {
  uint32_t unused = 0;
  read_word(lexer, &unused);
  lexer->mark_end(lexer);
  while (is_space(lexer->lookahead)) lexer->advance(lexer, false);
  return lexer->lookahead == '=' && emit(lexer, ASSIGNED);
}

static bool scan_within_line(Scanner *scanner, TSLexer *lexer, const bool *valid) {
  bool follows_space = skip_spaces(lexer);
  if (valid[ASSIGNED] && is_letter(lexer->lookahead)) return scan_assigned_name(lexer);
  if (lexer->lookahead == '-' && valid[SIGN] && follows_space) {
    lexer->advance(lexer, false);
    lexer->mark_end(lexer);
    return !is_space(lexer->lookahead) && emit(lexer, SIGN);
  }
  if (!is_break(lexer->lookahead) && lexer->lookahead != '#' && !lexer->eof(lexer)) return false;
  scanner->line_hash = 0;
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
  return valid[LINE_START] ? scan_between_lines(payload, lexer, valid) : scan_within_line(payload, lexer, valid);
}

void *tree_sitter_motion_external_scanner_create(void) { return ts_calloc(1, sizeof(Scanner)); }

void tree_sitter_motion_external_scanner_destroy(void *payload) { ts_free(payload); }

unsigned tree_sitter_motion_external_scanner_serialize(void *payload, char *buffer) {
  const Scanner *scanner = payload;
  unsigned length = offsetof(Scanner, widths) + (scanner->depth + 1) * sizeof(uint16_t);
  memcpy(buffer, scanner, length);
  return length;
}

void tree_sitter_motion_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  Scanner *scanner = payload;
  scanner->line_hash = scanner->passed = scanner->depth = 0;
  if (length > 0) memcpy(scanner, buffer, length);
}
