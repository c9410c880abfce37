// Uses every function of the C ABI, and saves the pictures that reference.rs draws.
//
// Usage: check OUT_DIR, in a folder with first.cards, second.cards, patch.cards and data.cards.

#define _POSIX_C_SOURCE 200809L

#include "cardpress.h"

#include <dirent.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == CARDPRESS_STATUS_OK)
#define ABSENT(call) CHECK((call) == CARDPRESS_STATUS_ABSENT)
#define FAILS(call, status, words) \
  CHECK((call) == CARDPRESS_STATUS_##status && strstr(cardpress_last_error(), words))

static const char *out_dir;

static void check(bool holds, const char *what, int line) {
  if (holds) return;
  fprintf(stderr, "check.c:%d: %s\nlast error: %s\n", line, what, cardpress_last_error());
  exit(1);
}

static bool is(CardpressText text, const char *wanted) {
  return text.len == strlen(wanted) && memcmp(text.data, wanted, text.len) == 0;
}

// Whether a list holds these ids, as in "1 3 ". It frees the list.
static bool holds_ids(CardpressIds *ids, const char *wanted) {
  const uint32_t *data;
  size_t len;
  char found[64] = "";
  OK(cardpress_ids_get(ids, &data, &len));
  for (size_t i = 0; i < len; i++) sprintf(found + strlen(found), "%u ", data[i]);
  cardpress_ids_free(ids);
  return strcmp(found, wanted) == 0;
}

static void *load(const char *path, size_t *len) {
  FILE *file = fopen(path, "rb");
  CHECK(file && fseek(file, 0, SEEK_END) == 0);
  *len = (size_t)ftell(file);
  rewind(file);
  void *bytes = malloc(*len);
  CHECK(fread(bytes, 1, *len, file) == *len && fclose(file) == 0);
  return bytes;
}

static void store(const char *path, const void *bytes, size_t len) {
  FILE *file = fopen(path, "wb");
  CHECK(file && fwrite(bytes, 1, len, file) == len && fclose(file) == 0);
}

static void save(const char *name, const CardpressTarget *target) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s.raw", out_dir, name);
  store(path, target->pixels, target->len);
}

// Each of these three reads a field by name.
static CardpressStatus number_of(const CardpressDatabase *db, const CardpressCard *card,
                                 const char *name, int64_t *number) {
  CardpressField *field;
  OK(cardpress_database_field(db, name, &field));
  CardpressStatus status = cardpress_card_number(card, field, number);
  cardpress_field_free(field);
  return status;
}

static CardpressStatus text_of(const CardpressDatabase *db, const CardpressCard *card,
                               const char *name, CardpressText *text) {
  CardpressField *field;
  OK(cardpress_database_field(db, name, &field));
  CardpressStatus status = cardpress_card_text(card, field, text);
  cardpress_field_free(field);
  return status;
}

static bool has_items(const CardpressDatabase *db, const CardpressCard *card, const char *name,
                      const char *wanted) {
  CardpressField *field;
  CardpressText item;
  CardpressStatus status;
  char found[256] = "";
  OK(cardpress_database_field(db, name, &field));
  for (size_t i = 0; (status = cardpress_card_item(card, field, i, &item)) == CARDPRESS_STATUS_OK; i++)
    sprintf(found + strlen(found), "%.*s|", (int)item.len, item.data);
  cardpress_field_free(field);
  return status == CARDPRESS_STATUS_ABSENT && strcmp(found, wanted) == 0;
}

static void opening(void) {
  CardpressDatabase *db;
  size_t len, count;
  FAILS(cardpress_database_open("missing.cards", &db), IO, "missing.cards");
  CHECK(db == NULL);
  FAILS(cardpress_database_open("caf\xe9.cards", &db), BAD_ARGUMENT, "`path` is not UTF-8 at byte 3");
  FAILS(cardpress_database_open(NULL, &db), BAD_ARGUMENT, "`path` is NULL");
  FAILS(cardpress_database_open("first.cards", NULL), BAD_ARGUMENT, "result is NULL");
  FAILS(cardpress_database_from_bytes(NULL, 8, &db), BAD_ARGUMENT, "`bytes` is NULL");
  FAILS(cardpress_database_count(NULL, &count), BAD_ARGUMENT, "`db` is NULL");
  cardpress_database_free(NULL);

  unsigned char *bytes = load("first.cards", &len);
  FAILS(cardpress_database_from_bytes(bytes, len / 2, &db), BAD_BLOB, "cut short");
  bytes[len / 2] ^= 1;
  OK(cardpress_database_from_bytes(bytes, len, &db));
  FAILS(cardpress_database_verify(db), BAD_BLOB, "damaged");
  cardpress_database_free(db);
  bytes[len / 2] ^= 1;
  OK(cardpress_database_from_bytes(bytes, len, &db));
  free(bytes);
  OK(cardpress_database_verify(db));
  cardpress_database_free(db);
}

static void *fail_on_a_thread(void *db) {
  CardpressIds *ids;
  CHECK(strcmp(cardpress_last_error(), "") == 0);
  FAILS(cardpress_database_search(db, "rarity:rear", &ids), BAD_QUERY, "rear");
  return NULL;
}

static void finding(CardpressDatabase *db) {
  CardpressCard *card;
  CardpressIds *ids;
  CardpressText text;
  size_t count;
  uint32_t id;
  CHECK(cardpress_database_game(db, &text) == 0 && is(text, "mtg"));
  CHECK(cardpress_database_title(db, &text) == 0 && is(text, "Five Colours"));
  CHECK(cardpress_database_count(db, &count) == 0 && count == 3);
  ABSENT(cardpress_database_card(db, 99, &card));
  ABSENT(cardpress_database_card_at(db, 3, &card));
  OK(cardpress_database_card_at(db, 1, &card));
  CHECK(cardpress_card_id(card, &id) == 0 && id == 2);
  cardpress_card_free(card);
  CHECK(cardpress_database_named(db, "eowulf, ember drake", &ids) == 0 && holds_ids(ids, "1 "));
  CHECK(cardpress_database_named(db, "Nobody", &ids) == 0 && holds_ids(ids, ""));
  CHECK(cardpress_database_search(db, "c:r order:mv", &ids) == 0 && holds_ids(ids, "2 1 "));

  pthread_t thread;
  FAILS(cardpress_database_search(db, "powr>1", &ids), BAD_QUERY, "`power`");
  CHECK(pthread_create(&thread, NULL, fail_on_a_thread, db) == 0 && pthread_join(thread, NULL) == 0);
  CHECK(strstr(cardpress_last_error(), "`power`"));
}

static void fields(const CardpressDatabase *db) {
  CardpressField *field;
  CardpressText name, label;
  CardpressKind kind;
  int64_t limit;
  bool allows;
  unsigned kinds = 0;
  for (size_t i = 0; cardpress_database_field_at(db, i, &field) == CARDPRESS_STATUS_OK; i++) {
    OK(cardpress_field_kind(field, &kind));
    kinds |= 1u << kind;
    cardpress_field_free(field);
  }
  CHECK(kinds == (2u << CARDPRESS_KIND_COST) - 1);
  ABSENT(cardpress_database_field(db, "nothing", &field));

  OK(cardpress_database_field(db, "c", &field));
  CHECK(cardpress_field_name(field, &name) == 0 && is(name, "color"));
  CHECK(cardpress_field_label(field, &label) == 0 && is(label, "Colour"));
  CHECK(cardpress_field_kind(field, &kind) == 0 && kind == CARDPRESS_KIND_FLAGS);
  CHECK(cardpress_field_variant(field, 1, &name, &label) == 0 && is(name, "blue") && is(label, "Blue"));
  ABSENT(cardpress_field_variant(field, 5, &name, &label));
  CHECK(cardpress_field_allows(field, CARDPRESS_OPERATION_ADD, &allows) == 0 && allows);
  FAILS(cardpress_field_allows(field, 3, &allows), BAD_ARGUMENT, "`operation` is 3");
  cardpress_field_free(field);

  OK(cardpress_database_field(db, "mana_value", &field));
  CHECK(cardpress_field_min(field, &limit) == 0 && limit == 0);
  ABSENT(cardpress_field_max(field, &limit));
  cardpress_field_free(field);
}

static void values(const CardpressDatabase *db, const CardpressCard *card) {
  CardpressText text;
  int64_t n;
  size_t len;
  CHECK(number_of(db, card, "mana_value", &n) == 0 && n == 4);
  CHECK(number_of(db, card, "toughness", &n) == 0 && n == 1);
  CHECK(number_of(db, card, "token", &n) == 0 && n == 0);
  CHECK(number_of(db, card, "rarity", &n) == 0 && n == 2);
  CHECK(number_of(db, card, "color", &n) == 0 && n == (1 << 3 | 1 << 4));
  CHECK(number_of(db, card, "cost", &n) == 0 && n == 4);
  ABSENT(number_of(db, card, "loyalty", &n));
  FAILS(number_of(db, card, "flavor", &n), WRONG_KIND, "`flavor`");
  CHECK(text_of(db, card, "text", &text) == 0 && is(text, "{T}: Draw a card."));
  CHECK(text_of(db, card, "toughness", &text) == 0 && is(text, "1+*"));
  CHECK(text_of(db, card, "rarity", &text) == 0 && is(text, "rare"));
  CHECK(text_of(db, card, "cost", &text) == 0 && is(text, "{2}{R}{G}"));
  ABSENT(text_of(db, card, "power", &text));
  CHECK(has_items(db, card, "keywords", "flying|haste|flying|"));
  CHECK(has_items(db, card, "subtypes", "Drake|Wizard|"));
  CHECK(has_items(db, card, "art", "bottle-the-gale.svg|cathedral-wood.svg|"));
  CHECK(has_items(db, card, "color", "red|green|"));
  CHECK(has_items(db, card, "cost", "2|R|G|"));
  CHECK(cardpress_card_art_count(card, &len) == 0 && len == 2);
  ABSENT(cardpress_card_finish(card, &text));

  CardpressField *color;
  char buffer[11];
  OK(cardpress_database_field(db, "color", &color));
  FAILS(cardpress_card_format(card, color, NULL, 0, &len), BUFFER_TOO_SMALL, "11 bytes");
  CHECK(len == 10);
  FAILS(cardpress_card_format(card, color, buffer, 10, &len), BUFFER_TOO_SMALL, "not 10");
  CHECK(cardpress_card_format(card, color, buffer, 11, &len) == 0 && strcmp(buffer, "Red, Green") == 0);
  cardpress_field_free(color);
}

// The card that reference.rs calls `modified`.
static CardpressCard *modifying(const CardpressDatabase *db, const CardpressCard *card) {
  CardpressChain *chain;
  CardpressCard *now, *again;
  CardpressString items[] = {"ward, twice", "trample"};
  uint64_t id, words, before, after;
  int64_t n;
  size_t count;
  bool matches;
  OK(cardpress_chain_new(&chain));
  OK(cardpress_chain_push_number(chain, db, "power", CARDPRESS_OPERATION_ADD, 2, &id));
  OK(cardpress_chain_push_items(chain, db, "keywords", CARDPRESS_OPERATION_OVERRIDE, items, 2, &words));
  OK(cardpress_chain_push(chain, db, "color=blue", &id));
  OK(cardpress_chain_push_text(chain, db, "name", CARDPRESS_OPERATION_OVERRIDE, "Æther Wyrm", &id));
  FAILS(cardpress_chain_push(chain, db, "rarity+=rare", &id), BAD_MODIFICATION, "only be overridden");
  FAILS(cardpress_chain_push_number(chain, db, "power", 7, 1, &id), BAD_ARGUMENT, "0 to 2");
  CHECK(cardpress_chain_count(chain, &count) == 0 && count == 4);

  OK(cardpress_card_modified(card, chain, &now));
  CHECK(has_items(db, now, "keywords", "ward, twice|trample|"));
  CHECK(cardpress_card_matches(now, "power=5 c:u", &matches) == 0 && matches);
  CHECK(cardpress_card_matches(card, "power=5", &matches) == 0 && !matches);
  OK(cardpress_card_fingerprint(card, &before));
  CHECK(cardpress_card_fingerprint(now, &after) == 0 && after != before);

  OK(cardpress_chain_remove(chain, words));
  ABSENT(cardpress_chain_remove(chain, words));
  OK(cardpress_card_modified(now, chain, &again));
  cardpress_card_free(now);
  OK(cardpress_chain_clear(chain));
  CHECK(cardpress_chain_count(chain, &count) == 0 && count == 0);
  cardpress_chain_free(chain);
  CHECK(number_of(db, again, "power", &n) == 0 && n == 5);
  CHECK(has_items(db, again, "keywords", "flying|haste|flying|"));
  return again;
}

static void faces(const CardpressDatabase *db, const CardpressCard *cub) {
  CardpressCard *face, *other;
  CardpressChain *chain;
  CardpressText name;
  uint64_t id;
  int64_t n;
  ABSENT(cardpress_card_face(cub, 2, &face));
  ABSENT(cardpress_card_side(cub, 2, &face));
  OK(cardpress_card_face(cub, 1, &face));
  CHECK(cardpress_card_name(face, &name) == 0 && is(name, "Bear"));
  ABSENT(cardpress_card_face(face, 0, &other));
  OK(cardpress_chain_new(&chain));
  OK(cardpress_chain_push(chain, db, "power-=1", &id));
  OK(cardpress_card_modified(face, chain, &other));
  cardpress_card_free(face);
  CHECK(number_of(db, other, "power", &n) == 0 && n == 3);
  cardpress_card_free(other);
  cardpress_chain_free(chain);
}

static void drawing(const CardpressDatabase *db, const CardpressCard *card,
                    const CardpressCard *modified, const CardpressCard *cub) {
  CardpressRenderer *renderer;
  CardpressOptions *options;
  CardpressCard *side;
  CardpressText name;
  uint32_t width;
  size_t cached;
  CHECK(cardpress_database_style(db, 1, &name) == 0 && is(name, "bare"));
  CHECK(cardpress_database_finish(db, 0, &name) == 0 && is(name, "foil"));
  ABSENT(cardpress_database_style(db, 99, &name));
  CardpressDatabase *french;
  CardpressIds *herons;
  CHECK(cardpress_database_language(db, 1, &name) == 0 && is(name, "fr"));
  FAILS(cardpress_database_in_language(db, "de", &french), UNKNOWN_NAME, "it has en, fr");
  OK(cardpress_database_in_language(db, "fr", &french));
  CHECK(cardpress_database_named(french, "heron", &herons) == 0 && holds_ids(herons, "1 "));
  cardpress_database_free(french);
  CHECK(cardpress_database_max_width(db, &width) == 0 && width == 256);

  CardpressTarget target = {.size = sizeof target, .width = 200};
  OK(cardpress_database_height_for(db, target.width, &target.height));
  target.len = (size_t)target.width * target.height * 4;
  target.pixels = malloc(target.len);
  OK(cardpress_renderer_new(&renderer));
  OK(cardpress_options_new(&options));
  OK(cardpress_card_side(cub, 1, &side));
#define DRAW(name, card, options) \
  (OK(cardpress_renderer_draw(renderer, card, &target, options)), save(name, &target))
  DRAW("plain", card, NULL);
  DRAW("modified", modified, NULL);
  DRAW("side", side, NULL);
  OK(cardpress_options_back(options, true));
  DRAW("back", card, options);
  OK(cardpress_options_reset(options));
  OK(cardpress_options_style(options, "bare"));
  OK(cardpress_options_art(options, 1));
  OK(cardpress_options_bounds(options, true));
  DRAW("styled", card, options);
  OK(cardpress_options_reset(options));
  OK(cardpress_options_finish(options, "velvet"));
  FAILS(cardpress_renderer_draw(renderer, card, &target, options), UNKNOWN_NAME, "it has foil");
  OK(cardpress_options_finish(options, "foil"));
  OK(cardpress_options_tilt(options, 0.25f));
  DRAW("foil", card, options);
  target.rows = CARDPRESS_ROWS_BOTTOM_UP;
  DRAW("texture", modified, options);

  CardpressTarget bad;
#define REFUSED(change, status, words) \
  (bad = target, bad.change, FAILS(cardpress_renderer_draw(renderer, card, &bad, NULL), status, words))
  REFUSED(size = 0, BAD_ARGUMENT, "sizeof");
  REFUSED(pixels = NULL, BAD_ARGUMENT, "`pixels` is NULL");
  REFUSED(len--, BAD_TARGET, "bytes");
  REFUSED(stride = 4, BAD_TARGET, "stride");
  REFUSED(width = 0, BAD_TARGET, "each side");
  REFUSED(channels = 2, BAD_ARGUMENT, "`channels` is 2");
  REFUSED(alpha = 9, BAD_ARGUMENT, "`alpha` is 9");
  REFUSED(rows = 5, BAD_ARGUMENT, "`rows` is 5");
  FAILS(cardpress_renderer_draw(renderer, card, NULL, NULL), BAD_ARGUMENT, "`target` is NULL");

  // As a program built with a later header has it.
  struct { CardpressTarget known; uint64_t added; } later = {target, 0};
  later.known.size = sizeof later;
  OK(cardpress_renderer_draw(renderer, card, &later.known, NULL));
  later.added = 1;
  FAILS(cardpress_renderer_draw(renderer, card, &later.known, NULL), TOO_NEW, "upgrade");

  CardpressPose *pose;
  bool reversed;
  CardpressTarget scene = {.size = sizeof scene, .width = 320, .height = 240, .stride = 1300,
                           .len = 1300 * 240, .channels = CARDPRESS_CHANNELS_BGRA,
                           .alpha = CARDPRESS_ALPHA_PREMULTIPLIED, .rows = CARDPRESS_ROWS_BOTTOM_UP};
  scene.pixels = memset(malloc(scene.len), 0x60, scene.len);
  OK(cardpress_pose_new(100, &pose));
  OK(cardpress_pose_scale(pose, 1.25f));
  OK(cardpress_pose_rotate(pose, 0.5f));
  OK(cardpress_pose_translate(pose, 110.5f, 120.25f));
  OK(cardpress_pose_opacity(pose, 0.75f));
  OK(cardpress_renderer_blend(renderer, card, pose, &scene, options));
  OK(cardpress_pose_reset(pose, 100));
  OK(cardpress_pose_flip(pose, 2.5f));
  OK(cardpress_pose_transform(pose, 1, 0.125f, 0.25f, 1, 220, 110));
  OK(cardpress_pose_clip(pose, 10, 20, 240, 140));
  CHECK(cardpress_pose_is_reversed(pose, &reversed) == 0 && reversed);
  OK(cardpress_renderer_blend(renderer, cub, pose, &scene, NULL));
  save("blended", &scene);

  CHECK(cardpress_renderer_cached_bytes(renderer, &cached) == 0 && cached > 100000);
  OK(cardpress_renderer_set_budget(renderer, 100000));
  CHECK(cardpress_renderer_cached_bytes(renderer, &cached) == 0 && cached <= 100000);
  cardpress_pose_free(pose);
  cardpress_card_free(side);
  cardpress_options_free(options);
  cardpress_renderer_free(renderer);
  free(target.pixels);
  free(scene.pixels);
}

static void save_image(const char *name, CardpressImage *image) {
  const uint8_t *pixels;
  uint32_t width, height;
  OK(cardpress_image_size(image, &width, &height));
  OK(cardpress_image_pixels(image, &pixels));
  save(name, &(CardpressTarget){.pixels = (void *)pixels, .len = (size_t)width * height * 4});
  cardpress_image_free(image);
}

static void keywords(const CardpressDatabase *db, const CardpressCard *card) {
  CardpressKeyword *keyword;
  CardpressChain *chain;
  CardpressCard *now;
  CardpressText name, other;
  uint64_t id;
  OK(cardpress_database_keyword(db, 0, &keyword));
  CHECK(cardpress_keyword_name(keyword, &name, &other) == 0 && is(name, "Ward") && is(other, "Ward"));
  CHECK(cardpress_keyword_reminder(keyword, &name) == 0 && is(name, "Pay ${toll} first."));
  cardpress_keyword_free(keyword);
  ABSENT(cardpress_database_keyword(db, 1, &keyword));
  ABSENT(cardpress_card_keyword(card, 0, &keyword));

  OK(cardpress_chain_new(&chain));
  OK(cardpress_chain_push(chain, db, "text+=[[Ward {2}]]", &id));
  OK(cardpress_card_modified(card, chain, &now));
  cardpress_chain_free(chain);
  OK(cardpress_card_keyword(now, 0, &keyword));
  CHECK(cardpress_keyword_text(keyword, &name) == 0 && is(name, "Ward {2}"));
  CHECK(cardpress_keyword_reminder(keyword, &name) == 0 && is(name, "Pay {2} first."));
  CHECK(cardpress_keyword_parameter(keyword, 0, &name, &other) == 0 && is(name, "toll") && is(other, "{2}"));
  ABSENT(cardpress_keyword_parameter(keyword, 1, &name, &other));
  cardpress_keyword_free(keyword);

  CardpressLayout *layout;
  CardpressSpan span;
  CardpressRect rect;
  size_t index = 0, found;
  OK(cardpress_card_layout(now, NULL, &layout));
  cardpress_card_free(now);
  do OK(cardpress_layout_span(layout, index++, &span));
  while (span.kind != CARDPRESS_SPAN_KIND_KEYWORD);
  CHECK(is(span.name, "Ward") && is(span.element, "text") && span.card == 0);
  CHECK(cardpress_layout_span_rect(layout, index - 1, 0, &rect) == 0 && rect.x == span.bounds.x);
  CHECK(cardpress_layout_span_at(layout, rect.x + 2, rect.y + 8, &found) == 0 && found == index - 1);
  ABSENT(cardpress_layout_span_rect(layout, index - 1, 1, &rect));
  ABSENT(cardpress_layout_span_at(layout, 1, 1, &found));
  cardpress_layout_free(layout);

  CardpressRenderer *renderer;
  CardpressImage *image;
  OK(cardpress_renderer_new(&renderer));
  OK(cardpress_renderer_render_text(renderer, db, "Pay {2} <b>first</b>.", 18, 60, 0xff8000ff, NULL, &image));
  save_image("tooltip", image);
  OK(cardpress_renderer_render_symbol(renderer, db, "T", 32, &image));
  save_image("symbol", image);
  FAILS(cardpress_renderer_render_text(renderer, db, "x", 18, 0, 0, "art", &image), UNKNOWN_NAME, "art");
  cardpress_renderer_free(renderer);
}

// It frees the database and the card first, which the layout must outlive.
static void hit_testing(CardpressDatabase *db, CardpressCard *card) {
  CardpressPose *pose;
  CardpressLayout *layout;
  CardpressText name;
  CardpressRect box;
  float x, y, width, height;
  CHECK(cardpress_database_card_size(db, &width, &height) == 0 && width == 400 && height == 559);
  OK(cardpress_pose_new(200, &pose));
  OK(cardpress_pose_translate(pose, 500, 500));
  ABSENT(cardpress_pose_locate(pose, db, 399, 500, &x, &y));
  CHECK(cardpress_pose_locate(pose, db, 500, 450, &x, &y) == 0 && x == 200);
  CardpressOptions *wide;
  uint32_t pixels;
  float wide_x, wide_y;
  OK(cardpress_options_new(&wide));
  OK(cardpress_options_style(wide, "wide"));
  OK(cardpress_options_bleed(wide, 4));
  CHECK(cardpress_card_style(card, &name) == 0 && is(name, "default"));
  CHECK(cardpress_card_size(card, NULL, &width, &height) == 0 && width == 400 && height == 559);
  CHECK(cardpress_card_size(card, wide, &width, &height) == 0 && width == 800 && height == 600);
  CHECK(cardpress_card_height_for(card, wide, 200, &pixels) == 0 && pixels == 150);
  CHECK(cardpress_pose_locate_on(pose, card, wide, 500, 450, &wide_x, &wide_y) == 0);
  CHECK(wide_x == 400 && wide_y == 100);
  cardpress_options_free(wide);
  cardpress_pose_free(pose);
  cardpress_database_free(db);
  OK(cardpress_card_layout(card, NULL, &layout));
  cardpress_card_free(card);
  CHECK(cardpress_layout_element_at(layout, x, y, &name, &box) == 0 && is(name, "art"));
  CHECK(box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height);
  ABSENT(cardpress_layout_element_at(layout, -1, -1, &name, &box));
  CHECK(cardpress_layout_element(layout, 0, &name, &box) == 0 && is(name, "edge"));
  ABSENT(cardpress_layout_element(layout, 999, &name, &box));
  cardpress_layout_free(layout);
}

// Puts all but the last `cut` bytes of a blob in place, by rename as `cardpress watch` does.
static void publish(const char *path, size_t cut) {
  size_t len;
  void *bytes = load(path, &len);
  store("next.cards", bytes, len - cut);
  CHECK(rename("next.cards", "live.cards") == 0);
  free(bytes);
}

static CardpressStatus await_news(CardpressLive *live, CardpressChanges **changes) {
  CardpressStatus status;
  while ((status = cardpress_live_poll(live, changes)) == CARDPRESS_STATUS_ABSENT) sched_yield();
  return status;
}

static void reloading(void) {
  CardpressLive *live;
  CardpressChanges *changes;
  CardpressDatabase *db;
  CardpressCard *old, *fresh;
  CardpressField *power;
  CardpressIds *ids;
  int64_t n;
  bool yes;
  FAILS(cardpress_live_open("missing.cards", &live), IO, "missing.cards");
  publish("first.cards", 0);
  OK(cardpress_live_open("live.cards", &live));
  ABSENT(cardpress_live_poll(live, &changes));
  OK(cardpress_live_database(live, &db));
  OK(cardpress_database_card(db, 1, &old));
  OK(cardpress_database_field(db, "power", &power));
  cardpress_database_free(db);

  publish("second.cards", 100);
  FAILS(await_news(live, &changes), BAD_BLOB, "cut short");
  publish("second.cards", 0);
  OK(await_news(live, &changes));
  OK(cardpress_live_database(live, &db));
  cardpress_live_free(live);
  CHECK(cardpress_changes_ids(changes, CARDPRESS_CHANGE_ADDED, &ids) == 0 && holds_ids(ids, "4 "));
  CHECK(cardpress_changes_ids(changes, CARDPRESS_CHANGE_REMOVED, &ids) == 0 && holds_ids(ids, "2 "));
  CHECK(cardpress_changes_ids(changes, CARDPRESS_CHANGE_CHANGED, &ids) == 0 && holds_ids(ids, "1 "));
  FAILS(cardpress_changes_ids(changes, 3, &ids), BAD_ARGUMENT, "`which` is 3");
  CHECK(cardpress_changes_is_restyled(changes, &yes) == 0 && !yes);
  CHECK(cardpress_changes_affects(changes, 1, &yes) == 0 && yes);
  CHECK(cardpress_changes_affects(changes, 3, &yes) == 0 && !yes);
  cardpress_changes_free(changes);

  OK(cardpress_database_card(db, 1, &fresh));
  cardpress_database_free(db);
  CHECK(cardpress_card_number(old, power, &n) == 0 && n == 3);
  CHECK(cardpress_card_number(fresh, power, &n) == 0 && n == 7);
  cardpress_card_free(old);
  cardpress_card_free(fresh);
  cardpress_field_free(power);
}

static void patches(const CardpressDatabase *db) {
  CardpressDatabase *later, *again;
  CardpressIds *ids;
  size_t len;
  OK(cardpress_database_patched(db, "patch.cards", &later));
  OK(cardpress_database_search(later, "order:id", &ids));
  CHECK(holds_ids(ids, "1 3 4 "));
  void *bytes = load("patch.cards", &len);
  FAILS(cardpress_database_patched_from_bytes(later, bytes, len, &again), WRONG_BASE, "a patch for");
  OK(cardpress_database_patched_from_bytes(db, bytes, len, &again));
  free(bytes);
  cardpress_database_free(again);
  cardpress_database_free(later);
}

static void decks(const CardpressDatabase *db, const CardpressCard *card) {
  CardpressDeck *deck;
  CardpressDeckEntry entry;
  CardpressBanList *bans;
  CardpressViolations *found;
  CardpressViolation broken;
  CardpressIds *ids;
  CardpressText name, format;
  CardpressZone zone;
  uint32_t count;
  bool yes;
  char text[200];
  size_t len;
  FAILS(cardpress_deck_parse("Spark", &deck), BAD_TEXT, "line 1");
  OK(cardpress_deck_parse("1 ? Sprak", &deck));
  OK(cardpress_deck_set_heading(deck, "Fire", ""));
  CHECK(cardpress_deck_heading(deck, &name, &format) == 0 && is(name, "Fire") && is(format, ""));
  FAILS(cardpress_deck_add(deck, "main", 1, 0, 10000), BAD_ARGUMENT, "at most 9999");
  OK(cardpress_deck_add(deck, "main", 1, 1, 5));
  CHECK(cardpress_deck_remove(deck, "main", 1, 1, 2, &count) == 0 && count == 2);
  CHECK(cardpress_deck_entry(deck, 0, &entry) == 0 && entry.id == -1 && is(entry.name, "Sprak"));
  CHECK(cardpress_deck_entry(deck, 1, &entry) == 0 && entry.count == 3 && entry.art == 1);

  OK(cardpress_ban_list_new("Spring", false, &bans));
  OK(cardpress_ban_list_limit(bans, 1, 2));
  OK(cardpress_deck_check(deck, db, bans, &found));
  cardpress_ban_list_free(bans);
  CHECK(cardpress_violations_get(found, 0, &broken) == 0 && broken.count == -1);
  CHECK(cardpress_violations_name(found, 0, 0, &name) == 0 && is(name, "Sprak"));
  CHECK(cardpress_violations_get(found, 2, &broken) == 0 && is(broken.rule, "copies"));
  CHECK(broken.count == 3 && broken.max == 2);
  CHECK(cardpress_violations_cards(found, 2, &ids) == 0 && holds_ids(ids, "1 "));
  cardpress_violations_free(found);
  OK(cardpress_deck_check(deck, db, NULL, &found));
  ABSENT(cardpress_violations_get(found, 2, &broken));
  cardpress_violations_free(found);

  OK(cardpress_deck_remove_entry(deck, 0));
  OK(cardpress_deck_refresh(deck, db));
  OK(cardpress_deck_write(deck, text, sizeof text, &len));
  CHECK(strcmp(text, "name: Fire\n\n[main]\n3 1/1 Éowulf, Ember Drake\n") == 0);
  cardpress_deck_free(deck);

  CHECK(cardpress_database_deck_format(db, 0, &name, &format) == 0 && is(name, "constructed"));
  CHECK(cardpress_database_zone(db, NULL, 1, &zone) == 0 && is(zone.name, "side") && zone.max == 15);
  FAILS(cardpress_database_zone(db, "casual", 0, &zone), UNKNOWN_NAME, "constructed");
  CHECK(cardpress_card_fits_zone(card, NULL, 0, &yes) == 0 && yes);
  CHECK(cardpress_card_copies(card, "constructed", &count) == 0 && count == 4);
}

static void saving(const CardpressDatabase *db) {
  CardpressChain *chain;
  CardpressArtChoices *choices;
  uint64_t buff, id;
  char text[200];
  size_t len, art;
  OK(cardpress_chain_new(&chain));
  OK(cardpress_chain_push(chain, db, "power+=2", &buff));
  OK(cardpress_chain_to_json(chain, text, sizeof text, &len));
  cardpress_chain_free(chain);
  OK(cardpress_chain_from_json(text, &chain));
  CHECK(cardpress_chain_id_at(chain, 0, &id) == 0 && id == buff);
  CHECK(cardpress_chain_format(chain, id, text, sizeof text, &len) == 0 && !strcmp(text, "power+=2"));
  cardpress_chain_free(chain);

  OK(cardpress_art_choices_load("no-such-file.txt", &choices));
  OK(cardpress_art_choices_set(choices, 1, 1));
  OK(cardpress_art_choices_format(choices, text, sizeof text, &len));
  cardpress_art_choices_free(choices);
  OK(cardpress_art_choices_parse(text, &choices));
  CHECK(cardpress_art_choices_get(choices, 1, &art) == 0 && art == 1);
  cardpress_art_choices_free(choices);
}

static void rules(const CardpressDatabase *db, const CardpressCard *card) {
  CardpressText name;
  CardpressQuery *query;
  CardpressIds *ids;
  bool yes;
  CHECK(cardpress_database_stage(db, "turn", 0, &name) == 0 && is(name, "Beginning"));
  CHECK(cardpress_database_step(db, "turn", 0, 2, &name) == 0 && is(name, "Draw"));
  ABSENT(cardpress_database_stage(db, "none", 0, &name));
  OK(cardpress_query_new(db, "c:r order:mv", &query));
  CHECK(cardpress_query_matches(query, card, &yes) == 0 && yes);
  CHECK(cardpress_query_search(query, db, &ids) == 0 && holds_ids(ids, "2 1 "));
  cardpress_query_free(query);
  CHECK(cardpress_database_booster(db, 0, &name) == 0 && is(name, "booster"));
  FAILS(cardpress_database_open_booster(db, "box", 7, &ids), UNKNOWN_NAME, "booster");
  OK(cardpress_database_open_booster(db, NULL, 7, &ids));
  cardpress_ids_free(ids);
}

static void lines(const CardpressCard *card) {
  CardpressLayout *layout;
  CardpressText name;
  CardpressRect bounds, ink;
  float size, squeeze, baseline, width, height;
  char text[200];
  size_t len, at = 0;
  CHECK(cardpress_card_print_size(card, NULL, &width, &height) == 0 && width > 60 && height > width);
  OK(cardpress_card_layout(card, NULL, &layout));
  ABSENT(cardpress_layout_fit(layout, 0, &size, &squeeze));
  while (cardpress_layout_element(layout, at, &name, &bounds) == 0 && !is(name, "text")) at++;
  CHECK(cardpress_layout_fit(layout, at, &size, &squeeze) == 0 && size > 8 && squeeze == 1);
  CHECK(cardpress_layout_ink(layout, at, &ink) == 0 && ink.width < bounds.width);
  CHECK(cardpress_layout_line(layout, at, 0, &ink, &baseline) == 0 && ink.y < baseline);
  OK(cardpress_layout_line_text(layout, at, 0, text, sizeof text, &len));
  CHECK(strcmp(text, "{T}: Draw a card.") == 0);
  ABSENT(cardpress_layout_line(layout, at, 1, &ink, &baseline));
  cardpress_layout_free(layout);
}

static void warming(const CardpressCard *card) {
  CardpressRenderer *renderer, *helper;
  CardpressPose *pose;
  CardpressRect bounds;
  size_t before, after;
  OK(cardpress_renderer_new(&renderer));
  OK(cardpress_renderer_sharing(renderer, &helper));
  OK(cardpress_renderer_warm(helper, card, 50, NULL));
  CHECK(cardpress_renderer_cached_bytes(renderer, &before) == 0 && before > 0);
  OK(cardpress_pose_new(60, &pose));
  OK(cardpress_renderer_warm_pose(helper, card, pose, NULL));
  CHECK(cardpress_renderer_cached_bytes(renderer, &after) == 0 && after > before);
  CHECK(cardpress_pose_bounds(pose, card, NULL, &bounds) == 0 && bounds.width >= 60);
  cardpress_pose_free(pose);
  cardpress_renderer_free(renderer);
  cardpress_renderer_free(helper);
}

static int thread_count(void) {
  DIR *tasks = opendir("/proc/self/task");
  int count = 0;
  CHECK(tasks);
  for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
  closedir(tasks);
  return count;
}

int main(int argc, char **argv) {
  CardpressDatabase *db;
  CardpressCard *card, *cub;
  CHECK(argc == 2 && strchr(cardpress_version(), '.'));
  out_dir = argv[1];

  opening();
  OK(cardpress_database_open("first.cards", &db));
  OK(cardpress_database_card(db, 1, &card));
  OK(cardpress_database_card(db, 3, &cub));
  finding(db);
  fields(db);
  values(db, card);
  faces(db, cub);
  keywords(db, card);
  CardpressCard *modified = modifying(db, card);
  drawing(db, card, modified, cub);
  cardpress_card_free(modified);
  cardpress_card_free(cub);
  patches(db);
  decks(db, card);
  saving(db);
  rules(db, card);
  lines(card);
  warming(card);
  hit_testing(db, card);
  reloading();

  // The watching thread must end by itself, and its memory is no leak until it has.
  while (thread_count() > 1) sched_yield();
  return 0;
}
