// Decides what a line is, in the order of core/mesa/src/syntax/classify.rs. That one sees the whole
// project, and this one only the lines above, so where they differ that one is right.

#ifndef MESA_CLASSIFY_H_
#define MESA_CLASSIFY_H_

#include "matcher.h"

// What the lines above have shown the text to be. With no head it may yet be an excerpt.
typedef enum { UNTOLD, SERVILLETA, PLIEGO } Dialect;

static bool has_marks(const Line *line, int at) {
  for (; at < line->count; at++) {
    if (is_quote(line, at) || is(line, at, "·") || is(line, at, ">")) return true;
  }
  return false;
}

static bool claims_directive(Matcher *matcher, int at) {
  const Line *line = matcher->line;
  Outcome outcome = attempt(matcher, DIRECTIVE_FORMS, at);
  // A sentence that only starts as a directive does is prose, unless it gets to the colon.
  return outcome == FITS || (outcome == STUCK && (!is_sentence(line, at) || find(line, at, ":") < matcher->reading.end));
}

// A keyword in the case that it is meant to have.
static bool claims_keyword(Matcher *matcher, int at, Dialect dialect) {
  const Line *line = matcher->line;
  bool in_capitals = is_capitals(line, at), is_named = is_actor(matcher->actors, line, at, at + 1);
  if (!in_capitals && !is_lower(initial(line, at))) return false;
  // Outside the preamble, a piece may be named like a keyword: `MANO sube`.
  if (is_named && dialect == PLIEGO && attempt(matcher, PHRASE_FORMS, at) == FITS) return true;
  Outcome outcome = attempt_those(matcher, KEYWORD_FORMS, at, IN_CAPITALS, in_capitals ? IN_CAPITALS : 0);
  bool may_be_prose = is_sentence(line, at) || is(line, at + 1, ":") || (dialect != UNTOLD && !in_capitals);
  return outcome == FITS || (outcome == STUCK && !may_be_prose);
}

// One in another case is as often an ordinary word: `Cama deshecha, ventana abierta`.
static bool claims_miscased_keyword(Matcher *matcher, int at, Dialect dialect) {
  const Line *line = matcher->line;
  if (is_sentence(line, at) || attempt(matcher, KEYWORD_FORMS, at) != FITS) return false;
  bool reads_on = find(line, at, ",") < line->count || longest_end(line, at + 1, PALABRA_RESERVADA) ||
                  (dialect == SERVILLETA && line->count > 4);
  return dialect == UNTOLD || matcher->reading.count != 2 || has_marks(line, at) || !reads_on ||
         matcher->reading.steps[1].symbol == WORD || find(line, at, "/") < line->count;
}

// A speaker that no line above declares may be in a cast that is imported.
static bool claims_stranger(Matcher *matcher, int at, Dialect dialect) {
  const Line *line = matcher->line;
  int colon = find(line, at, ":");
  bool is_plain = is_capitals(line, at) || is(line, colon + 1, "—") || (dialect == PLIEGO && colon == at + 1);
  return is_plain && attempt(matcher, STRANGER_FORMS, at) == FITS;
}

static bool claims_phrase(Matcher *matcher, int at, Dialect dialect) {
  const Line *line = matcher->line;
  if ((dialect == SERVILLETA && at == 0) || is_sentence(line, at)) return false;
  return attempt(matcher, PHRASE_FORMS, at) != FOREIGN ||
         (find(line, at, ":") == line->count && attempt(matcher, OWN_ACTION_FORMS, at) != FOREIGN);
}

// Whether a form claims the line from `at` on. If so, the matcher has its reading.
static bool claims(Matcher *matcher, int at, Dialect dialect) {
  const Line *line = matcher->line;
  if (is(line, at, ">") || (at == 0 && !is_word(line, 0) && !is_quote(line, 0))) {
    return attempt(matcher, MARK_FORMS, at) != FOREIGN;
  }
  bool is_plain_prose = dialect != PLIEGO && at == 0 && is_sentence(line, at);
  return (!is_plain_prose && claims_directive(matcher, at)) || attempt(matcher, SPEECH_FORMS, at) != FOREIGN ||
         claims_keyword(matcher, at, dialect) || claims_stranger(matcher, at, dialect) ||
         claims_phrase(matcher, at, dialect) || claims_miscased_keyword(matcher, at, dialect);
}

// Where the first line of a row ends: two spaces or a tab before a keyword in capitals start another.
static int column_end(Matcher *matcher, Line *line) {
  int count = line->count;
  for (int at = 1; at < count; at++) {
    int gap = line->tokens[at].start - line->tokens[at - 1].end;
    bool is_wide = gap > 1 || (gap == 1 && line->text[line->tokens[at].start - 1] == '\t');
    if (!is_wide || !is_capitals(line, at) || is(line, at + 1, ":")) continue;
    if (attempt_those(matcher, KEYWORD_FORMS, at, OF_CLIP, 0) == FOREIGN) continue;
    line->count = at;
    bool is_whole = attempt_those(matcher, KEYWORD_FORMS, 0, OF_CLIP, 0) == FITS;
    line->count = count;
    if (is_whole) return at;
  }
  return count;
}

#endif
