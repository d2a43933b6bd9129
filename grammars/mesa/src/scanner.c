// At the end of each line the scanner reads the next one whole, and plans its tokens. It then hands
// them out one by one. Only orders that grammar.js accepts are ever planned.

#include "classify.h"
#include "tree_sitter/alloc.h"

// As many leaves as tree-sitter's 1024 bytes of state can hold.
enum { MOST_LEAVES = 240, MOST_NESTING = 8, TO_THE_END = UINT16_MAX };

// Its length is in characters, from the first that is no space.
typedef struct {
  uint16_t symbol, length;
} Leaf;

typedef enum { NO_BLOCK, IN_CLIP, IN_ENDING, IN_SETTINGS, IN_CAST, IN_BESTIARY } Block;

// What is serialized, up to the last leaf. It has no padding, so equal states have equal bytes.
typedef struct {
  Actors actors;
  uint8_t dialect, block;
  // The indentation of each `dentro:` that is open.
  uint8_t nesting[MOST_NESTING], depth;
  uint8_t count;
  Leaf leaves[MOST_LEAVES];
} State;

typedef struct {
  State state;
  // The next leaf to hand out.
  int next;
  Line line;
  Matcher matcher;
} Scanner;

static void plan(State *state, int symbol, int length) {
  state->leaves[state->count++] = (Leaf){(uint16_t)symbol, (uint16_t)length};
}

static void plan_tokens(Scanner *scanner, int symbol, int from, int to) {
  const Line *line = &scanner->line;
  bool runs_on = line->is_cut_short && to == line->count;
  plan(&scanner->state, symbol, runs_on ? TO_THE_END : line->tokens[to - 1].end - line->tokens[from].start);
}

static void plan_quote(Scanner *scanner, int at) {
  const Line *line = &scanner->line;
  int start = line->tokens[at].start + 1, end = line->tokens[at].end;
  int32_t last = line->text[end - 1];
  bool is_closed = end > start && (last == 0xbb || last == '"' || last == 0x201d);
  end -= is_closed;
  while (start < end && is_space(line->text[start])) start++;
  while (start < end && is_space(line->text[end - 1])) end--;
  plan(&scanner->state, OPEN_QUOTE, 1);
  if (start < end) plan(&scanner->state, QUOTED, end - start);
  plan(&scanner->state, is_closed ? CLOSE_QUOTE : CLOSE, is_closed);
}

static void plan_step(Scanner *scanner, Step step) {
  const Line *line = &scanner->line;
  int symbol = step.symbol, from = step.from;
  bool is_name = step.shape == SHAPE_NAME || step.shape == SHAPE_KNOWN;
  bool is_destination = is_name && scanner->state.leaves[scanner->state.count - 1].symbol == PREPOSITION;
  if (is_name && step.to > from + 1 && is_article(line, from) && !touches(line, from + 1)) {
    plan_tokens(scanner, ARTICLE, from, from + 1);
    from++;
  }
  if (is_destination && longest_end(line, from, LUGAR) == step.to) symbol = WORD;
  for (int index = 0; symbol == OTHER_MARK && index < MARK_COUNT; index++) {
    if (is(line, from, MARKS[index])) symbol = FIRST_MARK + index;
  }
  if (symbol == ARGUMENT && number_end(line, from) == step.to) symbol = NUMBER;
  bool is_heading = step.shape == SHAPE_CHAPTER || step.shape == SHAPE_SCENE;
  bool runs_on = line->is_cut_short && step.to == line->count;
  if (is_quote(line, from) && step.to == from + 1 && !is_heading && !runs_on) {
    plan_quote(scanner, from);
  } else {
    plan_tokens(scanner, symbol, from, step.to);
  }
}

// A step takes four leaves at most, and what closes a line two.
static bool has_room(const State *state) { return state->count + 8 <= MOST_LEAVES; }

// Plans the matcher's reading, and answers with the first token that is left.
static int plan_reading(Scanner *scanner, int at) {
  const Reading *reading = &scanner->matcher.reading;
  const Line *line = &scanner->line;
  bool declares = reading->form->symbol == DECLARATION;
  for (int index = 0; index < reading->count && has_room(&scanner->state); index++) {
    Step step = reading->steps[index];
    if (step.symbol == SPEAKER ? declares : step.symbol == NAME && reading->form->traits & BRINGS_AN_ACTOR) {
      add_actor(&scanner->state.actors, line, step.from, step.to);
    }
    plan_step(scanner, step);
    at = step.to;
  }
  while (reading->outcome == STUCK && at < line->count && has_room(&scanner->state)) {
    Step step = loose_step(line, reading->form, at);
    plan_step(scanner, step);
    at = step.to;
    if (reading->form->symbol == PREFIX && is(line, at - 1, ":")) break;
  }
  return at;
}

static void plan_rest(Scanner *scanner, int symbol, int at) {
  if (at < scanner->line.count) plan_tokens(scanner, symbol, at, scanner->line.count);
}

static void plan_whole(Scanner *scanner, int symbol) { plan_rest(scanner, symbol, 0); }

// A line that can only be of one of these forms.
static void plan_line_of(Scanner *scanner, Run forms, int symbol) {
  plan(&scanner->state, symbol, 0);
  bool is_read = attempt(&scanner->matcher, forms, 0) != FOREIGN;
  plan_rest(scanner, TEXT, is_read ? plan_reading(scanner, 0) : 0);
}

static void plan_instruction(Scanner *scanner, int indentation) {
  State *state = &scanner->state;
  Line *line = &scanner->line;
  const Reading *reading = &scanner->matcher.reading;
  int at = 0, count = column_end(&scanner->matcher, line);
  line->is_cut_short &= count == line->count;
  line->count = count;
  Leaf *opening = &state->leaves[state->count];
  plan(state, STRAY, 0);
  while (at < count && has_room(state) && claims(&scanner->matcher, at, (Dialect)state->dialect)) {
    int symbol = reading->form->symbol;
    if (symbol == PREFIX) plan(state, PREFIX, 0);
    at = plan_reading(scanner, at);
    if (symbol == PREFIX) {
      plan(state, CLOSE, 0);
      continue;
    }
    if (symbol == INSIDE_HEAD && state->depth < MOST_NESTING) {
      state->nesting[state->depth++] = (uint8_t)indentation;
      opening->symbol = INSIDE_HEAD;
    } else if (symbol >= EVENT && symbol <= STRAY) {
      opening->symbol = (uint16_t)symbol;
    }
    break;
  }
  // A line of a servilleta may well start as a prefix does: `bajo la lluvia: nadie`.
  bool leads_nowhere = opening->symbol == STRAY && is_word(line, 0) && (at < count || !is(line, count - 1, ":"));
  if (at > 0 && !(leads_nowhere && state->dialect != PLIEGO && !has_marks(line, 0))) {
    plan_rest(scanner, TEXT, at);
    return;
  }
  state->count = (uint8_t)(opening - state->leaves);
  plan_whole(scanner, PROSE);
  if (state->dialect == UNTOLD && is_sentence(line, 0)) state->dialect = SERVILLETA;
}

// The head, or the section's edge, that a line is. Any other is `STRAY`.
static int opening_of(const Line *line) {
  if (is(line, 0, "*")) return CLIP_HEAD;
  if (is(line, 0, "--")) return SCENE_HEAD;
  if (is(line, 0, "==")) {
    bool ends = is(line, 1, "fin") && line->count == 2 + (initial(line, 2) == '=');
    return ends ? END_HEAD : CHAPTER_HEAD;
  }
  if (!is(line, 0, "#")) return STRAY;
  return is(line, 1, "fin") ? SECTION_END : longest_end(line, 1, NOMBRE_SECCION) ? SECTION_HEAD : STRAY;
}

static void close_blocks(State *state, int opening, int indentation, bool after_a_blank) {
  bool ends_all = opening != STRAY && opening != SECTION_END;
  while (state->depth > 0 && (ends_all || after_a_blank || indentation <= state->nesting[state->depth - 1])) {
    state->nesting[--state->depth] = 0;
    plan(state, CLOSE, 0);
  }
  if (state->block == IN_CLIP ? ends_all || after_a_blank : ends_all && state->block > IN_ENDING) {
    state->block = NO_BLOCK;
    plan(state, CLOSE, 0);
  }
}

static void plan_line(Scanner *scanner, int indentation, bool after_a_blank) {
  State *state = &scanner->state;
  const Line *line = &scanner->line;
  int opening = line->count == 0 ? END_HEAD : opening_of(line);
  bool is_comment = is(line, 0, "/") && is(line, 1, "/") && touches(line, 1);
  bool is_digression = is(line, 0, "(") && (line->is_cut_short || character(line, line->length - 1) == ')');
  close_blocks(state, opening, is_comment || is_digression ? UINT8_MAX + 1 : indentation, after_a_blank);
  bool in_section = state->block > IN_ENDING;
  if (line->count == 0) return;
  if (is_comment) {
    plan_whole(scanner, COMMENT);
  } else if (state->block == IN_ENDING && is(line, 0, ">")) {
    plan_line_of(scanner, MARK_FORMS, EVENT);
  } else if (state->block == IN_ENDING) {
    plan_whole(scanner, COLOPHON);
  } else if (is_digression || is(line, 0, "~")) {
    plan_whole(scanner, is_digression ? DIGRESSION : COMMISSION);
  } else if (opening != STRAY && (opening != SECTION_END || in_section)) {
    plan_line_of(scanner, MARK_FORMS, opening);
    if (opening <= END_HEAD) state->dialect = PLIEGO;
    Block section = is(line, 1, "reparto") ? IN_CAST : is(line, 1, "bestiario") ? IN_BESTIARY : IN_SETTINGS;
    Block other = opening == CLIP_HEAD ? IN_CLIP : opening == END_HEAD ? IN_ENDING : NO_BLOCK;
    state->block = (uint8_t)(opening == SECTION_HEAD ? section : other);
  } else if (state->block == IN_SETTINGS) {
    plan_line_of(scanner, SETTINGS_FORMS, SETTING);
  } else if (in_section) {
    plan_line_of(scanner, state->block == IN_CAST ? CAST_SECTION_FORMS : BESTIARY_SECTION_FORMS, DECLARATION);
  } else {
    plan_instruction(scanner, indentation);
  }
}

// Looks ahead from the end of a line. The token that it gives stays there.
static void scan_break(Scanner *scanner, TSLexer *lexer) {
  int breaks = 0, indentation = 0;
  lexer->mark_end(lexer);
  for (int32_t last = 0; is_space(lexer->lookahead); lexer->advance(lexer, false)) {
    int32_t c = lexer->lookahead;
    breaks += breaks < 2 && (c == '\r' || (c == '\n' && last != '\r'));
    indentation = is_line_break(c) ? 0 : indentation + (c == '\t' ? 4 : c != 0xfeff);
    if (indentation > UINT8_MAX) indentation = UINT8_MAX;
    last = c;
  }
  read_line(&scanner->line, lexer);
  scanner->state.count = 0;
  scanner->next = 0;
  plan_line(scanner, indentation, breaks > 1);
}

static void scan_leaf(Leaf leaf, TSLexer *lexer) {
  while (leaf.symbol != CLOSE && is_space(lexer->lookahead)) lexer->advance(lexer, true);
  lexer->mark_end(lexer);
  for (int taken = 0; taken < leaf.length && !lexer->eof(lexer) && !is_line_break(lexer->lookahead);) {
    bool is_blank = is_space(lexer->lookahead);
    lexer->advance(lexer, false);
    if (!is_blank) lexer->mark_end(lexer);
    taken += leaf.length != TO_THE_END;
  }
}

void *tree_sitter_mesa_external_scanner_create(void) {
  Scanner *scanner = ts_calloc(1, sizeof(Scanner));
  scanner->matcher.line = &scanner->line;
  scanner->matcher.actors = &scanner->state.actors;
  return scanner;
}

void tree_sitter_mesa_external_scanner_destroy(void *payload) { ts_free(payload); }

enum { FIXED_BYTES = sizeof(State) - MOST_LEAVES * sizeof(Leaf) };

unsigned tree_sitter_mesa_external_scanner_serialize(void *payload, char *buffer) {
  Scanner *scanner = payload;
  State *state = &scanner->state;
  state->count = (uint8_t)(state->count - scanner->next);
  memmove(state->leaves, state->leaves + scanner->next, state->count * sizeof(Leaf));
  scanner->next = 0;
  unsigned length = (unsigned)(FIXED_BYTES + state->count * sizeof(Leaf));
  memcpy(buffer, state, length);
  return length;
}

void tree_sitter_mesa_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
  Scanner *scanner = payload;
  scanner->next = 0;
  memset(&scanner->state, 0, FIXED_BYTES);
  if (length > 0) memcpy(&scanner->state, buffer, length);
}

bool tree_sitter_mesa_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid_symbols) {
  Scanner *scanner = payload;
  if (valid_symbols[RECOVERING]) return false;
  if (scanner->next < scanner->state.count) {
    Leaf leaf = scanner->state.leaves[scanner->next++];
    scan_leaf(leaf, lexer);
    lexer->result_symbol = leaf.symbol;
    return true;
  }
  if (!valid_symbols[BREAK]) return false;
  scan_break(scanner, lexer);
  lexer->result_symbol = BREAK;
  return true;
}
