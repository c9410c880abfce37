// The functions and structs of cardpress.h.

using System;
using System.Runtime.InteropServices;

namespace Cardpress
{
    internal static class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These players link the static library.
        private const string Library = "__Internal";
#else
        private const string Library = "cardpress_ffi";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Text
        {
            public IntPtr Data;
            public UIntPtr Len;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Rect
        {
            public float X, Y, Width, Height;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Span
        {
            public SpanKind Kind;
            public uint Card;
            public Text Name, Element;
            public Rect Bounds;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct DeckEntry
        {
            public Text Zone, Name;
            public long Id;
            public UIntPtr Art;
            public uint Count;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Zone
        {
            public Text Name, Label;
            public uint Min, Max;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Violation
        {
            public Text Rule, Message, Zone;
            public long Count;
            public uint Min, Max;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Target
        {
            public uint Size, Width, Height;
            public Channels Channels;
            public Alpha Alpha;
            public Rows Rows;
            public IntPtr Pixels;
            public UIntPtr Len, Stride;
        }

        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr cardpress_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_open(byte[] path, out IntPtr db);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_from_bytes(byte[] bytes, UIntPtr len, out IntPtr db);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_verify(Handle db);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_game(Handle db, out Text game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_title(Handle db, out Text title);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_count(Handle db, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_card(Handle db, uint id, out IntPtr card);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_card_at(Handle db, UIntPtr index, out IntPtr card);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_named(Handle db, byte[] name, out IntPtr ids);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_search(Handle db, byte[] query, out IntPtr ids);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_field(Handle db, byte[] name, out IntPtr field);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_field_at(Handle db, UIntPtr index, out IntPtr field);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_card_size(Handle db, out float width, out float height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_height_for(Handle db, uint width, out uint height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_max_width(Handle db, out uint width);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_style(Handle db, UIntPtr index, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_language(Handle db, UIntPtr index, out Text tag);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_in_language(Handle db, byte[] tag, out IntPtr translated);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_finish(Handle db, UIntPtr index, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_database_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_ids_get(Handle ids, out IntPtr data, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_ids_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_name(Handle field, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_label(Handle field, out Text label);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_kind(Handle field, out FieldKind kind);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_min(Handle field, out long min);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_max(Handle field, out long max);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_allows(Handle field, Operation operation, [MarshalAs(UnmanagedType.U1)] out bool allows);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_field_variant(Handle field, UIntPtr index, out Text name, out Text label);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_field_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_id(Handle card, out uint id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_name(Handle card, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_art_count(Handle card, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_finish(Handle card, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_style(Handle card, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_size(Handle card, Handle options, out float width, out float height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_height_for(Handle card, Handle options, uint width, out uint height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_fingerprint(Handle card, out ulong fingerprint);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_matches(Handle card, byte[] query, [MarshalAs(UnmanagedType.U1)] out bool matches);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_face(Handle card, UIntPtr index, out IntPtr face);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_side(Handle card, UIntPtr index, out IntPtr side);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_modified(Handle card, Handle chain, out IntPtr modified);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_number(Handle card, Handle field, out long number);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_text(Handle card, Handle field, out Text text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_item(Handle card, Handle field, UIntPtr index, out Text item);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_format(Handle card, Handle field, [Out] byte[] buffer, UIntPtr capacity, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_layout(Handle card, Handle options, out IntPtr layout);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_card_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_new(out IntPtr chain);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_push(Handle chain, Handle db, byte[] text, out ulong id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_push_number(Handle chain, Handle db, byte[] field, Operation operation, long number, out ulong id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_push_text(Handle chain, Handle db, byte[] field, Operation operation, byte[] text, out ulong id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_push_items(Handle chain, Handle db, byte[] field, Operation operation, IntPtr[] items, UIntPtr count, out ulong id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_remove(Handle chain, ulong id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_clear(Handle chain);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_count(Handle chain, out UIntPtr count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_chain_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_new(out IntPtr options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_reset(Handle options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_art(Handle options, UIntPtr index);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_bounds(Handle options, [MarshalAs(UnmanagedType.U1)] bool show);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_back(Handle options, [MarshalAs(UnmanagedType.U1)] bool show);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_style(Handle options, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_finish(Handle options, byte[] name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_tilt(Handle options, float tilt);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_options_bleed(Handle options, uint pixels);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_options_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_new(uint width, out IntPtr pose);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_reset(Handle pose, uint width);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_transform(Handle pose, float a, float b, float c, float d, float e, float f);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_translate(Handle pose, float x, float y);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_scale(Handle pose, float factor);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_rotate(Handle pose, float radians);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_flip(Handle pose, float radians);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_opacity(Handle pose, float opacity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_clip(Handle pose, int x, int y, uint width, uint height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_is_reversed(Handle pose, [MarshalAs(UnmanagedType.U1)] out bool reversed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_locate(Handle pose, Handle db, float x, float y, out float cardX, out float cardY);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_locate_on(Handle pose, Handle card, Handle options, float x, float y, out float cardX, out float cardY);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_pose_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_element(Handle layout, UIntPtr index, out Text name, out Rect bounds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_element_at(Handle layout, float x, float y, out Text name, out Rect bounds);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_layout_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_new(out IntPtr renderer);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_set_budget(Handle renderer, UIntPtr bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_cached_bytes(Handle renderer, out UIntPtr bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_draw(Handle renderer, Handle card, ref Target target, Handle options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_blend(Handle renderer, Handle card, Handle pose, ref Target scene, Handle options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_renderer_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_live_open(byte[] path, out IntPtr live);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_live_database(Handle live, out IntPtr db);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_live_poll(Handle live, out IntPtr changes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_live_free(IntPtr handle);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_changes_ids(Handle changes, uint which, out IntPtr ids);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_changes_is_restyled(Handle changes, [MarshalAs(UnmanagedType.U1)] out bool restyled);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_changes_free(IntPtr handle);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_keyword(Handle db, UIntPtr index, out IntPtr keyword);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_keyword(Handle card, UIntPtr index, out IntPtr keyword);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_keyword_free(IntPtr keyword);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_keyword_name(Handle keyword, out Text name, out Text label);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_keyword_text(Handle keyword, out Text text);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_keyword_reminder(Handle keyword, out Text reminder);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_keyword_parameter(Handle keyword, UIntPtr index, out Text name, out Text value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_span(Handle layout, UIntPtr index, out Span span);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_span_at(Handle layout, float x, float y, out UIntPtr index);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_span_rect(Handle layout, UIntPtr span, UIntPtr index, out Rect rect);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_render_text(Handle renderer, Handle db, byte[] text, uint size, uint width, uint color, byte[] like, out IntPtr image);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_render_symbol(Handle renderer, Handle db, byte[] name, uint height, out IntPtr image);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_image_free(IntPtr image);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_image_size(Handle image, out uint width, out uint height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_image_pixels(Handle image, out IntPtr pixels);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_art_choices_parse(byte[] text, out IntPtr choices);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_art_choices_load(byte[] path, out IntPtr choices);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_art_choices_free(IntPtr choices);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_art_choices_get(Handle choices, uint id, out UIntPtr index);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_art_choices_set(Handle choices, uint id, UIntPtr index);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_art_choices_format(Handle choices, byte[] buffer, UIntPtr capacity, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_booster(Handle db, UIntPtr index, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_open_booster(Handle db, byte[] name, ulong seed, out IntPtr ids);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_id_at(Handle chain, UIntPtr index, out ulong id);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_format(Handle chain, ulong id, byte[] buffer, UIntPtr capacity, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_to_json(Handle chain, byte[] buffer, UIntPtr capacity, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_chain_from_json(byte[] json, out IntPtr chain);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_patched(Handle db, byte[] path, out IntPtr patched);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_patched_from_bytes(Handle db, byte[] bytes, UIntPtr len, out IntPtr patched);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_parse(byte[] text, out IntPtr deck);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_deck_free(IntPtr deck);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_write(Handle deck, byte[] buffer, UIntPtr capacity, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_heading(Handle deck, out Text name, out Text format);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_set_heading(Handle deck, byte[] name, byte[] format);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_entry(Handle deck, UIntPtr index, out DeckEntry entry);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_add(Handle deck, byte[] zone, uint id, UIntPtr art, uint count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_remove(Handle deck, byte[] zone, uint id, UIntPtr art, uint count, out uint removed);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_remove_entry(Handle deck, UIntPtr index);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_refresh(Handle deck, Handle db);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_deck_format(Handle db, UIntPtr index, out Text name, out Text label);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_zone(Handle db, byte[] format, UIntPtr index, out Zone zone);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_fits_zone(Handle card, byte[] format, UIntPtr index, [MarshalAs(UnmanagedType.U1)] out bool fits);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_copies(Handle card, byte[] format, out uint copies);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_ban_list_new(byte[] name, [MarshalAs(UnmanagedType.U1)] bool isWhitelist, out IntPtr bans);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_ban_list_free(IntPtr bans);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_ban_list_limit(Handle bans, uint id, uint copies);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_deck_check(Handle deck, Handle db, Handle bans, out IntPtr violations);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_violations_free(IntPtr violations);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_violations_get(Handle violations, UIntPtr index, out Violation violation);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_violations_cards(Handle violations, UIntPtr index, out IntPtr ids);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_violations_name(Handle violations, UIntPtr violation, UIntPtr index, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_sharing(Handle renderer, out IntPtr other);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_warm(Handle renderer, Handle card, uint width, Handle options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_renderer_warm_pose(Handle renderer, Handle card, Handle pose, Handle options);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_ink(Handle layout, UIntPtr element, out Rect ink);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_fit(Handle layout, UIntPtr element, out float size, out float squeeze);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_line(Handle layout, UIntPtr element, UIntPtr index, out Rect ink, out float baseline);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_layout_line_text(Handle layout, UIntPtr element, UIntPtr index, byte[] buffer, UIntPtr capacity, out UIntPtr len);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_query_new(Handle db, byte[] text, out IntPtr query);
        [DllImport(Library, CallingConvention = C)]
        internal static extern void cardpress_query_free(IntPtr query);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_query_matches(Handle query, Handle card, [MarshalAs(UnmanagedType.U1)] out bool matches);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_query_search(Handle query, Handle db, out IntPtr ids);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_stage(Handle db, byte[] sequence, UIntPtr index, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_database_step(Handle db, byte[] sequence, UIntPtr stage, UIntPtr index, out Text name);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_card_print_size(Handle card, Handle options, out float width, out float height);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status cardpress_pose_bounds(Handle pose, Handle card, Handle options, out Rect bounds);
    }
}
