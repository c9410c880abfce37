// The C ABI of the Cardpress runtime. cbindgen writes this file: do not edit it.
//
// - A call gives a status: CARDPRESS_STATUS_OK, CARDPRESS_STATUS_ABSENT when there is no such
//   thing, or a negative error, which cardpress_last_error() explains.
// - Results go through the last arguments, which are zeroed when there is none. A list is read by
//   index, from 0 until ABSENT.
// - NULL is an error, but for const options, in a _free call, and where a function allows it.
//   Strings are UTF-8.
// - Free each handle once, in any order, on any thread.
// - Threads may share a handle while all of them pass it as const.

#ifndef CARDPRESS_H
#define CARDPRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The result of a call. Errors are negative, and later versions may add more.
enum CardpressStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is done.
  CARDPRESS_STATUS_OK = 0,
  // There is no such card, value, item or news. This is no error.
  CARDPRESS_STATUS_ABSENT = 1,
  // A pointer is NULL, a string is not UTF-8, or an integer is none of its enum's values.
  CARDPRESS_STATUS_BAD_ARGUMENT = -1,
  // The file cannot be read.
  CARDPRESS_STATUS_IO = -2,
  // The bytes are no blob, are cut short or damaged, or are a live blob without its path.
  CARDPRESS_STATUS_BAD_BLOB = -3,
  // The blob or the call needs a newer library.
  CARDPRESS_STATUS_TOO_NEW = -4,
  // The query cannot be read.
  CARDPRESS_STATUS_BAD_QUERY = -5,
  // The game's fields do not allow the modification.
  CARDPRESS_STATUS_BAD_MODIFICATION = -6,
  // A picture's size or buffer cannot be used.
  CARDPRESS_STATUS_BAD_TARGET = -7,
  // The game has no style, finish, language, symbol, text element, deck format or booster of this
  // name, or has no card for a slot of that booster.
  CARDPRESS_STATUS_UNKNOWN_NAME = -8,
  // The field does not hold what was asked for.
  CARDPRESS_STATUS_WRONG_KIND = -9,
  // The text does not fit the buffer.
  CARDPRESS_STATUS_BUFFER_TOO_SMALL = -10,
  // A bug in Cardpress. Free the handles that the call could change.
  CARDPRESS_STATUS_INTERNAL = -11,
  // A patch is for another build or was opened alone, or a whole blob was given as a patch.
  CARDPRESS_STATUS_WRONG_BASE = -12,
  // The blob was built with `--data-only`, so it cannot be drawn.
  CARDPRESS_STATUS_NO_PIXELS = -13,
  // The text of a deck, of art choices or of a saved chain cannot be read.
  CARDPRESS_STATUS_BAD_TEXT = -14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressStatus CardpressStatus;
#else
typedef int32_t CardpressStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a field holds. Later versions may add more.
enum CardpressKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A whole number.
  CARDPRESS_KIND_INTEGER = 0,
  // A whole number, or a printed form such as `?`.
  CARDPRESS_KIND_STAT = 1,
  // True or false.
  CARDPRESS_KIND_BOOLEAN = 2,
  // Text that is drawn as it is.
  CARDPRESS_KIND_TEXT = 3,
  // Text with `{symbols}` and tags.
  CARDPRESS_KIND_RICH_TEXT = 4,
  // One of its variants.
  CARDPRESS_KIND_ENUM = 5,
  // Items in order, which may repeat.
  CARDPRESS_KIND_LIST = 6,
  // Items in order, each at most once.
  CARDPRESS_KIND_SET = 7,
  // The file names of a card's artworks.
  CARDPRESS_KIND_ART = 8,
  // Any number of its variants. Variant n is bit n.
  CARDPRESS_KIND_FLAGS = 9,
  // Symbols that each have a value.
  CARDPRESS_KIND_COST = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressKind CardpressKind;
#else
typedef uint32_t CardpressKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a span is. Later versions may add more.
enum CardpressSpanKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A keyword with its parameters, and without its reminder.
  CARDPRESS_SPAN_KIND_KEYWORD = 0,
  // A `{symbol}`.
  CARDPRESS_SPAN_KIND_SYMBOL = 1,
  // The name of another card.
  CARDPRESS_SPAN_KIND_CARD = 2,
  // Words in one of the tags that the layout declares.
  CARDPRESS_SPAN_KIND_TAG = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressSpanKind CardpressSpanKind;
#else
typedef uint32_t CardpressSpanKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a modification does.
enum CardpressOperation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Replaces the value.
  CARDPRESS_OPERATION_OVERRIDE = 0,
  // Adds a number or a cost, sets flags, appends to a list, or unites sets.
  CARDPRESS_OPERATION_ADD = 1,
  // Undoes as much of an addition as it can.
  CARDPRESS_OPERATION_SUBTRACT = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressOperation CardpressOperation;
#else
typedef uint32_t CardpressOperation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The order of a pixel's four bytes.
enum CardpressChannels
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Red first.
  CARDPRESS_CHANNELS_RGBA = 0,
  // Blue first, as most windows want.
  CARDPRESS_CHANNELS_BGRA = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressChannels CardpressChannels;
#else
typedef uint32_t CardpressChannels;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a pixel's colour relates to its alpha.
enum CardpressAlpha
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // As in a PNG file.
  CARDPRESS_ALPHA_STRAIGHT = 0,
  // Colour is already multiplied by alpha.
  CARDPRESS_ALPHA_PREMULTIPLIED = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressAlpha CardpressAlpha;
#else
typedef uint32_t CardpressAlpha;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The order of a picture's rows.
enum CardpressRows
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The top row is first.
  CARDPRESS_ROWS_TOP_DOWN = 0,
  // The bottom row is first, as in OpenGL and Unity.
  CARDPRESS_ROWS_BOTTOM_UP = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressRows CardpressRows;
#else
typedef uint32_t CardpressRows;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A way for a card to differ.
enum CardpressChange
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is new.
  CARDPRESS_CHANGE_ADDED = 0,
  // It is gone.
  CARDPRESS_CHANGE_REMOVED = 1,
  // It has another value, or other pixels in its art.
  CARDPRESS_CHANGE_CHANGED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CardpressChange CardpressChange;
#else
typedef uint32_t CardpressChange;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// An artwork's index for each card that should not show its first.
typedef struct CardpressArtChoices CardpressArtChoices;

// Limits on single cards, on top of a format's own.
typedef struct CardpressBanList CardpressBanList;

// A card, or one of its faces. It never changes, and keeps its database alive.
typedef struct CardpressCard CardpressCard;

// Modifications in the order that they apply. It holds no part of a database, so it outlives a
// reload.
typedef struct CardpressChain CardpressChain;

// How a database differs from the one before it.
typedef struct CardpressChanges CardpressChanges;

// One game's cards, with all that drawing them needs.
typedef struct CardpressDatabase CardpressDatabase;

// A list of cards by zone. It holds ids, so it outlives a reload.
typedef struct CardpressDeck CardpressDeck;

// One of a game's fields. It holds no part of a database: on a card of another, as after a reload,
// it reads the field of the same name.
typedef struct CardpressField CardpressField;

// A list of card ids.
typedef struct CardpressIds CardpressIds;

// A picture that the library made: RGBA with straight alpha, with its top row first.
typedef struct CardpressImage CardpressImage;

// A keyword of a game, or of one card, in one language. It holds no part of a database.
typedef struct CardpressKeyword CardpressKeyword;

// A laid-out card, in card units. It keeps its card alive.
typedef struct CardpressLayout CardpressLayout;

// A database that follows its file, which a thread of its own watches.
typedef struct CardpressLive CardpressLive;

// Choices for a draw. NULL stands for new ones.
typedef struct CardpressOptions CardpressOptions;

// A card's place in a scene, in pixels, with `y` growing downwards. It starts upright, with its
// middle at the origin. Each step acts on the result of those before.
typedef struct CardpressPose CardpressPose;

// A query that has been checked against a game's fields. It outlives a reload.
typedef struct CardpressQuery CardpressQuery;

// Draws cards of any database, and owns the caches. Keep one for each thread that draws.
typedef struct CardpressRenderer CardpressRenderer;

// The rules that a deck breaks.
typedef struct CardpressViolations CardpressViolations;

// UTF-8 that ends in a NUL. The library reads it only during the call.
typedef const char *CardpressString;

// UTF-8 that a handle lends until it is freed. It does NOT end in a NUL: print it with "%.*s".
typedef struct CardpressText {
  // The first byte.
  const char *data;
  // The number of bytes.
  size_t len;
} CardpressText;

// Some copies of one card in one zone. The deck lends the texts until it changes.
typedef struct CardpressDeckEntry {
  // The zone's name.
  struct CardpressText zone;
  // The card's name when it was listed. It may be empty.
  struct CardpressText name;
  // The card's id, or -1 for one that is known only by its name.
  int64_t id;
  // Which artwork, from 0.
  size_t art;
  // How many copies.
  uint32_t count;
} CardpressDeckEntry;

// One part of a deck, such as its sideboard. The database lends the texts.
typedef struct CardpressZone {
  // The name that decks use.
  struct CardpressText name;
  // The name to show to people.
  struct CardpressText label;
  // The fewest cards that it may have.
  uint32_t min;
  // The most, or UINT32_MAX for no limit.
  uint32_t max;
} CardpressZone;

// One rule that a deck breaks. Its list lends the texts.
typedef struct CardpressViolation {
  // `unknown-card`, `unknown-zone`, `size`, `zone`, `copies`, `banned`, `within` or `pair`. More
  // may come.
  struct CardpressText rule;
  // It in English.
  struct CardpressText message;
  // The zone that it is about. It may be empty.
  struct CardpressText zone;
  // How many cards or copies there are, or -1 for a rule that counts none.
  int64_t count;
  // The least that the count may be.
  uint32_t min;
  // The most, or UINT32_MAX for no limit.
  uint32_t max;
} CardpressViolation;

// Your own memory, four bytes a pixel. Zero it, then set what you need. Later versions may add
// members at the end, for which zero is the default.
typedef struct CardpressTarget {
  // `sizeof(CardpressTarget)`.
  uint32_t size;
  // In pixels, 1 to 16,384.
  uint32_t width;
  // In pixels, 1 to 16,384.
  uint32_t height;
  // A `CardpressChannels`.
  uint32_t channels;
  // A `CardpressAlpha`.
  uint32_t alpha;
  // A `CardpressRows`.
  uint32_t rows;
  // The first byte.
  void *pixels;
  // How many bytes there are.
  size_t len;
  // The bytes from one row's start to the next, or 0 for rows that lie end to end.
  size_t stride;
} CardpressTarget;

// A rectangle in card units, with `y` growing downwards.
typedef struct CardpressRect {
  // The left edge.
  float x;
  // The top edge.
  float y;
  // The width.
  float width;
  // The height.
  float height;
} CardpressRect;

// Some words of a text, or a symbol, that stand for something. Its layout lends the texts.
typedef struct CardpressSpan {
  // What it is.
  CardpressSpanKind kind;
  // The id of the card that it names, or 0.
  uint32_t card;
  // The name of its keyword, its symbol, its card or its tag.
  struct CardpressText name;
  // The name of the text element that it is part of.
  struct CardpressText element;
  // The one rectangle that holds all of it.
  struct CardpressRect bounds;
} CardpressSpan;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Reads lines of `id index`. With an empty text, every card shows its first artwork.
CardpressStatus cardpress_art_choices_parse(CardpressString text,
                                            struct CardpressArtChoices **choices);

// Reads a file of such lines. One that does not exist holds no choices.
CardpressStatus cardpress_art_choices_load(CardpressString path,
                                           struct CardpressArtChoices **choices);

// Frees choices.
void cardpress_art_choices_free(struct CardpressArtChoices *choices);

// The index to give to `cardpress_options_art`.
CardpressStatus cardpress_art_choices_get(const struct CardpressArtChoices *choices,
                                          uint32_t id,
                                          size_t *index);

// Chooses an artwork, from 0.
CardpressStatus cardpress_art_choices_set(struct CardpressArtChoices *choices,
                                          uint32_t id,
                                          size_t index);

// The text to save.
// The buffer is filled as by `cardpress_card_format`.
CardpressStatus cardpress_art_choices_format(const struct CardpressArtChoices *choices,
                                             char *buffer,
                                             size_t capacity,
                                             size_t *len);

// The name of one of the game's `packs`. The first is the default.
CardpressStatus cardpress_database_booster(const struct CardpressDatabase *db,
                                           size_t index,
                                           struct CardpressText *name);

// The cards of a booster. A seed gives the same ones on every platform. A NULL name is the default.
CardpressStatus cardpress_database_open_booster(const struct CardpressDatabase *db,
                                                CardpressString name,
                                                uint64_t seed,
                                                struct CardpressIds **ids);

// Frees a card.
void cardpress_card_free(struct CardpressCard *card);

// The card's id, which outlives renames and rebuilds.
CardpressStatus cardpress_card_id(const struct CardpressCard *card, uint32_t *id);

// The card's name. Two cards may share one.
CardpressStatus cardpress_card_name(const struct CardpressCard *card, struct CardpressText *name);

// How many artworks there are to choose from.
CardpressStatus cardpress_card_art_count(const struct CardpressCard *card, size_t *count);

// The finish that the layout gives this card, or ABSENT.
CardpressStatus cardpress_card_finish(const struct CardpressCard *card, struct CardpressText *name);

// A number that changes when the card's values, its art or its game's look do: a key for pictures
// that you keep.
CardpressStatus cardpress_card_fingerprint(const struct CardpressCard *card, uint64_t *fingerprint);

// Whether the card matches a query.
CardpressStatus cardpress_card_matches(const struct CardpressCard *card,
                                       CardpressString query,
                                       bool *matches);

// A face of a card that has several. A plain card, like a face itself, has none.
CardpressStatus cardpress_card_face(const struct CardpressCard *card,
                                    size_t index,
                                    struct CardpressCard **face);

// What to draw for a side of the card. Side 0 is the front.
CardpressStatus cardpress_card_side(const struct CardpressCard *card,
                                    size_t index,
                                    struct CardpressCard **side);

// The printed card with a chain applied, as the chain is now. Any modifications that `card` has
// do not carry over.
CardpressStatus cardpress_card_modified(const struct CardpressCard *card,
                                        const struct CardpressChain *chain,
                                        struct CardpressCard **modified);

// A chain that changes nothing.
CardpressStatus cardpress_chain_new(struct CardpressChain **chain);

// Frees a chain. The cards that it has modified stay as they are.
void cardpress_chain_free(struct CardpressChain *chain);

// Appends `field=value`, `field+=value` or `field-=value`, if the game's fields allow it. `id`
// removes it again.
CardpressStatus cardpress_chain_push(struct CardpressChain *chain,
                                     const struct CardpressDatabase *db,
                                     CardpressString text,
                                     uint64_t *id);

// Appends a `CardpressOperation` with a number.
CardpressStatus cardpress_chain_push_number(struct CardpressChain *chain,
                                            const struct CardpressDatabase *db,
                                            CardpressString field,
                                            uint32_t operation,
                                            int64_t number,
                                            uint64_t *id);

// Appends a `CardpressOperation` with any value, as a card's source spells it.
CardpressStatus cardpress_chain_push_text(struct CardpressChain *chain,
                                          const struct CardpressDatabase *db,
                                          CardpressString field,
                                          uint32_t operation,
                                          CardpressString text,
                                          uint64_t *id);

// Appends a `CardpressOperation` with `count` items, which may hold commas, or names of flags.
CardpressStatus cardpress_chain_push_items(struct CardpressChain *chain,
                                           const struct CardpressDatabase *db,
                                           CardpressString field,
                                           uint32_t operation,
                                           const CardpressString *items,
                                           size_t count,
                                           uint64_t *id);

// Takes a modification out, as when its effect ends. ABSENT if it is not there.
CardpressStatus cardpress_chain_remove(struct CardpressChain *chain, uint64_t id);

// Takes all of them out.
CardpressStatus cardpress_chain_clear(struct CardpressChain *chain);

// How many modifications there are.
CardpressStatus cardpress_chain_count(const struct CardpressChain *chain, size_t *count);

// The id of a modification, from the first to the last.
CardpressStatus cardpress_chain_id_at(const struct CardpressChain *chain,
                                      size_t index,
                                      uint64_t *id);

// A modification as `field+=value`, or ABSENT.
// The buffer is filled as by `cardpress_card_format`.
CardpressStatus cardpress_chain_format(const struct CardpressChain *chain,
                                       uint64_t id,
                                       char *buffer,
                                       size_t capacity,
                                       size_t *len);

// A chain as JSON, for a saved game. It is what serde gives in Rust.
// The buffer is filled as by `cardpress_card_format`.
CardpressStatus cardpress_chain_to_json(const struct CardpressChain *chain,
                                        char *buffer,
                                        size_t capacity,
                                        size_t *len);

// Reads a saved chain. Its modifications have the ids that they had.
CardpressStatus cardpress_chain_from_json(CardpressString json, struct CardpressChain **chain);

// Maps a `.cards` file. While it is open, replace it only by renaming another over it.
CardpressStatus cardpress_database_open(CardpressString path, struct CardpressDatabase **db);

// Reads a blob from memory. It copies the `len` bytes.
CardpressStatus cardpress_database_from_bytes(const void *bytes,
                                              size_t len,
                                              struct CardpressDatabase **db);

// Maps a patch, which `cardpress build --since` wrote, and lays it over a database. That one stays
// as it is. The result is in the language that the cards are written in.
CardpressStatus cardpress_database_patched(const struct CardpressDatabase *db,
                                           CardpressString path,
                                           struct CardpressDatabase **patched);

// The same with a patch in memory. It copies the `len` bytes.
CardpressStatus cardpress_database_patched_from_bytes(const struct CardpressDatabase *db,
                                                      const void *bytes,
                                                      size_t len,
                                                      struct CardpressDatabase **patched);

// Frees the handle. The file closes when its cards and layouts are freed too.
void cardpress_database_free(struct CardpressDatabase *db);

// Checks every byte, which opening does not. Use it after a download.
CardpressStatus cardpress_database_verify(const struct CardpressDatabase *db);

// The game's name, which is that of its folder.
CardpressStatus cardpress_database_game(const struct CardpressDatabase *db,
                                        struct CardpressText *game);

// The game's name for people.
CardpressStatus cardpress_database_title(const struct CardpressDatabase *db,
                                         struct CardpressText *title);

// The number of cards.
CardpressStatus cardpress_database_count(const struct CardpressDatabase *db, size_t *count);

// The card with this id, or ABSENT.
CardpressStatus cardpress_database_card(const struct CardpressDatabase *db,
                                        uint32_t id,
                                        struct CardpressCard **card);

// A card by its place in id order.
CardpressStatus cardpress_database_card_at(const struct CardpressDatabase *db,
                                           size_t index,
                                           struct CardpressCard **card);

// The cards with this name, or a face of it, in id order. Case and accents do not count.
CardpressStatus cardpress_database_named(const struct CardpressDatabase *db,
                                         CardpressString name,
                                         struct CardpressIds **ids);

// The cards that match a query, sorted by its `order:`, then by the game's `order`, then by id.
CardpressStatus cardpress_database_search(const struct CardpressDatabase *db,
                                          CardpressString query,
                                          struct CardpressIds **ids);

// The field with this name or short name, or ABSENT.
CardpressStatus cardpress_database_field(const struct CardpressDatabase *db,
                                         CardpressString name,
                                         struct CardpressField **field);

// A field by its place: `id`, `name`, then those of `game.yaml`.
CardpressStatus cardpress_database_field_at(const struct CardpressDatabase *db,
                                            size_t index,
                                            struct CardpressField **field);

// A card's size in card units.
CardpressStatus cardpress_database_card_size(const struct CardpressDatabase *db,
                                             float *width,
                                             float *height);

// The height in pixels of a card that is `width` pixels wide.
CardpressStatus cardpress_database_height_for(const struct CardpressDatabase *db,
                                              uint32_t width,
                                              uint32_t *height);

// The width in pixels that pictures and glyphs were baked for. Wider cards are scaled up.
CardpressStatus cardpress_database_max_width(const struct CardpressDatabase *db, uint32_t *width);

// The tag of one of the blob's languages. The first is the source's.
CardpressStatus cardpress_database_language(const struct CardpressDatabase *db,
                                            size_t index,
                                            struct CardpressText *tag);

// A new handle to the same cards, which reads, searches and draws in another language.
CardpressStatus cardpress_database_in_language(const struct CardpressDatabase *db,
                                               CardpressString tag,
                                               struct CardpressDatabase **translated);

// The name of a way to lay out a card. The first is `default`.
CardpressStatus cardpress_database_style(const struct CardpressDatabase *db,
                                         size_t index,
                                         struct CardpressText *name);

// The name of a finish, such as foil.
CardpressStatus cardpress_database_finish(const struct CardpressDatabase *db,
                                          size_t index,
                                          struct CardpressText *name);

// The ids as an array, which lasts until the list is freed.
CardpressStatus cardpress_ids_get(const struct CardpressIds *ids,
                                  const uint32_t **data,
                                  size_t *len);

// Frees a list of ids.
void cardpress_ids_free(struct CardpressIds *ids);

// Reads the text of a `.deck` file. An empty text gives an empty deck.
CardpressStatus cardpress_deck_parse(CardpressString text, struct CardpressDeck **deck);

// Frees a deck.
void cardpress_deck_free(struct CardpressDeck *deck);

// The text of its `.deck` file.
// The buffer is filled as by `cardpress_card_format`.
CardpressStatus cardpress_deck_write(const struct CardpressDeck *deck,
                                     char *buffer,
                                     size_t capacity,
                                     size_t *len);

// Its name for people, and the name of its format, which is empty for the game's first. The deck
// lends both until it changes.
CardpressStatus cardpress_deck_heading(const struct CardpressDeck *deck,
                                       struct CardpressText *name,
                                       struct CardpressText *format);

// Sets both its name and the name of its format.
CardpressStatus cardpress_deck_set_heading(struct CardpressDeck *deck,
                                           CardpressString name,
                                           CardpressString format);

// One of its entries, in the order that they are listed.
CardpressStatus cardpress_deck_entry(const struct CardpressDeck *deck,
                                     size_t index,
                                     struct CardpressDeckEntry *entry);

// Adds up to 9,999 copies, to those of the same card and artwork if the zone has any.
CardpressStatus cardpress_deck_add(struct CardpressDeck *deck,
                                   CardpressString zone,
                                   uint32_t id,
                                   size_t art,
                                   uint32_t count);

// Takes out up to `count` such copies, and says how many there were to take.
CardpressStatus cardpress_deck_remove(struct CardpressDeck *deck,
                                      CardpressString zone,
                                      uint32_t id,
                                      size_t art,
                                      uint32_t count,
                                      uint32_t *removed);

// Takes out a whole entry, as for a card that the game lacks. ABSENT if there is none.
CardpressStatus cardpress_deck_remove_entry(struct CardpressDeck *deck, size_t index);

// Gives each entry its card's id and present name, as before saving. Unknown cards stay.
CardpressStatus cardpress_deck_refresh(struct CardpressDeck *deck,
                                       const struct CardpressDatabase *db);

// One of the game's deck formats. The first is the default, which a NULL `format` stands for.
CardpressStatus cardpress_database_deck_format(const struct CardpressDatabase *db,
                                               size_t index,
                                               struct CardpressText *name,
                                               struct CardpressText *label);

// One of a format's zones.
CardpressStatus cardpress_database_zone(const struct CardpressDatabase *db,
                                        CardpressString format,
                                        size_t index,
                                        struct CardpressZone *zone);

// Whether the zone with this index may hold a card. The first that may is where the card goes.
CardpressStatus cardpress_card_fits_zone(const struct CardpressCard *card,
                                         CardpressString format,
                                         size_t index,
                                         bool *fits);

// The most copies of a card that a deck may have, before any ban list. ABSENT for no limit.
CardpressStatus cardpress_card_copies(const struct CardpressCard *card,
                                      CardpressString format,
                                      uint32_t *copies);

// A list with no cards. A whitelist bans each card that it does not list.
CardpressStatus cardpress_ban_list_new(CardpressString name,
                                       bool is_whitelist,
                                       struct CardpressBanList **bans);

// Frees a ban list.
void cardpress_ban_list_free(struct CardpressBanList *bans);

// Sets the most copies of a card.
CardpressStatus cardpress_ban_list_limit(struct CardpressBanList *bans,
                                         uint32_t id,
                                         uint32_t copies);

// Checks a deck against its own format. `bans` may be NULL.
CardpressStatus cardpress_deck_check(const struct CardpressDeck *deck,
                                     const struct CardpressDatabase *db,
                                     const struct CardpressBanList *bans,
                                     struct CardpressViolations **violations);

// Frees a list of violations.
void cardpress_violations_free(struct CardpressViolations *violations);

// One of them. A legal deck has none.
CardpressStatus cardpress_violations_get(const struct CardpressViolations *violations,
                                         size_t index,
                                         struct CardpressViolation *violation);

// The cards that one is about.
CardpressStatus cardpress_violations_cards(const struct CardpressViolations *violations,
                                           size_t index,
                                           struct CardpressIds **ids);

// One of its other names: for `unknown-card`, the deck's name for the card; for `zone`, the zone
// that the card goes in; for `within`, the flags that lie outside.
CardpressStatus cardpress_violations_name(const struct CardpressViolations *violations,
                                          size_t violation,
                                          size_t index,
                                          struct CardpressText *name);

// A renderer whose caches may hold 256 MiB.
CardpressStatus cardpress_renderer_new(struct CardpressRenderer **renderer);

// A renderer for another thread, which shares this one's caches and their budget.
CardpressStatus cardpress_renderer_sharing(const struct CardpressRenderer *renderer,
                                           struct CardpressRenderer **other);

// Frees a renderer and its caches.
void cardpress_renderer_free(struct CardpressRenderer *renderer);

// Sets how many bytes the caches may hold between draws.
CardpressStatus cardpress_renderer_set_budget(struct CardpressRenderer *renderer, size_t bytes);

// How many bytes the caches hold now.
CardpressStatus cardpress_renderer_cached_bytes(const struct CardpressRenderer *renderer,
                                                size_t *bytes);

// Replaces all of the target with a card. `cardpress_card_height_for` gives the height that
// keeps its shape.
CardpressStatus cardpress_renderer_draw(struct CardpressRenderer *renderer,
                                        const struct CardpressCard *card,
                                        const struct CardpressTarget *target,
                                        const struct CardpressOptions *options);

// Blends a card onto what the target holds, with smooth edges.
CardpressStatus cardpress_renderer_blend(struct CardpressRenderer *renderer,
                                         const struct CardpressCard *card,
                                         const struct CardpressPose *pose,
                                         const struct CardpressTarget *target,
                                         const struct CardpressOptions *options);

// Puts in the caches all that drawing a card at this width needs.
CardpressStatus cardpress_renderer_warm(struct CardpressRenderer *renderer,
                                        const struct CardpressCard *card,
                                        uint32_t width,
                                        const struct CardpressOptions *options);

// The same for `cardpress_renderer_blend`.
CardpressStatus cardpress_renderer_warm_pose(struct CardpressRenderer *renderer,
                                             const struct CardpressCard *card,
                                             const struct CardpressPose *pose,
                                             const struct CardpressOptions *options);

// Frees a field.
void cardpress_field_free(struct CardpressField *field);

// The name that cards and queries use.
CardpressStatus cardpress_field_name(const struct CardpressField *field,
                                     struct CardpressText *name);

// The name to show to people.
CardpressStatus cardpress_field_label(const struct CardpressField *field,
                                      struct CardpressText *label);

// What the field holds.
CardpressStatus cardpress_field_kind(const struct CardpressField *field, CardpressKind *kind);

// The least number allowed, or ABSENT.
CardpressStatus cardpress_field_min(const struct CardpressField *field, int64_t *min);

// The greatest number allowed, or ABSENT.
CardpressStatus cardpress_field_max(const struct CardpressField *field, int64_t *max);

// Whether a modification may do a `CardpressOperation` to it.
CardpressStatus cardpress_field_allows(const struct CardpressField *field,
                                       uint32_t operation,
                                       bool *allows);

// One of an enum's values, of its flags, or of the items that a list may hold.
CardpressStatus cardpress_field_variant(const struct CardpressField *field,
                                        size_t index,
                                        struct CardpressText *name,
                                        struct CardpressText *label);

// One of the game's keywords, in the order of `game.yaml`.
CardpressStatus cardpress_database_keyword(const struct CardpressDatabase *db,
                                           size_t index,
                                           struct CardpressKeyword **keyword);

// One of the keywords in a card's texts, with its parameters filled in. The modification
// `text+=[[Name]]` grants one.
CardpressStatus cardpress_card_keyword(const struct CardpressCard *card,
                                       size_t index,
                                       struct CardpressKeyword **keyword);

// Frees a keyword.
void cardpress_keyword_free(struct CardpressKeyword *keyword);

// Its name in `game.yaml`, which is the same in every language, and its name for people.
CardpressStatus cardpress_keyword_name(const struct CardpressKeyword *keyword,
                                       struct CardpressText *name,
                                       struct CardpressText *label);

// Its words as its card prints them, such as `Shelter 2`, as rich text. A game's has its label.
CardpressStatus cardpress_keyword_text(const struct CardpressKeyword *keyword,
                                       struct CardpressText *text);

// Its reminder as rich text, which may be empty. A game's has `${…}` where a card's values go.
CardpressStatus cardpress_keyword_reminder(const struct CardpressKeyword *keyword,
                                           struct CardpressText *reminder);

// A parameter's name, and what the card gives for it. The value is empty in a game's keyword.
CardpressStatus cardpress_keyword_parameter(const struct CardpressKeyword *keyword,
                                            size_t index,
                                            struct CardpressText *name,
                                            struct CardpressText *value);

// Lays a card out, in the style and on the side that the options choose.
CardpressStatus cardpress_card_layout(const struct CardpressCard *card,
                                      const struct CardpressOptions *options,
                                      struct CardpressLayout **layout);

// Frees a layout.
void cardpress_layout_free(struct CardpressLayout *layout);

// An element's name and box, from back to front.
CardpressStatus cardpress_layout_element(const struct CardpressLayout *layout,
                                         size_t index,
                                         struct CardpressText *name,
                                         struct CardpressRect *bounds);

// The topmost element whose box holds a point, or ABSENT. `cardpress_pose_locate` gives the point.
CardpressStatus cardpress_layout_element_at(const struct CardpressLayout *layout,
                                            float x,
                                            float y,
                                            struct CardpressText *name,
                                            struct CardpressRect *bounds);

// The part of the card that an element draws on. `element` is as in `cardpress_layout_element`.
CardpressStatus cardpress_layout_ink(const struct CardpressLayout *layout,
                                     size_t element,
                                     struct CardpressRect *ink);

// A text's font size after fitting, and its width as a share of its natural width. ABSENT if the
// element is no text.
CardpressStatus cardpress_layout_fit(const struct CardpressLayout *layout,
                                     size_t element,
                                     float *size,
                                     float *squeeze);

// One of a text's lines, from the top: what its glyphs cover, and the `y` that they stand on.
CardpressStatus cardpress_layout_line(const struct CardpressLayout *layout,
                                      size_t element,
                                      size_t index,
                                      struct CardpressRect *ink,
                                      float *baseline);

// That line's words, without tags, and with symbols in braces.
// The buffer is filled as by `cardpress_card_format`.
CardpressStatus cardpress_layout_line_text(const struct CardpressLayout *layout,
                                           size_t element,
                                           size_t index,
                                           char *buffer,
                                           size_t capacity,
                                           size_t *len);

// Opens a blob, and starts to watch it. `cardpress watch` keeps `build/live/<game>.cards` current.
CardpressStatus cardpress_live_open(CardpressString path, struct CardpressLive **live);

// Stops watching. The thread ends soon after, so do not unload the library straight away.
void cardpress_live_free(struct CardpressLive *live);

// A new handle to the database in use. It stays whole through any number of reloads.
CardpressStatus cardpress_live_database(const struct CardpressLive *live,
                                        struct CardpressDatabase **db);

// Swaps in a new database if one is ready, or gives ABSENT. It never blocks. An error means that
// the file is bad and the old database stays; it is given once.
CardpressStatus cardpress_live_poll(struct CardpressLive *live, struct CardpressChanges **changes);

// Frees changes.
void cardpress_changes_free(struct CardpressChanges *changes);

// The cards with a `CardpressChange`, in id order.
CardpressStatus cardpress_changes_ids(const struct CardpressChanges *changes,
                                      uint32_t which,
                                      struct CardpressIds **ids);

// Whether the fields, layout, frames, symbols or fonts changed, so that any card may look new.
CardpressStatus cardpress_changes_is_restyled(const struct CardpressChanges *changes,
                                              bool *restyled);

// Whether a picture of this card that you have kept is out of date.
CardpressStatus cardpress_changes_affects(const struct CardpressChanges *changes,
                                          uint32_t id,
                                          bool *affects);

// The card's front as it is cut, with its first artwork, and its own style and finish.
CardpressStatus cardpress_options_new(struct CardpressOptions **options);

// Frees options.
void cardpress_options_free(struct CardpressOptions *options);

// Makes them as new.
CardpressStatus cardpress_options_reset(struct CardpressOptions *options);

// Chooses an artwork, from 0. A card that has no such artwork shows its first.
CardpressStatus cardpress_options_art(struct CardpressOptions *options, size_t index);

// Outlines each element's box.
CardpressStatus cardpress_options_bounds(struct CardpressOptions *options, bool show);

// Draws the card face down.
CardpressStatus cardpress_options_back(struct CardpressOptions *options, bool show);

// Draws the card as it is printed, with square corners and this many pixels of its bleed on every
// side. A target holds those too, round the card.
CardpressStatus cardpress_options_bleed(struct CardpressOptions *options, uint32_t pixels);

// Chooses a style, in place of the card's own. The draw checks the name.
CardpressStatus cardpress_options_style(struct CardpressOptions *options, CardpressString name);

// Chooses a finish, or "none", in place of the card's own. The draw checks the name.
CardpressStatus cardpress_options_finish(struct CardpressOptions *options, CardpressString name);

// Moves the finish's light, which comes round again at each whole number.
CardpressStatus cardpress_options_tilt(struct CardpressOptions *options, float tilt);

// A card that is `width` pixels wide at rest. Keep that fixed, and zoom by scaling.
CardpressStatus cardpress_pose_new(uint32_t width, struct CardpressPose **pose);

// Frees a pose.
void cardpress_pose_free(struct CardpressPose *pose);

// Makes it as new, so that one pose serves every frame.
CardpressStatus cardpress_pose_reset(struct CardpressPose *pose, uint32_t width);

// Applies any affine map: `x, y` goes to `ax + cy + e, bx + dy + f`.
CardpressStatus cardpress_pose_transform(struct CardpressPose *pose,
                                         float a,
                                         float b,
                                         float c,
                                         float d,
                                         float e,
                                         float f);

// Moves it, by fractions of a pixel too.
CardpressStatus cardpress_pose_translate(struct CardpressPose *pose, float x, float y);

// Scales it about the origin.
CardpressStatus cardpress_pose_scale(struct CardpressPose *pose, float factor);

// Turns it clockwise about the origin.
CardpressStatus cardpress_pose_rotate(struct CardpressPose *pose, float radians);

// Turns it over. Past a quarter turn it shows a second face, or else the card back.
CardpressStatus cardpress_pose_flip(struct CardpressPose *pose, float radians);

// From 0, unseen, to 1.
CardpressStatus cardpress_pose_opacity(struct CardpressPose *pose, float opacity);

// Keeps it inside a rectangle of the scene.
CardpressStatus cardpress_pose_clip(struct CardpressPose *pose,
                                    int32_t x,
                                    int32_t y,
                                    uint32_t width,
                                    uint32_t height);

// Whether flipping has turned the other side up.
CardpressStatus cardpress_pose_is_reversed(const struct CardpressPose *pose, bool *reversed);

// The point of the card, in card units, under a point of the scene. ABSENT off the card.
CardpressStatus cardpress_pose_locate(const struct CardpressPose *pose,
                                      const struct CardpressDatabase *db,
                                      float x,
                                      float y,
                                      float *card_x,
                                      float *card_y);

// Reads a query.
CardpressStatus cardpress_query_new(const struct CardpressDatabase *db,
                                    CardpressString text,
                                    struct CardpressQuery **query);

// Frees a query.
void cardpress_query_free(struct CardpressQuery *query);

// Whether a card matches.
CardpressStatus cardpress_query_matches(const struct CardpressQuery *query,
                                        const struct CardpressCard *card,
                                        bool *matches);

// The cards that match, sorted as by `cardpress_database_search`.
CardpressStatus cardpress_query_search(const struct CardpressQuery *query,
                                       const struct CardpressDatabase *db,
                                       struct CardpressIds **ids);

// The name of a stage of one of the `sequences` of `game.yaml`.
CardpressStatus cardpress_database_stage(const struct CardpressDatabase *db,
                                         CardpressString sequence,
                                         size_t index,
                                         struct CardpressText *name);

// One of a stage's steps.
CardpressStatus cardpress_database_step(const struct CardpressDatabase *db,
                                        CardpressString sequence,
                                        size_t stage,
                                        size_t index,
                                        struct CardpressText *name);

// The name of the card style that the layout gives a card.
CardpressStatus cardpress_card_style(const struct CardpressCard *card, struct CardpressText *name);

// A card's width and height in card units, in its own style or in the one that the options choose.
CardpressStatus cardpress_card_size(const struct CardpressCard *card,
                                    const struct CardpressOptions *options,
                                    float *width,
                                    float *height);

// That card's height in pixels when it is `width` pixels wide.
CardpressStatus cardpress_card_height_for(const struct CardpressCard *card,
                                          const struct CardpressOptions *options,
                                          uint32_t width,
                                          uint32_t *height);

// As `cardpress_pose_locate`, for a card of any size.
CardpressStatus cardpress_pose_locate_on(const struct CardpressPose *pose,
                                         const struct CardpressCard *card,
                                         const struct CardpressOptions *options,
                                         float x,
                                         float y,
                                         float *card_x,
                                         float *card_y);

// A card's printed width and height in millimetres, or ABSENT if the layout gives none.
CardpressStatus cardpress_card_print_size(const struct CardpressCard *card,
                                          const struct CardpressOptions *options,
                                          float *width,
                                          float *height);

// The pixels of the scene that blending a card may change. ABSENT if it cannot be seen.
CardpressStatus cardpress_pose_bounds(const struct CardpressPose *pose,
                                      const struct CardpressCard *card,
                                      const struct CardpressOptions *options,
                                      struct CardpressRect *bounds);

// One of the spans of all a card's texts.
CardpressStatus cardpress_layout_span(const struct CardpressLayout *layout,
                                      size_t index,
                                      struct CardpressSpan *span);

// The index of the span that lies under a point, or ABSENT. Of two that do, it is the inner one.
CardpressStatus cardpress_layout_span_at(const struct CardpressLayout *layout,
                                         float x,
                                         float y,
                                         size_t *index);

// One of the rectangles that cover a span's glyphs. There is one for each line that it is on.
CardpressStatus cardpress_layout_span_rect(const struct CardpressLayout *layout,
                                           size_t span,
                                           size_t index,
                                           struct CardpressRect *rect);

// The message of this thread's last error, or "". It lasts until the thread's next error.
const char *cardpress_last_error(void);

// The library's version, such as "0.2.0".
const char *cardpress_version(void);

// Draws a rich text, with `size` pixels to the em, into a clear picture that is just large enough.
//
// Its lines are at most `width` pixels wide, or of any width if that is 0. `color` is 0xRRGGBBAA,
// or 0 for the text's own. `like` names the text element whose fonts and style it takes, or is NULL
// for the cards' rules text.
CardpressStatus cardpress_renderer_render_text(struct CardpressRenderer *renderer,
                                               const struct CardpressDatabase *db,
                                               CardpressString text,
                                               uint32_t size,
                                               uint32_t width,
                                               uint32_t color,
                                               CardpressString like,
                                               struct CardpressImage **image);

// Draws one of the layout's symbols into a clear picture that is `height` pixels high.
CardpressStatus cardpress_renderer_render_symbol(struct CardpressRenderer *renderer,
                                                 const struct CardpressDatabase *db,
                                                 CardpressString name,
                                                 uint32_t height,
                                                 struct CardpressImage **image);

// Frees a picture.
void cardpress_image_free(struct CardpressImage *image);

// A picture's width and height in pixels.
CardpressStatus cardpress_image_size(const struct CardpressImage *image,
                                     uint32_t *width,
                                     uint32_t *height);

// A picture's pixels, four bytes each, which it lends until it is freed.
CardpressStatus cardpress_image_pixels(const struct CardpressImage *image, const uint8_t **pixels);

// An integer, what a stat counts as, 0 or 1 for a boolean, an enum's index, the bits of flags, or
// a cost's total. ABSENT if the card has none, as for the stat `?`.
CardpressStatus cardpress_card_number(const struct CardpressCard *card,
                                      const struct CardpressField *field,
                                      int64_t *number);

// Text with its markup, an enum's name, a cost in braces, or the form of a stat that is no plain
// number. ABSENT if the card has none.
CardpressStatus cardpress_card_text(const struct CardpressCard *card,
                                    const struct CardpressField *field,
                                    struct CardpressText *text);

// An item of a list or a set, an artwork's file, the name of a flag that is set, or a cost's
// symbol without its braces.
CardpressStatus cardpress_card_item(const struct CardpressCard *card,
                                    const struct CardpressField *field,
                                    size_t index,
                                    struct CardpressText *item);

// Writes a value of any kind as people read it, and a NUL. `len` gets its length without the NUL,
// with BUFFER_TOO_SMALL too, so a NULL buffer with no capacity measures it.
CardpressStatus cardpress_card_format(const struct CardpressCard *card,
                                      const struct CardpressField *field,
                                      char *buffer,
                                      size_t capacity,
                                      size_t *len);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CARDPRESS_H */
