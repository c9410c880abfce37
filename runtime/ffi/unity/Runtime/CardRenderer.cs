// Drawing cards.

using System;
using System.Runtime.InteropServices;
using static Cardpress.Interop;

namespace Cardpress
{
    /// <summary>Draws cards of any database, and owns the caches. Threads that share one take turns.</summary>
    public sealed class CardRenderer : IDisposable
    {
        private readonly Handle handle;

        /// <summary>A renderer whose caches may hold 256 MiB.</summary>
        public CardRenderer()
        {
            Check(Native.cardpress_renderer_new(out IntPtr renderer));
            handle = new Handle(renderer, Native.cardpress_renderer_free);
        }

        /// <summary>A renderer for another thread, which shares this one's caches and their budget.</summary>
        public CardRenderer(CardRenderer sharingWith)
        {
            Handle first = NotNull(sharingWith, nameof(sharingWith)).handle;
            IntPtr renderer;
            lock (first) Check(Native.cardpress_renderer_sharing(first, out renderer));
            handle = new Handle(renderer, Native.cardpress_renderer_free);
        }

        /// <summary>How many bytes the caches hold now.</summary>
        public long CachedBytes
        {
            get
            {
                UIntPtr bytes;
                lock (handle) Check(Native.cardpress_renderer_cached_bytes(handle, out bytes));
                return (long)bytes;
            }
        }

        /// <summary>Sets how many bytes the caches may hold between draws.</summary>
        public void SetBudget(long bytes)
        {
            lock (handle) Check(Native.cardpress_renderer_set_budget(handle, (UIntPtr)NotNegative(bytes, nameof(bytes))));
        }

        /// <summary>Puts in the caches all that drawing a card at this width needs.</summary>
        public void Warm(Card card, int width, DrawOptions options = null)
        {
            uint pixels = (uint)NotNegative(width, nameof(width));
            lock (handle) Check(Native.cardpress_renderer_warm(handle, NotNull(card, nameof(card)).Handle, pixels, DrawOptions.HandleOf(options)));
        }

        /// <summary>The same for <see cref="Blend"/>.</summary>
        public void Warm(Card card, CardPose pose, DrawOptions options = null)
        {
            Handle what = NotNull(card, nameof(card)).Handle, where = NotNull(pose, nameof(pose)).Handle;
            lock (handle) Check(Native.cardpress_renderer_warm_pose(handle, what, where, DrawOptions.HandleOf(options)));
        }

        /// <summary>Draws a card into a new picture of this width.</summary>
        public Target Render(Card card, int width, DrawOptions options = null)
        {
            int bleed = 2 * (options?.Margin ?? 0);
            var target = new Target(width + bleed, NotNull(card, nameof(card)).HeightFor(width, options) + bleed);
            Draw(card, target, options);
            return target;
        }

        /// <summary>Replaces all of the target with a card.</summary>
        public void Draw(Card card, Target target, DrawOptions options = null) =>
            Paint(card, null, NotNull(target, nameof(target)), options);

        /// <summary>Blends a card onto what the scene holds, with smooth edges.</summary>
        public void Blend(Card card, CardPose pose, Target scene, DrawOptions options = null) =>
            Paint(card, NotNull(pose, nameof(pose)), NotNull(scene, nameof(scene)), options);

        /// <summary>
        /// Draws a rich text, with <paramref name="size"/> pixels to the em, into a clear picture that is just large enough.
        /// </summary>
        /// <param name="width">The most pixels that a line may take, or 0 for any number.</param>
        /// <param name="color">0xRRGGBBAA, or 0 for the text's own.</param>
        /// <param name="like">The text element whose fonts and style it takes, or null for the cards' rules text.</param>
        public Target RenderText(Database db, string text, int size, int width = 0, uint color = 0, string like = null, Rows rows = Rows.TopDown)
        {
            uint pixelsPerEm = (uint)NotNegative(size, nameof(size)), room = (uint)NotNegative(width, nameof(width));
            byte[] words = Encode(text, nameof(text)), element = like == null ? null : Encode(like, nameof(like));
            IntPtr image;
            lock (handle) Check(Native.cardpress_renderer_render_text(handle, NotNull(db, nameof(db)).Handle, words, pixelsPerEm, room, color, element, out image));
            return TakeImage(image, rows);
        }

        /// <summary>Draws one of the layout's symbols into a clear picture of this height.</summary>
        public Target RenderSymbol(Database db, string name, int height, Rows rows = Rows.TopDown)
        {
            uint pixels = (uint)NotNegative(height, nameof(height));
            IntPtr image;
            lock (handle) Check(Native.cardpress_renderer_render_symbol(handle, NotNull(db, nameof(db)).Handle, Encode(name, nameof(name)), pixels, out image));
            return TakeImage(image, rows);
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Copies a native picture, and frees it.</summary>
        private static Target TakeImage(IntPtr pointer, Rows rows)
        {
            using (var image = new Handle(pointer, Native.cardpress_image_free))
            {
                Check(Native.cardpress_image_size(image, out uint width, out uint height));
                Check(Native.cardpress_image_pixels(image, out IntPtr pixels));
                var target = new Target((int)width, (int)height) { Rows = rows };
                int stride = target.Width * 4;
                for (int y = 0; y < target.Height; y++)
                {
                    int row = rows == Rows.BottomUp ? target.Height - 1 - y : y;
                    Marshal.Copy(pixels + y * stride, target.Pixels, row * stride, stride);
                }
                return target;
            }
        }

        private void Paint(Card card, CardPose pose, Target target, DrawOptions options)
        {
            Handle what = NotNull(card, nameof(card)).Handle, how = DrawOptions.HandleOf(options);
            var pin = default(GCHandle);
            try
            {
                Native.Target pixels = target.Pin(ref pin);
                lock (handle)
                {
                    Check(pose == null
                        ? Native.cardpress_renderer_draw(handle, what, ref pixels, how)
                        : Native.cardpress_renderer_blend(handle, what, pose.Handle, ref pixels, how));
                }
            }
            finally
            {
                if (pin.IsAllocated) pin.Free();
            }
        }
    }
}
