// One line, cut into words, marks and quotes as core/mesa/src/syntax/token.rs cuts it.

#ifndef MESA_LINE_H_
#define MESA_LINE_H_

#include <string.h>

#include "forms.h"
#include "tree_sitter/parser.h"

// What a line has past these limits is taken for free text.
enum { MOST_CHARACTERS = 1024, MOST_TOKENS = 128 };

typedef enum { A_WORD, A_MARK, A_QUOTE } Class;

typedef struct {
  uint16_t start, end, key;
  uint8_t class;
  // An `_` ties it to the word before, so the two are one identifier.
  bool tied;
} Token;

typedef struct {
  int32_t text[MOST_CHARACTERS];
  int length;
  bool is_cut_short;
  Token tokens[MOST_TOKENS];
  int count;
  // Each token's key ends in a NUL. It is UTF-8, in lower case and without accents.
  char keys[MOST_CHARACTERS * 3 + MOST_TOKENS];
} Line;

static bool is_space(int32_t c) {
  return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xa0 || c == 0x1680 ||
         (c >= 0x2000 && c <= 0x200b) || c == 0x2028 || c == 0x2029 || c == 0x202f || c == 0x205f || c == 0x3000 ||
         c == 0xfeff;
}

static bool is_line_break(int32_t c) { return c == '\n' || c == '\r'; }
static bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }
static bool is_upper(int32_t c) { return (c >= 'A' && c <= 'Z') || (c >= 0xc0 && c <= 0xde && c != 0xd7); }
static bool is_lower(int32_t c) { return (c >= 'a' && c <= 'z') || (c >= 0xdf && c <= 0xff && c != 0xf7); }

// The C library's own tests depend on the locale of the editor.
static bool is_letter(int32_t c) {
  return is_digit(c) || is_upper(c) || is_lower(c) || c == 0xaa || c == 0xba ||
         (c >= 0x100 && c < 0x2000 && c != 0x1680) || (c >= 0x3040 && c < 0xd800);
}

static char *append_folded(char *key, int32_t c) {
  static const char PLAIN[] = "aaaaaa ceeeeiiii nooooo  uuuuy y";
  if (is_upper(c)) c += 0x20;
  if (c >= 0xe0 && c <= 0xff && PLAIN[c - 0xe0] != ' ') c = PLAIN[c - 0xe0];
  if (c >= 0x300 && c <= 0x36f) return key;
  if (c <= 0 || c > 0xffff) c = 0xfffd;
  if (c >= 0x800) {
    *key++ = (char)(0xe0 | c >> 12);
    *key++ = (char)(0x80 | (c >> 6 & 0x3f));
  } else if (c >= 0x80) {
    *key++ = (char)(0xc0 | c >> 6);
  }
  *key++ = (char)(c >= 0x80 ? 0x80 | (c & 0x3f) : c);
  return key;
}

static int32_t character(const Line *line, int at) { return at >= 0 && at < line->length ? line->text[at] : 0; }

// A quote that is never closed ends with its field.
static int quote_end(const Line *line, int start) {
  int32_t open = line->text[start], close = open == 0xab ? 0xbb : open == 0x201c ? 0x201d : open;
  int end = start + 1;
  while (end < line->length && line->text[end] != close && line->text[end] != open) end++;
  if (character(line, end) == close) return end + 1;
  for (int at = end - 1; at > start; at--) {
    if (line->text[at] == 0xb7 || line->text[at] == ':' || line->text[at] == '=') end = at;
  }
  while (is_space(line->text[end - 1])) end--;
  return end;
}

static int word_end(const Line *line, int end) {
  for (;; end++) {
    int32_t c = character(line, end);
    bool ties = c == '_' && is_letter(character(line, end - 1)) && is_letter(character(line, end + 1));
    if (ties || !(is_letter(c) || c == '_')) return end;
  }
}

static void cut(Line *line) {
  char *key = line->keys;
  int at = line->count = 0;
  while (at < line->length && line->count < MOST_TOKENS) {
    int32_t c = line->text[at];
    if (is_space(c)) {
      at++;
      continue;
    }
    bool after_word = is_letter(character(line, at - 1));
    Token token = {(uint16_t)at, 0, (uint16_t)(key - line->keys), A_MARK, false};
    int end = at + 1;
    if (is_letter(c) || c == '_') {
      token.class = A_WORD;
      token.tied = c == '_' && after_word;
      end = word_end(line, at + 1);
      for (int index = at + token.tied; index < end; index++) key = append_folded(key, line->text[index]);
      // The name `él` is never the article.
      bool is_accented = end - at - token.tied > 2 || line->text[at + token.tied] > 0x7f;
      if (is_accented && key - line->keys == token.key + 2 && key[-2] == 'e' && key[-1] == 'l') {
        memcpy(key - 2, "él", 3);
        key++;
      }
    } else if (c == 0xab || (!after_word && (c == '"' || c == 0x201c))) {
      token.class = A_QUOTE;
      end = quote_end(line, at);
    } else if (c == '-' && character(line, end) == '>') {
      key = append_folded(key, 0x2192);
      end++;
    } else {
      while ((c == '-' || c == '=') && character(line, end) == c) end++;
      key = append_folded(key, c);
      if (end > at + 1) key = append_folded(key, c);
    }
    *key++ = '\0';
    token.end = (uint16_t)(at = end);
    line->tokens[line->count++] = token;
  }
  line->is_cut_short |= at < line->length;
}

// Reads from the lexer's place, which is no space, to the end of its line.
static void read_line(Line *line, TSLexer *lexer) {
  line->length = 0;
  line->is_cut_short = false;
  for (; !lexer->eof(lexer) && !is_line_break(lexer->lookahead); lexer->advance(lexer, false)) {
    if (line->length < MOST_CHARACTERS) {
      line->text[line->length++] = lexer->lookahead;
    } else {
      line->is_cut_short |= !is_space(lexer->lookahead);
    }
  }
  while (line->length > 0 && is_space(line->text[line->length - 1])) line->length--;
  cut(line);
}

static bool has(const Line *line, int at) { return at >= 0 && at < line->count; }
static const char *key(const Line *line, int at) { return has(line, at) ? line->keys + line->tokens[at].key : ""; }
static bool is(const Line *line, int at, const char *wanted) { return strcmp(key(line, at), wanted) == 0; }
static bool is_word(const Line *line, int at) { return has(line, at) && line->tokens[at].class == A_WORD; }
static bool is_quote(const Line *line, int at) { return has(line, at) && line->tokens[at].class == A_QUOTE; }
static bool is_tied(const Line *line, int at) { return has(line, at) && line->tokens[at].tied; }
static int32_t initial(const Line *line, int at) { return has(line, at) ? line->text[line->tokens[at].start] : 0; }

// Whether no space parts it from the token before.
static bool touches(const Line *line, int at) {
  return at > 0 && has(line, at) && line->tokens[at].start == line->tokens[at - 1].end;
}

static bool is_article(const Line *line, int at) {
  return is(line, at, "el") || is(line, at, "la") || is(line, at, "los") || is(line, at, "las");
}

static bool is_digits(const Line *line, int at) {
  const char *digits = key(line, at);
  while (is_digit(*digits)) digits++;
  return is_word(line, at) && !*digits;
}

// Whether a word has letters, all of them capitals.
static bool is_capitals(const Line *line, int at) {
  if (!is_word(line, at)) return false;
  bool found = false;
  for (int index = line->tokens[at].start; index < line->tokens[at].end; index++) {
    if (is_lower(line->text[index])) return false;
    found |= is_upper(line->text[index]);
  }
  return found;
}

// The first token from `from` on that has this key, or the end.
static int find(const Line *line, int from, const char *wanted) {
  while (from < line->count && !is(line, from, wanted)) from++;
  return from;
}

// Where a literal ends if it is written at `at`, or 0. A final `a` or `de` may be `al` or `del`.
static int literal_end(const Line *line, int at, const char *literal) {
  for (;; literal++) {
    const char *own = literal, *written = key(line, at++);
    while (*written && *written == *literal) written++, literal++;
    if (*literal != ' ' && *literal) return 0;
    bool contracts = !*literal && !strcmp(written, "l") && (!strcmp(own, "a") || !strcmp(own, "de"));
    if (*written && !contracts) return 0;
    if (!*literal) return is_tied(line, at) ? 0 : at;
  }
}

// Where the longest of some literals ends, or 0.
static int longest_end(const Line *line, int at, Run literals) {
  int end = 0;
  for (int index = 0; index < literals.count && !end; index++) {
    end = literal_end(line, at, LITERALS[literals.first + index]);
  }
  return end;
}

// A sentence opens and closes as Spanish prose does, and has no `·`.
static bool is_sentence(const Line *line, int at) {
  if (!has(line, at)) return false;
  int last = line->tokens[line->count - 1].end - 1;
  while (last > 0 && line->text[last] == 0xbb) last--;
  int32_t open = initial(line, at), close = line->text[last];
  bool opens = is_upper(open) || is_digit(open) || open == 0xbf || open == 0xa1 || open == 0xab || open == 0x2014;
  bool closes = close == '.' || close == '!' || close == '?' || close == 0x2026 || line->is_cut_short;
  return opens && closes && find(line, at, "·") == line->count;
}

#endif
